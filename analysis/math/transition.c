#include "math/transition.h"

#include "math/lp.h"

static Affine *variables_from(Arena *arena, int first, int count) {
    Affine *forms = ARENA_NEW(arena, Affine, count);
    for (int i = 0; i < count; i++)
        forms[i] = affine_variable(arena, first + i);
    return forms;
}

Transition transition_identity(Arena *arena, int variable_count) {
    return (Transition){.variable_count = variable_count,
                        .next = variables_from(arena, 0, variable_count)};
}

Transition transition_havoc(Arena *arena, int variable_count) {
    return (Transition){
        variable_count, variable_count, {0}, variables_from(arena, variable_count, variable_count)};
}

Transition transition_copy(Arena *arena, const Transition *self) {
    Affine *next = ARENA_NEW(arena, Affine, self->variable_count);
    for (int v = 0; v < self->variable_count; v++)
        next[v] = affine_copy(arena, self->next[v]);
    return (Transition){self->variable_count, self->choice_count,
                        constraints_copy(arena, self->guard), next};
}

Transition transition_from_relation(Arena *arena, Domain domain, int variable_count,
                                    Constraints relation) {
    Transition raw = {variable_count, variable_count, relation,
                      variables_from(arena, variable_count, variable_count)};
    return transition_simplify(arena, domain, &raw);
}

/* A transition that is being simplified in place. */
typedef struct {
    Arena *arena;
    Domain domain;
    int variable_count;
    int dimension;
    Constraints guard;
    Affine *next;
} Draft;

static bool is_unit(const Draft *self, Num coefficient) {
    return self->domain == DOMAIN_RATIONALS || num_is(coefficient, 1) || num_is(coefficient, -1);
}

/* An equation a*c + rest = 0 defines the choice c as -rest/a. Over the integers that needs
 * a = 1 or -1, or the divisibility of `rest` would be lost. */
static bool solve_equations(Draft *self) {
    bool has_solved = false;
    ARRAY_EACH (equation, self->guard) {
        if (equation->relation != RELATION_EQUAL)
            continue;
        Affine form = constraint_normalize(self->arena, *equation, self->domain).form;
        int at = form.count - 1;
        while (at >= 0 && !is_unit(self, form.items[at].coefficient))
            at--;
        if (at < 0 || form.items[at].variable < self->variable_count)
            continue;
        int choice = form.items[at].variable;
        Affine value = affine_add_scaled(self->arena, affine_variable(self->arena, choice),
                                         num_divide(num_of(-1), form.items[at].coefficient), form);
        ARRAY_EACH (constraint, self->guard)
            constraint->form = affine_replace(self->arena, constraint->form, choice, value);
        for (int v = 0; v < self->variable_count; v++)
            self->next[v] = affine_replace(self->arena, self->next[v], choice, value);
        has_solved = true;
    }
    return has_solved;
}

typedef struct {
    int bounds[2]; /* lower and upper */
    bool has_large_coefficient[2];
    bool is_needed; /* by the next state or an equation */
} Use;

static Use *find_uses(const Draft *self) {
    Use *uses = ARENA_NEW(self->arena, Use, self->dimension);
    for (int v = 0; v < self->variable_count; v++)
        ARRAY_EACH (monomial, self->next[v])
            uses[monomial->variable].is_needed = true;
    ARRAY_EACH (constraint, self->guard)
        ARRAY_EACH (monomial, constraint->form) {
            Use *use = &uses[monomial->variable];
            int side = num_sign(monomial->coefficient) < 0;
            use->bounds[side]++;
            use->has_large_coefficient[side] |= !is_unit(self, monomial->coefficient);
            use->is_needed |= constraint->relation == RELATION_EQUAL;
        }
    return uses;
}

/* Fourier-Motzkin elimination: a value lies between its bounds if each lower one is below each
 * upper one. Over the integers this is exact if all bounds of one side have the coefficient 1
 * (Pugh 1991). */
static void eliminate(Draft *self, int choice) {
    Constraints kept = {0};
    ARRAY_EACH (lower, self->guard) {
        Num a = affine_coefficient(lower->form, choice);
        if (num_is_zero(a))
            ARRAY_PUSH(self->arena, &kept, *lower);
        if (num_sign(a) <= 0)
            continue;
        ARRAY_EACH (upper, self->guard) {
            Num b = affine_coefficient(upper->form, choice);
            if (num_sign(b) >= 0)
                continue;
            Affine sum = affine_add_scaled(self->arena, lower->form, num_divide(a, num_negate(b)),
                                           upper->form);
            Relation relation =
                lower->relation == RELATION_GREATER ? lower->relation : upper->relation;
            ARRAY_PUSH(
                self->arena, &kept,
                constraint_normalize(self->arena, (Constraint){sum, relation}, self->domain));
        }
    }
    self->guard = kept;
}

/* Eliminates the choices that only inequalities mention, where that adds no constraints. */
static bool eliminate_unneeded(Draft *self) {
    bool has_eliminated = false;
    const Use *uses = find_uses(self);
    for (int choice = self->dimension - 1; choice >= self->variable_count; choice--) {
        const Use *use = &uses[choice];
        int64_t count = use->bounds[0] + use->bounds[1];
        if (use->is_needed || count == 0 || (int64_t)use->bounds[0] * use->bounds[1] > count ||
            (use->has_large_coefficient[0] && use->has_large_coefficient[1]))
            continue;
        eliminate(self, choice);
        has_eliminated = true;
        uses = find_uses(self);
    }
    return has_eliminated;
}

