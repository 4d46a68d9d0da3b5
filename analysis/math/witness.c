/* Model-based projection (Komuravelli, Gurfinkel and Chaki 2014), keeping the substitutions.
 * The comparisons that make the formula true at the model are linear constraints over the
 * variables and over atoms: subterms that are not linear, and mention no unknown. One unknown after
 * the other is solved from an equation, or set to its tightest bound at the model. */
#include "math/witness.h"

#include "base/map.h"

typedef struct {
    Arena *arena;
    Domain domain;
    int first; /* the unknowns are first..end-1, and the atoms follow */
    int end;
    Terms meanings; /* of each variable of the constraints */
    Nums model;     /* likewise */
    Constraints constraints;
    Map forms; /* of the subterms seen; formulas are only marked */
    const Term **witnesses;
} Projection;

static bool is_unknown(const Projection *self, int variable) {
    return variable >= self->first && variable < self->end;
}

static Num value_of(const Projection *self, Affine form) {
    return affine_evaluate(form, self->model.items);
}

static bool holds(const Projection *self, const Term *formula) {
    return term_holds(formula, self->model.items, NULL);
}

static void require(Projection *self, Affine form, Relation relation) {
    Constraint constraint =
        constraint_normalize(self->arena, (Constraint){form, relation}, self->domain);
    ARRAY_EACH (monomial, constraint.form)
        if (is_unknown(self, monomial->variable)) {
            ARRAY_PUSH(self->arena, &self->constraints, constraint);
            return;
        }
}

/* Requires `form` to keep its value. */
static Affine pin(Projection *self, Affine form) {
    Num value = value_of(self, form);
    require(self, affine_plus(form, num_negate(value)), RELATION_EQUAL);
    return affine_constant(value);
}

static Affine atom(Projection *self, const Term *term) {
    ARRAY_PUSH(self->arena, &self->model, term_evaluate(term, self->model.items, NULL));
    ARRAY_PUSH(self->arena, &self->meanings, term);
    return affine_variable(self->arena, self->meanings.count - 1);
}

static const Term *meaning(const Projection *self, Affine form) {
    return term_from_affine(self->arena, form, self->meanings.items);
}

static Affine pin_unknowns(Projection *self, Affine form, int except) {
    Affine result = form;
    ARRAY_EACH (monomial, form) {
        int v = monomial->variable;
        if (is_unknown(self, v) && v != except)
            result =
                affine_replace(self->arena, result, v, pin(self, affine_variable(self->arena, v)));
    }
    return result;
}

static void collect(Projection *self, const Term *formula);
static Affine form_of(Projection *self, const Term *term);

static Affine compute_form(Projection *self, const Term *term) {
    Arena *arena = self->arena;
    Affine sum = {0};
    switch (term->kind) {
    case TERM_CONSTANT:
        return affine_constant(term->value);
    case TERM_VARIABLE:
        return affine_variable(arena, term->index);
    case TERM_SUM:
        for (int i = 0; i < term->count; i++)
            sum = affine_add(arena, sum, form_of(self, term->items[i]));
        return sum;
    case TERM_IF:
        collect(self, term->items[0]);
        return form_of(self, term->items[holds(self, term->items[0]) ? 1 : 2]);
    default:
        break;
    }
    Affine left = form_of(self, term->items[0]);
    Affine right = form_of(self, term->items[1]);
    if (term->kind == TERM_PRODUCT && left.count == 0)
        return affine_scale(arena, right, left.constant);
    const Term *operands[] = {meaning(self, pin_unknowns(self, left, -1)),
                              meaning(self, pin_unknowns(self, right, -1))};
    return atom(self, term_make(arena, term->kind, operands, 2));
}

static Affine form_of(Projection *self, const Term *term) {
    const Affine *known = map_get(&self->forms, map_key(term));
    if (known)
        return *known;
    Affine form = compute_form(self, term);
    map_put(self->arena, &self->forms, map_key(term), ARENA_COPY(self->arena, Affine, &form, 1));
    return form;
}

static void collect_comparison(Projection *self, const Term *term, bool is_true) {
    Affine left = form_of(self, term->items[0]);
    Affine gap = affine_subtract(self->arena, form_of(self, term->items[1]), left);
    if (term->kind == TERM_EQUAL && is_true) {
        require(self, gap, RELATION_EQUAL);
        return;
    }
    bool is_strict = term->kind == TERM_EQUAL || (term->kind == TERM_LESS) == is_true;
    bool keeps_sign = term->kind == TERM_EQUAL ? num_sign(value_of(self, gap)) > 0 : is_true;
    require(self, keeps_sign ? gap : affine_negate(self->arena, gap),
            is_strict ? RELATION_GREATER : RELATION_AT_LEAST);
}

