/* Building terms. */
#include "math/term.h"

#include "base/map.h"

#include <assert.h>

static Term *new_term(Arena *arena, TermKind kind, const Term *const *operands, int count) {
    Term *self = ARENA_NEW(arena, Term, 1);
    *self = (Term){.kind = kind, .hash = hash_combine(1, kind), .size = 1, .count = count};
    if (count)
        self->items = ARENA_COPY(arena, const Term *, operands, count);
    for (int i = 0; i < count; i++) {
        self->hash = hash_combine(self->hash, operands[i]->hash);
        if (operands[i]->depth >= self->depth)
            self->depth = operands[i]->depth + 1;
        self->size += operands[i]->size;
        if (self->size > TERM_LARGEST_SIZE)
            self->size = TERM_LARGEST_SIZE;
    }
    return self;
}

static const Term *binary(Arena *arena, TermKind kind, const Term *a, const Term *b) {
    return new_term(arena, kind, (const Term *[]){a, b}, 2);
}

static const Term *leaf(Arena *arena, TermKind kind, int index, Num value) {
    Term *self = new_term(arena, kind, NULL, 0);
    self->index = index;
    self->value = value;
    self->hash = hash_combine(hash_combine(self->hash, (uint64_t)index), num_hash(value));
    return self;
}

static bool is_constant(const Term *self) {
    return self->kind == TERM_CONSTANT;
}

const Term *term_constant(Arena *arena, Num value) {
    return leaf(arena, TERM_CONSTANT, 0, value);
}

const Term *term_integer(Arena *arena, int64_t value) {
    return term_constant(arena, num_of(value));
}

const Term *term_variable(Arena *arena, int index) {
    return leaf(arena, TERM_VARIABLE, index, num_of(0));
}

const Term *term_input(Arena *arena, int index) {
    return leaf(arena, TERM_INPUT, index, num_of(0));
}

/* Operands of the same kind are spliced in up to this many, which keeps chains shallow without
 * making their construction quadratic. */
enum { MOST_SPLICED_OPERANDS = 32 };

static bool is_spliced(const Term *operand, TermKind kind) {
    return operand->kind == kind && operand->count <= MOST_SPLICED_OPERANDS;
}

static Terms flatten(Arena *arena, TermKind kind, const Term *const *operands, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += is_spliced(operands[i], kind) ? operands[i]->count : 1;
    Terms flat = {ARENA_NEW(arena, const Term *, total), 0, total};
    for (int i = 0; i < count; i++) {
        if (is_spliced(operands[i], kind))
            ARRAY_EXTEND(arena, &flat, *operands[i]);
        else
            ARRAY_PUSH(arena, &flat, operands[i]);
    }
    return flat;
}

/* A sum has at most one constant, which comes last. */
static const Term *sum(Arena *arena, const Term *const *operands, int count) {
    Terms flat = flatten(arena, TERM_SUM, operands, count);
    Num constant = num_of(0);
    int kept = 0;
    ARRAY_EACH (operand, flat) {
        if (is_constant(*operand))
            constant = num_add(constant, (*operand)->value);
        else
            flat.items[kept++] = *operand;
    }
    flat.count = kept;
    if (kept == 0 || !num_is_zero(constant))
        ARRAY_PUSH(arena, &flat, term_constant(arena, constant));
    return flat.count == 1 ? flat.items[0] : new_term(arena, TERM_SUM, flat.items, flat.count);
}

const Term *term_add(Arena *arena, const Term *a, const Term *b) {
    return sum(arena, (const Term *[]){a, b}, 2);
}

const Term *term_subtract(Arena *arena, const Term *a, const Term *b) {
    return term_add(arena, a, term_negate(arena, b));
}

const Term *term_negate(Arena *arena, const Term *a) {
    return term_scale(arena, num_of(-1), a);
}

const Term *term_scale(Arena *arena, Num factor, const Term *a) {
    if (num_is(factor, 1))
        return a;
    if (is_constant(a) || num_is_zero(factor))
        return term_constant(arena, num_multiply(factor, a->value));
    if (a->kind == TERM_PRODUCT && is_constant(a->items[0]))
        return term_scale(arena, num_multiply(factor, a->items[0]->value), a->items[1]);
    return binary(arena, TERM_PRODUCT, term_constant(arena, factor), a);
}

const Term *term_multiply(Arena *arena, const Term *a, const Term *b) {
    if (is_constant(a))
        return term_scale(arena, a->value, b);
    return is_constant(b) ? term_scale(arena, b->value, a) : binary(arena, TERM_PRODUCT, a, b);
}

