/* In a strongly connected region, find functions that no arc increases and that some arcs lower
 * while they are not negative. A run takes those arcs only finitely often, so they are closed, and
 * the rest falls apart into smaller regions (Alias, Darte, Feautrier and Gonnord 2010, with the
 * weaker bound of Bradley, Manna and Sipma 2005). The order of those regions is a component too,
 * a constant one. A region without an accepting arc needs nothing more. */
#include "integer/graph/descent.h"

#include "integer/graph/convex.h"
#include "integer/graph/functions.h"

typedef struct {
    Arena *arena;
    Arena *scratch; /* lasts for one region */
    Budget *budget;
    const Options *options;
    Graph *graph;
    int *failures; /* for each arc: how often no function ranked it */
    Regions pending;
} Descent;

static Arc *arc_of(const Descent *self, Region region, int a) {
    return &self->graph->arcs.items[region.arcs.items[a]];
}

static void split(Descent *self, Region region) {
    Graph *graph = self->graph;
    Regions parts = graph_split(self->arena, graph, region, true);
    ARRAY_EACH (a, region.arcs)
        graph->arcs.items[*a].is_open = false;
    for (int i = parts.count - 1; i >= 0; i--) {
        Region part = parts.items[i];
        bool is_accepting = false;
        ARRAY_EACH (a, part.arcs)
            is_accepting |= graph->arcs.items[*a].is_accepting;
        ARRAY_EACH (a, part.arcs)
            graph->arcs.items[*a].is_open = is_accepting;
        for (int k = 0; k < part.nodes.count && parts.count > 1; k++)
            ARRAY_PUSH(self->arena, &graph->nodes.items[part.nodes.items[k]].tuple,
                       affine_constant(num_of(parts.count - 1 - i)));
        if (is_accepting)
            ARRAY_PUSH(self->arena, &self->pending, part);
    }
}

/* The function was found for some arcs, but may rank others too once it is shifted up a little. */
static void rank_more_arcs(Descent *self, const FunctionSearch *search, Affine *functions,
                           Demand *demands) {
    enum { MOST_SHIFT_BITS = 24 };
    Arena *arena = self->scratch;
    Num shift = num_of(0);
    for (int a = 0; a < search->region.arcs.count; a++) {
        if (demands[a] == DEMAND_RANK)
            continue;
        const Arc *arc = arc_of(self, search->region, a);
        const Transition *step = &search->steps[a];
        Affine before = functions[search->position[arc->from]];
        Affine after = transition_after(arena, step, functions[search->position[arc->to]]);
        Oracle oracle = oracle_open(arena, self->budget, self->graph->system->domain, step->guard,
                                    transition_dimension(step));
        Num least;
        if (oracle_least(&oracle, affine_subtract(arena, before, after), &least) &&
            !num_less(least, num_of(1)) && oracle_least(&oracle, before, &least) &&
            (num_sign(least) >= 0 || num_bits(num_floor(least)) <= MOST_SHIFT_BITS)) {
            demands[a] = DEMAND_RANK;
            shift = num_max(shift, num_ceiling(num_negate(least)));
        }
        oracle_close(&oracle);
    }
    for (int k = 0; k < search->region.nodes.count; k++)
        functions[k] = affine_plus(functions[k], shift);
}

static bool try_demands(Descent *self, const FunctionSearch *search, int depth, Demand *demands) {
    Affine *functions = functions_find(self->arena, self->budget, search, depth, demands);
    if (!functions)
        return false;
    if (depth == 1)
        rank_more_arcs(self, search, functions, demands);
    Region region = search->region;
    for (int i = 0; i < region.nodes.count * depth; i++)
        ARRAY_PUSH(self->arena, &self->graph->nodes.items[region.nodes.items[i / depth]].tuple,
                   functions[i]);
    for (int a = 0; a < region.arcs.count; a++)
        arc_of(self, region, a)->is_open = demands[a] != DEMAND_RANK;
    split(self, region);
    return true;
}

