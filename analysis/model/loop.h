/* A multipath linear-constraint loop, as its file states it. */
#ifndef DWINDLE_MODEL_LOOP_H
#define DWINDLE_MODEL_LOOP_H

#include "base/source.h"
#include "math/affine.h"

typedef struct {
    Span span;  /* the !path keyword */
    int number; /* among the file's paths, disabled ones too, from 1 */
    /* Over x = 0..n-1 and x' = n..2n-1: one for each comparison written, neither scaled nor
     * rounded. A primed variable that none mentions is arbitrary. */
    Constraints constraints;
    const Span *constraint_spans;
} LoopPath;

typedef struct {
    Span span; /* the !vars keyword */
    int variable_count;
    const char *const *names; /* 2n of them: the variables, then the primed ones */
    ARRAY(LoopPath) paths;    /* the enabled ones */
} Loop;

#endif
