#include "math/lp_guess.h"

#include <glpk.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>

/* Rows are scaled down to entries below 2^LARGEST_EXPONENT, and a constant may be far larger.
 * Entries that this makes negligible are dropped, as GLPK cannot scale them back. */
enum { LARGEST_EXPONENT = 10, CONSTANT_EXPONENT = 200, NEGLIGIBLE_EXPONENT = -100 };
enum { LOADED_ENTRIES_PER_WORK = 5, SETUP_WORK = 60, ITERATIONS_PER_LINE = 20 };
static const double ZERO_TOLERANCE = 1e-11;

/* GLPK counts from 1. */
typedef struct {
    int count;
    int *indices;
    double *values;
    double constant;
} Line;

static double entry_mantissa(const Row *row, int position, long *exponent) {
    if (row->is_big)
        return mpz_get_d_2exp(exponent, row->big[position]);
    int small = 0;
    double mantissa = frexp((double)row->items[position].value, &small);
    *exponent = small;
    return mantissa;
}

static void line_set(Line *self, const Row *row) {
    long shift = 0;
    long exponent = 0;
    for (int i = row_first_unknown(row); i < row->count; i++) {
        entry_mantissa(row, i, &exponent);
        if (exponent - LARGEST_EXPONENT > shift)
            shift = exponent - LARGEST_EXPONENT;
    }
    self->count = 0;
    self->constant = 0;
    for (int i = 0; i < row->count; i++) {
        double mantissa = entry_mantissa(row, i, &exponent);
        exponent -= shift;
        if (exponent < NEGLIGIBLE_EXPONENT)
            continue;
        double value =
            ldexp(mantissa, exponent > CONSTANT_EXPONENT ? CONSTANT_EXPONENT : (int)exponent);
        if (row->items[i].column == CONSTANT_COLUMN) {
            self->constant = value;
        } else {
            self->indices[++self->count] = column_owner(row->items[i].column) + 1;
            self->values[self->count] = value;
        }
    }
}

/* GLPK corrects GLP_NL to the status that suits the bounds. */
static void load(Arena *arena, glp_prob *problem, const LpProgram *program, const LpBasis *start) {
    int variable_count = program->is_nonnegative.count;
    Line line = {.indices = ARENA_NEW(arena, int, variable_count + 1),
                 .values = ARENA_NEW(arena, double, variable_count + 1)};
    glp_add_cols(problem, variable_count);
    for (int v = 0; v < variable_count; v++) {
        glp_set_col_bnds(problem, v + 1, program->is_nonnegative.items[v] ? GLP_LO : GLP_FR, 0, 0);
        if (v < start->variables.count && start->variables.items[v])
            glp_set_col_stat(problem, v + 1, GLP_BS);
    }
    glp_add_rows(problem, program->rows.count);
    for (int i = 0; i < program->rows.count; i++) {
        line_set(&line, &program->rows.items[i]);
        glp_set_mat_row(problem, i + 1, line.count, line.indices, line.values);
        glp_set_row_bnds(problem, i + 1, program->is_equation.items[i] ? GLP_FX : GLP_LO,
                         -line.constant, -line.constant);
        if (i < start->slacks.count && !start->slacks.items[i])
            glp_set_row_stat(problem, i + 1, GLP_NL);
    }
    line_set(&line, &program->objective);
    for (int k = 1; k <= line.count; k++)
        glp_set_obj_coef(problem, line.indices[k], line.values[k]);
}

