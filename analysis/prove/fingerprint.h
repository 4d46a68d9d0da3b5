/* Digests of the exact Code that a verdict depends on. They leave out places, so that an ordinary
 * comment changes none. An editor keeps a result for as long as its goal's is the same. */
#ifndef DWINDLE_PROVE_FINGERPRINT_H
#define DWINDLE_PROVE_FINGERPRINT_H

#include "base/digest.h"
#include "model/program.h"

/* Of the whole program, with the atoms that are listed. */
Digest fingerprint_of_program(const Program *program, Ints atoms);

typedef struct {
    Digest whole;
    Digest own; /* enough for a proof that holds whoever calls the loop's function */
} LoopFingerprints;

/* One for each of the program's loops. */
const LoopFingerprints *fingerprints_of_loops(Arena *arena, const Program *program);

#endif
