/* The route to a hull. Each step keeps the integer points and only removes rational ones. */
#include "math/integer_hull.h"

#include "base/text.h"
#include "math/groups.h"
#include "math/hull_methods.h"
#include "math/lp.h"

enum { MOST_ITEMS_LOGGED = 12 };

typedef struct {
    Arena *arena;
    Budget *budget;
    Log *log;
    HullOptions options;
    const char *const *names;
    Constraints result;
    HullOutcome outcome; /* the worst of any component */
    bool is_empty;
} Route;

/* Integer coefficients make `variable` an integer wherever the other variables are. */
static bool has_unit_coefficient(Affine form, int variable) {
    return num_is(num_abs(affine_coefficient(form, variable)), 1);
}

/* The primed variable to solve an equation for, or -1. */
static int choose_primed(Constraint equation, int variable_count) {
    int chosen = -1;
    ARRAY_EACH (monomial, equation.form)
        if (equation.relation == RELATION_EQUAL && monomial->variable >= variable_count &&
            (!has_unit_coefficient(equation.form, chosen) ||
             has_unit_coefficient(equation.form, monomial->variable)))
            chosen = monomial->variable;
    return chosen;
}

/* An equation x' = e with integer coefficients maps the integer points of the other constraints,
 * with e in place of x', one to one and affinely onto those of the path. So it maps the hull onto
 * the hull. Moves such equations to the result, and returns the rest. */
static Constraints set_updates_aside(Route *self, Constraints path, int variable_count) {
    int *defined = ARENA_NEW(self->arena, int, path.count);
    for (int i = 0; i < path.count; i++) {
        defined[i] = variable_count > 0 ? choose_primed(path.items[i], variable_count) : -1;
        for (int j = 0; j < path.count && defined[i] >= 0; j++)
            if (j != i)
                path.items[j] = constraint_cancel(self->arena, path.items[j], path.items[i].form,
                                                  defined[i], DOMAIN_INTEGERS);
    }
    Constraints rest = {0};
    for (int i = 0; i < path.count; i++) {
        Constraints *part =
            has_unit_coefficient(path.items[i].form, defined[i]) ? &self->result : &rest;
        ARRAY_PUSH(self->arena, part, path.items[i]);
    }
    return rest;
}

/* Whether each constraint is a bound on x or on x - y, or also on x + y if `allows_sums`. */
static bool is_octagonal(Constraints constraints, bool allows_sums) {
    ARRAY_EACH (constraint, constraints) {
        const Monomial *items = constraint->form.items;
        if (constraint->form.count == 1)
            continue;
        if (constraint->form.count > 2 ||
            !num_equal(num_abs(items[0].coefficient), num_abs(items[1].coefficient)) ||
            (!allows_sums && num_equal(items[0].coefficient, items[1].coefficient)))
            return false;
    }
    return true;
}

static bool is_cone(Constraints constraints) {
    ARRAY_EACH (constraint, constraints)
        if (!num_is_zero(constraint->form.constant))
            return false;
    return true;
}

/* The tight closure is the shortest-path closure, then a rounding of each variable's bounds, then
 * their sums (Bagnara, Hill and Zaffanella, 2008). Only the rounding removes points, so as a
 * polyhedron it is the octagon within the rounded bounds, which LP finds. */
static bool close_octagon(Route *self, const Group *octagon, Constraints *result) {
    Constraints closed = constraints_copy(self->arena, octagon->constraints);
    Lp *lp = lp_new(octagon->variables.count);
    ARRAY_EACH (constraint, closed)
        lp_add(lp, *constraint);
    LpOutcome outcome = LP_OPTIMAL;
    for (int i = 0; i < 2 * octagon->variables.count && outcome != LP_GAVE_UP; i++) {
        Affine form = affine_monomial(self->arena, num_of(i % 2 ? -1 : 1), i / 2);
        outcome = lp_minimize(lp, self->budget, form);
        if (outcome != LP_OPTIMAL || num_is_integer(lp_evaluate(lp, form)))
            continue;
        form.constant = num_negate(num_ceiling(lp_evaluate(lp, form)));
        ARRAY_PUSH(self->arena, &closed, (Constraint){form, RELATION_AT_LEAST});
    }
    lp_delete(lp);
    if (constraints_tidy(self->arena, closed, DOMAIN_INTEGERS, result) &&
        lp_find_point(self->budget, *result, NULL, 0) == SEARCH_NONE)
        *result = constraints_with(self->arena, (Constraints){0}, constraint_false());
    return outcome != LP_GAVE_UP;
}

