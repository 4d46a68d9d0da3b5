/* Arithmetic terms and formulas: immutable, and free to share subterms.
 * Constructors fold constants and neutral operands, so they may return any equivalent term.
 * Over the integers every constant must be an integer. Functions here recurse on the depth of a
 * term, so whoever builds terms from users' text limits that depth. */
#ifndef DWINDLE_MATH_TERM_H
#define DWINDLE_MATH_TERM_H

#include "math/affine.h"

typedef enum {
    TERM_CONSTANT,
    TERM_VARIABLE, /* a state variable, or any unknown of a query */
    TERM_INPUT,    /* a value chosen afresh by an edge, or bound by TERM_EXISTS */
    TERM_SUM,      /* two or more operands */
    TERM_PRODUCT,  /* two operands; a constant one comes first */
    /* Integers only. As in C; x / 0 is 0 and x % 0 is x. */
    TERM_QUOTIENT,
    TERM_REMAINDER,
    /* Integers only. The divisor is a positive constant, and the modulo is never negative. */
    TERM_FLOOR_QUOTIENT,
    TERM_MODULO,
    TERM_IF, /* a formula, then two numbers */
    /* Formulas, from here on. */
    TERM_TRUE,
    TERM_FALSE,
    TERM_LESS,
    TERM_AT_MOST,
    TERM_EQUAL, /* of numbers */
    TERM_NOT,
    TERM_AND,    /* two or more operands */
    TERM_OR,     /* two or more operands */
    TERM_EXISTS, /* binds every input in its operand; for queries, never in a model */
} TermKind;

typedef struct Term {
    TermKind kind;
    int index;     /* of a variable or input */
    Num value;     /* of a constant */
    uint64_t hash; /* of the structure */
    int depth;
    int size; /* of the term written as a tree, up to TERM_LARGEST_SIZE */
    int count;
    const struct Term *const *items;
} Term;

enum { TERM_LARGEST_SIZE = 1 << 29 };

typedef ARRAY(const Term *) Terms;

/* In this order, `and` is the minimum and `or` the maximum. */
typedef enum { TRUTH_FALSE, TRUTH_UNKNOWN, TRUTH_TRUE } Truth;

const Term *term_constant(Arena *arena, Num value);
const Term *term_integer(Arena *arena, int64_t value);
const Term *term_variable(Arena *arena, int index);
const Term *term_input(Arena *arena, int index);
const Term *term_add(Arena *arena, const Term *a, const Term *b);
const Term *term_subtract(Arena *arena, const Term *a, const Term *b);
const Term *term_negate(Arena *arena, const Term *a);
const Term *term_multiply(Arena *arena, const Term *a, const Term *b);
const Term *term_scale(Arena *arena, Num factor, const Term *a);
const Term *term_quotient(Arena *arena, const Term *a, const Term *b);
const Term *term_remainder(Arena *arena, const Term *a, const Term *b);
const Term *term_floor_quotient(Arena *arena, const Term *a, Num divisor);
const Term *term_modulo(Arena *arena, const Term *a, Num divisor);
const Term *term_if(Arena *arena, const Term *condition, const Term *then, const Term *otherwise);

const Term *term_truth(bool value);
const Term *term_less(Arena *arena, const Term *a, const Term *b);
const Term *term_at_most(Arena *arena, const Term *a, const Term *b);
const Term *term_equal(Arena *arena, const Term *a, const Term *b);
const Term *term_not(Arena *arena, const Term *a);
const Term *term_and(Arena *arena, const Term *a, const Term *b);
const Term *term_or(Arena *arena, const Term *a, const Term *b);
const Term *term_implies(Arena *arena, const Term *a, const Term *b);
const Term *term_all(Arena *arena, Terms operands);
const Term *term_any(Arena *arena, Terms operands);
const Term *term_exists(Arena *arena, const Term *body);

/* Any kind that has operands, through the constructors above. */
const Term *term_make(Arena *arena, TermKind kind, const Term *const *operands, int count);

/* Variable v becomes values[v], or TERM_VARIABLE v when `values` is NULL. */
const Term *term_from_affine(Arena *arena, Affine form, const Term *const *values);
/* Scaled to integer constants, so they suit both domains. */
const Term *term_from_constraint(Arena *arena, Constraint constraint, const Term *const *values);
const Term *term_from_constraints(Arena *arena, Constraints constraints, const Term *const *values);

/* False unless `self` is linear. Input i becomes the variable `first_input + i`. */
bool term_to_affine(Arena *arena, const Term *self, int first_input, Affine *result);

/* Replaces variable v by variables[v] and free input i by inputs[i].
 * A NULL array or entry leaves the leaf as it is. */
const Term *term_substitute(Arena *arena, const Term *self, const Term *const *variables,
                            const Term *const *inputs);

/* A formula gives 1 or 0. There must be no TERM_EXISTS. */
Num term_evaluate(const Term *self, const Num *variables, const Num *inputs);
bool term_holds(const Term *self, const Num *variables, const Num *inputs);
/* The value of one of the four kinds of division. */
Num term_divide_values(TermKind kind, Num a, Num b);
/* Whether a comparison of this kind holds when num_compare gives `order`. */
bool term_order_holds(TermKind kind, int order);

/* Calls `visit` on each subterm, operands first. A shared one may be visited more than once,
 * but the time stays linear in the number of distinct subterms. */
void term_visit(const Term *self, void (*visit)(void *context, const Term *term), void *context);
/* Sets used[v] for each variable v that occurs. */
void term_mark_variables(const Term *self, bool *used);
bool term_contains(const Term *self, TermKind kind);
/* Whether every product and division has a constant factor or divisor. */
bool term_is_linear(const Term *self);
bool term_is_formula(const Term *self);
/* Whether it is of one of the four kinds of division. */
bool term_is_division(const Term *self);
/* Equality of structure. */
bool term_same(const Term *a, const Term *b);

/* In C's notation. NULL names give v0, v1 and so on; input i is written `input<i>`. */
const char *term_string(Arena *arena, const Term *self, const char *const *names);

#endif
