#include "integer/graph/graph.h"

#include "base/components.h"

Graph graph_copy(Arena *arena, const Graph *self) {
    Graph copy = *self;
    copy.nodes.items = ARENA_COPY(arena, Node, self->nodes.items, self->nodes.count);
    copy.nodes.capacity = copy.nodes.count;
    copy.arcs.items = ARENA_COPY(arena, Arc, self->arcs.items, self->arcs.count);
    copy.arcs.capacity = copy.arcs.count;
    ARRAY_EACH (node, copy.nodes)
        node->tuple.capacity = node->tuple.count;
    return copy;
}

void graph_prune(Arena *arena, Graph *self) {
    const Ints *arcs_from = graph_arcs_from(arena, self);
    bool *is_reached = ARENA_NEW(arena, bool, self->nodes.count);
    Ints queue = {0};
    ARRAY_PUSH(arena, &queue, 0);
    is_reached[0] = true;
    for (int i = 0; i < queue.count; i++)
        ARRAY_EACH (a, arcs_from[queue.items[i]]) {
            int to = self->arcs.items[*a].to;
            if (!is_reached[to])
                ARRAY_PUSH(arena, &queue, to);
            is_reached[to] = true;
        }
    int *numbers = ARENA_NEW(arena, int, self->nodes.count);
    int count = 0;
    for (int node = 0; node < self->nodes.count; node++)
        if (is_reached[node]) {
            numbers[node] = count;
            self->nodes.items[count++] = self->nodes.items[node];
        }
    self->nodes.count = count;
    count = 0;
    ARRAY_EACH (arc, self->arcs)
        if (is_reached[arc->from]) {
            arc->from = numbers[arc->from];
            arc->to = numbers[arc->to];
            self->arcs.items[count++] = *arc;
        }
    self->arcs.count = count;
}

static const Ints *list_arcs(Arena *arena, const Graph *self, bool by_target) {
    Ints *lists = ARENA_NEW(arena, Ints, self->nodes.count);
    for (int a = 0; a < self->arcs.count; a++) {
        const Arc *arc = &self->arcs.items[a];
        ARRAY_PUSH(arena, &lists[by_target ? arc->to : arc->from], a);
    }
    return lists;
}

const Ints *graph_arcs_from(Arena *arena, const Graph *self) {
    return list_arcs(arena, self, false);
}

const Ints *graph_arcs_into(Arena *arena, const Graph *self) {
    return list_arcs(arena, self, true);
}

const bool *graph_live(const Graph *self, int node) {
    return self->live[self->nodes.items[node].location];
}

Transition graph_step(Arena *arena, const Graph *self, const Arc *arc) {
    Transition step = arc->relaxed;
    constraints_tidy(arena,
                     constraints_concat(arena, step.guard, self->nodes.items[arc->from].invariant),
                     self->system->domain, &step.guard);
    return step;
}

Region graph_region_from(Arena *arena, const Graph *self, int first_node) {
    Region region = {0};
    for (int node = first_node; node < self->nodes.count; node++)
        ARRAY_PUSH(arena, &region.nodes, node);
    for (int a = 0; a < self->arcs.count; a++)
        if (self->arcs.items[a].from >= first_node && self->arcs.items[a].to >= first_node)
            ARRAY_PUSH(arena, &region.arcs, a);
    return region;
}

Regions graph_split(Arena *arena, const Graph *self, Region region, bool is_open_only) {
    Arena *scratch = arena_new();
    int *position = ARENA_NEW(scratch, int, self->nodes.count);
    for (int i = 0; i < region.nodes.count; i++)
        position[region.nodes.items[i]] = i;
    Ints *successors = ARENA_NEW(scratch, Ints, region.nodes.count);
    ARRAY_EACH (a, region.arcs) {
        const Arc *arc = &self->arcs.items[*a];
        if (arc->is_open || !is_open_only)
            ARRAY_PUSH(scratch, &successors[position[arc->from]], position[arc->to]);
    }
    Components components = components_find(scratch, region.nodes.count, successors);
    Regions parts = {ARENA_NEW(arena, Region, components.count), components.count,
                     components.count};
    int last = components.count - 1;
    for (int i = 0; i < region.nodes.count; i++)
        ARRAY_PUSH(arena, &parts.items[last - components.of[i]].nodes, region.nodes.items[i]);
    ARRAY_EACH (a, region.arcs) {
        const Arc *arc = &self->arcs.items[*a];
        int component = components.of[position[arc->from]];
        if ((arc->is_open || !is_open_only) && component == components.of[position[arc->to]])
            ARRAY_PUSH(arena, &parts.items[last - component].arcs, *a);
    }
    arena_delete(scratch);
    return parts;
}

Regions graph_open_regions(Arena *arena, const Graph *self, int first_node) {
    Regions parts = graph_split(arena, self, graph_region_from(arena, self, first_node), true);
    Regions open = {0};
    ARRAY_EACH (part, parts)
        if (part->arcs.count)
            ARRAY_PUSH(arena, &open, *part);
    return open;
}
