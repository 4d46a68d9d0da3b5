/* The search goes through these stages, and each ends it if it can:
 *  1. Solve the equations over the integers, and split the rest into independent groups.
 *  2. Branch on fractional variables a few times. On a long, thin polyhedron this may never end.
 *  3. Set aside the rows that some ray makes as large as one likes. The others bound a polytope.
 *  4. Cut the polytope into slices across a direction in which it is thin, and search each slice
 *     from stage 1 (Lenstra, 1983). In a fixed dimension this takes polynomial time.
 *  5. Ask Z3, if all that has used up its share of work. */
#include "math/integer_point.h"

#include "math/groups.h"
#include "math/lattice.h"
#include "math/lp.h"
#include "math/smt.h"

enum { SPARE_BRANCHES = 6, BRANCHES_PER_VARIABLE = 1 };
static const int64_t WORK_BEFORE_Z3 = 500 * WORK_PER_MILLISECOND;

/* Rows over the variables 0..dimension-1, and where their solution goes. */
typedef struct {
    Arena *arena;
    Budget *budget;
    Constraints rows;
    int dimension;
    Num *point;
} Problem;

static SearchOutcome search(Budget *budget, Constraints rows, int dimension, Num *point);

static Constraint compared_with(Affine form, Relation relation, Num bound) {
    return (Constraint){affine_plus(form, num_negate(bound)), relation};
}

static Constraint at_most(Arena *arena, Affine form, Num bound) {
    return compared_with(affine_negate(arena, form), RELATION_AT_LEAST, num_negate(bound));
}

static SearchOutcome branch(const Problem *self, Constraints rows, int *branches_left) {
    if ((*branches_left)-- <= 0)
        return SEARCH_GAVE_UP;
    SearchOutcome outcome = lp_find_point(self->budget, rows, self->point, self->dimension);
    int v = 0;
    while (outcome == SEARCH_FOUND && v < self->dimension && num_is_integer(self->point[v]))
        v++;
    if (outcome != SEARCH_FOUND || v == self->dimension)
        return outcome;
    Affine variable = affine_variable(self->arena, v);
    Constraint sides[] = {
        at_most(self->arena, variable, num_floor(self->point[v])),
        compared_with(variable, RELATION_AT_LEAST, num_ceiling(self->point[v])),
    };
    outcome = branch(self, constraints_with(self->arena, rows, sides[0]), branches_left);
    if (outcome == SEARCH_NONE)
        outcome = branch(self, constraints_with(self->arena, rows, sides[1]), branches_left);
    return outcome;
}

static Lp *program_of(Constraints rows, int dimension) {
    Lp *lp = lp_new(dimension);
    ARRAY_EACH (row, rows)
        lp_add(lp, *row);
    return lp;
}

/* The least and greatest integer that `form` can be on a polytope that is not empty. */
static bool integer_range(const Problem *self, Lp *lp, Affine form, Num *low, Num *high) {
    if (lp_minimize(lp, self->budget, form) != LP_OPTIMAL)
        return false;
    *low = num_ceiling(lp_evaluate(lp, form));
    if (lp_minimize(lp, self->budget, affine_negate(self->arena, form)) != LP_OPTIMAL)
        return false;
    *high = num_floor(lp_evaluate(lp, form));
    return true;
}

/* Searches where `form` is each of its possible values, from the middle outwards. */
static SearchOutcome search_slices(const Problem *self, Affine form) {
    Num low;
    Num high;
    Lp *lp = program_of(self->rows, self->dimension);
    bool has_range = integer_range(self, lp, form, &low, &high);
    lp_delete(lp);
    if (!has_range)
        return SEARCH_GAVE_UP;
    Num value = num_floor(num_divide(num_add(low, high), num_of(2)));
    Constraints rows = constraints_with(self->arena, self->rows, (Constraint){0});
    for (int64_t step = 1; !num_less(value, low) && !num_less(high, value); step++) {
        ARRAY_LAST(rows) = compared_with(form, RELATION_EQUAL, value);
        SearchOutcome outcome = search(self->budget, rows, self->dimension, self->point);
        if (outcome != SEARCH_NONE)
            return outcome;
        value = num_add(value, num_of(step % 2 ? step : -step));
    }
    return SEARCH_NONE;
}

/* How many integers each row can be. */
static bool measure_rows(const Problem *self, Num *widths) {
    Lp *lp = program_of(self->rows, self->dimension);
    bool measured = true;
    for (int i = 0; measured && i < self->rows.count; i++) {
        Num low = {0};
        Num high = {0};
        measured = integer_range(self, lp, self->rows.items[i].form, &low, &high);
        widths[i] = num_add(num_subtract(high, low), num_of(1));
    }
    lp_delete(lp);
    return measured;
}

