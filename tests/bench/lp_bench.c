/* Times the LP engines and Z3 on the same programs, in CPU time.
 *
 *     lp_bench small                  microseconds for a query: size, tableau, GLPK, automatic
 *     lp_bench SOLVER SECONDS < LOOP  milliseconds for the Farkas system of a linear function
 *
 * SOLVER is tableau, glpk, automatic or z3; or prover, which is all that `dwindle prove` does once
 * the file is read, the check included. */
#include "base/random.h"
#include "base/text.h"
#include "math/lp.h"
#include "math/smt.h"
#include "math/transition.h"
#include "prove/prove.h"
#include "read/loop_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    ARRAY(bool) is_nonnegative;
    Constraints rows;
} LinearSystem;

static double cpu_milliseconds(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static LpOutcome solve_by_lp(Budget *budget, const LinearSystem *system, LpEngine engine) {
    Lp *lp = lp_new(0);
    lp_set_engine(lp, engine);
    ARRAY_EACH (flag, system->is_nonnegative)
        lp_add_variable(lp, *flag);
    ARRAY_EACH (row, system->rows)
        lp_add(lp, *row);
    LpOutcome outcome = lp_minimize(lp, budget, (Affine){0});
    lp_delete(lp);
    return outcome;
}

static int add_unknown(Arena *arena, LinearSystem *self, bool is_nonnegative) {
    ARRAY_PUSH(arena, &self->is_nonnegative, is_nonnegative);
    return self->is_nonnegative.count - 1;
}

/* Like the guards of programs: up to three variables in a row, and small numbers. */
static LinearSystem random_query(Arena *arena, Random *random, int variable_count, int row_count) {
    LinearSystem self = {0};
    for (int v = 0; v < variable_count; v++)
        add_unknown(arena, &self, false);
    for (int i = 0; i < row_count; i++) {
        Monomials terms = {0};
        for (int k = random_between(random, 1, 3); k > 0; k--)
            ARRAY_PUSH(arena, &terms,
                       (Monomial){random_between(random, 0, variable_count - 1),
                                  num_of(random_between(random, 0, 1) ? 1 : -k)});
        Affine form = affine_from_monomials(arena, terms, num_of(random_between(random, -2, 9)));
        ARRAY_PUSH(arena, &self.rows,
                   (Constraint){form, i % 10 == 9 ? RELATION_EQUAL : RELATION_AT_LEAST});
    }
    return self;
}

static void time_small_queries(Arena *arena, int variable_count, int row_count) {
    enum { QUERY_COUNT = 1000 };
    static const LpEngine engines[] = {LP_ENGINE_TABLEAU, LP_ENGINE_GLPK, LP_ENGINE_AUTOMATIC};
    Random random = {1};
    LinearSystem *queries = ARENA_NEW(arena, LinearSystem, QUERY_COUNT);
    for (int i = 0; i < QUERY_COUNT; i++)
        queries[i] = random_query(arena, &random, variable_count, row_count);
    printf("%dx%d", variable_count, row_count);
    for (size_t e = 0; e < sizeof engines / sizeof engines[0]; e++) {
        Budget budget = budget_new(0);
        double start = cpu_milliseconds();
        for (int i = 0; i < QUERY_COUNT; i++)
            solve_by_lp(&budget, &queries[i], engines[e]);
        printf(" %.1f", 1000 * (cpu_milliseconds() - start) / QUERY_COUNT);
    }
    printf("\n");
}

/* The textbook encoding of "form >= 0 on the guard". `form` has a list of unknowns for each
 * coordinate and for the constant, to which `offset` is added. */
static void require(Arena *arena, LinearSystem *self, const Transition *step, Monomials *form,
                    int offset) {
    int dimension = transition_dimension(step);
    ARRAY_EACH (constraint, step->guard) {
        int multiplier = add_unknown(arena, self, constraint->relation != RELATION_EQUAL);
        ARRAY_EACH (term, constraint->form)
            ARRAY_PUSH(arena, &form[term->variable],
                       (Monomial){multiplier, num_negate(term->coefficient)});
        ARRAY_PUSH(arena, &form[dimension],
                   (Monomial){multiplier, num_negate(constraint->form.constant)});
    }
    for (int j = 0; j <= dimension; j++) {
        Affine sum = affine_from_monomials(arena, form[j], num_of(j < dimension ? 0 : offset));
        ARRAY_PUSH(arena, &self->rows,
                   (Constraint){sum, j < dimension ? RELATION_EQUAL : RELATION_AT_LEAST});
    }
}

/* The unknowns 0..n are the function. Deterministic updates are substituted. */
static LinearSystem farkas_system(Arena *arena, const Loop *loop) {
    int n = loop->variable_count;
    LinearSystem self = {0};
    for (int v = 0; v <= n; v++)
        add_unknown(arena, &self, false);
    ARRAY_EACH (path, loop->paths) {
        Transition step = transition_from_relation(arena, DOMAIN_RATIONALS, n, path->constraints);
        int dimension = transition_dimension(&step);
        Monomials *level = ARENA_NEW(arena, Monomials, dimension + 1);
        Monomials *drop = ARENA_NEW(arena, Monomials, dimension + 1);
        ARRAY_PUSH(arena, &level[dimension], (Monomial){n, num_of(1)});
        for (int v = 0; v < n; v++) {
            ARRAY_PUSH(arena, &level[v], (Monomial){v, num_of(1)});
            Affine change = transition_decrease(arena, &step, affine_variable(arena, v));
            ARRAY_EACH (term, change)
                ARRAY_PUSH(arena, &drop[term->variable], (Monomial){v, term->coefficient});
            ARRAY_PUSH(arena, &drop[dimension], (Monomial){v, change.constant});
        }
        require(arena, &self, &step, level, 0);
        require(arena, &self, &step, drop, -1);
    }
    return self;
}

static bool solve_by_z3(Arena *arena, Budget *budget, const LinearSystem *system) {
    Constraints all = constraints_concat(arena, system->rows, (Constraints){0});
    for (int v = 0; v < system->is_nonnegative.count; v++)
        if (system->is_nonnegative.items[v])
            ARRAY_PUSH(arena, &all, (Constraint){affine_variable(arena, v), RELATION_AT_LEAST});
    return smt_solve(budget, DOMAIN_RATIONALS, term_from_constraints(arena, all, NULL), NULL, 0) ==
           SEARCH_FOUND;
}

static bool solve(Arena *arena, Budget *budget, const char *solver, const Loop *loop, const LinearSystem *system) {
    if (strcmp(solver, "z3") == 0)
        return solve_by_z3(arena, budget, system);
    if (strcmp(solver, "prover") == 0) {
        Options options = options_default();
        return prove_loop(arena, budget, NULL, &options, loop).verdict == VERDICT_PROVED;
    }
    LpEngine engine = strcmp(solver, "tableau") == 0 ? LP_ENGINE_TABLEAU
                      : strcmp(solver, "glpk") == 0  ? LP_ENGINE_GLPK
                                                     : LP_ENGINE_AUTOMATIC;
    return solve_by_lp(budget, system, engine) == LP_OPTIMAL;
}

/* Prints nothing if the solver finds no solution in time. */
static int time_farkas_system(Arena *arena, const char *solver, double seconds) {
    Text text = {.arena = arena};
    char chunk[4096];
    while (!feof(stdin) && !ferror(stdin))
        text_add_bytes(&text, chunk, fread(chunk, 1, sizeof chunk, stdin));
    Source source = source_new(arena, text_string(&text), text.length);
    LoopFile file = loop_file_read(arena, &source);
    if (diagnostics_have_error(&file.diagnostics))
        return EXIT_FAILURE;
    LinearSystem system = farkas_system(arena, &file.loop);
    Budget budget = budget_new(seconds);
    double start = cpu_milliseconds();
    if (solve(arena, &budget, solver, &file.loop, &system))
        printf("%.2f\n", cpu_milliseconds() - start);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    Arena *arena = arena_new();
    int status = EXIT_SUCCESS;
    if (argc == 2 && strcmp(argv[1], "small") == 0) {
        time_small_queries(arena, 2, 3);
        time_small_queries(arena, 5, 10);
        time_small_queries(arena, 10, 20);
        time_small_queries(arena, 20, 40);
    } else if (argc == 3) {
        status = time_farkas_system(arena, argv[1], strtod(argv[2], NULL));
    } else {
        (void)fputs("usage: lp_bench small | lp_bench SOLVER SECONDS < LOOP\n", stderr);
        status = EXIT_FAILURE;
    }
    arena_delete(arena);
    return status;
}
