#include "integer/graph/convex.h"

#include "math/polyhedron.h"

enum {
    MOST_HULL_VARIABLES = 7,
    MOST_HULL_CONSTRAINTS = 28,
    WORK_FOR_A_HULL = 3000,
    /* Facets with larger coefficients come from the first few rounds of a loop, and never last. */
    MOST_COEFFICIENT_BITS = 7,
};

Oracle oracle_open(Arena *arena, Budget *budget, Domain domain, Constraints constraints,
                   int dimension) {
    Oracle self = {budget,
                   domain,
                   constraints,
                   dimension,
                   ARENA_NEW(arena, Interval, dimension),
                   ARENA_NEW(arena, bool, dimension),
                   NULL};
    ARRAY_EACH (constraint, constraints)
        ARRAY_EACH (monomial, constraint->form) {
            Interval *bound = &self.bounds[monomial->variable];
            if (constraint->form.count == 1)
                *bound = interval_meet(*bound, interval_of_bound(*constraint));
            else
                self.is_related[monomial->variable] = true;
        }
    budget_spend(budget, 1 + (dimension + constraints.count) / 16);
    return self;
}

void oracle_close(Oracle *self) {
    if (self->lp)
        lp_delete(self->lp);
    self->lp = NULL;
}

bool oracle_least(Oracle *self, Affine form, Num *least) {
    bool needs_lp = false;
    ARRAY_EACH (monomial, form) {
        const Interval *bound = &self->bounds[monomial->variable];
        if (self->is_related[monomial->variable])
            needs_lp |= !interval_is_point(*bound);
        else if (!(num_sign(monomial->coefficient) > 0 ? bound->has_low : bound->has_high))
            return false;
    }
    if (!needs_lp) {
        *least = interval_of_affine(form, self->bounds).low;
        return true;
    }
    if (!self->lp) {
        self->lp = lp_new(self->dimension);
        ARRAY_EACH (constraint, self->constraints)
            lp_add(self->lp, constraint->relation == RELATION_EQUAL
                                 ? *constraint
                                 : (Constraint){constraint->form, RELATION_AT_LEAST});
    }
    if (lp_minimize(self->lp, self->budget, form) != LP_OPTIMAL)
        return false;
    *least = lp_evaluate(self->lp, form);
    if (self->domain == DOMAIN_INTEGERS) {
        Num unit = affine_content(form);
        Num units = num_ceiling(num_divide(num_subtract(*least, form.constant), unit));
        *least = num_add(form.constant, num_multiply(units, unit));
    }
    return true;
}

static bool is_at_least_zero(Oracle *self, Affine form) {
    Interval range = interval_of_affine(form, self->bounds);
    Num least;
    return (range.has_low && num_sign(range.low) >= 0) ||
           (oracle_least(self, form, &least) && num_sign(least) >= 0);
}

bool oracle_implies(Arena *arena, Oracle *self, Constraint conclusion) {
    if (conclusion.relation == RELATION_GREATER)
        return lp_implies(self->budget, self->domain, self->constraints, conclusion);
    return is_at_least_zero(self, conclusion.form) &&
           (conclusion.relation != RELATION_EQUAL ||
            is_at_least_zero(self, affine_negate(arena, conclusion.form)));
}

static bool contains(Constraints set, Constraint constraint) {
    ARRAY_EACH (each, set)
        if (constraint_equal(*each, constraint))
            return true;
    return false;
}

/* Adds form + c >= 0 with the least c that suits both sets, if there is one. */
static void add_direction(Arena *arena, Oracle *both, Affine form, Constraints *result) {
    Num least[2];
    if (oracle_least(&both[0], form, &least[0]) && oracle_least(&both[1], form, &least[1]))
        ARRAY_PUSH(
            arena, result,
            (Constraint){.form = affine_plus(form, num_negate(num_min(least[0], least[1])))});
}

static bool has_small_coefficients(Affine form) {
    ARRAY_EACH (monomial, form)
        if (num_bits(monomial->coefficient) > MOST_COEFFICIENT_BITS)
            return false;
    return true;
}

