/* Whether the Code has a run that repeats for ever. Only this gives a verdict of the search.
 *
 * The stem is executed. The state at the end of a round is then widened until each way through one
 * more round, with the same choices, leads back into it. */
#ifndef DWINDLE_C_SEARCH_REHEARSAL_H
#define DWINDLE_C_SEARCH_REHEARSAL_H

#include "c/run/witness.h"
#include "c/search/trial.h"

typedef enum {
    RELIES_ON_RESULT,    /* of unseen code */
    RELIES_ON_RESTRAINT, /* that it writes nothing */
    RELIES_ON_VOLATILE,  /* that a read in the round keeps its answer */
    RELIES_ON_CONSTANT,  /* of another file */
    RELIES_ON_GUESS,     /* at a branch that a function of the C library decides */
    RELIES_ON_RETURN,    /* of unseen code that is called on a condition, as if it were not to */
} RelianceKind;

/* Something that a run has taken for granted. */
typedef struct {
    RelianceKind kind;
    const Instruction *site; /* the call or the read */
    int variable;            /* of a constant */
    bool is_in_round;
} Reliance;

typedef ARRAY(Reliance) Reliances;

bool reliances_have(Reliances list, Reliance reliance);

typedef struct {
    bool repeats;
    Reliances met;
    /* If it is recorded: */
    Execution execution;
    System shown;
    Witness witness;
    Undefined overflow;
} Rehearsal;

/* Executes the run without relying on what is `doubted`, whose values are unknown instead. */
Rehearsal rehearse(Arena *arena, Stage *stage, const Lasso *lasso, Reliances doubted);
/* Executes the stem and one round for people to see. */
Rehearsal rehearse_on_record(Arena *arena, Stage *stage, const Lasso *lasso);

#endif
