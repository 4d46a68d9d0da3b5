/* Where two ways meet, a node is a pair of nodes, one from each. Only those are kept that a
 * variable holds, or a slot that is counted from such a node. A node that may reach a hole which is
 * not kept is no longer finite. */
#include "c/abstract/links_shape.h"

#include <string.h>

enum { SIDES = 2, MOST_BINDINGS = 28, MOST_KEPT = 44 };

/* On each side, the node is `shift` bytes from `base`, and has the facts of `stand_in`. */
typedef struct {
    int base[SIDES];
    int64_t shift[SIDES];
    int stand_in[SIDES];
} NodePair;

typedef struct {
    Shape *sides[SIDES];
    Shape joined;
    ARRAY(NodePair) nodes;
    int slots[SET_SIZE][SIDES];
} Join;

/* If the offsets differ, one side has a node in the middle of another. */
static Pointer pair_pointers(Join *self, Pointer a, Pointer b) {
    int64_t offset = a.offset ? a.offset : b.offset;
    NodePair pair = {{a.node, b.node}, {a.offset - offset, b.offset - offset}, {a.node, b.node}};
    for (int i = 0; i < self->nodes.count; i++) {
        const NodePair *known = &self->nodes.items[i];
        if (!memcmp(known->base, pair.base, sizeof pair.base) &&
            !memcmp(known->shift, pair.shift, sizeof pair.shift))
            return (Pointer){i, offset};
    }
    if (self->nodes.count >= MOST_KEPT)
        return (Pointer){NO_INDEX, 0};
    for (int side = 0; side < SIDES; side++) {
        Shape *shape = self->sides[side];
        if (pair.shift[side])
            pair.stand_in[side] = shape->is_supplied && shape_is_closed(shape, NODE_HEAP) &&
                                          shape->nodes.items[pair.base[side]].is_given
                                      ? shape_add_given(shape)
                                      : shape_add_unknown(shape);
    }
    ARRAY_PUSH(self->joined.arena, &self->nodes, pair);
    return (Pointer){self->nodes.count - 1, offset};
}

static Pointer address_on(const Join *self, Pointer joined, int side) {
    const NodePair *pair = &self->nodes.items[joined.node];
    return (Pointer){pair->base[side], joined.offset + pair->shift[side]};
}

static bool is_kept_as_hole(const Join *self, int side, int slot) {
    for (int i = 0; i < self->joined.slots.count; i++)
        if (self->slots[i][side] == slot && self->joined.slots.items[i].is_hole)
            return true;
    return false;
}

/* A slot that is the hole `model` on the other side can become one on this side too, of each node
 * that may reach it. That is done if those have the hole anyway. */
static bool open_slot(Join *self, int side, Pointer address, int model) {
    Shape *shape = self->sides[side];
    const Shape *other = self->sides[!side];
    if (is_kept_as_hole(self, !side, model))
        return false;
    bool is_null = shape->nodes.items[address.node].is_null;
    int slot = shape_slot(shape, address, is_null ? other->slots.items[model].field : 0, 0);
    ARRAY_EACH (pair, self->nodes) {
        const Node *twin = &other->nodes.items[pair->stand_in[!side]];
        if (shape->nodes.items[pair->stand_in[side]].is_finite && twin->is_finite &&
            shape_may_reach(shape, pair->stand_in[side], slot) && !set_has(twin->holes, model))
            return false;
    }
    Set reaching = 0;
    for (int i = 0; i < shape->nodes.count; i++)
        if (shape->nodes.items[i].is_finite && shape_may_reach(shape, i, slot))
            reaching |= set_of(i);
    for (int i = 0; i < shape->nodes.count; i++)
        shape->nodes.items[i].holes |= set_has(reaching, i) ? set_of(slot) : 0;
    return true;
}

typedef enum { PASS_CONTENTS, PASS_SHARED_HOLES, PASS_OTHER_HOLES } Pass;

static bool is_hole(const Shape *shape, int slot) {
    return slot != NO_INDEX && shape->slots.items[slot].is_hole;
}

