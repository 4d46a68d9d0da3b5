/* Which part of the state at a visit of the head decides the way on from there, and what it takes
 * for that part to be the same again.
 *
 * Each scalar gets a shadow of its own at the visit. Those that a later decision was computed from
 * are relevant, and so are those that the present values of relevant ones were computed from. */
#ifndef DWINDLE_C_SEARCH_MARKS_H
#define DWINDLE_C_SEARCH_MARKS_H

#include "c/run/shadow.h"

/* A variable that is not in memory, or else some bits of an object. */
typedef struct {
    int variable;
    Datum object;
    int64_t start;
    int64_t bits;
} Spot;

typedef ARRAY(Spot) Spots;

typedef struct {
    int first_shadow;
    Map marks; /* from a shadow to its spot and value */
} Marks;

Marks marks_new(Machine *machine);
/* Adds a value that was still to be chosen at the visit. */
void marks_add_chosen(Marks *self, Machine *machine, const Choice *choice, Datum value);

typedef struct {
    Spots relevant;
    Ints equations;     /* gates that say that these are as they were */
    bool is_same;       /* they all are */
    bool is_impossible; /* one has changed, whatever the inputs are */
} Recurrence;

/* `decided` has the shadows of the decisions since the visit. */
Recurrence marks_compare(const Marks *self, Machine *machine, Ints decided);

uint64_t spots_hash(Spots self, Machine *machine);

#endif
