#include "check/blocks.h"

#include "base/components.h"

#include <stdint.h>

/* Ways stay apart up to this number, since a conjunction is the easiest formula to decide. */
enum { MOST_SEPARATE_WAYS = 24, MOST_PAIRED_WAYS = 100 };

struct Blocks {
    const System *system;
    const bool *is_cut;
    bool uses_intervals;
    bool merges_at_once;
    const Ints *edges_from;
    const Sieve *guards;
    const int *height; /* of each location: it falls along each edge inside a block */
    int *at_height;
    /* During one walk: */
    Arena *arena;
    Arrivals *waiting; /* for each location */
    uint64_t *pending; /* a bit for each height at which something waits */
    Arrivals ends;
    int next_variable;
};

Blocks *blocks_new(Arena *arena, const System *system, const bool *is_cut, bool uses_intervals) {
    int count = system->locations.count;
    Blocks *self = ARENA_NEW(arena, Blocks, 1);
    *self = (Blocks){.system = system,
                     .is_cut = is_cut,
                     .uses_intervals = uses_intervals,
                     .edges_from = system_useful_edges_from(arena, system),
                     .guards = system_guard_sieves(arena, system),
                     .at_height = ARENA_NEW(arena, int, count),
                     .waiting = ARENA_NEW(arena, Arrivals, count),
                     .pending = ARENA_NEW(arena, uint64_t, count / 64 + 1)};
    Ints *successors = ARENA_NEW(arena, Ints, count);
    for (int location = 0; location < count; location++)
        ARRAY_EACH (e, self->edges_from[location]) {
            int to = system->edges.items[*e].to;
            if (is_cut[to])
                continue;
            if (to == location)
                return NULL;
            ARRAY_PUSH(arena, &successors[location], to);
        }
    Components components = components_find(arena, count, successors);
    self->height = components.of;
    for (int location = 0; location < count; location++)
        self->at_height[self->height[location]] = location;
    return components.count == count ? self : NULL;
}

void blocks_merge_at_once(Blocks *self) {
    self->merges_at_once = true;
}

/* A new variable picks one of the ways, so their conditions need not exclude each other. */
static Arrival merge(Blocks *self, Arrivals ways) {
    Arena *arena = self->arena;
    int n = self->system->variables.count;
    const Term *picker = term_variable(arena, self->next_variable++);
    Arrival merged = {.location = ways.items[0].location,
                      .state = ARENA_COPY(arena, const Term *, ways.items[0].state, n),
                      .ranges = ARENA_COPY(arena, Interval, ways.items[0].ranges, n)};
    Terms conditions = {0};
    Terms accepted = {0};
    for (int i = 0; i < ways.count; i++) {
        const Arrival *way = &ways.items[i];
        const Term *is_picked = term_equal(arena, picker, term_integer(arena, i));
        ARRAY_PUSH(arena, &conditions, term_and(arena, is_picked, way->condition));
        ARRAY_PUSH(arena, &accepted, term_and(arena, is_picked, way->accepted));
        for (int v = 0; v < n; v++) {
            merged.state[v] = term_if(arena, is_picked, way->state[v], merged.state[v]);
            merged.ranges[v] = interval_join(merged.ranges[v], way->ranges[v]);
        }
    }
    merged.condition = term_any(arena, conditions);
    merged.accepted = term_any(arena, accepted);
    return merged;
}

static Terms conjuncts_of(const Term *const *condition) {
    return (*condition)->kind == TERM_AND
               ? (Terms){(const Term **)(*condition)->items, (*condition)->count, 0}
               : (Terms){(const Term **)condition, 1, 0};
}

/* How many conjuncts the two conditions begin with alike. */
static int shared_length(const Arrival *a, const Arrival *b) {
    Terms first = conjuncts_of(&a->condition);
    Terms second = conjuncts_of(&b->condition);
    int length = 0;
    while (length < first.count && length < second.count &&
           first.items[length] == second.items[length])
        length++;
    return length;
}

static const Term *all_from(Arena *arena, Terms conjuncts, int from) {
    return term_all(arena, (Terms){conjuncts.items + from, conjuncts.count - from, 0});
}

/* With the conditions S and A, and S and B, the result has S and (p ? A : B). The picker p is new,
 * unless A begins with a test and B with its negation: then that test picks. */
static Arrival merge_pair(Blocks *self, const Arrival *a, const Arrival *b) {
    Arena *arena = self->arena;
    int n = self->system->variables.count;
    int shared = shared_length(a, b);
    Terms first = conjuncts_of(&a->condition);
    Terms second = conjuncts_of(&b->condition);
    bool is_tested = shared < first.count && shared < second.count &&
                     term_same(term_not(arena, first.items[shared]), second.items[shared]);
    const Term *picker = is_tested ? first.items[shared]
                                   : term_less(arena, term_variable(arena, self->next_variable++),
                                               term_integer(arena, 0));
    const Term *other = term_not(arena, picker);
    const Term *rest =
        term_and(arena, term_or(arena, other, all_from(arena, first, shared + is_tested)),
                 term_or(arena, picker, all_from(arena, second, shared + is_tested)));
    first.count = shared;
    Arrival merged = {.location = a->location,
                      .condition = term_and(arena, term_all(arena, first), rest),
                      .accepted = a->accepted == b->accepted
                                      ? a->accepted
                                      : term_or(arena, term_and(arena, picker, a->accepted),
                                                term_and(arena, other, b->accepted)),
                      .state = ARENA_NEW(arena, const Term *, n),
                      .ranges = ARENA_NEW(arena, Interval, n)};
    for (int v = 0; v < n; v++) {
        merged.state[v] = term_if(arena, picker, a->state[v], b->state[v]);
        merged.ranges[v] = interval_join(a->ranges[v], b->ranges[v]);
    }
    return merged;
}