static void pair_slots(Join *self, Pointer address, Pass pass) {
    int numbers[SIDES];
    for (int side = 0; side < SIDES; side++)
        numbers[side] = shape_find_slot(self->sides[side], address_on(self, address, side));
    int number = shape_find_slot(&self->joined, address);
    int hole_count = is_hole(self->sides[0], numbers[0]) + is_hole(self->sides[1], numbers[1]);
    int lacking = is_hole(self->sides[0], numbers[0]);
    if (self->joined.slots.count == MOST_KEPT || is_hole(&self->joined, number) ||
        (pass == PASS_CONTENTS
             ? number != NO_INDEX || numbers[0] == NO_INDEX || numbers[1] == NO_INDEX
         : pass == PASS_SHARED_HOLES
             ? hole_count != SIDES
             : hole_count != 1 || !open_slot(self, lacking, address_on(self, address, lacking),
                                             numbers[!lacking])))
        return;
    if (number != NO_INDEX) {
        self->joined.slots.items[number].is_hole = true;
        return;
    }
    numbers[lacking] = shape_find_slot(self->sides[lacking], address_on(self, address, lacking));
    Slot a = self->sides[0]->slots.items[numbers[0]];
    Slot b = self->sides[1]->slots.items[numbers[1]];
    Slot slot = {address,
                 {NO_INDEX, 0},
                 a.field == b.field ? a.field : 0,
                 a.type_class == b.type_class ? a.type_class : 0,
                 pass != PASS_CONTENTS};
    if (pass == PASS_CONTENTS && a.content.node != NO_INDEX && b.content.node != NO_INDEX)
        slot.content = pair_pointers(self, a.content, b.content);
    memcpy(self->slots[self->joined.slots.count], numbers, sizeof numbers);
    if (slot.is_hole || slot.content.node != NO_INDEX)
        ARRAY_PUSH(self->joined.arena, &self->joined.slots, slot);
}

static void pair_slots_of(Join *self, int node, Pass pass) {
    for (int side = 0; side < SIDES; side++) {
        const Shape *shape = self->sides[side];
        for (int i = 0; i < shape->slots.count; i++) {
            Pointer address = shape->slots.items[i].address;
            NodePair pair = self->nodes.items[node];
            if (address.node == pair.base[side])
                pair_slots(self, (Pointer){node, address.offset - pair.shift[side]}, pass);
        }
    }
}

static Node node_on_side(const Join *self, int number, int side) {
    const Shape *shape = self->sides[side];
    const NodePair *pair = &self->nodes.items[number];
    int own = pair->stand_in[side];
    Node old = shape->nodes.items[own];
    Node node = {.is_finite = old.is_finite,
                 .is_null = old.is_null,
                 .is_inner = old.is_inner,
                 .is_member = old.is_member || old.is_null,
                 .is_given = old.is_given || old.is_null,
                 .is_object = old.is_object || old.is_null,
                 .object = shape->nodes.items[pair->base[side]].object};
    for (int i = 0; i < self->nodes.count; i++) {
        int other = self->nodes.items[i].stand_in[side];
        Set bit = set_of(i);
        node.elsewhere |=
            shape_are_elsewhere(shape, pair->base[side], self->nodes.items[i].base[side]) ? bit : 0;
        node.ring |= set_has(old.ring, other) ? bit : 0;
        node.avoids |= shape_avoids(shape, own, other) ? bit : 0;
        node.apart |= shape_are_apart(shape, own, other) ? bit : 0;
        node.under |=
            set_has(old.under, other) || (old.is_null && shape->nodes.items[other].is_inner) ? bit
                                                                                             : 0;
        node.not_over |= i != number && shape_is_not_over(shape, own, other) ? bit : 0;
    }
    Set kept_holes = 0;
    for (int i = 0; i < self->joined.slots.count; i++) {
        int slot = self->slots[i][side];
        kept_holes |= self->joined.slots.items[i].is_hole ? set_of(slot) : 0;
        node.holes |=
            set_has(old.holes, slot) && self->joined.slots.items[i].is_hole ? set_of(i) : 0;
        node.spared |= shape_may_reach(shape, own, slot) ? 0 : set_of(i);
    }
    node.is_finite &= !(old.holes & ~kept_holes);
    return node;
}

