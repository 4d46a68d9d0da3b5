/* What a store into a link does to the nodes that reach it.
 *
 * Let the slot s get the content z, and let v reach s.
 *
 * - If z is closed and has no higher rank than the old content of s, or a lower one than the node
 *   of s, then all links still lead to lower ranks. So v keeps its rank.
 * - Otherwise, if z is finite and does not reach s, then a way from v passes s at most once. So v
 *   stays finite, with the holes of z, but its rank may rise.
 * - Otherwise s becomes a hole of v. */
#include "c/abstract/links_shape.h"

void shape_raise(Shape *self, int node) {
    Node *own = &self->nodes.items[node];
    self->has_raised_past |= node == NODE_PAST;
    own->under = own->not_over = 0;
    own->rank = NULL;
    ARRAY_EACH (other, self->nodes) {
        other->under &= shape_is_closed(self, node) ? ~(Set)0 : ~set_of(node);
        other->not_over &= shape_is_closed(self, node) ? ~(Set)0 : ~set_of(node);
    }
}

void shape_forget_reach(Shape *self, int node) {
    Node *own = &self->nodes.items[node];
    own->spared = own->avoids = own->apart = 0;
    ARRAY_EACH (other, self->nodes)
        other->apart &= ~set_of(node);
}

/* A node that it was over is still not reached from there. */
void shape_lose(Shape *self, int node) {
    Node *own = &self->nodes.items[node];
    if (own->is_null)
        return;
    for (int i = 0; i < self->nodes.count; i++)
        if (i != node && shape_avoids(self, i, node))
            self->nodes.items[i].avoids |= set_of(node);
    own->is_finite = false;
    own->holes = 0;
    shape_forget_reach(self, node);
    shape_raise(self, node);
}

void shape_disown(Shape *self, int node) {
    bool is_reached = false;
    for (int i = 0; i < self->nodes.count; i++)
        is_reached |= i != node && self->nodes.items[i].is_finite && !shape_avoids(self, i, node);
    if (!is_reached)
        shape_lose(self, node);
}

void shape_lose_all(Shape *self) {
    shape_break_rings(self);
    self->is_relinked = self->has_written_past = true;
    for (int i = 0; i < self->nodes.count; i++) {
        self->nodes.items[i].is_inner &= self->walk->end.kind != END_ITSELF;
        shape_lose(self, i);
    }
}

void shape_shuffle(Shape *self) {
    self->has_written_past = true;
    for (int i = 0; i < self->nodes.count; i++) {
        Node *own = &self->nodes.items[i];
        if (own->holes)
            shape_lose(self, i);
        own->is_inner &= self->walk->end.kind == END_NULL;
        own->is_object = false;
    }
    for (int i = 0; i < self->nodes.count; i++) {
        shape_forget_reach(self, i);
        shape_raise(self, i);
    }
}

void shape_assume(Shape *self) {
    self->is_supplied = true;
    if (self->has_closed_cycle && self->walk->end.kind == END_NULL)
        shape_lose(self, NODE_HEAP);
}

/* What is known of a node's reach, with nothing left to conclude. */
static Node reach_of(const Shape *self, int node) {
    Node reach = {.holes = self->nodes.items[node].holes};
    for (int i = 0; i < self->nodes.count; i++) {
        reach.avoids |= shape_avoids(self, node, i) ? set_of(i) : 0;
        reach.apart |= shape_are_apart(self, node, i) ? set_of(i) : 0;
    }
    for (int i = 0; i < self->slots.count; i++)
        reach.spared |= shape_may_reach(self, node, i) ? 0 : set_of(i);
    return reach;
}

static void add_reach(Shape *self, int node, Node own, const Node *more) {
    Node *nodes = self->nodes.items;
    if (!nodes[node].is_finite || nodes[node].is_null)
        return;
    nodes[node].avoids = own.avoids & more->avoids;
    nodes[node].apart &= more->apart;
    nodes[node].spared = own.spared & more->spared;
    nodes[node].holes = own.holes | more->holes;
    for (int i = 0; i < self->nodes.count; i++)
        if (!set_has(nodes[node].apart, i))
            nodes[i].apart &= ~set_of(node);
}

/* Writes down what only follows from facts that are about to change. */
static void settle(Shape *self) {
    for (int i = 0; i < self->nodes.count; i++) {
        Node reach = reach_of(self, i);
        self->nodes.items[i].avoids = reach.avoids;
        self->nodes.items[i].spared = reach.spared;
    }
}

void shape_extend(Shape *self, int node, int other) {
    settle(self);
    Node more = reach_of(self, other);
    if (self->nodes.items[other].is_finite)
        add_reach(self, node, self->nodes.items[node], &more);
    else
        shape_lose(self, node);
}

int shape_add_either(Shape *self, int a, int b) {
    int node = shape_add_closed(self);
    shape_extend(self, node, a);
    shape_extend(self, node, b);
    Node *nodes = self->nodes.items;
    for (int i = 0; i < node; i++) {
        nodes[i].avoids &= ~set_of(node);
        nodes[i].avoids |= shape_avoids(self, i, a) && shape_avoids(self, i, b) ? set_of(node) : 0;
    }
    nodes[node].is_given = (nodes[a].is_given || nodes[a].is_null) && nodes[b].is_given;
    nodes[node].is_member = (nodes[a].is_member || nodes[a].is_null) && nodes[b].is_member;
    return node;
}

void shape_publish(Shape *self, Pointer value, int field) {
    const Node *own = &self->nodes.items[value.node];
    if (shape_is_closed(self, value.node) && (!value.offset || own->is_given))
        shape_extend(self, NODE_HEAP, value.node);
    else if (!shape_is_end(self, value))
        shape_spoil(self, field);
}