/* With each row divided by its width the polytope is roughly round, so a reduced basis for that
 * norm ends with a variable that takes few values, unless integer points are plentiful. */
static SearchOutcome search_polytope(const Problem *self) {
    Num *weights = ARENA_NEW(self->arena, Num, self->rows.count);
    if (!measure_rows(self, weights))
        return SEARCH_GAVE_UP;
    Num widest = num_of(1);
    for (int i = 0; i < self->rows.count; i++) {
        if (num_less(weights[i], num_of(2)))
            return search_slices(self, self->rows.items[i].form);
        widest = num_max(widest, weights[i]);
    }
    for (int i = 0; i < self->rows.count; i++)
        weights[i] = num_ceiling(num_divide(widest, weights[i]));

    Lattice lattice = lattice_new(self->arena, self->rows, self->dimension);
    Ints variables = lattice_compress(&lattice);
    if (!lattice_reduce(&lattice, self->budget, variables, weights))
        return SEARCH_GAVE_UP;
    Problem reduced = *self;
    reduced.rows = lattice.rows;
    reduced.point = ARENA_NEW(self->arena, Num, self->dimension);
    SearchOutcome outcome =
        search_slices(&reduced, affine_variable(self->arena, ARRAY_LAST(variables)));
    if (outcome == SEARCH_FOUND)
        lattice_map_back(&lattice, reduced.point, self->point);
    return outcome;
}

static Affine linear_part(Affine form) {
    form.constant = num_of(0);
    return form;
}

/* An integer ray along which every row grows that grows along any ray: with A r >= t and
 * 0 <= t <= 1, the sum of t is greatest when t is 1 for all those rows. */
static bool find_inner_ray(const Problem *self, Num *ray) {
    Arena *arena = self->arena;
    Lp *lp = lp_new(self->dimension);
    Monomials objective = {0};
    ARRAY_EACH (row, self->rows) {
        int t = lp_add_variable(lp, true);
        Affine growth = affine_variable(arena, t);
        lp_add(lp, at_most(arena, growth, num_of(1)));
        lp_add(lp, (Constraint){affine_subtract(arena, linear_part(row->form), growth),
                                RELATION_AT_LEAST});
        ARRAY_PUSH(arena, &objective, (Monomial){t, num_of(-1)});
    }
    bool found = lp_minimize(lp, self->budget,
                             affine_from_monomials(arena, objective, num_of(0))) == LP_OPTIMAL;
    Num scale = num_of(1);
    for (int v = 0; found && v < self->dimension; v++)
        scale = num_lcm(scale, num_denominator(lp_value(lp, v)));
    for (int v = 0; found && v < self->dimension; v++)
        ray[v] = num_multiply(scale, lp_value(lp, v));
    lp_delete(lp);
    return found;
}

/* Any integer point of the rows that are constant along the ray, moved far enough along it,
 * meets the other rows too. */
static SearchOutcome search_along_ray(const Problem *self) {
    Num *ray = ARENA_NEW(self->arena, Num, self->dimension);
    if (!find_inner_ray(self, ray))
        return SEARCH_GAVE_UP;
    Constraints bounded = {0};
    ARRAY_EACH (row, self->rows)
        if (num_is_zero(affine_evaluate(linear_part(row->form), ray)))
            ARRAY_PUSH(self->arena, &bounded, *row);
    if (bounded.count == self->rows.count)
        return search_polytope(self);
    SearchOutcome outcome = search(self->budget, bounded, self->dimension, self->point);
    if (outcome != SEARCH_FOUND)
        return outcome;
    Num distance = num_of(0);
    ARRAY_EACH (row, self->rows) {
        Num lack = num_negate(affine_evaluate(row->form, self->point));
        if (num_sign(lack) > 0)
            distance = num_max(distance, num_ceiling(num_divide(
                                             lack, affine_evaluate(linear_part(row->form), ray))));
    }
    for (int v = 0; v < self->dimension; v++)
        self->point[v] = num_add(self->point[v], num_multiply(distance, ray[v]));
    return SEARCH_FOUND;
}

static SearchOutcome search_group(Arena *arena, Budget *budget, const Group *group, Num *point) {
    int dimension = group->variables.count;
    Problem problem = {arena, budget, group->constraints, dimension,
                       ARENA_NEW(arena, Num, dimension)};
    int branches_left = SPARE_BRANCHES + BRANCHES_PER_VARIABLE * dimension;
    SearchOutcome outcome = branch(&problem, problem.rows, &branches_left);
    if (outcome == SEARCH_GAVE_UP && !budget_is_used_up(budget))
        outcome = search_along_ray(&problem);
    for (int i = 0; i < dimension; i++)
        point[group->variables.items[i]] = problem.point[i];
    return outcome;
}

