#include "math/smt.h"

#include "base/map.h"
#include "math/solver.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static Z3_context context;

typedef struct {
    Z3_ast formula;
    int level;
    bool is_quantified;
    bool is_shunned; /* it is not linear, and Z3 has got lost in such a one before */
} Assertion;

struct Smt {
    Arena *arena;
    Z3_sort sort;
    Z3_solver solver;
    Z3_model model;
    Map translations;
    ARRAY(Assertion) assertions;
    int level;
    bool saw_quantifier;
};

Smt *smt_new(Domain domain) {
    context = solver_context();
    Arena *arena = arena_new();
    Smt *self = ARENA_NEW(arena, Smt, 1);
    self->arena = arena;
    self->sort = domain == DOMAIN_INTEGERS ? Z3_mk_int_sort(context) : Z3_mk_real_sort(context);
    self->solver = solver_take();
    return self;
}

static void drop_model(Smt *self) {
    if (self->model)
        Z3_model_dec_ref(context, self->model);
    self->model = NULL;
}

void smt_delete(Smt *self) {
    if (!self)
        return;
    drop_model(self);
    solver_return(self->solver, self->level);
    arena_delete(self->arena);
}

void smt_push(Smt *self) {
    self->level++;
    Z3_solver_push(context, self->solver);
}

void smt_pop(Smt *self) {
    assert(self->level > 0);
    self->level--;
    while (self->assertions.count && ARRAY_LAST(self->assertions).level > self->level)
        self->assertions.count--;
    Z3_solver_pop(context, self->solver, 1);
}

static Z3_ast numeral(Smt *self, Num value) {
    int64_t small;
    if (num_to_int64(value, &small))
        return Z3_mk_int64(context, small, self->sort);
    assert(num_is_integer(value) || Z3_get_sort_kind(context, self->sort) == Z3_REAL_SORT);
    return Z3_mk_numeral(context, num_string(self->arena, value), self->sort);
}

static Z3_ast unknown(Smt *self, TermKind kind, int index) {
    return Z3_mk_const(context, Z3_mk_int_symbol(context, 2 * index + (kind == TERM_INPUT)),
                       self->sort);
}

/* Z3's division is Euclidean, which agrees with C's for a dividend that is not negative. */
static Z3_ast truncating_division(Smt *self, const Term *term, Z3_ast a, Z3_ast b) {
    Z3_ast (*divide)(Z3_context, Z3_ast, Z3_ast) =
        term->kind == TERM_QUOTIENT ? Z3_mk_div : Z3_mk_mod;
    Z3_ast zero = numeral(self, num_of(0));
    Z3_ast mirrored = Z3_mk_unary_minus(context, divide(context, Z3_mk_unary_minus(context, a), b));
    Z3_ast value = Z3_mk_ite(context, Z3_mk_ge(context, a, zero), divide(context, a, b), mirrored);
    if (term->items[1]->kind == TERM_CONSTANT)
        return value;
    return Z3_mk_ite(context, Z3_mk_eq(context, b, zero), term->kind == TERM_QUOTIENT ? zero : a,
                     value);
}

typedef struct {
    Smt *smt;
    Ints indices;
} Inputs;

static void collect_input(void *inputs, const Term *term) {
    Inputs *self = inputs;
    if (term->kind == TERM_INPUT && ints_find(self->indices, term->index) < 0)
        ARRAY_PUSH(self->smt->arena, &self->indices, term->index);
}

static Z3_ast quantify(Smt *self, const Term *term, Z3_ast body) {
    Inputs inputs = {.smt = self};
    term_visit(term, collect_input, &inputs);
    Z3_app *bound = ARENA_NEW(self->arena, Z3_app, inputs.indices.count);
    for (int i = 0; i < inputs.indices.count; i++)
        bound[i] = Z3_to_app(context, unknown(self, TERM_INPUT, inputs.indices.items[i]));
    self->saw_quantifier = true;
    return Z3_mk_exists_const(context, 0, (unsigned)inputs.indices.count, bound, 0, NULL, body);
}

