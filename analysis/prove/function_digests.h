/* The digests of single functions, from which prove/fingerprint.c makes those of goals. */
#ifndef DWINDLE_PROVE_FUNCTION_DIGESTS_H
#define DWINDLE_PROVE_FUNCTION_DIGESTS_H

#include "base/digest.h"
#include "c/code/code.h"
#include "model/program.h"

typedef struct {
    Digest setting; /* of the rules, and of what every function depends on */
    /* For each function: all of it, with what the rest of the program says of its variables. */
    const Digest *bodies;
    /* For each function: all that a system knows of it if it skips its calls. */
    const Digest *outlines;
    Digest outside; /* of what unseen code may write */
    Digest of_all;  /* the setting and all bodies */
    Map by_body;    /* from the low word of each of those to it */
    const int *marks;
} FunctionDigests;

FunctionDigests function_digests_new(Arena *arena, const Program *program);
Digest function_digests_of_atoms(const FunctionDigests *self, const Code *code, Ints atoms);

#endif
