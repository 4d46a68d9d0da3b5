#include "check/obligations.h"

#include "check/cases.h"
#include "math/smt.h"

enum {
    PATIENCE_FACTOR = 16,
    MOST_PATIENCE = PATIENCE_FACTOR * PATIENCE_FACTOR,
    WORK_FOR_A_TURN = 60 * WORK_PER_MILLISECOND,
};

/* `solvers` has one for each domain, started when it is first needed. */
static SearchOutcome ask_solver(Smt **solvers, Budget *budget, const Obligation *obligation) {
    Smt **solver = &solvers[obligation->domain];
    if (!*solver)
        *solver = smt_new(obligation->domain);
    smt_push(*solver);
    smt_assert(*solver, obligation->violation);
    SearchOutcome outcome = smt_check(*solver, budget);
    smt_pop(*solver);
    return outcome;
}

/* Case splitting and Z3 are each quick where the other can take for ever, so they take turns. */
static SearchOutcome decide(Smt **solvers, Budget *budget, const Obligation *obligation) {
    if (obligation->violation->size == TERM_LARGEST_SIZE) /* it has too many cases to split */
        return ask_solver(solvers, budget, obligation);
    SearchOutcome outcome = SEARCH_GAVE_UP;
    for (int patience = 1; outcome == SEARCH_GAVE_UP && patience <= MOST_PATIENCE;
         patience *= PATIENCE_FACTOR) {
        outcome = cases_solve(budget, obligation->domain, obligation->violation, patience);
        Budget turn =
            budget_part(budget, patience < MOST_PATIENCE ? WORK_FOR_A_TURN * (int64_t)patience
                                                         : budget_work_left(budget));
        if (outcome == SEARCH_GAVE_UP && !budget_is_used_up(budget))
            outcome = ask_solver(solvers, &turn, obligation);
    }
    return outcome;
}

Check check_obligations(Budget *budget, Obligations obligations) {
    Smt *solvers[] = {[DOMAIN_INTEGERS] = NULL, [DOMAIN_RATIONALS] = NULL};
    Check check = {CHECK_PASSED, NULL};
    ARRAY_EACH (obligation, obligations) {
        SearchOutcome violation = decide(solvers, budget, obligation);
        if (violation != SEARCH_NONE) {
            check = (Check){violation == SEARCH_FOUND ? CHECK_FAILED : CHECK_GAVE_UP,
                            obligation->claim};
            break;
        }
    }
    for (size_t i = 0; i < sizeof solvers / sizeof solvers[0]; i++)
        if (solvers[i])
            smt_delete(solvers[i]);
    return check;
}

CheckOutcome check_formula(Budget *budget, Domain domain, const Term *violation) {
    Obligation obligation = {.claim = "", .domain = domain, .violation = violation};
    return check_obligations(budget, (Obligations){&obligation, 1, 1}).outcome;
}
