/* Abstract interpretation over grids. Of a guard only the equations count. A grid can grow only
 * finitely often, so no widening is needed. */
#include "integer/graph/congruences.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Graph *graph;
    Grid *grids; /* for each node; no origin until it is reached */
} Analysis;

/* The states and choices with which the arc can start; false if there are none. */
static bool grid_before(const Analysis *self, Arena *arena, const Arc *arc, Grid *grid) {
    if (!self->grids[arc->from].origin)
        return false;
    Transition step = graph_step(arena, self->graph, arc);
    *grid = grid_extend(arena, &self->grids[arc->from], transition_dimension(&step));
    budget_spend(self->budget, 2 + step.guard.count + grid->dimension * grid->dimension / 32);
    ARRAY_EACH (constraint, step.guard)
        if (constraint->relation == RELATION_EQUAL &&
            !grid_intersect(arena, grid, constraint->form))
            return false;
    return true;
}

static bool propagate(Analysis *self, const Arc *arc) {
    Arena *arena = self->arena;
    int n = self->graph->variable_count;
    Grid before;
    if (!grid_before(self, arena, arc, &before))
        return false;
    Grid after = grid_image(arena, &before, arc->relaxed.next, n);
    Grid *target = &self->grids[arc->to];
    bool is_new = !target->origin;
    if (is_new) {
        *target = grid_point(arena, n, after.origin);
        for (int v = 0; v < n; v++)
            if (!graph_live(self->graph, arc->to)[v])
                target->basis[v] = affine_variable(arena, v);
    }
    return grid_join(arena, target, &after) || is_new;
}

static void solve(Analysis *self) {
    const Graph *graph = self->graph;
    const Ints *arcs_from = graph_arcs_from(self->arena, graph);
    bool *is_queued = ARENA_NEW(self->arena, bool, graph->nodes.count);
    Ints queue = {0};
    self->grids[0] = grid_extend(self->arena, &(Grid){0}, graph->variable_count);
    ARRAY_PUSH(self->arena, &queue, 0);
    for (int i = 0; i < queue.count && !budget_is_used_up(self->budget); i++) {
        is_queued[queue.items[i]] = false;
        ARRAY_EACH (a, arcs_from[queue.items[i]]) {
            const Arc *arc = &graph->arcs.items[*a];
            if (propagate(self, arc) && !is_queued[arc->to]) {
                is_queued[arc->to] = true;
                ARRAY_PUSH(self->arena, &queue, arc->to);
            }
        }
    }
}

/* A form that is not negative, and is r modulo m with 0 <= r < m, is at least r. */
static bool sharpen(Arena *arena, const Grid *grid, Constraints *guard) {
    bool has_changed = false;
    Constraints sharper = constraints_concat(arena, *guard, (Constraints){0});
    ARRAY_EACH (constraint, sharper) {
        Num stride = grid_stride(grid, constraint->form);
        if (constraint->relation != RELATION_AT_LEAST || num_is_zero(stride))
            continue;
        Num value = affine_evaluate(constraint->form, grid->origin);
        Num residue =
            num_subtract(value, num_multiply(stride, num_floor(num_divide(value, stride))));
        constraint->form = affine_plus(constraint->form, num_negate(residue));
        has_changed |= !num_is_zero(residue);
    }
    *guard = sharper;
    return has_changed;
}

static void record(Arena *arena, const Grid *grid, Node *node) {
    Constraints invariant = constraints_concat(arena, node->invariant, (Constraints){0});
    Congruences found = {0};
    grid_describe(arena, grid, &invariant, &found);
    constraints_tidy(arena, invariant, DOMAIN_INTEGERS, &node->invariant);
    ARRAY_EACH (old, node->congruences) {
        bool is_found = false;
        ARRAY_EACH (each, found)
            is_found |=
                affine_equal(each->form, old->form) && num_equal(each->modulus, old->modulus);
        if (!is_found)
            ARRAY_PUSH(arena, &found, *old);
    }
    node->congruences = found;
}

bool congruences_apply(Arena *arena, Budget *budget, const Options *options, Graph *graph) {
    if (options->without[METHOD_CONGRUENCES] || graph->system->domain != DOMAIN_INTEGERS)
        return false;
    Arena *scratch = arena_new();
    Analysis self = {scratch, budget, graph, ARENA_NEW(scratch, Grid, graph->nodes.count)};
    solve(&self);
    bool has_changed = false;
    Graph sharper = graph_copy(scratch, graph);
    sharper.arcs.count = 0;
    bool is_solved = !budget_is_used_up(budget);
    for (int a = 0; a < graph->arcs.count && is_solved; a++) {
        Arc arc = graph->arcs.items[a];
        Grid before;
        bool is_possible = grid_before(&self, scratch, &arc, &before);
        has_changed |= !is_possible || sharpen(scratch, &before, &arc.relaxed.guard);
        if (is_possible && !transition_is_empty(budget, DOMAIN_INTEGERS, &arc.relaxed))
            ARRAY_PUSH(scratch, &sharper.arcs, arc);
    }
    if (!has_changed) {
        arena_delete(scratch);
        return false;
    }
    arena_adopt(arena, scratch);
    for (int node = 1; node < graph->nodes.count; node++)
        if (self.grids[node].origin)
            record(arena, &self.grids[node], &sharper.nodes.items[node]);
    *graph = sharper;
    return true;
}
