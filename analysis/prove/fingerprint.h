/* Digests of the exact Code that an answer depends on. They leave out places, so that an ordinary
 * comment changes none. An editor or a cache keeps a result for as long as its goal's is the same.
 */
#ifndef DWINDLE_PROVE_FINGERPRINT_H
#define DWINDLE_PROVE_FINGERPRINT_H

#include "base/digest.h"
#include "model/program.h"

/* It reads each function once, however many fingerprints that is part of. */
typedef struct Survey Fingerprinter;

/* It borrows the program. */
Fingerprinter *fingerprinter_new(Arena *arena, const Program *program);

/* Of the whole program, with the atoms that are listed. */
Digest fingerprint_of_program(const Fingerprinter *self, Ints atoms);

typedef struct {
    Digest whole;
    Digest own; /* enough for a proof that holds whoever calls the loop's function */
    /* Of what the functions around the loop call and write. With the bodies that were examined
     * (c/code/examined.h), it is enough for an answer that is neither a tick nor a cross. */
    Digest outline;
} LoopFingerprints;

LoopFingerprints fingerprints_of_loop(Fingerprinter *self, const ProgramLoop *loop);

Digest fingerprint_of_body(const Fingerprinter *self, int function);
/* Whether that gives the digest for some function. */
bool fingerprint_is_of_body(const Fingerprinter *self, Digest digest);

#endif
