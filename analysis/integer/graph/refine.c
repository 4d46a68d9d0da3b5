/* Partial evaluation with respect to a finite set of properties (Doménech, Gallagher and Genaim
 * 2019). Each version has a copy of every arc of its node that is possible from it, so the graph
 * keeps all runs. It also has its node's tuple, so a closed arc stays closed. */
#include "integer/graph/refine.h"

#include "base/map.h"
#include "integer/graph/convex.h"
#include "integer/graph/predicates.h"

enum { MOST_PREDICATES = 32, MOST_ZERO_BITS = 64 };

typedef struct Version {
    int origin;
    uint64_t past;       /* a digest of the history; a collision only merges two versions */
    uint64_t known;      /* bit 2i: predicate i holds; bit 2i + 1: it fails */
    const Num *divisors; /* for each variable a power of two, or NULL if all are 1 */
    int node;
    const struct Version *next_with_hash;
} Version;

typedef struct {
    Arena *arena;
    Arena *scratch;
    Budget *budget;
    Graph *graph;
    const Refinement *refinement;
    bool *is_refined;
    int *components; /* for each node, if routes are told apart */
    const Constraints *predicates;
    ARRAY(const Version *) versions;
    Map by_hash;
    int most_versions;
} Refiner;

static Constraint literal(const Refiner *self, Arena *arena, int origin, int bit) {
    Constraint predicate = self->predicates[origin].items[bit / 2];
    return bit % 2 ? constraint_negate(arena, predicate, self->graph->system->domain) : predicate;
}

static int find_version(Refiner *self, Version wanted) {
    uint64_t hash = hash_combine(hash_combine(wanted.known, (uint64_t)wanted.origin), wanted.past);
    wanted.next_with_hash = map_get(&self->by_hash, hash);
    for (const Version *known = wanted.next_with_hash; known; known = known->next_with_hash)
        if (known->origin == wanted.origin && known->past == wanted.past &&
            known->known == wanted.known)
            return known->node;
    Node node = self->graph->nodes.items[wanted.origin];
    node.tuple.capacity = node.tuple.count;
    Constraints invariant = constraints_concat(self->arena, node.invariant, (Constraints){0});
    for (int bit = 0; bit < 2 * self->predicates[wanted.origin].count; bit++)
        if (wanted.known >> bit & 1U)
            ARRAY_PUSH(self->arena, &invariant, literal(self, self->arena, wanted.origin, bit));
    constraints_tidy(self->arena, invariant, self->graph->system->domain, &node.invariant);
    wanted.node = self->graph->nodes.count;
    ARRAY_PUSH(self->arena, &self->graph->nodes, node);
    ARRAY_PUSH(self->arena, &self->versions, ARENA_COPY(self->arena, Version, &wanted, 1));
    map_put(self->arena, &self->by_hash, hash, ARRAY_LAST(self->versions));
    return wanted.node;
}

static bool is_over(const Refiner *self) {
    return self->versions.count > self->most_versions || budget_is_used_up(self->budget);
}

/* Adds the arc, whose source is final, towards the version that its end determines. The
 * predicates before `first` are settled in `target`. */
static void add_arc(Refiner *self, Arc arc, Version target, int first) {
    Graph *graph = self->graph;
    Domain domain = graph->system->domain;
    Transition step = graph_step(self->scratch, graph, &arc);
    budget_spend(self->budget, 2 + step.guard.count / 2);
    if (is_over(self) || lp_find_point(self->budget, step.guard, NULL, 0) == SEARCH_NONE)
        return;
    Oracle oracle =
        oracle_open(self->scratch, self->budget, domain, step.guard, transition_dimension(&step));
    int count = self->is_refined[arc.to] ? self->predicates[arc.to].count : 0;
    int i = first;
    for (; i < count; i++) {
        int bit = 2 * i;
        for (; bit < 2 * i + 2; bit++) {
            Constraint after = literal(self, self->scratch, arc.to, bit);
            after.form = transition_after(self->scratch, &step, after.form);
            if (oracle_implies(self->scratch, &oracle,
                               constraint_normalize(self->scratch, after, domain)))
                break;
        }
        if (bit < 2 * i + 2)
            target.known |= UINT64_C(1) << bit;
        else if (i < self->refinement->splits)
            break;
    }
    oracle_close(&oracle);
    if (i == count) {
        if (self->is_refined[arc.to])
            arc.to = find_version(self, target);
        ARRAY_PUSH(self->arena, &graph->arcs, arc);
        return;
    }
    for (int bit = 2 * i; bit < 2 * i + 2; bit++) {
        Constraint half = literal(self, self->arena, arc.to, bit);
        Constraints after = {&half, 1, 1};
        Arc part = arc;
        part.relaxed = transition_restrict(self->arena, &arc.relaxed, (Constraints){0}, after);
        part.transition =
            transition_restrict(self->arena, &arc.transition, (Constraints){0}, after);
        Version refined = target;
        refined.known |= UINT64_C(1) << bit;
        add_arc(self, part, refined, i + 1);
    }
}