Num term_divide_values(TermKind kind, Num a, Num b) {
    Num quotient = num_of(0);
    if (!num_is_zero(b))
        quotient = kind == TERM_QUOTIENT || kind == TERM_REMAINDER ? num_truncate(num_divide(a, b))
                                                                   : num_floor(num_divide(a, b));
    return kind == TERM_QUOTIENT || kind == TERM_FLOOR_QUOTIENT
               ? quotient
               : num_subtract(a, num_multiply(quotient, b));
}

static const Term *division(Arena *arena, TermKind kind, const Term *a, const Term *b) {
    bool is_quotient = kind == TERM_QUOTIENT || kind == TERM_FLOOR_QUOTIENT;
    assert(kind == TERM_QUOTIENT || kind == TERM_REMAINDER ||
           (is_constant(b) && num_sign(b->value) > 0));
    if (!is_constant(b))
        return binary(arena, kind, a, b);
    if (is_constant(a))
        return term_constant(arena, term_divide_values(kind, a->value, b->value));
    if (num_is_zero(b->value))
        return is_quotient ? b : a;
    if (num_is(num_abs(b->value), 1))
        return term_scale(arena, is_quotient ? b->value : num_of(0), a);
    return binary(arena, kind, a, b);
}

const Term *term_quotient(Arena *arena, const Term *a, const Term *b) {
    return division(arena, TERM_QUOTIENT, a, b);
}

const Term *term_remainder(Arena *arena, const Term *a, const Term *b) {
    return division(arena, TERM_REMAINDER, a, b);
}

const Term *term_floor_quotient(Arena *arena, const Term *a, Num divisor) {
    return division(arena, TERM_FLOOR_QUOTIENT, a, term_constant(arena, divisor));
}

const Term *term_modulo(Arena *arena, const Term *a, Num divisor) {
    return division(arena, TERM_MODULO, a, term_constant(arena, divisor));
}

const Term *term_if(Arena *arena, const Term *condition, const Term *then, const Term *otherwise) {
    if (condition->kind == TERM_TRUE || term_same(then, otherwise))
        return then;
    if (condition->kind == TERM_FALSE)
        return otherwise;
    return new_term(arena, TERM_IF, (const Term *[]){condition, then, otherwise}, 3);
}

const Term *term_truth(bool value) {
    static const Term truths[] = {{.kind = TERM_FALSE, .hash = TERM_FALSE, .size = 1},
                                  {.kind = TERM_TRUE, .hash = TERM_TRUE, .size = 1}};
    return &truths[value];
}

bool term_order_holds(TermKind kind, int order) {
    if (kind == TERM_EQUAL)
        return order == 0;
    return kind == TERM_LESS ? order < 0 : order <= 0;
}

static bool is_choice_of_constants(const Term *self) {
    return self->kind == TERM_IF && is_constant(self->items[1]) && is_constant(self->items[2]);
}

static const Term *comparison(Arena *arena, TermKind kind, const Term *a, const Term *b) {
    if (is_constant(a) && is_constant(b))
        return term_truth(term_order_holds(kind, num_compare(a->value, b->value)));
    if (term_same(a, b))
        return term_truth(term_order_holds(kind, 0));
    /* C's truth values: (c ? 1 : 0) == 0 is just !c. */
    bool is_left = is_choice_of_constants(a) && is_constant(b);
    if (!is_left && !(is_choice_of_constants(b) && is_constant(a)))
        return binary(arena, kind, a, b);
    const Term *choice = is_left ? a : b;
    bool holds[2];
    for (int i = 0; i < 2; i++) {
        int order = num_compare(choice->items[i + 1]->value, (is_left ? b : a)->value);
        holds[i] = term_order_holds(kind, is_left ? order : -order);
    }
    if (holds[0] == holds[1])
        return term_truth(holds[0]);
    return holds[0] ? choice->items[0] : term_not(arena, choice->items[0]);
}

const Term *term_less(Arena *arena, const Term *a, const Term *b) {
    return comparison(arena, TERM_LESS, a, b);
}

const Term *term_at_most(Arena *arena, const Term *a, const Term *b) {
    return comparison(arena, TERM_AT_MOST, a, b);
}

const Term *term_equal(Arena *arena, const Term *a, const Term *b) {
    return comparison(arena, TERM_EQUAL, a, b);
}

const Term *term_not(Arena *arena, const Term *a) {
    switch (a->kind) {
    case TERM_TRUE:
    case TERM_FALSE:
        return term_truth(a->kind == TERM_FALSE);
    case TERM_NOT:
        return a->items[0];
    case TERM_LESS:
        return binary(arena, TERM_AT_MOST, a->items[1], a->items[0]);
    case TERM_AT_MOST:
        return binary(arena, TERM_LESS, a->items[1], a->items[0]);
    default:
        return new_term(arena, TERM_NOT, &a, 1);
    }
}