/* The closed constraints that speak only of `differs`. */
static Constraints select_part(Arena *arena, Constraints set, const bool *differs,
                               bool is_equations_only) {
    Constraints part = {0};
    ARRAY_EACH (constraint, set) {
        bool is_equation = constraint->relation == RELATION_EQUAL;
        bool is_inside = is_equation || !is_equations_only;
        ARRAY_EACH (monomial, constraint->form)
            is_inside &= differs[monomial->variable];
        if (is_inside)
            ARRAY_PUSH(
                arena, &part,
                (Constraint){constraint->form, is_equation ? RELATION_EQUAL : RELATION_AT_LEAST});
    }
    return part;
}

static bool add_hull(Arena *arena, Budget *budget, Constraints a, Constraints b,
                     const bool *differs, bool is_equations_only, Constraints *result) {
    a = select_part(arena, a, differs, is_equations_only);
    b = select_part(arena, b, differs, is_equations_only);
    if (a.count == 0 || b.count == 0)
        return true;
    Budget part = budget_part(budget, WORK_FOR_A_HULL);
    Constraints hull;
    if ((!is_equations_only && a.count + b.count > MOST_HULL_CONSTRAINTS) ||
        !polyhedron_join(arena, &part, a, b, &hull))
        return false;
    ARRAY_EACH (constraint, hull)
        if (constraint->relation == RELATION_EQUAL ||
            (!is_equations_only && has_small_coefficients(constraint->form)))
            ARRAY_PUSH(arena, result, *constraint);
    return true;
}

Constraints convex_join(Arena *arena, Budget *budget, Domain domain, Constraints a, Constraints b,
                        int dimension) {
    Constraints result = {0};
    Constraints differing = {0};
    ARRAY_EACH (constraint, a)
        ARRAY_PUSH(arena, contains(b, *constraint) ? &result : &differing, *constraint);
    ARRAY_EACH (constraint, b)
        if (!contains(result, *constraint))
            ARRAY_PUSH(arena, &differing, *constraint);
    if (differing.count == 0)
        return a;

    Oracle both[] = {oracle_open(arena, budget, domain, a, dimension),
                     oracle_open(arena, budget, domain, b, dimension)};
    bool *differs = ARENA_NEW(arena, bool, dimension);
    int differing_count = 0;
    differing = constraints_as_inequalities(arena, differing);
    ARRAY_EACH (constraint, differing) {
        if (constraint->form.count > 1)
            add_direction(arena, both, constraint->form, &result);
        ARRAY_EACH (monomial, constraint->form) {
            if (differs[monomial->variable])
                continue;
            differs[monomial->variable] = true;
            differing_count++;
            for (int sign = -1; sign <= 1; sign += 2)
                add_direction(arena, both, affine_monomial(arena, num_of(sign), monomial->variable),
                              &result);
        }
    }
    oracle_close(&both[0]);
    oracle_close(&both[1]);
    if (differing_count > 1 && (differing_count > MOST_HULL_VARIABLES ||
                                !add_hull(arena, budget, a, b, differs, false, &result)))
        add_hull(arena, budget, a, b, differs, true, &result);
    constraints_tidy(arena, result, domain, &result);
    return convex_reduce(arena, budget, domain, result);
}

Constraints convex_reduce(Arena *arena, Budget *budget, Domain domain, Constraints self) {
    Constraints kept = constraints_concat(arena, self, (Constraints){0});
    int dimension = constraints_dimension(self);
    for (int i = kept.count - 1; i >= 0; i--) {
        Constraint constraint = kept.items[i];
        if (constraint.form.count < 2 || constraint.relation == RELATION_EQUAL)
            continue;
        kept.items[i] = kept.items[--kept.count];
        Oracle rest = oracle_open(arena, budget, domain, kept, dimension);
        if (!oracle_implies(arena, &rest, constraint))
            kept.items[kept.count++] = constraint;
        oracle_close(&rest);
    }
    return kept;
}
