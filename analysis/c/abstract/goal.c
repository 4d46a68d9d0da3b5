/* Turns the goal into accepting edges.
 *
 * For a loop, the graph has three layers. The first is the program, and does not accept. On
 * entering the loop a run may go on in the second, which lacks the loop's exits. A function that
 * is entered for good from there runs in the third. */
#include "c/abstract/flat.h"

enum { LAYER_BEFORE, LAYER_LOOP, LAYER_CALLEES, LAYER_COUNT };

const Ints *flat_edges_from(const Flat *self) {
    Ints *edges = ARENA_NEW(self->arena, Ints, self->locations.count);
    for (int i = 0; i < self->edges.count; i++)
        ARRAY_PUSH(self->arena, &edges[self->edges.items[i].code.from], i);
    return edges;
}

Components flat_components(const Flat *self) {
    Ints *successors = ARENA_NEW(self->arena, Ints, self->locations.count);
    ARRAY_EACH (edge, self->edges)
        ARRAY_PUSH(self->arena, &successors[edge->code.from], edge->code.to);
    return components_find(self->arena, self->locations.count, successors);
}

const bool *flat_cyclic_edges(const Flat *self) {
    Components components = flat_components(self);
    bool *is_cyclic = ARENA_NEW(self->arena, bool, self->edges.count);
    for (int i = 0; i < self->edges.count; i++) {
        const ProgramEdge *code = &self->edges.items[i].code;
        is_cyclic[i] = components.of[code->from] == components.of[code->to];
    }
    return is_cyclic;
}

typedef struct {
    const Flat *old;
    Flat *new;
    int *numbers; /* from 1, for each old location in each layer */
    Ints origins; /* for each new location, its place in `numbers` */
} Layering;

static int layered(Layering *self, int location, int layer) {
    int origin = location * LAYER_COUNT + layer;
    if (!self->numbers[origin]) {
        FlatLocation old = self->old->locations.items[location];
        self->numbers[origin] = 1 + flat_add_location(self->new, old.location, old.region);
        ARRAY_LAST(self->new->locations).branch_count = old.branch_count;
        ARRAY_PUSH(self->new->arena, &self->origins, origin);
    }
    return self->numbers[origin] - 1;
}

static void copy_edge(Layering *self, FlatEdge edge, int from, int layer) {
    edge.code.from = from;
    edge.code.to = layered(self, edge.code.to, layer);
    edge.is_accepting |= flat_is_open(self->new)
                             ? self->origins.items[from] % LAYER_COUNT != LAYER_BEFORE
                             : !self->new->is_for_ltl;
    ARRAY_PUSH(self->new->arena, &self->new->edges, edge);
}

/* Keeps only what the start leads to. */
static void add_layers(Flat *self) {
    Flat old = *self;
    const Ints *leaving = flat_edges_from(&old);
    self->locations = (__typeof__(self->locations)){0};
    self->edges = (__typeof__(self->edges)){0};
    Layering layering = {
        &old, self, ARENA_NEW(self->arena, int, old.locations.count *LAYER_COUNT), {0}};
    layered(&layering, 0, LAYER_BEFORE);
    for (int from = 0; from < layering.origins.count; from++) {
        int location = layering.origins.items[from] / LAYER_COUNT;
        int layer = layering.origins.items[from] % LAYER_COUNT;
        ARRAY_EACH (number, leaving[location]) {
            FlatEdge edge = old.edges.items[*number];
            int region = old.locations.items[edge.code.to].region;
            bool stays = region == old.locations.items[location].region;
            if (layer == LAYER_BEFORE && region && !stays)
                copy_edge(&layering, edge, from, LAYER_LOOP);
            if (layer == LAYER_LOOP && edge.is_descent)
                copy_edge(&layering, edge, from, LAYER_CALLEES);
            else if (layer != LAYER_LOOP || stays)
                copy_edge(&layering, edge, from, layer);
        }
    }
}

/* Keeps only what leads to a cycle that may accept, and the first edge. */
void flat_drop_dead_ends(Flat *self) {
    Arena *arena = self->arena;
    const bool *is_cyclic = flat_cyclic_edges(self);
    Ints *predecessors = ARENA_NEW(arena, Ints, self->locations.count);
    bool *is_kept = ARENA_NEW(arena, bool, self->locations.count);
    Ints open = {0};
    ARRAY_PUSH(arena, &open, self->edges.items[0].code.to);
    for (int i = 0; i < self->edges.count; i++) {
        const FlatEdge *edge = &self->edges.items[i];
        ARRAY_PUSH(arena, &predecessors[edge->code.to], edge->code.from);
        if (is_cyclic[i] && (edge->is_accepting || self->is_for_ltl))
            ARRAY_PUSH(arena, &open, edge->code.from);
    }
    while (open.count) {
        int location = open.items[--open.count];
        if (!is_kept[location])
            ARRAY_EXTEND(arena, &open, predecessors[location]);
        is_kept[location] = true;
    }
    int *numbers = ARENA_NEW(arena, int, self->locations.count);
    int count = 0;
    for (int i = 0; i < self->locations.count; i++)
        if (is_kept[i])
            self->locations.items[numbers[i] = count++] = self->locations.items[i];
    self->locations.count = count;
    count = 0;
    ARRAY_EACH (edge, self->edges) {
        if (!is_kept[edge->code.to])
            continue;
        edge->code.from = numbers[edge->code.from];
        edge->code.to = numbers[edge->code.to];
        self->edges.items[count++] = *edge;
    }
    self->edges.count = count;
}

void flat_focus(Flat *self) {
    add_layers(self);
    flat_drop_dead_ends(self);
}