/* Requires the formula to keep the truth value that it has at the model. */
static void collect(Projection *self, const Term *formula) {
    if (map_get(&self->forms, map_key(formula)))
        return;
    map_put(self->arena, &self->forms, map_key(formula), formula);
    bool is_true = holds(self, formula);
    if (formula->kind == TERM_LESS || formula->kind == TERM_AT_MOST ||
        formula->kind == TERM_EQUAL) {
        collect_comparison(self, formula, is_true);
        return;
    }
    bool one_decides = formula->kind == (is_true ? TERM_OR : TERM_AND);
    for (int i = 0; i < formula->count; i++) {
        if (one_decides && holds(self, formula->items[i]) != is_true)
            continue;
        collect(self, formula->items[i]);
        if (one_decides)
            return;
    }
}

static void substitute_witnesses(Projection *self, int unknown, const Term *value) {
    const Term **values = ARENA_NEW(self->arena, const Term *, self->end);
    values[unknown] = value;
    for (int i = 0; i < self->end - self->first; i++)
        self->witnesses[i] = term_substitute(self->arena, self->witnesses[i], values, NULL);
}

static void substitute(Projection *self, int unknown, Affine value) {
    substitute_witnesses(self, unknown, meaning(self, value));
    Constraints before = self->constraints;
    self->constraints = (Constraints){0};
    ARRAY_EACH (constraint, before)
        require(self, affine_replace(self->arena, constraint->form, unknown, value),
                constraint->relation);
}

static bool is_unit(const Projection *self, Num coefficient) {
    return self->domain == DOMAIN_RATIONALS || num_is(num_abs(coefficient), 1);
}

static bool has_other_unknown(const Projection *self, Affine form, int unknown) {
    ARRAY_EACH (monomial, form)
        if (is_unknown(self, monomial->variable) && monomial->variable != unknown)
            return true;
    return false;
}

/* The value of `unknown` at which `form` is zero. */
static Affine root(const Projection *self, Affine form, int unknown) {
    Num factor = num_divide(num_of(-1), affine_coefficient(form, unknown));
    return affine_add_scaled(self->arena, affine_variable(self->arena, unknown), factor, form);
}

/* The integer nearest to the root with a*unknown + rest >= 0: -sign(a) * floor(rest / |a|). */
static const Term *rounded_root(const Projection *self, Affine form, int unknown) {
    Num a = affine_coefficient(form, unknown);
    Affine rest = affine_replace(self->arena, form, unknown, (Affine){0});
    return term_scale(self->arena, num_of(-num_sign(a)),
                      term_floor_quotient(self->arena, meaning(self, rest), num_abs(a)));
}

/* One step of Euclid's algorithm on the unknowns' coefficients, or the last one. */
static void solve_equation(Projection *self, Affine form) {
    Arena *arena = self->arena;
    Monomial pivot = {.variable = -1};
    ARRAY_EACH (monomial, form)
        if (is_unknown(self, monomial->variable) &&
            (pivot.variable < 0 ||
             !num_less(num_abs(pivot.coefficient), num_abs(monomial->coefficient))))
            pivot = *monomial;
    int unknown = pivot.variable;
    if (is_unit(self, pivot.coefficient)) {
        substitute(self, unknown, root(self, form, unknown));
    } else if (!has_other_unknown(self, form, unknown)) {
        substitute(self, unknown, atom(self, rounded_root(self, form, unknown)));
    } else {
        Affine shift = {0};
        ARRAY_EACH (monomial, form)
            if (is_unknown(self, monomial->variable) && monomial->variable != unknown)
                shift = affine_add_scaled(
                    arena, shift, num_floor(num_divide(monomial->coefficient, pivot.coefficient)),
                    affine_variable(arena, monomial->variable));
        self->model.items[unknown] = num_add(self->model.items[unknown], value_of(self, shift));
        substitute(self, unknown, affine_subtract(arena, affine_variable(arena, unknown), shift));
    }
}

