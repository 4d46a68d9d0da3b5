#include "integer/rank/recurrent.h"

#include "math/lp.h"

enum { MOST_CONSTRAINTS = 400, MOST_STRENGTHENINGS = 8, MOST_COEFFICIENT_BITS = 80 };

typedef struct {
    Arena *arena;
    Budget *budget;
    Domain domain;
} Context;

static bool implies(Context context, Constraints premises, Constraint conclusion) {
    ARRAY_EACH (premise, premises)
        if (constraint_equal(*premise, conclusion))
            return true;
    return lp_implies(context.budget, context.domain, premises, conclusion);
}

static Constraints without_redundancy(Context context, Constraints self) {
    self = constraints_concat(context.arena, self, (Constraints){0});
    for (int i = self.count - 1; i >= 0; i--) {
        Constraint candidate = self.items[i];
        self.items[i] = self.items[--self.count];
        if (candidate.relation == RELATION_EQUAL || !implies(context, self, candidate))
            self.items[self.count++] = candidate;
    }
    return self;
}

/* The choice that is cheapest to eliminate, or -1; and an equation for it, if there is one. */
static int next_choice(Context context, Constraints self, int first, const Constraint **equation) {
    int dimension = constraints_dimension(self);
    int *lower = ARENA_NEW(context.arena, int, dimension);
    int *upper = ARENA_NEW(context.arena, int, dimension);
    ARRAY_EACH (constraint, self)
        ARRAY_EACH (monomial, constraint->form) {
            if (constraint->relation == RELATION_EQUAL && monomial->variable >= first) {
                *equation = constraint;
                return monomial->variable;
            }
            (num_sign(monomial->coefficient) > 0 ? lower : upper)[monomial->variable]++;
        }
    int best = -1;
    for (int v = dimension - 1; v >= first; v--)
        if (lower[v] + upper[v] > 0 &&
            (best < 0 || lower[v] * upper[v] < lower[best] * upper[best]))
            best = v;
    return best;
}

/* From a*c + l >= 0 and -b*c + u >= 0 follows b*l + a*u >= 0, and that leaves room for a rational
 * c. For an integer c, b*l + a*u >= (a - 1)(b - 1) is enough: Pugh's dark shadow. */
static Constraint resolvent(Context context, Constraint lower, Constraint upper, int choice) {
    Num a = affine_coefficient(lower.form, choice);
    Num b = num_negate(affine_coefficient(upper.form, choice));
    Affine sum =
        affine_add_scaled(context.arena, affine_scale(context.arena, lower.form, b), a, upper.form);
    if (context.domain == DOMAIN_INTEGERS)
        sum =
            affine_plus(sum, num_multiply(num_subtract(num_of(1), a), num_subtract(b, num_of(1))));
    return (Constraint){sum, lower.relation == RELATION_GREATER ? lower.relation : upper.relation};
}

static Constraints eliminate(Context context, Constraints self, int choice,
                             const Constraint *equation) {
    Constraints result = {0};
    ARRAY_EACH (constraint, self) {
        Num a = affine_coefficient(constraint->form, choice);
        if (num_is_zero(a)) {
            ARRAY_PUSH(context.arena, &result, *constraint);
        } else if (equation) {
            Num factor = num_negate(num_divide(a, affine_coefficient(equation->form, choice)));
            Affine form =
                affine_add_scaled(context.arena, constraint->form, factor, equation->form);
            ARRAY_PUSH(context.arena, &result, (Constraint){form, constraint->relation});
        } else if (num_sign(a) > 0) {
            ARRAY_EACH (upper, self)
                if (num_sign(affine_coefficient(upper->form, choice)) < 0)
                    ARRAY_PUSH(context.arena, &result,
                               resolvent(context, *constraint, *upper, choice));
        }
    }
    return result;
}

static bool is_unwieldy(Constraints self) {
    ARRAY_EACH (constraint, self)
        ARRAY_EACH (monomial, constraint->form)
            if (num_bits(monomial->coefficient) > MOST_COEFFICIENT_BITS)
                return true;
    return self.count > MOST_CONSTRAINTS;
}

