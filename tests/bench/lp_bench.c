/* Times the LP engines and Z3 on the same programs, in CPU time.
 *
 *     lp_bench queries                microseconds for a query: shape, tableau, GLPK, automatic
 *     lp_bench SOLVER SECONDS < LOOP  milliseconds for the Farkas system of a linear function
 *
 * SOLVER is tableau, glpk, automatic or z3; or prover, which is all that `dwindle prove` does once
 * the file is read, the check included. */
#include "base/random.h"
#include "base/text.h"
#include "math/lp.h"
#include "math/transition.h"
#include "prove/prove.h"
#include "read/loop/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <z3.h>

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

typedef struct {
    int variable_count;
    int row_count;
    bool is_dense;
    int query_count;
} Shape;

/* A sparse row is like a program's guard: up to three variables, and small numbers. */
static Constraint random_row(Arena *arena, Random *random, Shape shape, int number) {
    Monomials terms = {0};
    for (int k = shape.is_dense ? 0 : random_between(random, 1, 3); k > 0; k--)
        ARRAY_PUSH(arena, &terms,
                   (Monomial){random_between(random, 0, shape.variable_count - 1),
                              num_of(random_between(random, 0, 1) ? 1 : -k)});
    for (int v = 0; shape.is_dense && v < shape.variable_count; v++)
        ARRAY_PUSH(arena, &terms, (Monomial){v, num_of(random_between(random, -9, 9))});
    return (Constraint){affine_from_monomials(arena, terms, num_of(random_between(random, -2, 9))),
                        number % 10 == 9 ? RELATION_EQUAL : RELATION_AT_LEAST};
}

static void time_queries(Arena *arena, Shape shape) {
    static const LpEngine engines[] = {LP_ENGINE_TABLEAU, LP_ENGINE_GLPK, LP_ENGINE_AUTOMATIC};
    Random random = {1};
    LinearSystem *queries = ARENA_NEW(arena, LinearSystem, shape.query_count);
    for (int i = 0; i < shape.query_count; i++) {
        for (int v = 0; v < shape.variable_count; v++)
            add_unknown(arena, &queries[i], false);
        for (int k = 0; k < shape.row_count; k++)
            ARRAY_PUSH(arena, &queries[i].rows, random_row(arena, &random, shape, k));
    }
    printf("%d %d %s", shape.variable_count, shape.row_count, shape.is_dense ? "dense" : "sparse");
    for (size_t e = 0; e < sizeof engines / sizeof engines[0]; e++) {
        Budget budget = budget_new(0);
        double start = cpu_milliseconds();
        for (int i = 0; i < shape.query_count; i++)
            solve_by_lp(&budget, &queries[i], engines[e]);
        printf(" %.1f", 1000 * (cpu_milliseconds() - start) / shape.query_count);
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

static Z3_ast z3_unknown(Z3_context context, int variable) {
    return Z3_mk_const(context, Z3_mk_int_symbol(context, variable), Z3_mk_real_sort(context));
}

static Z3_ast z3_row(Arena *arena, Z3_context context, Constraint row) {
    Z3_sort sort = Z3_mk_real_sort(context);
    Z3_ast *terms = ARENA_NEW(arena, Z3_ast, row.form.count + 1);
    terms[0] = Z3_mk_numeral(context, num_string(arena, row.form.constant), sort);
    for (int k = 0; k < row.form.count; k++) {
        Monomial term = row.form.items[k];
        Z3_ast factors[] = {Z3_mk_numeral(context, num_string(arena, term.coefficient), sort),
                            z3_unknown(context, term.variable)};
        terms[k + 1] = Z3_mk_mul(context, 2, factors);
    }
    Z3_ast sum = Z3_mk_add(context, (unsigned)row.form.count + 1, terms);
    Z3_ast zero = Z3_mk_real(context, 0, 1);
    return row.relation == RELATION_EQUAL ? Z3_mk_eq(context, sum, zero)
                                          : Z3_mk_ge(context, sum, zero);
}

/* Z3's strategy for QF_LRA is far quicker here than the incremental solver of math/smt.h.
 * Its start and the building of terms are not timed. Negative if it finds no solution. */
static double time_z3(Arena *arena, const LinearSystem *system, double seconds) {
    Z3_config config = Z3_mk_config();
    Z3_set_param_value(config, "timeout", arena_format(arena, "%.0f", 1000 * seconds));
    Z3_context context = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_solver solver = Z3_mk_solver_for_logic(context, Z3_mk_string_symbol(context, "QF_LRA"));
    Z3_solver_inc_ref(context, solver);
    ARRAY_EACH (row, system->rows)
        Z3_solver_assert(context, solver, z3_row(arena, context, *row));
    for (int v = 0; v < system->is_nonnegative.count; v++)
        if (system->is_nonnegative.items[v])
            Z3_solver_assert(context, solver,
                             Z3_mk_ge(context, z3_unknown(context, v), Z3_mk_real(context, 0, 1)));
    double start = cpu_milliseconds();
    double time = Z3_solver_check(context, solver) == Z3_L_TRUE ? cpu_milliseconds() - start : -1;
    Z3_solver_dec_ref(context, solver);
    Z3_del_context(context);
    return time;
}

static bool solve(Arena *arena, Budget *budget, const char *solver, const Loop *loop,
                  const LinearSystem *system) {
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
    double time = -1;
    if (strcmp(solver, "z3") == 0)
        time = time_z3(arena, &system, seconds);
    else if (solve(arena, &budget, solver, &file.loop, &system))
        time = cpu_milliseconds() - start;
    if (time >= 0)
        printf("%.3f\n", time);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    Arena *arena = arena_new();
    int status = EXIT_SUCCESS;
    if (argc == 2 && strcmp(argv[1], "queries") == 0) {
        static const Shape shapes[] = {{2, 3, false, 1000},   {5, 10, false, 1000},
                                       {10, 20, false, 1000}, {20, 40, false, 1000},
                                       {20, 40, true, 10},    {40, 80, true, 2}};
        for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++)
            time_queries(arena, shapes[i]);
    } else if (argc == 3) {
        status = time_farkas_system(arena, argv[1], strtod(argv[2], NULL));
    } else {
        (void)fputs("usage: lp_bench queries | lp_bench SOLVER SECONDS < LOOP\n", stderr);
        status = EXIT_FAILURE;
    }
    arena_delete(arena);
    return status;
}
