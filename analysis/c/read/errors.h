/* The compiler's errors, with their places. */
#ifndef DWINDLE_C_READ_ERRORS_H
#define DWINDLE_C_READ_ERRORS_H

#include "c/read/reader.h"

typedef struct {
    CXFile file; /* NULL for the command line */
    int offset;
    Span span; /* in the file itself; for an error in a header, that of the #include */
    const char *message;
    bool is_missing_header;
    bool is_in_syntax; /* so the shape of the tree around it is in doubt */
    bool is_in_directive;
    bool is_in_atoms;
} CompilerError;

typedef ARRAY(CompilerError) CompilerErrors;

/* Leaves out the one error that is put up with: a global that a call of __VERIFIER_nondet_*
 * initialises. */
CompilerErrors errors_find(const Reader *self);

#endif
