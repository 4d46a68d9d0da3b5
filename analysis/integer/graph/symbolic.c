#include "integer/graph/symbolic.h"

#include "integer/graph/linearize.h"
#include "math/lp.h"

Branch branch_new(const Executor *executor, const int *variables) {
    Arena *arena = executor->arena;
    int n = executor->skeleton->system->variables.count;
    Affine *values = ARENA_NEW(arena, Affine, n);
    for (int symbol = 0; symbol < executor->state_symbols; symbol++)
        values[variables[symbol]] = affine_variable(arena, symbol);
    return (Branch){.symbol_count = executor->state_symbols,
                    .bounds = ARENA_NEW(arena, Interval, executor->state_symbols),
                    .values = values,
                    .ranges = ARENA_NEW(arena, Interval, n),
                    .is_linear = true};
}

/* Such bounds would only lead to functions like 2147483647 - x, and to proofs that unbounded
 * integers do not have. */
static bool is_type_bound(const Executor *executor, Constraint constraint) {
    if (constraint.form.count != 1 || constraint.relation == RELATION_EQUAL ||
        constraint.form.items->variable < executor->state_symbols)
        return false;
    bool is_upper = num_sign(constraint.form.items->coefficient) < 0;
    Num size = num_add(constraint.form.constant, num_of(is_upper));
    return num_is(size, INT64_C(1) << 31) ||
           (num_is_big(size) && num_equal(size, num_power_of_two(63)));
}

bool branch_require(const Executor *executor, Branch *self, Constraint constraint) {
    Arena *arena = executor->arena;
    constraint = constraint_normalize(arena, constraint, executor->skeleton->system->domain);
    Interval value = interval_of_affine(constraint.form, self->bounds);
    int least = value.has_low ? num_sign(value.low) : -1;
    int most = value.has_high ? num_sign(value.high) : 1;
    int needed = constraint.relation == RELATION_GREATER;
    bool is_equation = constraint.relation == RELATION_EQUAL;
    if (most < needed || (is_equation && least > 0))
        return false;
    if (least >= needed && (!is_equation || most == 0))
        return true;

    Fact *fact = ARENA_NEW(arena, Fact, 1);
    *fact = (Fact){constraint, is_type_bound(executor, constraint), self->facts};
    self->facts = fact;
    if (fact->is_type_bound)
        return true;
    self->may_be_empty |= self->has_relations || constraint.form.count > 1;
    self->has_relations |= constraint.form.count > 1;
    if (constraint.form.count == 1) {
        Interval *bounds = ARENA_COPY(arena, Interval, self->bounds, self->symbol_count);
        Interval *bound = &bounds[constraint.form.items->variable];
        *bound = interval_meet(*bound, interval_of_bound(constraint));
        self->bounds = bounds;
    }
    return budget_spend(executor->budget, 1 + self->symbol_count / 64);
}

void branch_update_ranges(const Executor *executor, Branch *self, int location) {
    int n = executor->skeleton->system->variables.count;
    Interval *ranges = ARENA_NEW(executor->arena, Interval, n);
    for (int v = 0; v < n; v++)
        if (skeleton_is_live(executor->skeleton, location, v))
            ranges[v] = interval_of_affine(self->values[v], self->bounds);
    self->ranges = ranges;
    budget_spend(executor->budget, 1 + n / 32);
}

Constraints branch_constraints(Arena *arena, const Branch *self, bool with_type_bounds) {
    int count = 0;
    for (const Fact *fact = self->facts; fact; fact = fact->earlier)
        count += with_type_bounds || !fact->is_type_bound;
    Constraints constraints = {ARENA_NEW(arena, Constraint, count), count, count};
    for (const Fact *fact = self->facts; fact; fact = fact->earlier)
        if (with_type_bounds || !fact->is_type_bound)
            constraints.items[--count] = fact->constraint;
    return constraints;
}

bool branch_is_possible(const Executor *executor, Branch *self) {
    if (!self->may_be_empty)
        return true;
    self->may_be_empty = false;
    return lp_find_point(executor->budget, branch_constraints(executor->arena, self, false), NULL,
                         0) != SEARCH_NONE;
}

/* A branch, and the values of the updates evaluated so far. */
typedef struct {
    Branch branch;
    int done;
    Affine *values;
} Updating;

static void apply_updates(const Executor *executor, Branch branch, const Edge *edge,
                          Branches *results) {
    Arena *arena = executor->arena;
    int n = executor->skeleton->system->variables.count;
    ARRAY(Updating) stack = {0};
    ARRAY_PUSH(arena, &stack, (Updating){branch, 0, ARENA_COPY(arena, Affine, branch.values, n)});
    while (stack.count) {
        Updating top = stack.items[--stack.count];
        if (top.done == edge->updates.count) {
            top.branch.values = top.values;
            branch_update_ranges(executor, &top.branch, edge->to);
            ARRAY_PUSH(arena, results, top.branch);
            continue;
        }
        const Update *update = &edge->updates.items[top.done++];
        if (!skeleton_is_live(executor->skeleton, edge->to, update->variable)) {
            ARRAY_PUSH(arena, &stack, top);
            continue;
        }
        Branches outcomes = {0};
        linearize_value(executor, &top.branch, update->value, &outcomes);
        for (int i = outcomes.count - 1; i >= 0; i--) {
            Affine *values = i == 0 ? top.values : ARENA_COPY(arena, Affine, top.values, n);
            values[update->variable] = outcomes.items[i].result;
            ARRAY_PUSH(arena, &stack, (Updating){outcomes.items[i], top.done, values});
        }
    }
}

void branch_take(const Executor *executor, const Branch *self, int number, Branches *results) {
    const Edge *edge = &executor->skeleton->system->edges.items[number];
    Arena *arena = executor->arena;
    Ranges ranges = {executor->skeleton->system->domain, (Interval *)self->ranges, NULL};
    const Term *guard = sieve_simplify(arena, &ranges, &executor->skeleton->guards[number]);
    if (guard->kind == TERM_FALSE)
        return;
    if (guard->kind == TERM_TRUE && edge->updates.count == 0) {
        ARRAY_PUSH(arena, results, *self);
        return;
    }
    Branch branch = *self;
    branch.first_input = linearize_add_symbols(executor, &branch, edge->input_count);
    Branches passed = {0};
    linearize_formula(executor, &branch, guard, &passed, NULL);
    ARRAY_EACH (each, passed)
        apply_updates(executor, *each, edge, results);
}
