/* The transition system for one goal of a C program. */
#ifndef DWINDLE_C_ABSTRACT_PROGRAM_SYSTEM_H
#define DWINDLE_C_ABSTRACT_PROGRAM_SYSTEM_H

#include "model/program.h"

typedef struct {
    const System *system; /* with its assumptions; NULL if there is none */
    Reason reason;        /* why there is none */
    /* For LTL: each atom of the program as a formula over the system's variables.
     * NULL for one that is not wanted. */
    const Term *const *atoms;
    /* Whether each setting of the plan makes a difference. */
    bool is_outline;
    bool has_exits_to_keep;
    bool has_reads_to_refine;
    bool has_accesses_to_check;
    bool has_summaries;
    bool has_recursion;
} ProgramSystem;

/* The whole program from the function `entry`, with no accepting edge. Initialisation is no step,
 * every cycle has a step unless steps are explicit, and an ended program repeats a step that
 * changes nothing. `wanted` lists the atoms of the property, which must have no error. */
ProgramSystem program_system_for_ltl(Arena *arena, const Program *program, int entry, Ints wanted);

typedef enum {
    START_AT_LOOP,     /* in any state, so the system can only prove */
    START_IN_ANY_CALL, /* at the entry of the loop's function; likewise */
    START_AT_FUNCTION, /* there, with any arguments and globals within their types' ranges */
    START_AT_MAIN,
} Start;

/* What holds whenever a call of the function returns. In the formula, variable i is argument i,
 * and the one after the last is the result. */
typedef struct {
    int function;
    const Term *formula;
    const char *text; /* the formula, with names */
} Promise;

typedef ARRAY(Promise) Promises;

typedef struct {
    int loop; /* NO_INDEX for the termination of `main` */
    Start start;
    /* A call is inlined if that adds at most this many edges. Otherwise it either enters the
     * callee for good or is skipped by a summary of what the callee may change. */
    int inline_limit;
    bool has_unseen_callers; /* what the function starts with comes from unseen code */
    int unrolling;           /* how often a function is inlined into itself */
    /* A read from a small array chooses among the elements, and a string has an end. With
     * `valid-accesses`, a run ends where a read that matters would leave its object. */
    bool refines_reads;
    /* A run ends at any access that is known to be invalid. A counterexample needs this. */
    bool checks_accesses;
    /* Conditions that decide no loop are left out, and the code that they choose between. */
    bool is_outline;
    bool keeps_exits;  /* in an outline, the plain conditions of `break` and the like stay */
    Promises promises; /* summaries rely on these */
    /* The loop is a recursion, started in any call. The accepting runs are instead those in which
     * its function breaks a promise; they end at a location with MARK_BROKEN_PROMISE and the
     * number of the promise. */
    bool checks_promises;
} SystemPlan;

/* Its accepting infinite runs are those that never end, or that never leave the loop. */
ProgramSystem program_system_for_plan(Arena *arena, const Program *program, SystemPlan plan);

#endif