static Z3_ast combine(Smt *self, const Term *term, const Z3_ast *operands) {
    unsigned count = (unsigned)term->count;
    switch (term->kind) {
    case TERM_CONSTANT:
        return numeral(self, term->value);
    case TERM_VARIABLE:
    case TERM_INPUT:
        return unknown(self, term->kind, term->index);
    case TERM_SUM:
        return Z3_mk_add(context, count, operands);
    case TERM_PRODUCT:
        return Z3_mk_mul(context, count, operands);
    case TERM_QUOTIENT:
    case TERM_REMAINDER:
        return truncating_division(self, term, operands[0], operands[1]);
    case TERM_FLOOR_QUOTIENT:
        return Z3_mk_div(context, operands[0], operands[1]);
    case TERM_MODULO:
        return Z3_mk_mod(context, operands[0], operands[1]);
    case TERM_IF:
        return Z3_mk_ite(context, operands[0], operands[1], operands[2]);
    case TERM_TRUE:
        return Z3_mk_true(context);
    case TERM_FALSE:
        return Z3_mk_false(context);
    case TERM_LESS:
        return Z3_mk_lt(context, operands[0], operands[1]);
    case TERM_AT_MOST:
        return Z3_mk_le(context, operands[0], operands[1]);
    case TERM_EQUAL:
        return Z3_mk_eq(context, operands[0], operands[1]);
    case TERM_NOT:
        return Z3_mk_not(context, operands[0]);
    case TERM_AND:
        return Z3_mk_and(context, count, operands);
    case TERM_OR:
        return Z3_mk_or(context, count, operands);
    case TERM_EXISTS:
        return quantify(self, term, operands[0]);
    }
    abort();
}

static Z3_ast translate(Smt *self, const Term *term) {
    Z3_ast result = map_get(&self->translations, map_key(term));
    if (result)
        return result;
    Z3_ast *operands = ARENA_NEW(self->arena, Z3_ast, term->count);
    for (int i = 0; i < term->count; i++)
        operands[i] = translate(self, term->items[i]);
    result = combine(self, term, operands);
    if (!result)
        exit_out_of_memory();
    map_put(self->arena, &self->translations, map_key(term), result);
    return result;
}

void smt_assert(Smt *self, const Term *formula) {
    Assertion assertion = {.formula = translate(self, formula), .level = self->level};
    assertion.is_shunned = solver_has_overrun() && !term_is_linear(formula);
    assertion.is_quantified = self->saw_quantifier && term_contains(formula, TERM_EXISTS);
    ARRAY_PUSH(self->arena, &self->assertions, assertion);
    if (!assertion.is_quantified)
        Z3_solver_assert(context, self->solver, assertion.formula);
}

static SearchOutcome run_tactic(Smt *self, const char *name, Budget *budget) {
    Z3_tactic tactic = Z3_mk_tactic(context, name);
    Z3_tactic_inc_ref(context, tactic);
    Z3_solver solver = Z3_mk_solver_from_tactic(context, tactic);
    Z3_solver_inc_ref(context, solver);
    ARRAY_EACH (assertion, self->assertions)
        Z3_solver_assert(context, solver, assertion->formula);
    SearchOutcome outcome = solver_check(solver, budget, &self->model);
    Z3_solver_dec_ref(context, solver);
    Z3_tactic_dec_ref(context, tactic);
    return outcome;
}

/* The incremental solver only instantiates quantifiers; the tactic `qsat` decides linear ones. */
SearchOutcome smt_check(Smt *self, Budget *budget) {
    drop_model(self);
    bool is_quantified = false;
    ARRAY_EACH (assertion, self->assertions) {
        if (assertion->is_shunned)
            return SEARCH_GAVE_UP;
        is_quantified |= assertion->is_quantified;
    }
    if (!is_quantified)
        return solver_check(self->solver, budget, &self->model);
    Budget half = budget_part(budget, budget_work_left(budget) / 2);
    SearchOutcome outcome = run_tactic(self, "qsat", &half);
    return outcome == SEARCH_GAVE_UP ? run_tactic(self, "smt", budget) : outcome;
}

/* A value that is no rational number, which only non-linear real terms can have, counts as 0. */
static Num value_of(Smt *self, Z3_ast term) {
    assert(self->model);
    Z3_ast value = NULL;
    Num result = num_of(0);
    int64_t small;
    if (!Z3_model_eval(context, self->model, term, true, &value))
        return result;
    if (!Z3_is_numeral_ast(context, value) || Z3_get_bool_value(context, value) != Z3_L_UNDEF)
        return num_of(Z3_get_bool_value(context, value) == Z3_L_TRUE);
    if (Z3_get_numeral_int64(context, value, &small))
        return num_of(small);
    const char *digits = Z3_get_numeral_string(context, value);
    num_parse(digits, strlen(digits), &result);
    return result;
}

Num smt_variable_value(Smt *self, int variable) {
    return value_of(self, unknown(self, TERM_VARIABLE, variable));
}

SearchOutcome smt_solve(Budget *budget, Domain domain, const Term *formula, Num *values,
                        int count) {
    Smt *smt = smt_new(domain);
    smt_assert(smt, formula);
    SearchOutcome outcome = smt_check(smt, budget);
    for (int v = 0; v < count && outcome == SEARCH_FOUND; v++)
        values[v] = smt_variable_value(smt, v);
    smt_delete(smt);
    return outcome;
}
