/* All that the environment has given one run, in terms of C. */
#ifndef DWINDLE_C_RUN_WITNESS_H
#define DWINDLE_C_RUN_WITNESS_H

#include "c/run/machine.h"

/* An object that the environment has made up. */
typedef struct {
    Datum start;
    const Type *type;    /* that the first pointer to it points to */
    const char *pointer; /* that pointer, as C */
    int given;           /* the number of its Given */
} Supply;

typedef struct {
    Choice choice;
    const Instruction *site; /* the user's, at which it was chosen */
    int variable;            /* that it is or lies in, or NO_INDEX */
    int holder;              /* the supply that it lies in, or NO_INDEX */
    /* Of a variable or memory: as C, over the entry's parameters, static variables and the results
     * of calls. NULL if it has no such name. */
    const char *lvalue;
    Datum value;
    int target; /* the supply that it points into, or NO_INDEX */
    bool is_in_cycle;
} Given;

/* All zeroes is the empty one. */
typedef struct Witness {
    ARRAY(Supply) supplies;
    ARRAY(Given) givens; /* in the order of the run */
} Witness;

void witness_note(Arena *arena, Witness *self, Machine *machine, const Choice *choice, Datum value,
                  bool is_in_cycle);

/* As C; NULL if it is not known, or leads to the start of an object of its own. */
const char *witness_value(Arena *arena, const Witness *self, const Given *given);

#endif
