/* Following the evidence for an infinite run, on numbers and on terms. */
#ifndef DWINDLE_CHECK_REPLAY_H
#define DWINDLE_CHECK_REPLAY_H

#include "check/run.h"

typedef struct {
    Arena *arena;
    const System *system;
    Num *numbers; /* for each variable */
    bool *is_unknown;
    int unknown_count;
    const Edge *overflow; /* the first edge taken whose `fits` did not hold, or NULL */
} Replay;

Replay replay_new(Arena *arena, const System *system, const Num *start);
Replay replay_copy(const Replay *self);
const Value *replay_values(const Replay *self);
/* False if the formula depends on an unknown value. */
bool replay_holds(const Replay *self, const Term *formula);

/* These push each step to `steps`, unless that is NULL. */

/* Takes one round of the leg. False, with the state undefined, if a guard does not hold. */
bool replay_round(Replay *self, const Leg *leg, Num round, RunSteps *steps);
/* Takes the case's first move that leads into its target; NULL, with no change, if none does. */
const Move *replay_move(Replay *self, const Counterexample *counterexample, int from,
                        RunSteps *steps);
/* Goes to the state that the leg's closed forms give for the start of `round`. */
void replay_skip_to(Replay *self, const Leg *leg, Num round);

/* A path on terms. */
typedef struct {
    const Term *enabled;      /* all guards hold */
    const Term *fits;         /* no edge overflows */
    const Term *const *after; /* each variable's new value */
} Effect;

/* The move from the state whose values are the variables 0..n-1. */
Effect move_effect(Arena *arena, const System *system, const Move *move);
/* The move of the case `from` is enabled, leads into its target, and accepts or comes nearer. */
const Term *move_succeeds(Arena *arena, const System *system, RecurrentCases cases, int from,
                          const Move *move, Effect effect);
/* Whether `move_succeeds` needs the distance to fall. */
bool move_must_descend(const System *system, RecurrentCases cases, const Move *move);
bool path_accepts(const System *system, Strides path);
/* The round whose number is variable n; a variable without a closed form stands for itself. */
Effect leg_effect(Arena *arena, const System *system, const Leg *leg);
/* Variable n is the number of one of the leg's rounds. */
const Term *leg_has_round(Arena *arena, const System *system, const Leg *leg);

/* Round n of the leg is not enabled, or does not lead to the closed forms of the next. */
const Term *leg_fails(Arena *arena, const System *system, const Leg *leg);

/* Whether the moves between `count` cases form no cycle. */
bool moves_are_acyclic(Arena *arena, int count, const Ints *targets);

#endif