/* An inner node reaches its own links. Nothing is stored through null. */
static bool spares(const Shape *self, int own, int other) {
    int node = self->slots.items[own].address.node;
    return shape_is_link(self, own) && !shape_may_reach(self, node, other) &&
           (self->nodes.items[node].is_inner || self->walk->end.kind == END_NULL);
}

bool shape_keeps_slots_apart(const Shape *self, int a, int b) {
    return spares(self, a, b) || spares(self, b, a);
}

static bool is_under(const Shape *self, Pointer value, int node) {
    return !value.offset && set_has(self->nodes.items[value.node].under, node);
}

static bool ends_way(const Shape *self, Pointer value) {
    return shape_is_end(self, value) && !self->walk->end.is_built;
}

static bool descends(const Shape *self, int number, Pointer value) {
    const Slot *slot = &self->slots.items[number];
    Pointer old = slot->content;
    return !slot->is_hole &&
           (ends_way(self, value) ||
            (shape_is_link(self, number) && is_under(self, value, slot->address.node)) ||
            (!value.offset && old.node != NO_INDEX && !old.offset &&
             shape_is_not_over(self, value.node, old.node)));
}

static const Node NOTHING = {.spared = ~(Set)0, .avoids = ~(Set)0, .apart = ~(Set)0};

/* The nodes of `changed` lose the holes of `filled`, and reach `more`. */
static void change(Shape *self, Set changed, Set filled, Node more, bool raises) {
    self->is_relinked = true;
    self->has_written_past |= set_has(changed, NODE_PAST);
    for (int i = 0; i < self->nodes.count; i++) {
        Node own = self->nodes.items[i];
        own.holes &= ~filled;
        if (set_has(changed, i))
            add_reach(self, i, own, &more);
    }
    for (int i = 0; i < self->nodes.count; i++)
        if (raises && set_has(changed, i))
            shape_raise(self, i);
}

/* By the links whose contents are known. */
static bool is_seen_to_reach(const Shape *self, int node, int other) {
    Set reached = set_of(node);
    for (Set before = 0; reached != before;) {
        before = reached;
        for (int i = 0; i < self->slots.count; i++) {
            const Slot *slot = &self->slots.items[i];
            if (set_has(reached, slot->address.node) && slot->content.node != NO_INDEX &&
                !slot->content.offset && shape_is_link(self, i))
                reached |= set_of(slot->content.node);
        }
    }
    return set_has(reached, other);
}

static bool closes_cycle(const Shape *self, int number, Pointer value) {
    const Slot *slot = &self->slots.items[number];
    return !value.offset && !self->nodes.items[value.node].is_null && shape_is_link(self, number) &&
           (is_seen_to_reach(self, value.node, slot->address.node) ||
            set_has(self->nodes.items[value.node].holes, number) ||
            shape_is_not_over(self, slot->address.node, value.node));
}

/* Where the end is a node that links to itself, a store can take that end away. */
void shape_relink(Shape *self, int number, Pointer value) {
    shape_break_rings(self);
    self->is_relinked = true;
    if (shape_close_ring(self, number, value))
        return;
    settle(self);
    Set changed = 0;
    for (int i = 0; i < self->nodes.count; i++)
        changed |= shape_may_reach(self, i, number) ? set_of(i) : 0;
    bool is_end = ends_way(self, value);
    bool keeps_ranks = descends(self, number, value);
    bool stays_finite =
        keeps_ranks || is_end || (!value.offset && !shape_may_reach(self, value.node, number));
    self->has_closed_cycle |= closes_cycle(self, number, value);
    Node more = stays_finite && !is_end ? reach_of(self, value.node) : NOTHING;
    more.holes |= stays_finite ? 0 : set_of(number);
    self->slots.items[number].content = value;
    self->slots.items[number].is_hole = !stays_finite;
    change(self, changed, set_of(number), more, !keeps_ranks);
    if (!keeps_ranks && self->walk->end.kind == END_ITSELF && !self->walk->end.is_built)
        shape_lose_all(self);
}

void shape_relink_element(Shape *self, int node, Pointer value) {
    settle(self);
    Set changed = 0;
    for (int i = 0; i < self->nodes.count; i++)
        changed |= shape_avoids(self, i, node) ? 0 : set_of(i);
    bool is_end = shape_is_end(self, value);
    bool keeps_ranks = is_end || is_under(self, value, node);
    if (keeps_ranks ||
        (!value.offset && self->walk->end.kind == END_NULL && shape_avoids(self, value.node, node)))
        change(self, changed, 0, is_end ? NOTHING : reach_of(self, value.node), !keeps_ranks);
    else
        shape_lose_all(self);
}

/* What a freed node holds is not known. That unseen code's links do not lead to it is part of
 * `finite-data`, unless they are known to. */
void shape_free(Shape *self, int node, bool is_alone) {
    if (self->nodes.items[node].is_null)
        return;
    shape_break_rings(self);
    settle(self);
    Set lost = set_of(node);
    bool is_assumed = self->is_supplied && !self->nodes.items[node].is_object;
    for (int i = 0; !is_alone && i < self->nodes.count; i++) {

        if (is_assumed ? shape_is_not_over(self, node, i) : !shape_avoids(self, i, node))
            lost |= set_of(i);
    }
    for (int i = 0; i < self->nodes.count; i++)
        if (set_has(lost, i))
            shape_lose(self, i);
    self->nodes.items[node].is_given = false;
    ARRAY_EACH (slot, self->slots)
        if (slot->address.node == node)
            slot->content.node = NO_INDEX;
}