/* Of a ring that is being built, a node with a hole has to come to it. */
static Node meet(const Walk *walk, Node a, Node b) {
    return (Node){.is_finite =
                      a.is_finite && b.is_finite && (!walk->end.is_built || !a.holes == !b.holes),
                  .ring = a.ring & b.ring,
                  .is_null = a.is_null && b.is_null,
                  .is_inner = a.is_inner && b.is_inner,
                  .is_member = a.is_member && b.is_member,
                  .is_given = a.is_given && b.is_given,
                  .is_object = a.is_object && b.is_object,
                  .object = a.object == b.object ? a.object : POINTS_ANYWHERE,
                  .elsewhere = a.elsewhere & b.elsewhere,
                  .holes = a.holes | b.holes,
                  .spared = a.spared & b.spared,
                  .avoids = a.avoids & b.avoids,
                  .apart = a.apart & b.apart,
                  .under = a.under & b.under,
                  .not_over = a.not_over & b.not_over};
}

Shape shape_join(Arena *arena, Shape *a, Shape *b) {
    Join self = {{a, b},
                 .joined = {a->walk, arena, .sentinel.node = NO_INDEX,
                            .is_supplied = a->is_supplied || b->is_supplied,
                            .is_relinked = a->is_relinked || b->is_relinked,
                            .has_closed_cycle = a->has_closed_cycle || b->has_closed_cycle}};
    Shape *joined = &self.joined;
    ARRAY_EXTEND(arena, &joined->spoilt, a->spoilt);
    ARRAY_EACH (field, b->spoilt)
        shape_spoil(joined, *field);
    for (int i = 0; i < FIRST_NODE; i++)
        pair_pointers(&self, (Pointer){i, 0}, (Pointer){i, 0});
    ARRAY_EACH (binding, a->bindings) {
        const Binding *other = shape_binding(b, binding->variable);
        if (other && self.nodes.count < MOST_BINDINGS)
            shape_bind(joined, binding->variable,
                       pair_pointers(&self, binding->value, other->value));
    }
    int named_count = self.nodes.count;
    for (Pass pass = PASS_CONTENTS; pass <= PASS_OTHER_HOLES; pass++)
        for (int i = FIRST_NODE; i < (pass == PASS_CONTENTS ? named_count : self.nodes.count); i++)
            pair_slots_of(&self, i, pass);
    for (int i = 0; i < self.nodes.count; i++)
        ARRAY_PUSH(arena, &joined->nodes,
                   meet(a->walk, node_on_side(&self, i, 0), node_on_side(&self, i, 1)));
    for (int i = 0; i < self.nodes.count; i++) {
        if (!joined->nodes.items[i].is_finite)
            shape_lose(joined, i);
        else if (joined->nodes.items[i].holes)
            shape_raise(joined, i);
    }
    joined->has_raised_past = false;
    joined->is_full = a->is_full || b->is_full;
    return *joined;
}

static bool is_same_pointer(Pointer a, Pointer b) {
    return a.node == b.node && a.offset == b.offset;
}

static bool is_same_node(const Node *a, const Node *b) {
    return a->is_finite == b->is_finite && a->is_null == b->is_null && a->is_inner == b->is_inner &&
           a->is_member == b->is_member && a->is_given == b->is_given &&
           a->is_object == b->is_object && a->object == b->object && a->elsewhere == b->elsewhere &&
           a->ring == b->ring && a->holes == b->holes && a->spared == b->spared &&
           a->avoids == b->avoids && a->apart == b->apart && a->under == b->under &&
           a->not_over == b->not_over;
}

static bool is_same_slot(const Slot *a, const Slot *b) {
    return is_same_pointer(a->address, b->address) && is_same_pointer(a->content, b->content) &&
           a->field == b->field && a->type_class == b->type_class && a->is_hole == b->is_hole;
}

bool shape_same(const Shape *a, const Shape *b) {
    bool is_same = a->is_supplied == b->is_supplied && a->is_relinked == b->is_relinked &&
                   a->has_closed_cycle == b->has_closed_cycle &&
                   a->spoilt.count == b->spoilt.count && a->nodes.count == b->nodes.count &&
                   a->slots.count == b->slots.count && a->bindings.count == b->bindings.count;
    for (int i = 0; is_same && i < a->nodes.count; i++)
        is_same = is_same_node(&a->nodes.items[i], &b->nodes.items[i]);
    for (int i = 0; is_same && i < a->slots.count; i++)
        is_same = is_same_slot(&a->slots.items[i], &b->slots.items[i]);
    for (int i = 0; is_same && i < a->bindings.count; i++)
        is_same = a->bindings.items[i].variable == b->bindings.items[i].variable &&
                  is_same_pointer(a->bindings.items[i].value, b->bindings.items[i].value);
    return is_same;
}