/* Those that have parted last are merged first. */
static Arrival merge_in_pairs(Blocks *self, Arrivals ways) {
    for (; ways.count > 1; ways.count--) {
        int best = 0;
        int partner = 1;
        int longest = -1;
        for (int i = 0; i < ways.count; i++) {
            for (int k = i + 1; k < ways.count; k++) {
                int length = shared_length(&ways.items[i], &ways.items[k]);
                if (length > longest) {
                    longest = length;
                    best = i;
                    partner = k;
                }
            }
        }
        ways.items[best] = merge_pair(self, &ways.items[best], &ways.items[partner]);
        ways.items[partner] = ARRAY_LAST(ways);
    }
    return ways.items[0];
}

/* Moves `way` along the edge; false if that is impossible. */
static bool take(Blocks *self, Arrival *way, int number) {
    const Edge *edge = &self->system->edges.items[number];
    Arena *arena = self->arena;
    int n = self->system->variables.count;
    Ranges ranges = {self->system->domain, way->ranges, NULL};
    const Term *guard =
        self->uses_intervals ? sieve_simplify(arena, &ranges, &self->guards[number]) : edge->guard;
    if (guard->kind == TERM_FALSE)
        return false;
    way->location = edge->to;
    if (edge->is_accepting)
        way->accepted = term_truth(true);
    if (guard->kind == TERM_TRUE && !edge->updates.count)
        return true;

    Edge rest = *edge;
    rest.guard = guard;
    if (self->uses_intervals) {
        ranges.variables = way->ranges = ARENA_COPY(arena, Interval, way->ranges, n);
        ranges.inputs = ARENA_NEW(arena, Interval, edge->input_count);
        if (!ranges_assume(&ranges, rest.guard))
            return false;
        Interval *values = ARENA_NEW(arena, Interval, edge->updates.count);
        for (int i = 0; i < edge->updates.count; i++)
            values[i] = ranges_value(&ranges, edge->updates.items[i].value);
        for (int i = 0; i < edge->updates.count; i++)
            way->ranges[edge->updates.items[i].variable] = values[i];
    }
    const Term **inputs = ARENA_NEW(arena, const Term *, edge->input_count);
    for (int i = 0; i < edge->input_count; i++)
        inputs[i] = term_variable(arena, self->next_variable++);
    if (edge->updates.count)
        way->state = ARENA_COPY(arena, const Term *, way->state, n);
    way->condition =
        term_and(arena, way->condition, edge_take_symbolically(arena, &rest, way->state, inputs));
    return way->condition->kind != TERM_FALSE;
}

static void leave(Blocks *self, const Arrival *from) {
    ARRAY_EACH (e, self->edges_from[from->location]) {
        Arrival way = *from;
        if (!take(self, &way, *e))
            continue;
        if (self->is_cut[way.location]) {
            ARRAY_PUSH(self->arena, &self->ends, way);
            continue;
        }
        int height = self->height[way.location];
        self->pending[height / 64] |= UINT64_C(1) << (height % 64);
        ARRAY_PUSH(self->arena, &self->waiting[way.location], way);
    }
}

Arrivals blocks_follow(Arena *arena, Budget *budget, Blocks *self, int location,
                       const Term *assumption) {
    int n = self->system->variables.count;
    self->arena = arena;
    self->ends = (Arrivals){0};
    self->next_variable = n;
    Arrival start = {location, term_truth(true), term_truth(false),
                     ARENA_NEW(arena, const Term *, n), ARENA_NEW(arena, Interval, n)};
    for (int v = 0; v < n; v++)
        start.state[v] = term_variable(arena, v);
    if (self->uses_intervals &&
        !ranges_assume(&(Ranges){self->system->domain, start.ranges, NULL}, assumption))
        return self->ends;
    leave(self, &start);
    int moves = 0;
    for (int word = self->height[location] / 64; word >= 0; word--)
        while (self->pending[word]) {
            int bit = 63 - __builtin_clzll(self->pending[word]);
            self->pending[word] ^= UINT64_C(1) << bit;
            Arrivals *waiting = &self->waiting[self->at_height[64 * word + bit]];
            Arrivals ways = *waiting;
            *waiting = (Arrivals){0};
            if (ways.count > (self->merges_at_once ? 1 : MOST_SEPARATE_WAYS)) {
                ways.items[0] = self->merges_at_once && ways.count <= MOST_PAIRED_WAYS
                                    ? merge_in_pairs(self, ways)
                                    : merge(self, ways);
                ways.count = 1;
            }
            ARRAY_EACH (way, ways)
                leave(self, way);
            moves += ways.count;
        }
    budget_spend(budget, 1 + moves / 4);
    return self->ends;
}
