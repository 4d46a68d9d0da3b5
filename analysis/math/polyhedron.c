/* The double description of a box has 2^n vertices. So whatever equations, independent groups,
 * cheap eliminations and LP can do is done first, and PPL sees only what is left. */
#include "math/polyhedron.h"

#include "math/double_description.h"
#include "math/groups.h"
#include "math/lp.h"

#include <limits.h>

/* In more dimensions than this, an LP for each constraint is cheaper than the vertices. */
enum { FEW_DIMENSIONS = 6 };

static Constraints empty_polyhedron(Arena *arena) {
    return constraints_with(arena, (Constraints){0}, constraint_false());
}

static bool is_empty_polyhedron(Constraints self) {
    return self.count == 1 && constraint_is_false(self.items[0]);
}

static void remove_at(Constraints *self, int index) {
    for (int i = index + 1; i < self->count; i++)
        self->items[i - 1] = self->items[i];
    self->count--;
}

/* Adds a multiple of `equation` to each constraint, so that none has its last variable. */
static void cancel_last_variable(Arena *arena, Constraints *self, Affine equation) {
    ARRAY_EACH (constraint, *self)
        *constraint = constraint_cancel(arena, *constraint, equation, ARRAY_LAST(equation).variable,
                                        DOMAIN_RATIONALS);
}

/* Solves each equation for its last variable and takes it out of `self`. Those that define a kept
 * variable go to `solved`. Returns whether there was one. */
static bool solve_equations(Arena *arena, Constraints *self, int kept, Constraints *solved) {
    bool found = false;
    for (int i = self->count - 1; i >= 0; i--) {
        Constraint equation = self->items[i];
        if (equation.relation != RELATION_EQUAL || equation.form.count == 0)
            continue;
        remove_at(self, i);
        cancel_last_variable(arena, self, equation.form);
        if (affine_dimension(equation.form) <= kept) {
            cancel_last_variable(arena, solved, equation.form);
            ARRAY_PUSH(arena, solved, equation);
        }
        found = true;
    }
    return found;
}

/* Fourier-Motzkin elimination from inequalities, unless it would leave more of them. */
static bool eliminate_cheaply(Arena *arena, Constraints *self, int variable) {
    Constraints lower = {0};
    Constraints upper = {0};
    Constraints rest = {0};
    ARRAY_EACH (constraint, *self) {
        int sign = num_sign(affine_coefficient(constraint->form, variable));
        Constraints *side = sign > 0 ? &lower : &upper;
        side = sign == 0 ? &rest : side;
        ARRAY_PUSH(arena, side, *constraint);
    }
    if ((int64_t)lower.count * upper.count > lower.count + upper.count)
        return false;
    ARRAY_EACH (low, lower)
        ARRAY_EACH (high, upper) {
            Num factor = num_negate(num_divide(affine_coefficient(low->form, variable),
                                               affine_coefficient(high->form, variable)));
            bool is_strict =
                low->relation == RELATION_GREATER || high->relation == RELATION_GREATER;
            ARRAY_PUSH(arena, &rest,
                       (Constraint){affine_add_scaled(arena, low->form, factor, high->form),
                                    is_strict ? RELATION_GREATER : RELATION_AT_LEAST});
        }
    *self = rest;
    return true;
}

/* Leaves only inequalities in `self`. False if it finds a contradiction. */
static bool presolve(Arena *arena, Constraints *self, int kept, Constraints *solved) {
    for (bool changed = true; changed;) {
        if (!constraints_tidy(arena, *self, DOMAIN_RATIONALS, self))
            return false;
        changed = solve_equations(arena, self, kept, solved);
        if (changed)
            continue;
        Ints variables = constraints_variables(arena, *self);
        for (int i = variables.count - 1; i >= 0 && variables.items[i] >= kept; i--)
            changed |= eliminate_cheaply(arena, self, variables.items[i]);
    }
    return true;
}

/* Drops each inequality that the others imply. The polyhedron has an interior point. */
static void drop_redundant(Arena *arena, Budget *budget, Constraints *self) {
    *self = constraints_concat(arena, *self, (Constraints){0});
    for (int i = self->count - 1; i >= 0; i--) {
        Constraint candidate = self->items[i];
        self->items[i] = (Constraint){0};
        if (lp_implies(budget, DOMAIN_RATIONALS, *self, candidate))
            remove_at(self, i);
        else
            self->items[i] = candidate;
    }
}

static bool has_interior(Arena *arena, Budget *budget, Constraints inequalities) {
    Constraints interior = constraints_concat(arena, inequalities, (Constraints){0});
    ARRAY_EACH (constraint, interior)
        constraint->relation = RELATION_GREATER;
    return lp_find_point(budget, interior, NULL, 0) == SEARCH_FOUND;
}

/* Minimises inequalities by LP alone. Without an interior point, some are really equations. */
static bool minimize_by_lp(Arena *arena, Budget *budget, Constraints self, Constraints *result) {
    *result = self;
    if (has_interior(arena, budget, self)) {
        drop_redundant(arena, budget, result);
        return !budget_is_used_up(budget);
    }
    if (lp_find_point(budget, self, NULL, 0) == SEARCH_NONE) {
        *result = empty_polyhedron(arena);
        return true;
    }
    ARRAY_EACH (constraint, self) {
        Constraint opposite = {affine_negate(arena, constraint->form), RELATION_AT_LEAST};
        if (lp_implies(budget, DOMAIN_RATIONALS, self, opposite))
            constraint->relation = RELATION_EQUAL;
    }
    return !budget_is_used_up(budget) && polyhedron_minimize(arena, budget, self, result);
}