static void add_listed(Text *text, int position, const char *item) {
    if (position < MOST_ITEMS_LOGGED)
        text_format(text, "%s`%s`", position > 0 ? ", " : "", item);
    else if (position == MOST_ITEMS_LOGGED)
        text_add(text, " and more");
}

static void log_component(const Route *self, const Group *group, const char *method,
                          Constraints hull) {
    if (!self->log)
        return;
    Arena *arena = self->arena;
    Text variables = {.arena = arena};
    for (int i = 0; i < group->variables.count; i++) {
        Affine variable = affine_variable(arena, group->variables.items[i]);
        add_listed(&variables, i, affine_string(arena, variable, self->names));
    }
    Constraints fresh = {0};
    ARRAY_EACH (constraint, hull)
        if (!constraints_contain(group->constraints, *constraint))
            ARRAY_PUSH(arena, &fresh, *constraint);
    Constraints cuts = {0};
    group_export(arena, group, fresh, &cuts);
    Text effect = {.arena = arena};
    text_add(&effect, self->is_empty ? "; no integer point" : "");
    for (int i = 0; i < cuts.count && !self->is_empty; i++) {
        text_add(&effect, i == 0 ? "; adds " : "");
        add_listed(&effect, i, constraint_string(arena, cuts.items[i], self->names, "="));
    }
    log_step(self->log, "component %s: %s%s", text_string(&variables), method,
             text_string(&effect));
}

static void finish_component(Route *self, const Group *group, HullOutcome outcome,
                             const char *method, Constraints hull) {
    self->is_empty = hull.count == 1 && constraint_is_false(hull.items[0]);
    if (outcome > self->outcome)
        self->outcome = outcome;
    if (outcome == HULL_GAVE_UP)
        method = arena_format(self->arena, "%s, stopped by the time limit", method);
    log_component(self, group, method, hull);
    group_export(self->arena, group, hull, &self->result);
}

/* Whether `variable` occurs only in bounds on one form, with the coefficient 1 or -1. That form can
 * then take its place as a variable, which is independent of the rest and has integer bounds. */
static bool is_loose(Arena *arena, Constraints constraints, int variable) {
    const Affine *first = NULL;
    ARRAY_EACH (constraint, constraints) {
        if (num_is_zero(affine_coefficient(constraint->form, variable)))
            continue;
        if (!has_unit_coefficient(constraint->form, variable) ||
            (first && affine_add(arena, *first, constraint->form).count > 0))
            return false;
        first = &constraint->form;
    }
    return first != NULL;
}

/* Moves the constraints of loose variables from `rest` to `loose`. */
static void peel(Route *self, Constraints *rest, int dimension, Constraints *loose) {
    for (int before = -1; before != loose->count && budget_spend(self->budget, rest->count);) {
        before = loose->count;
        for (int v = dimension - 1; v >= 0; v--) {
            if (!is_loose(self->arena, *rest, v))
                continue;
            Constraints others = {0};
            ARRAY_EACH (constraint, *rest) {
                Constraints *part = has_unit_coefficient(constraint->form, v) ? loose : &others;
                ARRAY_PUSH(self->arena, part, *constraint);
            }
            *rest = others;
        }
    }
}

static void treat_components(Route *self, Constraints constraints);