static SearchOutcome search(Budget *budget, Constraints rows, int dimension, Num *point) {
    if (!budget_spend(budget, 2 + rows.count + dimension))
        return SEARCH_GAVE_UP;
    Arena *arena = arena_new();
    Lattice lattice = lattice_new(arena, rows, dimension);
    Num *solution = ARENA_NEW(arena, Num, dimension);
    SearchOutcome outcome = lattice_solve_equations(&lattice) ? SEARCH_FOUND : SEARCH_NONE;
    Groups groups = outcome == SEARCH_FOUND ? groups_split(arena, lattice.rows) : (Groups){0};
    for (int i = 0; i < groups.count && outcome == SEARCH_FOUND; i++)
        outcome = search_group(arena, budget, &groups.items[i], solution);
    if (outcome == SEARCH_FOUND)
        lattice_map_back(&lattice, solution, point);
    arena_delete(arena);
    return outcome;
}

/* Frees the big numbers of a search, of which there can be very many, except those of `point`. */
static void end_scope_keeping(Arena *arena, NumScope scope, Num *point, int dimension) {
    mpq_t *values = ARENA_NEW(arena, mpq_t, dimension);
    for (int v = 0; v < dimension; v++) {
        mpq_init(values[v]);
        num_to_mpq(values[v], point[v]);
    }
    num_scope_end(scope);
    for (int v = 0; v < dimension; v++) {
        point[v] = num_from_mpq(values[v]);
        mpq_clear(values[v]);
    }
}

SearchOutcome integer_find_point(Budget *budget, Constraints constraints, Num *point,
                                 int dimension) {
    Arena *arena = arena_new();
    int size = constraints_dimension(constraints);
    Num *solution = ARENA_NEW(arena, Num, size);
    Budget share = budget_part(budget, WORK_BEFORE_Z3);
    NumScope scope = num_scope_begin();
    SearchOutcome outcome = search(&share, constraints, size, solution);
    end_scope_keeping(arena, scope, solution, size);
    if (outcome == SEARCH_GAVE_UP && !budget_is_used_up(budget))
        outcome = smt_solve(budget, DOMAIN_INTEGERS,
                            term_from_constraints(arena, constraints, NULL), solution, size);
    for (int v = 0; outcome == SEARCH_FOUND && v < dimension; v++)
        point[v] = v < size ? solution[v] : num_of(0);
    arena_delete(arena);
    return outcome;
}

/* The objective is an integer, and is below `low` on no integer point. The first probes stay near
 * `low`, where the optimum usually is; their reach doubles until they bisect. */
static SearchOutcome descend(const Problem *self, Affine objective, Num low) {
    SearchOutcome outcome =
        integer_find_point(self->budget, self->rows, self->point, self->dimension);
    if (outcome != SEARCH_FOUND)
        return outcome;
    Constraints rows = constraints_with(self->arena, self->rows, (Constraint){0});
    for (Num reach = num_of(1);; reach = num_add(reach, reach)) {
        Num gap = num_subtract(affine_evaluate(objective, self->point), low);
        if (num_sign(gap) <= 0)
            return SEARCH_FOUND;
        Num beyond = num_add(low, num_min(reach, num_ceiling(num_divide(gap, num_of(2)))));
        ARRAY_LAST(rows) = at_most(self->arena, objective, num_subtract(beyond, num_of(1)));
        outcome = integer_find_point(self->budget, rows, self->point, self->dimension);
        if (outcome == SEARCH_GAVE_UP)
            return outcome;
        if (outcome == SEARCH_NONE)
            low = beyond;
    }
}

SearchOutcome integer_minimize(Budget *budget, Constraints constraints, Affine objective,
                               Num *point, int dimension) {
    Problem problem = {arena_new(), budget, {0}, dimension, point};
    objective = linear_part(objective);
    if (objective.count > 0)
        objective = affine_scale(problem.arena, objective,
                                 num_divide(num_of(1), affine_content(objective)));
    SearchOutcome outcome = SEARCH_NONE;
    if (constraints_tidy(problem.arena, constraints, DOMAIN_INTEGERS, &problem.rows)) {
        Lp *lp = program_of(problem.rows, dimension);
        LpOutcome relaxed = lp_minimize(lp, budget, objective);
        if (relaxed == LP_OPTIMAL)
            outcome = descend(&problem, objective, num_ceiling(lp_evaluate(lp, objective)));
        else if (relaxed != LP_INFEASIBLE)
            outcome = SEARCH_GAVE_UP;
        lp_delete(lp);
    }
    arena_delete(problem.arena);
    return outcome;
}
