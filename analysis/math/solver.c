#include "math/solver.h"

#include "base/arena.h"
#include "math/smt.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    RESOURCES_PER_WORK = 2, /* Z3's deterministic resource units in one unit of ours */
    WORK_PER_CHECK = 100,
    /* Some of Z3's procedures hardly count resources, so its clock stops them at this multiple
     * of the time that the work should take. */
    CLOCK_MARGIN = 6,
    LEAST_MILLISECONDS = 250,
    /* A query that runs into that clock is mostly followed by more of its kind. */
    MOST_LONG_STALLS = 1,
    MOST_REPETITIONS = 3,
    MOST_IDLE_SOLVERS = 4,
};

static Z3_context context;
static Z3_solver idle_solvers[MOST_IDLE_SOLVERS];
static int idle_count;
static unsigned resources_used;
static bool has_overrun;
static int stalls; /* the queries that the clock has stopped */

/* Z3 reports running out of resources as an error too; the check then returns "unknown". */
static void on_error(Z3_context failed, Z3_error_code code) {
    if (code == Z3_MEMOUT_FAIL || strstr(Z3_get_error_msg(failed, code), "out of memory"))
        exit_out_of_memory();
    assert(code == Z3_EXCEPTION);
}

Z3_context solver_context(void) {
    if (context)
        return context;
    Z3_config config = Z3_mk_config();
    context = Z3_mk_context(config);
    Z3_del_config(config);
    if (!context)
        exit_out_of_memory();
    Z3_set_error_handler(context, on_error);
    return context;
}

Z3_solver solver_take(void) {
    Z3_solver solver = idle_count > 0 ? idle_solvers[--idle_count] : NULL;
    if (!solver) {
        solver = Z3_mk_simple_solver(solver_context());
        Z3_solver_inc_ref(context, solver);
    }
    Z3_solver_push(context, solver);
    return solver;
}

void solver_return(Z3_solver solver, int levels) {
    if (idle_count < MOST_IDLE_SOLVERS) {
        Z3_solver_pop(context, solver, (unsigned)levels + 1);
        idle_solvers[idle_count++] = solver;
    } else {
        Z3_solver_dec_ref(context, solver);
    }
}

static unsigned at_most_unsigned(double value) {
    return value < UINT_MAX / 2 ? (unsigned)value + 1 : UINT_MAX / 2;
}

static double milliseconds_for(const Budget *budget) {
    double work = stalls < MOST_LONG_STALLS ? (double)budget_work_left(budget) : 0;
    return LEAST_MILLISECONDS + CLOCK_MARGIN * work / WORK_PER_MILLISECOND;
}

static void set_limits(const Budget *budget, double milliseconds) {
    double work = (double)budget_work_left(budget);
    double seconds_left = budget_seconds_left(budget);
    if (seconds_left >= 0 && 1000 * seconds_left < milliseconds)
        milliseconds = 1000 * seconds_left;
    char number[16];
    (void)snprintf(number, sizeof number, "%u", at_most_unsigned(milliseconds));
    Z3_update_param_value(context, "timeout", number);
    (void)snprintf(number, sizeof number, "%u", at_most_unsigned(work * RESOURCES_PER_WORK));
    Z3_update_param_value(context, "rlimit", number);
}

/* Since the last call. */
static int64_t work_done(Z3_solver solver) {
    Z3_stats statistics = Z3_solver_get_statistics(context, solver);
    Z3_stats_inc_ref(context, statistics);
    unsigned before = resources_used;
    for (unsigned i = 0; i < Z3_stats_size(context, statistics); i++)
        if (strcmp(Z3_stats_get_key(context, statistics, i), "rlimit count") == 0 &&
            Z3_stats_is_uint(context, statistics, i))
            resources_used = Z3_stats_get_uint_value(context, statistics, i);
    Z3_stats_dec_ref(context, statistics);
    return WORK_PER_CHECK + (resources_used - before) / RESOURCES_PER_WORK;
}

static double milliseconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

/* Z3's clock shows wall time. A query that it stops before the processor has spent half of that
 * on it is repeated with more, so that a busy machine gives the same answer. */
static Z3_lbool check(Z3_solver solver, Budget *budget, Z3_model *model) {
    double allowed = milliseconds_for(budget);
    for (int repetition = 0;; repetition++) {
        double milliseconds = allowed * (1 << 2 * repetition);
        set_limits(budget, milliseconds);
        double wall = milliseconds_on(CLOCK_MONOTONIC);
        double processor = milliseconds_on(CLOCK_PROCESS_CPUTIME_ID);
        Z3_lbool answer = Z3_solver_check(context, solver);
        if (Z3_get_error_code(context) != Z3_OK)
            answer = Z3_L_UNDEF;
        if (answer == Z3_L_TRUE)
            *model = Z3_solver_get_model(context, solver);
        if (*model)
            Z3_model_inc_ref(context, *model);
        int64_t work = work_done(solver);
        if (answer != Z3_L_UNDEF || work >= budget_work_left(budget) ||
            milliseconds_on(CLOCK_MONOTONIC) - wall < milliseconds) {
            budget_spend(budget, work);
            return answer;
        }
        processor = milliseconds_on(CLOCK_PROCESS_CPUTIME_ID) - processor;
        if (repetition == MOST_REPETITIONS || processor > allowed / 2) {
            has_overrun |= processor > 2 * milliseconds;
            stalls++;
            budget_spend(budget, budget_work_left(budget));
            return answer;
        }
    }
}

bool solver_has_overrun(void) {
    return has_overrun;
}

bool smt_has_stalled(void) {
    return stalls > 0;
}

SearchOutcome solver_check(Z3_solver solver, Budget *budget, Z3_model *model) {
    *model = NULL;
    if (budget_is_used_up(budget))
        return SEARCH_GAVE_UP;
    Z3_lbool answer = check(solver, budget, model);
    if (answer == Z3_L_FALSE)
        return SEARCH_NONE;
    return *model ? SEARCH_FOUND : SEARCH_GAVE_UP;
}
