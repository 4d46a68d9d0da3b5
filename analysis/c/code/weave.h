/* Weaving makes a Code that does what the given one does, as long as its clauses hold.
 *
 *   clause                     is assumed                      has to be shown
 *   `requires`, with a body    at the function's entry         before each call
 *   `ensures`, with a body     after each call                 at each return
 *   `assigns`, with a body     nowhere                         at each store
 *   contract without a body    at each call                    before each call, its `requires`,
 *                                                              and that its `ensures` can be met
 *   fact                       before each read of its fields  after each store to them
 *
 * In any run, each place of the last column comes before the assumption that rests on it. So each
 * such *duty* may be shown while all clauses are assumed: take the first that fails. */
#ifndef DWINDLE_C_CODE_WEAVE_H
#define DWINDLE_C_CODE_WEAVE_H

#include "c/code/code.h"

typedef struct {
    int function;
    Place place;
    /* The loop of that function in which a run stays if it breaks the clause. NO_INDEX if there is
     * none, and then only `at_start` can show the duty. */
    int head;
    const Expr *at_start; /* NULL, or what has to hold after the initialiser */
    const char *culprit;  /* the function, or the variable with a first value */
    int variable;         /* of the initialiser: NO_INDEX, or the one whose first value has it */
    bool is_strict;       /* whatever fails it breaks the clause */
} ClauseDuty;

typedef ARRAY(ClauseDuty) ClauseDuties;

typedef struct {
    const bool *is_off; /* NULL, or the clauses to leave out */
    int audited;        /* NO_INDEX, or the clause whose duties are wanted */
    Exprs observed;     /* atoms, which see the steps within a call */
} WeaveRequest;

typedef struct {
    const Code *code;   /* it has the functions, variables and loops of the given one, and more */
    const Ints *relied; /* for each function of the given Code, the clauses that it assumes */
    ClauseDuties duties;
} Woven;

Woven code_weave(Arena *arena, const Code *code, WeaveRequest request);

/* Whether the loop with that head is that of a duty. */
bool code_is_trap(const Code *code, int function, int head);
/* Whether the program has a body for the clause's function, even one that the Code lacks. */
bool clause_has_body(const Code *code, const Clause *clause);
/* `send`, `struct device` or `device.read`. */
const char *clause_subject(Arena *arena, const Code *code, const Clause *clause);

#endif