static uint64_t past_after(const Refiner *self, uint64_t past, int number, const Arc *arc) {
    const Graph *graph = self->graph;
    switch (self->refinement->history) {
    case HISTORY_LAST_ARC:
        return (uint64_t)number;
    case HISTORY_LAST_SOURCE:
        return graph->is_head[graph->nodes.items[arc->to].location] ? (uint64_t)arc->from : past;
    case HISTORY_ROUTE:
        return self->components[arc->from] == self->components[arc->to]
                   ? past
                   : hash_combine(past, (uint64_t)number + 1);
    default:
        return 0;
    }
}

/* The divisors only choose the version. Its invariant does not rely on them. */
static void count_zero_bits(Refiner *self, const Version *source, const Arc *arc, Version *target) {
    int n = self->graph->variable_count;
    Num *divisors = ARENA_NEW(self->arena, Num, n);
    budget_spend(self->budget, 1 + n / 4);
    for (int v = 0; v < n; v++) {
        Affine next = arc->relaxed.next[v];
        divisors[v] = graph_live(self->graph, arc->to)[v]
                          ? num_gcd(num_power_of_two(MOST_ZERO_BITS), next.constant)
                          : num_of(1);
        ARRAY_EACH (monomial, next) {
            Num factor = source->divisors && monomial->variable < n
                             ? source->divisors[monomial->variable]
                             : num_of(1);
            divisors[v] = num_gcd(divisors[v], num_multiply(monomial->coefficient, factor));
        }
        target->past = hash_combine(target->past, (uint64_t)num_bits(divisors[v]));
    }
    target->divisors = divisors;
}

static void follow(Refiner *self, const Version *source, int number, Arc arc) {
    Version target = {.origin = arc.to, .past = past_after(self, source->past, number, &arc)};
    if (self->refinement->history == HISTORY_ZERO_BITS && self->is_refined[arc.to])
        count_zero_bits(self, source, &arc, &target);
    arc.from = source->node;
    self->scratch = arena_new();
    add_arc(self, arc, target, 0);
    arena_delete(self->scratch);
}

/* Marks the component of `goal` as refined, and those from which a route leads to it. */
static void mark_routes(Refiner *self, int goal) {
    Arena *arena = self->arena;
    const Graph *graph = self->graph;
    Regions parts = graph_split(arena, graph, graph_region_from(arena, graph, 0), false);
    self->components = ARENA_NEW(arena, int, graph->nodes.count);
    for (int i = 0; i < parts.count; i++)
        ARRAY_EACH (node, parts.items[i].nodes)
            self->components[*node] = i;
    const Ints *arcs_into = graph_arcs_into(arena, graph);
    int *reach = ARENA_NEW(arena, int, parts.count); /* components left, counting this one */
    reach[self->components[goal]] = self->refinement->route_length + 1;
    for (int i = self->components[goal]; i >= 0; i--)
        ARRAY_EACH (node, parts.items[i].nodes) {
            self->is_refined[*node] = reach[i] > 0 && *node != 0;
            ARRAY_EACH (a, arcs_into[*node]) {
                int *earlier = &reach[self->components[graph->arcs.items[*a].from]];
                if (*earlier < reach[i] - 1)
                    *earlier = reach[i] - 1;
            }
        }
}

bool refine(Arena *arena, Budget *budget, Graph *graph, Region region, const Refinement *refinement,
            int most_versions) {
    bool *is_refined = ARENA_NEW(arena, bool, graph->nodes.count);
    ARRAY_EACH (node, region.nodes)
        is_refined[*node] = true;
    Refiner self = {.arena = arena,
                    .budget = budget,
                    .graph = graph,
                    .refinement = refinement,
                    .is_refined = is_refined,
                    .predicates =
                        refinement->splits > 0
                            ? predicates_find(arena, budget, graph, region, MOST_PREDICATES)
                            : ARENA_NEW(arena, Constraints, graph->nodes.count),
                    .most_versions = most_versions};
    if (refinement->history == HISTORY_ROUTE)
        mark_routes(&self, region.nodes.items[0]);
    Graph old = *graph;
    const Ints *arcs_from = graph_arcs_from(arena, &old);
    graph->arcs.items = NULL;
    graph->arcs.count = graph->arcs.capacity = 0;
    for (int a = 0; a < old.arcs.count; a++) {
        Arc arc = old.arcs.items[a];
        if (!self.is_refined[arc.from] && !self.is_refined[arc.to])
            ARRAY_PUSH(arena, &graph->arcs, arc);
        else if (!self.is_refined[arc.from])
            follow(&self, &(Version){.node = arc.from}, a, arc);
    }
    bool *has_version = ARENA_NEW(arena, bool, old.nodes.count);
    bool tells_more = false;
    for (int i = 0; i < self.versions.count && !is_over(&self); i++) {
        const Version *version = self.versions.items[i];
        tells_more |= has_version[version->origin] || version->known;
        has_version[version->origin] = true;
        ARRAY_EACH (a, arcs_from[version->origin])
            follow(&self, version, *a, old.arcs.items[*a]);
    }
    return tells_more && !is_over(&self);
}
