/* A stretch of single hops is a zone of one state. A jump is a zone of states on a line, which may
 * stay or go on. If a jump does not accept, the distance is the number of zones before one that
 * does, and then the number of rounds that the jump has left. */
#include "integer/refute/orbit.h"

#include "integer/refute/zones.h"

static bool is_jump(const Hop *hop) {
    return !num_is(hop->rounds, 1);
}

/* Adds the zone that starts with hop `first`, and returns the number of the hop after it. */
static int add_zone(Arena *arena, const Refuter *refuter, Hops hops, int first, Zones *zones) {
    const Hop *hop = &hops.items[first];
    const Num *before = hops.items[first > 0 ? first - 1 : hops.count - 1].after;
    Num *stride = ARENA_NEW(arena, Num, refuter->variable_count);
    for (int v = 0; v < refuter->variable_count && is_jump(hop); v++)
        stride[v] = num_divide(num_subtract(hop->after[v], before[v]), hop->rounds);
    Affine round;
    Facts facts = facts_of_ray(arena, refuter, refuter_arc(refuter, hop->arcs.items[0])->from,
                               before, stride, &round);
    Way way = {.target = zones->count + 1};
    int end = first;
    do {
        ARRAY_EXTEND(arena, &way.arcs, hops.items[end].arcs);
        end++;
    } while (end < hops.count && !is_jump(hop) && !is_jump(&hops.items[end]) &&
             way.arcs.count < ORBIT_LONGEST_MOVE);
    if (end == hops.count)
        way.target = 0;

    Affine left = affine_plus(affine_negate(arena, round), num_subtract(hop->rounds, num_of(1)));
    if (is_jump(hop))
        ARRAY_PUSH(arena, &facts, (Fact){.constraint = {left, RELATION_AT_LEAST}});
    zones_add(arena, refuter, zones, facts, way);
    Zone *zone = &ARRAY_LAST(*zones);
    if (is_jump(hop))
        ARRAY_PUSH(arena, &zone->ways, (Way){way.arcs, zones->count - 1});
    ARRAY_PUSH(arena, &zone->distance, (Affine){0});
    ARRAY_PUSH(arena, &zone->distance, affine_scale(arena, left, affine_denominator(left)));
    return end;
}

static void count_down_to_acceptance(const Refuter *refuter, Zones zones) {
    bool is_needed = false;
    int64_t count = 0;
    for (int i = 2 * zones.count - 1; i >= 0; i--) {
        Zone *zone = &zones.items[i % zones.count];
        bool accepts = refuter_accepts(refuter, zone->ways.items[0].arcs);
        count = accepts ? 0 : count + 1;
        zone->distance.items[0] = affine_constant(num_of(count));
        is_needed |= !accepts && zone->ways.count > 1;
    }
    ARRAY_EACH (zone, zones)
        zone->distance.count = is_needed ? zone->distance.count : 0;
}

bool orbit_enclose(Refuter *refuter, Hops hops, RecurrentCases *cases) {
    Arena *arena = arena_new();
    Zones zones = {0};
    for (int first = 0; first < hops.count;)
        first = add_zone(arena, refuter, hops, first, &zones);
    count_down_to_acceptance(refuter, zones);
    bool is_closed = zones_close(refuter, zones, true, cases);
    arena_delete(arena);
    return is_closed;
}