static void treat_in_general(Route *self, const Group *group) {
    Constraints rest = group->constraints;
    Constraints hull = {0};
    peel(self, &rest, group->variables.count, &hull);
    if (hull.count > 0) {
        finish_component(self, group, HULL_EXACT,
                         "general integer hull, which keeps the bounds on loose variables", hull);
        Constraints remaining = {0};
        group_export(self->arena, group, rest, &remaining);
        treat_components(self, remaining);
        return;
    }
    bool done = hull_in_general(self->arena, self->budget, rest, &hull);
    finish_component(self, group, done ? HULL_EXACT : HULL_GAVE_UP, "general integer hull", hull);
}

static void treat_component(Route *self, const Group *group) {
    Constraints hull = group->constraints;
    bool ptime = self->options.ptime_cases;
    /* Tidy bounds on one variable have a point. */
    SearchOutcome point =
        group->variables.count == 1 ? SEARCH_FOUND : lp_find_point(self->budget, hull, NULL, 0);
    if (point == SEARCH_NONE) {
        finish_component(self, group, HULL_EXACT, "contradictory once rounded",
                         constraints_with(self->arena, (Constraints){0}, constraint_false()));
    } else if (point == SEARCH_GAVE_UP) {
        finish_component(self, group, HULL_GAVE_UP, "test for emptiness", hull);
    } else if (ptime && is_octagonal(hull, false)) {
        finish_component(self, group, HULL_EXACT,
                         "PTIME case, difference bounds, integral with rounded constants", hull);
    } else if (ptime && is_cone(hull)) {
        finish_component(self, group, HULL_EXACT, "PTIME case, a cone, already integral", hull);
    } else if (ptime && group->variables.count == 2) {
        bool done = hull_in_plane(self->arena, self->budget, hull, &hull);
        finish_component(self, group, done ? HULL_EXACT : HULL_GAVE_UP,
                         "PTIME case, two dimensions, by Harvey's algorithm", hull);
    } else if (self->options.octagon_closure && is_octagonal(hull, true)) {
        bool done = close_octagon(self, group, &hull);
        finish_component(self, group, done ? HULL_CLOSURE_ONLY : HULL_GAVE_UP,
                         "tight closure of an octagon, which may be larger than its hull", hull);
    } else if (self->options.general) {
        treat_in_general(self, group);
    } else {
        finish_component(self, group, HULL_NO_METHOD, "hull not computed, constants rounded", hull);
    }
}

static void treat_components(Route *self, Constraints constraints) {
    Groups groups = groups_split(self->arena, constraints);
    for (int i = 0; i < groups.count && !self->is_empty; i++)
        treat_component(self, &groups.items[i]);
}

static void treat_path(Route *self, Constraints path, int variable_count) {
    Constraints rest;
    if (!constraints_tidy(self->arena, path, DOMAIN_INTEGERS, &path) ||
        !constraints_tidy(self->arena, set_updates_aside(self, path, variable_count),
                          DOMAIN_INTEGERS, &rest)) {
        log_step(self->log, "no integer point: the constraints are contradictory once rounded");
        self->is_empty = true;
        return;
    }
    if (variable_count > 0)
        log_step(self->log, "%s",
                 constraints_dimension(rest) <= variable_count
                     ? "the update is integral, so the hull of the guard is enough"
                     : "the update is not integral, so the hull is that of the transitions");
    treat_components(self, rest);
}

Hull integer_hull(Arena *arena, Budget *budget, Log *log, HullOptions options, Constraints path,
                  int variable_count, const char *const *names) {
    Route self = {
        .arena = arena_new(), .budget = budget, .log = log, .options = options, .names = names};
    treat_path(&self, path, variable_count);
    Hull hull = {HULL_EXACT, {0}};
    if (self.is_empty)
        ARRAY_PUSH(arena, &hull.constraints, constraint_false());
    else
        hull = (Hull){self.outcome, constraints_copy(arena, self.result)};
    arena_delete(self.arena);
    return hull;
}