static Transition renumber_choices(Draft *self) {
    const Use *uses = find_uses(self);
    int *numbers = ARENA_NEW(self->arena, int, self->dimension);
    int count = 0;
    for (int v = 0; v < self->dimension; v++)
        if (v < self->variable_count || uses[v].is_needed || uses[v].bounds[0] || uses[v].bounds[1])
            numbers[v] = count++;
    if (count < self->dimension) {
        ARRAY_EACH (constraint, self->guard)
            constraint->form = affine_rename(self->arena, constraint->form, numbers);
        for (int v = 0; v < self->variable_count; v++)
            self->next[v] = affine_rename(self->arena, self->next[v], numbers);
    }
    return (Transition){self->variable_count, count - self->variable_count, self->guard,
                        self->next};
}

Transition transition_simplify(Arena *arena, Domain domain, const Transition *self) {
    Draft draft = {arena,
                   domain,
                   self->variable_count,
                   transition_dimension(self),
                   self->guard,
                   ARENA_COPY(arena, Affine, self->next, self->variable_count)};
    while (constraints_tidy(arena, draft.guard, domain, &draft.guard) && self->choice_count > 0)
        if (!solve_equations(&draft) && !eliminate_unneeded(&draft))
            break;
    return renumber_choices(&draft);
}

/* Eliminates every choice, the cheapest first. Where that would make too many constraints,
 * it forgets those that mention the choice. */
static Constraints project(Draft *self) {
    enum { MOST_NEW_CONSTRAINTS = 30, MOST_CONSTRAINTS = 150 };
    Domain domain = self->domain;
    self->next = ARENA_NEW(self->arena, Affine, self->variable_count);
    while (constraints_tidy(self->arena, self->guard, domain, &self->guard)) {
        self->domain = domain;
        if (solve_equations(self))
            continue;
        self->domain = DOMAIN_RATIONALS;
        if (solve_equations(self))
            continue;
        const Use *uses = find_uses(self);
        int cheapest = -1;
        int least = 0;
        for (int choice = self->variable_count; choice < self->dimension; choice++) {
            const int *bounds = uses[choice].bounds;
            int growth = bounds[0] * bounds[1] - bounds[0] - bounds[1];
            if (bounds[0] + bounds[1] > 0 && (cheapest < 0 || growth < least)) {
                cheapest = choice;
                least = growth;
            }
        }
        if (cheapest < 0)
            break;
        if (least > MOST_NEW_CONSTRAINTS || self->guard.count + least > MOST_CONSTRAINTS)
            ARRAY_EACH (constraint, self->guard)
                if (constraint->form.count > 2 &&
                    !num_is_zero(affine_coefficient(constraint->form, cheapest)))
                    *constraint = (Constraint){0};
        eliminate(self, cheapest);
    }
    return self->guard;
}

/* The next state becomes the state and all else a choice. A variable that is only copied is
 * renamed, which spares its equation. */
Constraints transition_image(Arena *arena, Domain domain, const Transition *self,
                             const bool *wanted) {
    int n = self->variable_count;
    int *numbers = ARENA_NEW(arena, int, transition_dimension(self));
    for (int v = 0; v < transition_dimension(self); v++)
        numbers[v] = n + v;
    for (int v = 0; v < n; v++) {
        Affine next = self->next[v];
        if (wanted[v] && next.count == 1 && num_is(next.items->coefficient, 1) &&
            num_is_zero(next.constant))
            numbers[next.items->variable] = v;
    }
    Draft draft = {arena, domain, n, n + transition_dimension(self), {0}, NULL};
    ARRAY_EACH (constraint, self->guard)
        ARRAY_PUSH(
            arena, &draft.guard,
            (Constraint){affine_rename(arena, constraint->form, numbers), constraint->relation});
    for (int v = 0; v < n; v++)
        if (wanted[v])
            ARRAY_PUSH(arena, &draft.guard,
                       (Constraint){affine_subtract(arena, affine_variable(arena, v),
                                                    affine_rename(arena, self->next[v], numbers)),
                                    RELATION_EQUAL});
    return project(&draft);
}

Transition transition_compose(Arena *arena, const Transition *first, const Transition *second) {
    int n = first->variable_count;
    Affine *values = ARENA_NEW(arena, Affine, transition_dimension(second));
    for (int v = 0; v < transition_dimension(second); v++)
        values[v] = v < n ? first->next[v] : affine_variable(arena, v + first->choice_count);
    Affine *next = ARENA_NEW(arena, Affine, n);
    for (int v = 0; v < n; v++)
        next[v] = affine_substitute(arena, second->next[v], values);
    Constraints later = constraints_substitute(arena, second->guard, values);
    return (Transition){n, first->choice_count + second->choice_count,
                        constraints_concat(arena, first->guard, later), next};
}

Transition transition_restrict(Arena *arena, const Transition *self, Constraints before,
                               Constraints after) {
    Transition result = *self;
    result.guard = constraints_concat(arena, self->guard, before);
    ARRAY_EXTEND(arena, &result.guard, constraints_substitute(arena, after, self->next));
    return result;
}

Affine transition_after(Arena *arena, const Transition *self, Affine function) {
    return affine_substitute(arena, function, self->next);
}

Affine transition_decrease(Arena *arena, const Transition *self, Affine function) {
    return affine_subtract(arena, function, transition_after(arena, self, function));
}

bool transition_is_empty(Budget *budget, Domain domain, const Transition *self) {
    Arena *scratch = arena_new();
    Constraints guard;
    bool is_empty = !constraints_tidy(scratch, self->guard, domain, &guard) ||
                    lp_find_point(budget, guard, NULL, 0) == SEARCH_NONE;
    arena_delete(scratch);
    return is_empty;
}