/* The bounds of an unknown on one side. */
typedef struct {
    const Constraint *tightest; /* at the model; NULL if there is none */
    bool varies;                /* some bound is not a constant */
} Side;

static Side find_side(const Projection *self, int unknown, int sign) {
    Side side = {0};
    Num least = num_of(0);
    ARRAY_EACH (constraint, self->constraints) {
        Num a = affine_coefficient(constraint->form, unknown);
        if (num_sign(a) != sign)
            continue;
        side.varies |= constraint->form.count > 1;
        Num slack = num_divide(value_of(self, constraint->form), num_abs(a));
        if (!side.tightest || num_less(slack, least) ||
            (num_equal(slack, least) && constraint->relation == RELATION_GREATER)) {
            side.tightest = constraint;
            least = slack;
        }
    }
    return side;
}

/* With a*u + r >= 0 the tightest bound, u = -sign(a) * floor(r / |a|) lies within (|a| - 1) / |a|
 * of the root. It meets each other bound that holds at both ends of that range: Pugh's dark shadow.
 * False, with no change, if the model is not in the shadow. */
static bool round_within_shadow(Projection *self, Affine bound, int unknown) {
    Arena *arena = self->arena;
    Num a = affine_coefficient(bound, unknown);
    Affine near = root(self, bound, unknown);
    Affine far = affine_plus(near, num_divide(num_subtract(num_abs(a), num_of(1)), a));
    Affines shadow = {0};
    ARRAY_EACH (constraint, self->constraints) {
        bool is_opposite = num_sign(affine_coefficient(constraint->form, unknown)) != num_sign(a);
        ARRAY_PUSH(arena, &shadow,
                   affine_replace(arena, constraint->form, unknown, is_opposite ? far : near));
        if (num_sign(value_of(self, ARRAY_LAST(shadow))) < 0)
            return false;
    }
    substitute_witnesses(self, unknown, rounded_root(self, bound, unknown));
    self->constraints = (Constraints){0};
    ARRAY_EACH (form, shadow)
        require(self, *form, RELATION_AT_LEAST);
    return true;
}

/* There is no equation. */
static void set_to_bound(Projection *self, int unknown) {
    Arena *arena = self->arena;
    Side lower = find_side(self, unknown, 1);
    Side upper = find_side(self, unknown, -1);
    if (!lower.varies && !upper.varies) {
        substitute(self, unknown, affine_constant(self->model.items[unknown]));
        return;
    }
    Constraint bound = *(lower.varies ? lower : upper).tightest;
    const Constraint *opposite = (lower.varies ? upper : lower).tightest;
    Affine value = root(self, bound.form, unknown);
    if (bound.relation == RELATION_GREATER && opposite) {
        value = affine_add(arena, value, root(self, opposite->form, unknown));
        value = affine_scale(arena, value, num_divide(num_of(1), num_of(2)));
    } else if (bound.relation == RELATION_GREATER) {
        value = affine_plus(value, num_of(lower.varies ? 1 : -1));
    } else if (!is_unit(self, affine_coefficient(bound.form, unknown))) {
        if (has_other_unknown(self, bound.form, unknown) &&
            round_within_shadow(self, bound.form, unknown))
            return;
        value = atom(self, rounded_root(self, pin_unknowns(self, bound.form, unknown), unknown));
    }
    substitute(self, unknown, value);
}

static const Constraint *first_equation(const Projection *self) {
    ARRAY_EACH (constraint, self->constraints)
        if (constraint->relation == RELATION_EQUAL)
            return constraint;
    return NULL;
}

const Term *const *witness_find(Arena *arena, Domain domain, const Term *formula, const Num *model,
                                int first, int count) {
    Projection self = {.arena = arena, .domain = domain, .first = first, .end = first + count};
    for (int v = 0; v < self.end; v++) {
        ARRAY_PUSH(arena, &self.meanings, term_variable(arena, v));
        ARRAY_PUSH(arena, &self.model, model[v]);
    }
    self.witnesses = ARENA_COPY(arena, const Term *, self.meanings.items + first, count);
    if (count > 0)
        collect(&self, formula);
    /* An unknown that is already gone has no bounds, and setting it changes nothing. */
    for (int unknown = self.end - 1; unknown >= first; unknown--) {
        for (const Constraint *equation; (equation = first_equation(&self));)
            solve_equation(&self, equation->form);
        set_to_bound(&self, unknown);
    }
    return self.witnesses;
}
