/* Deciding one system of a C program, whose approximations may stand in the way. */
#ifndef DWINDLE_PROVE_PROGRAM_ATTEMPT_H
#define DWINDLE_PROVE_PROGRAM_ATTEMPT_H

#include "c/abstract/program_system.h"
#include "prove/memo.h"

typedef struct {
    Arena *arena;
    Log *log;
    const Options *options;
    const Program *program;
    Memo *memo; /* or NULL */
} Attempts;

typedef enum {
    FINDING_NONE,      /* the prover found nothing */
    FINDING_VERDICT,   /* the result has one */
    FINDING_SPURIOUS,  /* a run through an approximate edge, which the result's reason names */
    FINDING_ELSEWHERE, /* an exact cycle, but from a start that real runs may not have */
    FINDING_INVALID,   /* exact runs, each of which makes an invalid access to memory */
} Finding;

typedef struct {
    Finding finding;
    Result result;
    bool has_run;    /* the system has one, so it allows no proof */
    Details lacks;   /* those that might rule that run out */
    Ints callees;    /* the large functions that it skips by a summary */
    Sightings reads; /* what its cycle takes from the Code */
} Attempt;

/* Decides the system with its approximate edges taken as exact, or else left out. */
Result attempt_system(const Attempts *self, Budget *budget, const System *system, bool keeps_edges);

/* For a system whose runs start with the program. A run through an approximate edge ends the search
 * for a proof, and that edge is the reason if no other run is found. */
Attempt attempt_whole(const Attempts *self, Budget *budget, const System *system);

/* `built` is the system of `plan`. */
Attempt attempt_plan(const Attempts *self, Budget *budget, SystemPlan plan,
                     const ProgramSystem *built);

#endif
