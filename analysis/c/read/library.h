/* The functions whose meaning is built in, unless the file defines them. */
#ifndef DWINDLE_C_READ_LIBRARY_H
#define DWINDLE_C_READ_LIBRARY_H

#include "c/read/translator.h"

typedef enum {
    /* These have no effect on the program's state. */
    LIBRARY_NONDET,
    LIBRARY_FIRST_ARGUMENT,
    LIBRARY_ABSOLUTE,
    LIBRARY_LENGTH, /* not negative, and otherwise unknown */
    LIBRARY_FINDS_IN_STRING,
    LIBRARY_FINDS_IN_BYTES, /* among as many as the third argument says */
    LIBRARY_UNEVALUATED,    /* the compiler answers, without evaluating the arguments */
    LIBRARY_PURE,
    LIBRARY_READS_CHARACTER,
    LIBRARY_RANDOM,
    LIBRARY_OUTPUT,
    LIBRARY_FREES,
    LIBRARY_SENDS_BYTES,
    /* These have. */
    LIBRARY_ASSUME,
    LIBRARY_ASSERT,
    LIBRARY_STEP,
    LIBRARY_ENDS,
    LIBRARY_ALLOCA,
    LIBRARY_MALLOC,
    LIBRARY_CALLOC,
    LIBRARY_WRITES_BYTES, /* as many as the third argument says, through the first */
    LIBRARY_WRITES_FIRST,
    LIBRARY_WRITES, /* through any argument that does not point to const */
    LIBRARY_READS_BYTES,
    LIBRARY_READS_ITEMS,
    LIBRARY_READS_LINE,
    LIBRARY_RETURNS_TWICE,
} LibraryKind;

typedef struct LibraryFunction {
    LibraryKind kind;
    const char *names; /* with a space before and after each */
} LibraryFunction;

/* NULL if the name is not known. The prefix `__builtin_` makes no difference. */
const LibraryFunction *library_find(const char *name, bool is_in_system_header);

/* Whether the name is that of a further standard function whose arguments decide its result. */
bool library_computes(Arena *arena, const char *name);

/* Whether this call of a built-in function may change the state. */
bool library_has_effects(const Node *call, const Entity *callee);

/* The result of a call whose arguments have been evaluated. */
Value library_call(Translator *self, const Node *call, const Entity *callee, Value *arguments);

#endif