static const Term *junction(Arena *arena, TermKind kind, const Term *const *operands, int count) {
    const Term *neutral = term_truth(kind == TERM_AND);
    const Term *only = neutral;
    int needed = 0;
    for (int i = 0; i < count; i++) {
        if (operands[i]->kind == neutral->kind)
            continue;
        if (operands[i]->kind == TERM_TRUE || operands[i]->kind == TERM_FALSE)
            return operands[i];
        needed += operands[i] != only;
        only = operands[i];
    }
    if (needed <= 1)
        return only;
    Terms flat = flatten(arena, kind, operands, count);
    int kept = 0;
    ARRAY_EACH (operand, flat)
        if ((*operand)->kind != neutral->kind)
            flat.items[kept++] = *operand;
    return new_term(arena, kind, flat.items, kept);
}

const Term *term_and(Arena *arena, const Term *a, const Term *b) {
    return junction(arena, TERM_AND, (const Term *[]){a, b}, 2);
}

const Term *term_or(Arena *arena, const Term *a, const Term *b) {
    return junction(arena, TERM_OR, (const Term *[]){a, b}, 2);
}

const Term *term_implies(Arena *arena, const Term *a, const Term *b) {
    return term_or(arena, term_not(arena, a), b);
}

const Term *term_all(Arena *arena, Terms operands) {
    return junction(arena, TERM_AND, operands.items, operands.count);
}

const Term *term_any(Arena *arena, Terms operands) {
    return junction(arena, TERM_OR, operands.items, operands.count);
}

const Term *term_exists(Arena *arena, const Term *body) {
    return term_contains(body, TERM_INPUT) ? new_term(arena, TERM_EXISTS, &body, 1) : body;
}

const Term *term_make(Arena *arena, TermKind kind, const Term *const *operands, int count) {
    switch (kind) {
    case TERM_SUM:
        return sum(arena, operands, count);
    case TERM_PRODUCT:
        return term_multiply(arena, operands[0], operands[1]);
    case TERM_QUOTIENT:
    case TERM_REMAINDER:
    case TERM_FLOOR_QUOTIENT:
    case TERM_MODULO:
        return division(arena, kind, operands[0], operands[1]);
    case TERM_IF:
        return term_if(arena, operands[0], operands[1], operands[2]);
    case TERM_LESS:
    case TERM_AT_MOST:
    case TERM_EQUAL:
        return comparison(arena, kind, operands[0], operands[1]);
    case TERM_NOT:
        return term_not(arena, operands[0]);
    case TERM_AND:
    case TERM_OR:
        return junction(arena, kind, operands, count);
    default:
        assert(kind == TERM_EXISTS);
        return term_exists(arena, operands[0]);
    }
}

const Term *term_from_affine(Arena *arena, Affine form, const Term *const *values) {
    const Term **summands = ARENA_NEW(arena, const Term *, form.count + 1);
    for (int i = 0; i < form.count; i++) {
        int variable = form.items[i].variable;
        summands[i] = term_scale(arena, form.items[i].coefficient,
                                 values ? values[variable] : term_variable(arena, variable));
    }
    summands[form.count] = term_constant(arena, form.constant);
    return sum(arena, summands, form.count + 1);
}

/* As people write it, with the positive monomials on one side: x >= y + 1, or x <= 5. */
const Term *term_from_constraint(Arena *arena, Constraint constraint, const Term *const *values) {
    Affine form = affine_scale(arena, constraint.form, affine_denominator(constraint.form));
    Monomials positive = {0};
    ARRAY_EACH (monomial, form)
        if (num_sign(monomial->coefficient) > 0)
            ARRAY_PUSH(arena, &positive, *monomial);
    Affine larger = {positive.items, positive.count, positive.count ? num_of(0) : form.constant};
    const Term *high = term_from_affine(arena, larger, values);
    const Term *low = term_from_affine(arena, affine_subtract(arena, larger, form), values);
    if (constraint.relation == RELATION_EQUAL)
        return positive.count ? term_equal(arena, high, low) : term_equal(arena, low, high);
    return comparison(arena, constraint.relation == RELATION_GREATER ? TERM_LESS : TERM_AT_MOST,
                      low, high);
}

const Term *term_from_constraints(Arena *arena, Constraints constraints,
                                  const Term *const *values) {
    Terms parts = {0};
    ARRAY_EACH (constraint, constraints)
        ARRAY_PUSH(arena, &parts, term_from_constraint(arena, *constraint, values));
    return term_all(arena, parts);
}