static bool project_group(Arena *arena, Budget *budget, const Group *group, int kept,
                          Constraints *result) {
    int dimension = group->variables.count;
    int kept_here = 0;
    while (kept_here < dimension && group->variables.items[kept_here] < kept)
        kept_here++;
    *result = group->constraints;
    /* Tidy inequalities are minimal if there are two, or they have one variable. */
    if (kept_here == dimension && (dimension == 1 || result->count <= 2))
        return true;
    if (kept_here == 0) {
        SearchOutcome point = lp_find_point(budget, group->constraints, NULL, 0);
        *result = point == SEARCH_NONE ? empty_polyhedron(arena) : (Constraints){0};
        return point != SEARCH_GAVE_UP;
    }
    if (kept_here == dimension && dimension > FEW_DIMENSIONS)
        return minimize_by_lp(arena, budget, group->constraints, result);
    return double_description_project(arena, budget, group->constraints, dimension, kept_here,
                                      result);
}

static bool project(Arena *arena, Budget *budget, Constraints self, int kept, Constraints *result) {
    *result = (Constraints){0};
    if (!budget_spend(budget, 1 + self.count))
        return false;
    if (!presolve(arena, &self, kept, result)) {
        *result = empty_polyhedron(arena);
        return true;
    }
    Groups groups = groups_split(arena, self);
    ARRAY_EACH (group, groups) {
        Constraints local;
        if (!project_group(arena, budget, group, kept, &local))
            return false;
        if (is_empty_polyhedron(local)) {
            *result = local;
            return true;
        }
        group_export(arena, group, local, result);
    }
    return true;
}

bool polyhedron_project(Arena *arena, Budget *budget, Constraints self, int kept,
                        Constraints *result) {
    Arena *scratch = arena_new();
    Constraints projection;
    bool done = project(scratch, budget, self, kept, &projection);
    if (done)
        *result = constraints_copy(arena, projection);
    arena_delete(scratch);
    return done;
}

bool polyhedron_minimize(Arena *arena, Budget *budget, Constraints self, Constraints *result) {
    return polyhedron_project(arena, budget, self, INT_MAX, result);
}

/* Moves the independent groups on which `a` and `b` agree to `shared`:
 * the join of S x A and S x B is S x (the join of A and B). */
static void factor_out(Arena *arena, Constraints *a, Constraints *b, Constraints *shared) {
    Constraints both = constraints_concat(arena, *a, *b);
    int dimension = constraints_dimension(both);
    const int *leaders = groups_find_leaders(arena, both, dimension);
    bool *differs = ARENA_NEW(arena, bool, dimension);
    for (int i = 0; i < both.count; i++)
        if (!constraints_contain(i < a->count ? *b : *a, both.items[i]))
            differs[leaders[both.items[i].form.items[0].variable]] = true;
    int from_a = a->count;
    a->count = b->count = 0;
    for (int i = 0; i < both.count; i++) {
        Constraints *side = i < from_a ? a : b;
        if (differs[leaders[both.items[i].form.items[0].variable]])
            ARRAY_PUSH(arena, side, both.items[i]);
        else if (side == a)
            ARRAY_PUSH(arena, shared, both.items[i]);
    }
}

/* Eliminates from `self` the variables that `other` leaves free, since their join does too. */
static bool forget_free(Arena *arena, Budget *budget, Constraints *self, Constraints other) {
    Ints bound = constraints_variables(arena, other);
    int dimension = constraints_dimension(constraints_concat(arena, *self, other));
    int *numbers = ARENA_NEW(arena, int, dimension);
    for (int v = 0; v < dimension; v++)
        numbers[v] = dimension + v;
    ARRAY_EACH (variable, bound)
        numbers[*variable] = *variable;
    ARRAY_EACH (constraint, *self)
        constraint->form = affine_rename(arena, constraint->form, numbers);
    return constraints_dimension(*self) <= dimension ||
           project(arena, budget, *self, dimension, self);
}

static bool join(Arena *arena, Budget *budget, Constraints a, Constraints b, Constraints *result) {
    if (!project(arena, budget, a, INT_MAX, &a) || !project(arena, budget, b, INT_MAX, &b))
        return false;
    if (is_empty_polyhedron(a) || is_empty_polyhedron(b)) {
        *result = is_empty_polyhedron(a) ? b : a;
        return true;
    }
    if (!forget_free(arena, budget, &a, b) || !forget_free(arena, budget, &b, a))
        return false;
    *result = (Constraints){0};
    factor_out(arena, &a, &b, result);
    if (a.count == 0 || b.count == 0)
        return true;
    Ints variables = constraints_variables(arena, constraints_concat(arena, a, b));
    Group first = group_over(arena, variables, a);
    Group second = group_over(arena, variables, b);
    Constraints local;
    if (!double_description_join(arena, budget, first.constraints, second.constraints,
                                 variables.count, &local))
        return false;
    group_export(arena, &first, local, result);
    return true;
}

bool polyhedron_join(Arena *arena, Budget *budget, Constraints a, Constraints b,
                     Constraints *result) {
    Arena *scratch = arena_new();
    Constraints joined;
    bool done = join(scratch, budget, a, b, &joined);
    if (done)
        *result = constraints_copy(arena, joined);
    arena_delete(scratch);
    return done;
}

bool polyhedron_generators(Arena *arena, Budget *budget, Constraints self, int dimension,
                           Generators *result) {
    bool has_strict = false;
    ARRAY_EACH (constraint, self)
        has_strict |= constraint->relation == RELATION_GREATER;
    SearchOutcome point = has_strict ? lp_find_point(budget, self, NULL, 0) : SEARCH_FOUND;
    *result = (Generators){0};
    if (point != SEARCH_FOUND)
        return point == SEARCH_NONE;
    return double_description_generators(arena, budget, self, dimension, result);
}
