/* Lists that the code builds, and whose last link it then leads to the first node or to the last.
 *
 * While such a list is built, nothing counts as the end. So a finite node that is not closed has
 * just one way, and that comes to a hole. If it has one hole, and is stored there, it lies on a
 * cycle. The nodes of a cycle are closed for as long as the sentinel is one of them, and no link
 * changes. */
#include "c/abstract/links_shape.h"

void shape_break_rings(Shape *self) {
    for (int i = 0; self->walk->end.is_built && i < self->nodes.count; i++) {
        self->nodes.items[i].ring = 0;
        self->nodes.items[i].is_inner = false;
        if (shape_is_closed(self, i))
            shape_lose(self, i);
    }
}

/* Whether they were not known to be on one. */
static bool unite(Shape *self, int a, int b) {
    Node *nodes = self->nodes.items;
    Set ring = nodes[a].ring | nodes[b].ring | set_of(a) | set_of(b);
    bool grows = ring != nodes[a].ring;
    for (int i = 0; i < self->nodes.count; i++)
        nodes[i].ring = set_has(ring, i) ? ring : nodes[i].ring;
    return grows;
}

bool shape_close_ring(Shape *self, int number, Pointer value) {
    Slot *slot = &self->slots.items[number];
    if (!self->walk->end.is_built || self->walk->end.kind != END_SENTINEL || value.offset ||
        !shape_is_link(self, number) || self->nodes.items[value.node].holes != set_of(number))
        return false;
    for (int i = 0; i < self->nodes.count; i++)
        if (set_has(self->nodes.items[i].holes, number))
            shape_lose(self, i);
    slot->content = value;
    slot->is_hole = false;
    self->has_written_past = true;
    unite(self, slot->address.node, value.node);
    return true;
}

bool shape_follow_rings(Shape *self) {
    bool grows = false;
    for (int i = 0; i < self->slots.count; i++) {
        const Slot *slot = &self->slots.items[i];
        if (self->nodes.items[slot->address.node].ring && slot->content.node != NO_INDEX &&
            !slot->content.offset && shape_is_link(self, i))
            grows |= unite(self, slot->address.node, slot->content.node);
    }
    Pointer end = self->sentinel;
    Set ring = end.node == NO_INDEX || end.offset ? 0 : self->nodes.items[end.node].ring;
    for (int i = 0; i < self->nodes.count; i++) {
        if (set_has(ring, i) && !shape_is_closed(self, i)) {
            shape_lose(self, i);
            self->nodes.items[i].is_finite = grows = true;
        }
    }
    return grows;
}

void shape_close_loops(Shape *self) {
    const End *end = &self->walk->end;
    for (int i = 0; end->is_built && end->kind == END_ITSELF && i < self->slots.count; i++) {
        Slot *slot = &self->slots.items[i];
        if (!slot->is_hole || slot->content.node != slot->address.node || slot->content.offset ||
            !shape_is_link(self, i))
            continue;
        slot->is_hole = false;
        for (int node = 0; node < self->nodes.count; node++) {
            Set holes = self->nodes.items[node].holes;
            if (set_has(holes, i)) {
                shape_lose(self, node);
                self->nodes.items[node].is_finite = holes == set_of(i);
            }
        }
    }
}
