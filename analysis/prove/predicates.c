#include "prove/predicates.h"

#include "prove/convex.h"
#include "prove/functions.h"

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

static void collect_guards(Collector *self) {
    const Graph *graph = self->graph;
    Domain domain = graph->system->domain;
    ARRAY_EACH (a, self->region.arcs) {
        const Arc *arc = &graph->arcs.items[*a];
        add_all(self, arc->from, transition_sources(self->arena, domain, &arc->relaxed));
    }
    ARRAY_EACH (a, self->region.arcs) {
        const Arc *arc = &graph->arcs.items[*a];
        add_all(self, arc->to,
                transition_image(self->arena, domain, &arc->relaxed, graph_live(graph, arc->to)));
    }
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

static void collect_lookahead(Collector *self) {
    const Graph *graph = self->graph;
    Domain domain = graph->system->domain;
    ARRAY_EACH (a, self->region.arcs)
        ARRAY_EACH (b, self->region.arcs) {
            const Arc *first = &graph->arcs.items[*a];
            const Arc *second = &graph->arcs.items[*b];
            if (first->to != second->from || budget_is_used_up(self->budget))
                continue;
            Transition both = transition_compose(self->arena, &first->relaxed, &second->relaxed);
            if (!transition_is_empty(self->budget, domain, &both))
                add_all(self, first->from, transition_sources(self->arena, domain, &both));
        }
}

/* Far enough down that the function outweighs each constant of the region. */
static Num very_negative(const Collector *self) {
    Num largest = num_of(0);
    ARRAY_EACH (a, self->region.arcs) {
        const Transition *step = &self->graph->arcs.items[*a].relaxed;
        ARRAY_EACH (constraint, step->guard)
            largest = num_max(largest, num_abs(constraint->form.constant));
        for (int v = 0; v < step->variable_count; v++)
            largest = num_max(largest, num_abs(step->next[v].constant));
    }
    return num_multiply(num_of(-4), num_ceiling(largest));
}

static void collect_eventual(Collector *self) {
    FunctionSearch search = function_search_new(self->arena, self->graph, self->region);
    const Demand *falling = functions_find_falling(self->arena, self->budget, &search);
    if (!falling && self->region.nodes.count > 1) {
        search.is_shared = false;
        falling = functions_find_falling(self->arena, self->budget, &search);
    }
    const Affine *functions =
        falling ? functions_find(self->arena, self->budget, &search, 1, falling) : NULL;
    Num depth = very_negative(self);
    for (int k = 0; k < self->region.nodes.count && functions; k++) {
        Num offset = num_multiply(depth, num_max(num_of(1), affine_content(functions[0])));
        Constraint is_above = {affine_plus(functions[k], num_negate(offset)), RELATION_AT_LEAST};
        add_all(self, self->region.nodes.items[k], (Constraints){&is_above, 1, 1});
    }
    self->pool.count = 0;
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
                                   const bool *is_wanted, PredicateKind kind, int most) {
    static void (*const collectors[])(Collector *) = {
        [PREDICATES_GUARDS] = collect_guards,
        [PREDICATES_DIRECTIONS] = collect_directions,
        [PREDICATES_LOOKAHEAD] = collect_lookahead,
        [PREDICATES_EVENTUAL] = collect_eventual,
    };
    Collector self = {arena,  budget, graph,
                      region, {0},    ARENA_NEW(arena, Constraints, graph->nodes.count)};
    if (kind == PREDICATES_NONE)
        return self.own;
    collectors[kind](&self);
    for (int node = 0; node < graph->nodes.count; node++)
        self.own[node] = is_wanted[node] ? select_for(&self, node, most) : (Constraints){0};
    return self.own;
}
