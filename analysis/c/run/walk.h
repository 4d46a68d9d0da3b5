/* A machine that follows a run of a System, edge by edge. */
#ifndef DWINDLE_C_RUN_WALK_H
#define DWINDLE_C_RUN_WALK_H

#include "c/run/confirm.h"

/* A value that the System's run has chosen, and that the machine has yet to come to. */
typedef struct {
    Sighting sighting; /* or without a site, for a variable */
    int variable;
    int edge;
    int input; /* of that edge, or NO_INDEX */
    bool is_used;
} Hint;

/* What all walks of one counterexample share. */
typedef struct {
    Arena *arena;
    const ConfirmRequest *request;
    World world;
    int unknown_count; /* of the variables in terms */
    ARRAY(Hint) hints;
    bool executes;      /* one of the edges that the machine has yet to follow does */
    int edge;           /* the latest of those */
    bool has_branched;  /* on the way there */
    InputsRead *read;   /* for each edge, on that way */
    InputsRead *inputs; /* for each edge, the first time that it was taken */
    bool *is_taken;
    Ints untaken;
    bool has_further_inputs;
    bool has_started; /* the initialiser is done */
    bool is_in_cycle;
    Ints stored; /* the volatile variables that the program has assigned */
    /* The walks are recorded while they are concrete. Others only have to agree with the record. */
    Witness *witness;
    bool is_recording;
    int first_repeated; /* the first of the witness's givens in the round that those repeat */
    int first_repeated_call;
    ARRAY(Given) unset; /* the values that locals have got before they are read or written */
    /* As in a Confirmation. */
    Unless conditional_call;
    int call_edge;
    Unless undone_store;
    Reason failure;
} Guide;

typedef struct {
    Machine *machine;
    const Term **values; /* of the System's variables, and one more for a leg's round */
    int location;
    bool has_started;
} Walk;

/* Makes the guide, which must not move, and the walk at the start of the run. */
Walk walk_begin(Guide *guide, Arena *arena, Budget *budget, const ConfirmRequest *request,
                const Num *start);
Walk walk_copy(Guide *guide, const Walk *self);
/* The variables in the strides' terms are `arguments`. False, with the guide's failure, if the
 * machine does not follow. */
bool walk_path(Guide *guide, Walk *self, Strides path, const Term *const *arguments);
/* Whether the machine has followed all edges so far. If so, it forgets the callers that the System
 * never returns to. */
bool walk_settle(Guide *guide, Walk *self);
/* Always false. */
bool walk_fail(Guide *guide, const Machine *machine);

#endif
