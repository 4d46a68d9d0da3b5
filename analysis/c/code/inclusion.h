/* A file of the user's that a C file includes, directly or not. */
#ifndef DWINDLE_C_CODE_INCLUSION_H
#define DWINDLE_C_CODE_INCLUSION_H

#include "base/source.h"

/* Where a loop's keyword, its label or a recursive function's name starts. */
typedef struct {
    int offset;
    bool is_used; /* the including file needs its function */
} LoopSite;

typedef struct {
    const char *path; /* absolute, and without links */
    const char *name; /* as the compiler found it */
    ARRAY(LoopSite) loops;
    Spans skipped; /* what the preprocessor left out; known only if the request has atoms */
} Inclusion;

typedef ARRAY(Inclusion) Inclusions;

#endif
