/* The functions of math/term.h that walk over a term. */
#include "math/term.h"

#include "base/map.h"

#include <assert.h>

/* Remembers a result for each large subterm, so that sharing never costs exponential time.
 * Small subterms are cheaper to walk again. */
typedef struct {
    Arena *arena;
    Map results;
} Memo;

enum { SMALLEST_REMEMBERED_SIZE = 48 };

static const void *memo_get(const Memo *self, const Term *term) {
    return term->size < SMALLEST_REMEMBERED_SIZE ? NULL : map_get(&self->results, map_key(term));
}

static void memo_put(Memo *self, const Term *term, const void *result, size_t size) {
    if (term->size < SMALLEST_REMEMBERED_SIZE)
        return;
    if (!self->arena)
        self->arena = arena_new();
    map_put(self->arena, &self->results, map_key(term), arena_copy(self->arena, result, 1, size));
}

typedef struct {
    Memo memo;
    Arena *arena;
    int first_input;
} Linearizer;

static bool linearize(Linearizer *self, const Term *term, Affine *result) {
    const Affine *known = memo_get(&self->memo, term);
    if (known) {
        *result = *known;
        return true;
    }
    Affine part;
    if (term->kind == TERM_CONSTANT) {
        *result = affine_constant(term->value);
    } else if (term->kind == TERM_VARIABLE || term->kind == TERM_INPUT) {
        int offset = term->kind == TERM_INPUT ? self->first_input : 0;
        *result = affine_variable(self->arena, offset + term->index);
    } else if (term->kind == TERM_PRODUCT && term->items[0]->kind == TERM_CONSTANT) {
        if (!linearize(self, term->items[1], &part))
            return false;
        *result = affine_scale(self->arena, part, term->items[0]->value);
    } else if (term->kind == TERM_SUM) {
        Monomials monomials = {0};
        Num constant = num_of(0);
        ARRAY_EACH (operand, *term) {
            if (!linearize(self, *operand, &part))
                return false;
            ARRAY_EXTEND(self->arena, &monomials, part);
            constant = num_add(constant, part.constant);
        }
        *result = affine_from_monomials(self->arena, monomials, constant);
    } else {
        return false;
    }
    memo_put(&self->memo, term, result, sizeof *result);
    return true;
}

bool term_to_affine(Arena *arena, const Term *self, int first_input, Affine *result) {
    Linearizer linearizer = {.arena = arena, .first_input = first_input};
    bool is_linear = linearize(&linearizer, self, result);
    arena_delete(linearizer.memo.arena);
    return is_linear;
}

typedef struct {
    Memo memo;
    Arena *arena;
    const Term *const *variables;
    const Term *const *inputs;
} Substitution;

static const Term *substitute(Substitution *self, const Term *term) {
    if (term->count == 0) {
        const Term *const *values = term->kind == TERM_INPUT ? self->inputs : self->variables;
        bool is_leaf = term->kind == TERM_VARIABLE || term->kind == TERM_INPUT;
        return is_leaf && values && values[term->index] ? values[term->index] : term;
    }
    if (term->kind == TERM_EXISTS)
        return term_exists(self->arena,
                           term_substitute(self->arena, term->items[0], self->variables, NULL));
    const Term *const *known = memo_get(&self->memo, term);
    if (known)
        return *known;
    const Term **operands = NULL;
    for (int i = 0; i < term->count; i++) {
        const Term *operand = substitute(self, term->items[i]);
        if (operand != term->items[i] && !operands)
            operands = ARENA_COPY(self->arena, const Term *, term->items, term->count);
        if (operands)
            operands[i] = operand;
    }
    const Term *result =
        operands ? term_make(self->arena, term->kind, operands, term->count) : term;
    memo_put(&self->memo, term, &result, sizeof(const Term *));
    return result;
}

const Term *term_substitute(Arena *arena, const Term *self, const Term *const *variables,
                            const Term *const *inputs) {
    Substitution substitution = {.arena = arena, .variables = variables, .inputs = inputs};
    const Term *result = substitute(&substitution, self);
    arena_delete(substitution.memo.arena);
    return result;
}

typedef struct {
    Memo memo;
    const Num *variables;
    const Num *inputs;
} Evaluation;

static Num evaluate(Evaluation *self, const Term *term);