/* The arcs that can fall and have some bound, those that failed least often first. */
static Ints order_targets(Descent *self, const FunctionSearch *search, const Demand *falling) {
    Ints targets = {0};
    const int *arcs = search->region.arcs.items;
    for (int a = 0; a < search->region.arcs.count; a++) {
        if (falling[a] == DEMAND_STAY || search->steps[a].guard.count == 0)
            continue;
        int at = targets.count;
        ARRAY_PUSH(self->scratch, &targets, a);
        for (; at > 0 && self->failures[arcs[targets.items[at - 1]]] > self->failures[arcs[a]];
             at--)
            targets.items[at] = targets.items[at - 1];
        targets.items[at] = a;
    }
    return targets;
}

/* First all arcs that can fall at once, then one at a time. In a nested function the others may
 * go through the phases as well, with no bound of their own. */
static bool try_depth(Descent *self, const FunctionSearch *search, int depth,
                      const Demand *falling) {
    int count = search->region.arcs.count;
    Ints targets = order_targets(self, search, falling);
    Demand *demands = ARENA_COPY(self->scratch, Demand, falling, count);
    ARRAY_EACH (a, targets)
        demands[*a] = DEMAND_RANK;
    if (targets.count > 1 && try_demands(self, search, depth, demands))
        return true;
    int falling_count = 0;
    for (int a = 0; a < count; a++)
        falling_count += falling[a] == DEMAND_FALL;
    int ways = depth > 1 && falling_count > 1 ? 2 : 1;
    ARRAY_EACH (target, targets) {
        for (int way = 0; way < ways; way++) {
            for (int a = 0; a < count; a++)
                demands[a] = way ? falling[a] : DEMAND_STAY;
            demands[*target] = DEMAND_RANK;
            if (try_demands(self, search, depth, demands))
                return true;
        }
        self->failures[search->region.arcs.items[*target]]++;
    }
    return false;
}

static bool rank_region(Descent *self, Region region, int most_depth) {
    FunctionSearch searches[2] = {function_search_new(self->scratch, self->graph, region)};
    searches[1] = searches[0];
    searches[1].is_shared = false;
    int kinds = region.nodes.count > 1 && !self->options->without[METHOD_LOCAL_FUNCTIONS] ? 2 : 1;
    const Demand *falling[2];
    for (int depth = 1; depth <= most_depth; depth++)
        for (int kind = 0; kind < kinds; kind++) {
            if (depth == 1)
                falling[kind] =
                    functions_find_falling(self->scratch, self->budget, &searches[kind]);
            if (falling[kind] && try_depth(self, &searches[kind], depth, falling[kind]))
                return true;
        }
    return false;
}

/* Only nodes with an open arc take part. The tuples of the others are complete. */
static Region open_part(Arena *arena, const Graph *graph, int first_node) {
    Region whole = graph_region_from(arena, graph, first_node);
    Region open = {0};
    bool *is_touched = ARENA_NEW(arena, bool, graph->nodes.count);
    ARRAY_EACH (a, whole.arcs) {
        const Arc *arc = &graph->arcs.items[*a];
        if (arc->is_open) {
            is_touched[arc->from] = is_touched[arc->to] = true;
            ARRAY_PUSH(arena, &open.arcs, *a);
        }
    }
    ARRAY_EACH (node, whole.nodes)
        if (is_touched[*node])
            ARRAY_PUSH(arena, &open.nodes, *node);
    return open;
}

bool descend(Arena *arena, Budget *budget, const Options *options, Graph *graph, int first_node,
             int depth) {
    Descent self = {.arena = arena,
                    .budget = budget,
                    .options = options,
                    .graph = graph,
                    .failures = ARENA_NEW(arena, int, graph->arcs.count)};
    if (depth > 1 && options->without[METHOD_PHASES])
        depth = 1;
    split(&self, open_part(arena, graph, first_node));
    bool is_ranked = true;
    while (self.pending.count) {
        self.scratch = arena_new();
        Region region = self.pending.items[--self.pending.count];
        is_ranked &= depth > 0 && !budget_is_used_up(budget) && rank_region(&self, region, depth);
        arena_delete(self.scratch);
    }
    return is_ranked;
}