static LpOutcome run_simplex(glp_prob *problem, Budget *budget, const LpProgram *program) {
    int64_t lines = program->rows.count + program->is_nonnegative.count;
    int64_t iteration_work = 2 + lines / 60 + program->entry_count / 1500;
    int64_t iterations = budget_work_left(budget) / iteration_work;
    if (iterations > ITERATIONS_PER_LINE * lines)
        iterations = ITERATIONS_PER_LINE * lines;
    double milliseconds = 1000 * budget_seconds_left(budget);

    glp_smcp parameters;
    glp_init_smcp(&parameters);
    parameters.msg_lev = GLP_MSG_OFF;
    parameters.meth = GLP_DUALP;
    parameters.it_lim = iterations < INT_MAX ? (int)iterations + 1 : INT_MAX;
    if (milliseconds >= 0 && milliseconds < INT_MAX - 1)
        parameters.tm_lim = (int)milliseconds + 1;
    int failure = glp_simplex(problem, &parameters);
    if (!budget_spend(budget, glp_get_it_cnt(problem) * iteration_work) || failure)
        return LP_GAVE_UP;
    int status = glp_get_status(problem);
    return status == GLP_OPT ? LP_OPTIMAL : status == GLP_NOFEAS ? LP_INFEASIBLE : LP_UNBOUNDED;
}

static void read_guess(Arena *arena, glp_prob *problem, LpGuess *guess) {
    int variable_count = glp_get_num_cols(problem);
    int row_count = glp_get_num_rows(problem);
    guess->is_nonzero = ARENA_NEW(arena, bool, variable_count);
    guess->is_needed = ARENA_NEW(arena, bool, row_count);
    for (int v = 0; v < variable_count; v++) {
        ARRAY_PUSH(arena, &guess->basis.variables, glp_get_col_stat(problem, v + 1) == GLP_BS);
        guess->is_nonzero[v] = fabs(glp_get_col_prim(problem, v + 1)) > ZERO_TOLERANCE;
    }
    for (int i = 0; i < row_count; i++) {
        ARRAY_PUSH(arena, &guess->basis.slacks, glp_get_row_stat(problem, i + 1) == GLP_BS);
        guess->is_needed[i] = fabs(glp_get_row_dual(problem, i + 1)) > ZERO_TOLERANCE;
    }
    /* GLPK numbers the rows first, then the variables. */
    int stuck = guess->outcome == LP_INFEASIBLE ? glp_get_unbnd_ray(problem) : 0;
    if (!stuck || !glp_bf_exists(problem))
        return;
    int position = stuck <= row_count ? glp_get_row_bind(problem, stuck)
                                      : glp_get_col_bind(problem, stuck - row_count);
    if (!position)
        return;
    guess->stuck_column =
        stuck <= row_count ? column_of_slack(stuck - 1) : column_of_variable(stuck - row_count - 1);
    double *multipliers = ARENA_NEW(arena, double, row_count + 1);
    multipliers[position] = 1;
    glp_btran(problem, multipliers);
    for (int i = 0; i < row_count; i++)
        guess->is_needed[i] = fabs(multipliers[i + 1]) > ZERO_TOLERANCE;
}

static LpGuess guess_unguarded(Arena *arena, Budget *budget, const LpProgram *program,
                               const LpBasis *start) {
    glp_prob *problem = glp_create_prob();
    load(arena, problem, program, start);
    LpGuess guess = {.outcome = run_simplex(problem, budget, program)};
    if (guess.outcome != LP_GAVE_UP)
        read_guess(arena, problem, &guess);
    glp_delete_prob(problem);
    return guess;
}

static void leave_glpk(void *target) {
    longjmp(*(jmp_buf *)target, 1);
}

static int discard_output(void *context, const char *text) {
    (void)context;
    (void)text;
    return 1;
}

/* GLPK aborts when an assertion of its own fails, unless its error hook jumps out. */
LpGuess lp_guess(Arena *arena, Budget *budget, const LpProgram *program, const LpBasis *start) {
    if (!program->rows.count || !program->is_nonnegative.count ||
        !budget_spend(budget, SETUP_WORK + program->entry_count / LOADED_ENTRIES_PER_WORK))
        return (LpGuess){.outcome = LP_GAVE_UP};
    jmp_buf on_error;
    if (setjmp(on_error)) {
        glp_free_env();
        return (LpGuess){.outcome = LP_GAVE_UP};
    }
    glp_term_hook(discard_output, NULL);
    glp_error_hook(leave_glpk, &on_error);
    LpGuess guess = guess_unguarded(arena, budget, program, start);
    glp_error_hook(NULL, NULL);
    return guess;
}