/* The states that have a step, by Fourier-Motzkin elimination, whose cost depends on the choices
 * and not on the dimension. False if there is none, or it gave up. */
static bool enabled_states(Context context, const Transition *step, Constraints *result) {
    Transition guard_only = *step;
    guard_only.next = ARENA_NEW(context.arena, Affine, step->variable_count);
    Constraints rest = transition_simplify(context.arena, context.domain, &guard_only).guard;
    for (int pruned_count = rest.count;;) {
        if (!constraints_tidy(context.arena, rest, context.domain, &rest) || is_unwieldy(rest) ||
            !budget_spend(context.budget, 2 + rest.count))
            return false;
        if (rest.count > pruned_count + pruned_count / 2) {
            rest = without_redundancy(context, rest);
            pruned_count = rest.count;
        }
        const Constraint *equation = NULL;
        int choice = next_choice(context, rest, step->variable_count, &equation);
        if (choice < 0)
            break;
        rest = eliminate(context, rest, choice, equation);
    }
    *result = rest;
    return lp_find_point(context.budget, rest, NULL, 0) == SEARCH_FOUND;
}

static bool preimage(Context context, const Transition *step, Constraints target,
                     Constraints *result) {
    Transition into = transition_restrict(context.arena, step, (Constraints){0}, target);
    return enabled_states(context, &into, result);
}

static bool contains(Context context, Constraints outer, Constraints inner) {
    ARRAY_EACH (constraint, outer)
        if (!implies(context, inner, *constraint))
            return false;
    return true;
}

bool recurrent_along_cycle(Arena *arena, Budget *budget, Domain domain, const Transition *steps,
                           int count, Constraints set, Constraints *sets) {
    Context context = {arena, budget, domain};
    sets[0] = set;
    for (int i = count - 1; i > 0; i--)
        if (!preimage(context, &steps[i], sets[(i + 1) % count], &sets[i]))
            return false;
    return true;
}

/* Adds the constraint to the guard unless that leaves no step, or none from `member`. */
static bool try_guard(Context context, Transition *step, Constraint extra, Constraints member) {
    Transition narrower = *step;
    narrower.guard = constraints_with(context.arena, step->guard, extra);
    Transition probe = transition_restrict(context.arena, &narrower, member, (Constraints){0});
    if (transition_is_empty(context.budget, context.domain, &probe))
        return false;
    *step = narrower;
    return true;
}

/* A bound f >= 0 is kept if f does not fall: the operator F of Ben-Amram, Domenech and Genaim
 * (2019), here only for the bounds that need it. Where f must fall, it has to hold once more. */
static bool keep_bounds(Context context, Transition *step, Constraints states, Constraints member) {
    Arena *arena = context.arena;
    Constraints bounds = constraints_as_inequalities(arena, states);
    Constraints known = step->guard;
    ARRAY_EACH (bound, bounds) {
        Constraint again = {transition_after(arena, step, bound->form), bound->relation};
        Constraint grows = {affine_subtract(arena, again.form, bound->form), RELATION_AT_LEAST};
        if (!implies(context, known, again) && !try_guard(context, step, grows, member) &&
            !try_guard(context, step, again, member))
            return false;
    }
    return true;
}

bool recurrent_by_monotonicity(Arena *arena, Budget *budget, Domain domain, const Transition *step,
                               const Num *member, Constraints *set) {
    Context context = {arena, budget, domain};
    Constraints at_member =
        member ? constraints_of_point(arena, member, step->variable_count) : (Constraints){0};
    Transition narrowed = *step;
    for (int round = 0; round <= MOST_STRENGTHENINGS; round++) {
        Constraints returning;
        if (!enabled_states(context, &narrowed, set) || (member && !constraints_hold(*set, member)))
            return false;
        *set = without_redundancy(context, *set);
        if (preimage(context, step, *set, &returning) && contains(context, returning, *set))
            return true;
        narrowed = transition_restrict(arena, &narrowed, *set, (Constraints){0});
        if (!keep_bounds(context, &narrowed, *set, at_member))
            return false;
    }
    return false;
}