static Num evaluate_operation(Evaluation *self, const Term *term) {
    Num first = evaluate(self, term->items[0]);
    switch (term->kind) {
    case TERM_SUM:
        for (int i = 1; i < term->count; i++)
            first = num_add(first, evaluate(self, term->items[i]));
        return first;
    case TERM_PRODUCT:
        return num_multiply(first, evaluate(self, term->items[1]));
    case TERM_IF:
        return evaluate(self, term->items[num_is_zero(first) ? 2 : 1]);
    case TERM_LESS:
    case TERM_AT_MOST:
    case TERM_EQUAL:
        return num_of(
            term_order_holds(term->kind, num_compare(first, evaluate(self, term->items[1]))));
    case TERM_NOT:
        return num_of(num_is_zero(first));
    case TERM_AND:
    case TERM_OR:
        for (int i = 1; i < term->count && num_is(first, term->kind == TERM_AND); i++)
            first = evaluate(self, term->items[i]);
        return first;
    default:
        assert(term->kind != TERM_EXISTS);
        return term_divide_values(term->kind, first, evaluate(self, term->items[1]));
    }
}

static Num evaluate(Evaluation *self, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        return self->variables[term->index];
    if (term->kind == TERM_INPUT)
        return self->inputs[term->index];
    if (term->count == 0)
        return term->kind == TERM_TRUE ? num_of(1) : term->value;
    const Num *known = memo_get(&self->memo, term);
    if (known)
        return *known;
    Num value = evaluate_operation(self, term);
    memo_put(&self->memo, term, &value, sizeof value);
    return value;
}

Num term_evaluate(const Term *self, const Num *variables, const Num *inputs) {
    Evaluation evaluation = {.variables = variables, .inputs = inputs};
    Num value = evaluate(&evaluation, self);
    arena_delete(evaluation.memo.arena);
    return value;
}

bool term_holds(const Term *self, const Num *variables, const Num *inputs) {
    return !num_is_zero(term_evaluate(self, variables, inputs));
}

static void visit_unseen(Memo *seen, const Term *term, void (*visit)(void *, const Term *),
                         void *context) {
    if (memo_get(seen, term))
        return;
    ARRAY_EACH (operand, *term)
        visit_unseen(seen, *operand, visit, context);
    visit(context, term);
    memo_put(seen, term, term, 1);
}

void term_visit(const Term *self, void (*visit)(void *context, const Term *term), void *context) {
    Memo seen = {0};
    visit_unseen(&seen, self, visit, context);
    arena_delete(seen.arena);
}

static void mark_variable(void *used, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        ((bool *)used)[term->index] = true;
}

void term_mark_variables(const Term *self, bool *used) {
    term_visit(self, mark_variable, used);
}

static void add_kind(void *kinds, const Term *term) {
    *(unsigned *)kinds |= 1U << term->kind;
}

bool term_contains(const Term *self, TermKind kind) {
    unsigned kinds = 0;
    term_visit(self, add_kind, &kinds);
    return kinds >> kind & 1U;
}

static void note_nonlinear(void *is_linear, const Term *term) {
    bool is_division = term->kind == TERM_QUOTIENT || term->kind == TERM_REMAINDER;
    if ((term->kind == TERM_PRODUCT || is_division) &&
        term->items[is_division]->kind != TERM_CONSTANT)
        *(bool *)is_linear = false;
}

bool term_is_linear(const Term *self) {
    bool is_linear = true;
    term_visit(self, note_nonlinear, &is_linear);
    return is_linear;
}

bool term_is_division(const Term *self) {
    return self->kind >= TERM_QUOTIENT && self->kind <= TERM_MODULO;
}

bool term_is_formula(const Term *self) {
    return self->kind >= TERM_TRUE;
}

/* `equals` remembers, for a subterm of `a`, the subterm of `b` that it was found to equal. */
static bool same(Memo *equals, const Term *a, const Term *b) {
    if (a == b)
        return true;
    if (a->hash != b->hash || a->kind != b->kind || a->count != b->count || a->index != b->index ||
        !num_equal(a->value, b->value))
        return false;
    const Term *const *known = memo_get(equals, a);
    if (known && *known == b)
        return true;
    for (int i = 0; i < a->count; i++)
        if (!same(equals, a->items[i], b->items[i]))
            return false;
    memo_put(equals, a, &b, sizeof(const Term *));
    return true;
}

bool term_same(const Term *a, const Term *b) {
    if (a == b || a->hash != b->hash)
        return a == b;
    Memo equals = {0};
    bool result = same(&equals, a, b);
    arena_delete(equals.arena);
    return result;
}
