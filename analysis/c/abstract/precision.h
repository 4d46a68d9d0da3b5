/* How much of a C program a System keeps. Each precision allows all that the program does, and a
 * greater one allows less besides. prove/program_refine.c makes it grow. */
#ifndef DWINDLE_C_ABSTRACT_PRECISION_H
#define DWINDLE_C_ABSTRACT_PRECISION_H

#include "model/program.h"

/* Without any of these, a System is an outline: it has the tests of loops, and small callees.
 * Where no run says what to add, they are added in this order. */
typedef enum {
    DETAIL_EXITS = 1 << 0, /* the plain conditions of `break` and the like */
    /* A read from a small array chooses among the elements, and a string or list has an end. With
     * `valid-accesses`, a run ends where a read that matters would leave its object. */
    DETAIL_CONTENTS = 1 << 1,
    DETAIL_CONDITIONS = 1 << 2, /* all conditions within the goal's loop */
    DETAIL_COPIES = 1 << 3,     /* a cell keeps its value when its address is copied */
    DETAIL_STEM = 1 << 4,       /* the conditions on the way to the loop too */
    DETAIL_ALIASES = 1 << 5,    /* a store sets a cell or spares it, as their addresses compare */
    DETAIL_CALLEES = 1 << 6,    /* large callees are inlined */
    DETAIL_RECURSION = 1 << 7,  /* a function is inlined into itself */
    DETAIL_DEEP_RECURSION = 1 << 8, /* and once more */
    DETAIL_TIMES = 1 << 9, /* the times of a clock, and not just the distances between them */
} Detail;

typedef unsigned Details;

enum {
    DETAILS_OF_CONTROL = DETAIL_EXITS | DETAIL_CONDITIONS | DETAIL_STEM,
    DETAILS_OF_MEMORY = DETAIL_CONTENTS | DETAIL_COPIES | DETAIL_ALIASES,
};

/* The one that is added first; 0 if there is none. */
static inline Detail details_first(Details self) {
    return (Detail)(self & -self);
}

/* For the log. */
const char *detail_name(Detail self);

/* What holds whenever a call of the function returns. In the formula, variable i is argument i,
 * the one after the last is the result, and the next is what `read` gives before the call. */
typedef struct {
    int function;
    const Term *formula;
    const char *text;  /* the formula, with names */
    const Input *read; /* NULL, or one of the function's, at a fixed offset from a parameter */
    int holder;        /* the number of that parameter */
} Promise;

typedef ARRAY(Promise) Promises;

/* That no element of an array sends a run along this branch. */
typedef struct {
    const void *site; /* of the read that the branch tests; NULL for no predicate */
    int branch;
    const char *name; /* of the read */
} Predicate;

typedef struct {
    Details details;
    /* Large functions that are inlined even without DETAIL_CALLEES. Any other call either enters
     * its callee for good, or is skipped by a summary of what the callee may change. */
    Ints callees;
    Promises promises; /* summaries rely on these */
    /* The system accepts each run that breaks it, so it is of use only if it is true. It needs
     * DETAILS_OF_CONTROL and DETAIL_ALIASES. */
    Predicate predicate;
} Precision;

#endif
