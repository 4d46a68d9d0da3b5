/* Checking a Proof against its system, by the conditions in model/proof.h. */
#ifndef DWINDLE_CHECK_PROOF_H
#define DWINDLE_CHECK_PROOF_H

#include "check/obligations.h"
#include "model/proof.h"
#include "model/system.h"

Check check_proof(Budget *budget, const System *system, const Proof *proof);

/* For a certificate of a proof that passed: its obligations, with every guard as it was read. */
Obligations proof_obligations(Arena *arena, const System *system, const Proof *proof);

#endif
