#include "integer/graph/predicates.h"

#include "integer/graph/convex.h"

enum { MOST_POOLED = 200 };

typedef struct {
    Arena *arena;
    Budget *budget;
    const Graph *graph;
    Region region;
    Constraints pool; /* for any node */
    Constraints *own; /* for each node */
} Collector;

/* Of a predicate and its negation, the one whose first coefficient is positive. */
static Constraint canonical(const Collector *self, Constraint predicate) {
    Domain domain = self->graph->system->domain;
    return num_sign(predicate.form.items[0].coefficient) > 0
               ? constraint_normalize(self->arena, predicate, domain)
               : constraint_negate(self->arena, predicate, domain);
}

static void add_all(Collector *self, int node, Constraints found) {
    found = constraints_as_inequalities(self->arena, found);
    budget_spend(self->budget, 4 + found.count);
    ARRAY_EACH (each, found) {
        if (each->form.count == 0 || affine_dimension(each->form) > self->graph->variable_count)
            continue;
        Constraint predicate = canonical(self, *each);
        if (self->own[node].count < MOST_POOLED && !constraints_contain(self->own[node], predicate))
            ARRAY_PUSH(self->arena, &self->own[node], predicate);
        if (self->pool.count < MOST_POOLED && !constraints_contain(self->pool, predicate))
            ARRAY_PUSH(self->arena, &self->pool, predicate);
    }
}

static void add_signs(Collector *self, int node, Affine form) {
    add_all(self, node, (Constraints){&(Constraint){form, RELATION_GREATER}, 1, 1});
    add_all(self, node, (Constraints){&(Constraint){form, RELATION_AT_LEAST}, 1, 1});
}

static void collect_directions(Collector *self) {
    const Graph *graph = self->graph;
    Arena *arena = self->arena;
    ARRAY_EACH (a, self->region.arcs) {
        const Arc *arc = &graph->arcs.items[*a];
        ARRAY_EACH (constraint, arc->relaxed.guard)
            if (affine_dimension(constraint->form) <= graph->variable_count)
                add_signs(self, arc->from,
                          transition_decrease(arena, &arc->relaxed, constraint->form));
    }
    ARRAY_EACH (a, self->region.arcs) {
        const Arc *arc = &graph->arcs.items[*a];
        for (int v = 0; v < graph->variable_count; v++)
            if (graph_live(graph, arc->to)[v])
                add_signs(self, arc->from,
                          transition_decrease(arena, &arc->relaxed, affine_variable(arena, v)));
    }
}

static Constraints select_for(Collector *self, int node, int most) {
    Arena *arena = self->arena;
    const Graph *graph = self->graph;
    Domain domain = graph->system->domain;
    Oracle known = oracle_open(arena, self->budget, domain, graph->nodes.items[node].invariant,
                               graph->variable_count);
    Constraints candidates = constraints_concat(arena, self->own[node], self->pool);
    Constraints chosen = {0};
    ARRAY_EACH (predicate, candidates) {
        bool is_usable = chosen.count < most && !constraints_contain(chosen, *predicate);
        ARRAY_EACH (monomial, predicate->form)
            is_usable &= graph_live(graph, node)[monomial->variable];
        if (is_usable && !oracle_implies(arena, &known, *predicate) &&
            !oracle_implies(arena, &known, constraint_negate(arena, *predicate, domain)))
            ARRAY_PUSH(arena, &chosen, *predicate);
    }
    oracle_close(&known);
    return chosen;
}

const Constraints *predicates_find(Arena *arena, Budget *budget, const Graph *graph, Region region,
                                   int most) {
    Collector self = {arena,  budget, graph,
                      region, {0},    ARENA_NEW(arena, Constraints, graph->nodes.count)};
    collect_directions(&self);
    Constraints *chosen = ARENA_NEW(arena, Constraints, graph->nodes.count);
    ARRAY_EACH (node, region.nodes)
        chosen[*node] = select_for(&self, *node, most);
    return chosen;
}
