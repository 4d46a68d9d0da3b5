#include "c/abstract/links_shape.h"

enum { MOST_ELEMENTS = 8 }; /* of a link that is an array, for each to get a hole */

static const Pointer UNKNOWN = {NO_INDEX, 0};

static int add_node(Shape *self, Node node) {
    self->is_full |= self->nodes.count == SET_SIZE;
    if (!self->is_full)
        ARRAY_PUSH(self->arena, &self->nodes, node);
    return self->nodes.count - 1;
}

Shape shape_new(Arena *arena, const Walk *walk) {
    Shape self = {walk, arena, .sentinel = UNKNOWN};
    for (int i = 0; i < FIRST_NODE; i++)
        add_node(&self, (Node){.is_finite = true, .is_given = true, .object = POINTS_ANYWHERE});
    return self;
}

Shape shape_copy(Arena *arena, const Shape *self) {
    Shape copy = *self;
    copy.arena = arena;
    ARRAY_UNSHARE(arena, copy.nodes);
    ARRAY_UNSHARE(arena, copy.slots);
    ARRAY_UNSHARE(arena, copy.bindings);
    ARRAY_UNSHARE(arena, copy.spoilt);
    return copy;
}

int shape_add_unknown(Shape *self) {
    return add_node(self, (Node){.object = POINTS_ANYWHERE});
}

int shape_add_null(Shape *self) {
    int node = shape_add_unknown(self);
    shape_learn_null(self, node);
    return node;
}

bool shape_is_given(const Shape *self, int field) {
    ARRAY_EACH (spoilt, self->spoilt)
        if (field != FIELD_OBJECTS &&
            (*spoilt == field || *spoilt == FIELD_ANY || field == FIELD_ANY))
            return false;
    return self->is_supplied && shape_is_closed(self, NODE_HEAP);
}

void shape_spoil(Shape *self, int field) {
    if (ints_find(self->spoilt, field) < 0)
        ARRAY_PUSH(self->arena, &self->spoilt, field);
}

/* It has whatever facts `whole` has, as it reaches no more than that. */
static bool inherit(Shape *self, int node, int whole) {
    Node *own = &self->nodes.items[node];
    const Node before = *own;
    for (int i = 0; i < self->nodes.count; i++) {
        if (shape_avoids(self, whole, i))
            own->avoids |= set_of(i);
        if (i != node && shape_are_apart(self, whole, i))
            own->apart |= set_of(i);
        if (set_has(own->apart, i))
            self->nodes.items[i].apart |= set_of(node);
    }
    for (int i = 0; i < self->slots.count; i++)
        if (!shape_may_reach(self, whole, i))
            own->spared |= set_of(i);
    own->is_finite = true;
    own->holes = 0;
    return !before.is_finite || before.holes || own->avoids != before.avoids ||
           own->apart != before.apart || own->spared != before.spared;
}

int shape_add_given(Shape *self) {
    int node = shape_add_unknown(self);
    inherit(self, node, NODE_HEAP);
    self->nodes.items[node].is_given = true;
    for (int i = FIRST_NODE; i < node; i++) {
        if (self->nodes.items[i].is_object && shape_avoids(self, NODE_HEAP, i)) {
            self->nodes.items[i].elsewhere |= set_of(node);
            self->nodes.items[node].elsewhere |= set_of(i);
        }
    }
    return node;
}

int shape_add_closed(Shape *self) {
    int node = add_node(self, (Node){.is_finite = true, .object = POINTS_ANYWHERE});
    Node *own = &self->nodes.items[node];
    for (int i = 0; i < node; i++) {
        Node *other = &self->nodes.items[i];
        own->avoids |= set_of(i);
        other->apart |= other->is_finite ? set_of(node) : 0;
        own->apart |= other->is_finite ? set_of(i) : 0;
    }
    for (int i = 0; i < self->slots.count; i++)
        own->spared |= set_of(i);
    return node;
}

int shape_add_object(Shape *self, int object, const Type *own_type) {
    int node = shape_add_closed(self);
    Node *own = &self->nodes.items[node];
    own->is_object = true;
    own->object = object;
    own->is_inner = own_type && self->walk->end.kind == END_NULL;
    for (int i = 0; i < node; i++) {
        self->nodes.items[i].elsewhere |= set_of(node);
        own->elsewhere |= set_of(i);
    }
    bool has_all_holes = !own_type || links_lie_in(self->walk->links, own_type);
    ARRAY_EACH (link, self->walk->links) {
        const Type *type = link->field->type;
        int64_t count = type->kind == TYPE_ARRAY ? type->count : 1;
        has_all_holes &= count > 0 && count <= MOST_ELEMENTS;
        own->is_member |= !link->number;
        for (int i = 0; has_all_holes && i < count; i++) {
            Pointer address = {node, link->offset + i * (type->size / count)};
            int slot = shape_slot(self, address, link->number, link->type_class);
            self->slots.items[slot].is_hole = true;
            own->holes |= set_of(slot);
        }
    }
    if (!has_all_holes)
        shape_lose(self, node);
    return node;
}

Binding *shape_binding(const Shape *self, int variable) {
    ARRAY_EACH (binding, self->bindings)
        if (binding->variable == variable)
            return binding;
    return NULL;
}

void shape_bind(Shape *self, int variable, Pointer value) {
    Binding *binding = shape_binding(self, variable);
    if (binding)
        binding->value = value;
    else
        ARRAY_PUSH(self->arena, &self->bindings, (Binding){variable, value});
}

int shape_find_slot(const Shape *self, Pointer address) {
    for (int i = 0; i < self->slots.count; i++)
        if (self->slots.items[i].address.node == address.node &&
            self->slots.items[i].address.offset == address.offset)
            return i;
    return NO_INDEX;
}

/* If two fields have named the same slot of a node, that is no node of this walk. */
int shape_slot(Shape *self, Pointer address, int field, int type_class) {
    int number = shape_find_slot(self, address);
    if (number == NO_INDEX) {
        self->is_full |= self->slots.count == SET_SIZE;
        if (!self->is_full)
            ARRAY_PUSH(self->arena, &self->slots,
                       (Slot){address, UNKNOWN, field, type_class, false});
        return self->slots.count - 1;
    }
    Slot *slot = &self->slots.items[number];
    slot->type_class = slot->type_class ? slot->type_class : type_class;
    if (field && slot->field && field != slot->field) {
        slot->field = 0;
        shape_lose(self, address.node);
    } else if (!slot->field && !self->nodes.items[address.node].is_member && !slot->is_hole &&
               !link_at(self->walk->links, address.offset)) {
        slot->field = field;
    }
    return number;
}

bool shape_is_link(const Shape *self, int number) {
    const Slot *slot = &self->slots.items[number];
    if (!slot->field)
        return self->nodes.items[slot->address.node].is_member &&
               link_at(self->walk->links, slot->address.offset);
    ARRAY_EACH (link, self->walk->links)
        if (link->number == slot->field && link_at((LinkList){link, 1, 1}, slot->address.offset))
            return true;
    return false;
}

bool shape_is_closed(const Shape *self, int node) {
    return self->nodes.items[node].is_finite && !self->nodes.items[node].holes;
}

bool shape_is_end(const Shape *self, Pointer pointer) {
    if (self->walk->end.kind == END_SENTINEL)
        return pointer.node == self->sentinel.node && pointer.offset == self->sentinel.offset;
    return self->nodes.items[pointer.node].is_null && !pointer.offset;
}

bool shape_are_apart(const Shape *self, int a, int b) {
    const Node *nodes = self->nodes.items;
    return nodes[a].is_null || nodes[b].is_null || set_has(nodes[a].apart, b);
}

bool shape_avoids(const Shape *self, int node, int other) {
    const Node *own = &self->nodes.items[node];
    return own->is_finite &&
           (set_has(own->avoids | own->under, other) || shape_are_apart(self, node, other));
}

bool shape_are_elsewhere(const Shape *self, int a, int b) {
    const Node *nodes = self->nodes.items;
    return nodes[a].is_null || nodes[b].is_null || set_has(nodes[a].elsewhere, b) ||
           (nodes[a].object >= 0 && nodes[b].object >= 0 && nodes[a].object != nodes[b].object);
}

bool shape_is_not_over(const Shape *self, int node, int other) {
    const Node *own = &self->nodes.items[node];
    return shape_is_closed(self, node) && shape_is_closed(self, other) &&
           (node == other || own->is_null || set_has(own->under | own->not_over, other));
}

/* A node that reaches a slot has a higher rank than what that holds. */
bool shape_may_reach(const Shape *self, int node, int number) {
    const Node *own = &self->nodes.items[node];
    const Slot *slot = &self->slots.items[number];
    const Node *base = &self->nodes.items[slot->address.node];
    if (!own->is_finite)
        return true;
    if (slot->is_hole)
        return set_has(own->holes, number);
    if (own->is_null || base->is_null || set_has(own->spared, number))
        return false;
    if ((base->is_object || shape_is_link(self, number)) &&
        shape_avoids(self, node, slot->address.node))
        return false;
    return slot->content.node == NO_INDEX || slot->content.offset ||
           !shape_is_not_over(self, node, slot->content.node);
}

bool shape_is_unreached(const Shape *self, int node) {
    for (int i = 0; i < self->nodes.count; i++)
        if (self->nodes.items[i].is_finite && !shape_avoids(self, i, node))
            return false;
    return true;
}

static const Term *new_rank(Shape *self) {
    ARRAY_PUSH(
        self->rank_arena, self->ranks,
        (Input){.kind = INPUT_CHOICE, .type = UNLIMITED_INTEGER, .constraint = term_truth(true)});
    return term_input(self->rank_arena, self->ranks->count - 1);
}

const Term *shape_rank(Shape *self, int node) {
    const Term **rank = &self->nodes.items[node].rank;
    return *rank = *rank ? *rank : new_rank(self);
}

/* The rank gets a new name, whose constraint some value always meets. */
void shape_order_ranks(Shape *self, int child, int parent, int gap, const Term *excuse) {
    if (!self->ranks)
        return;
    Arena *arena = self->rank_arena;
    const Term *limit = term_add(arena, shape_rank(self, parent), term_integer(arena, -gap));
    const Term *old = self->nodes.items[child].rank;
    const Term *rank = self->nodes.items[child].rank = new_rank(self);
    ARRAY_LAST(*self->ranks).constraint =
        term_and(arena, old ? term_at_most(arena, rank, old) : term_truth(true),
                 term_or(arena, excuse, term_at_most(arena, rank, limit)));
}

bool shape_descend(Shape *self, int parent, int child) {
    Node *nodes = self->nodes.items;
    bool is_strict = nodes[parent].is_inner;
    if (!shape_is_closed(self, parent) || nodes[child].is_null || child == parent ||
        (!is_strict && self->walk->end.kind != END_ITSELF))
        return false;
    bool grows = inherit(self, child, parent);
    nodes[child].is_member = true;
    if (!set_has(is_strict ? nodes[child].under : nodes[child].not_over, parent))
        shape_order_ranks(self, child, parent, is_strict, term_truth(false));
    Set not_over = nodes[parent].not_over | nodes[parent].under | set_of(parent);
    Set under = is_strict ? not_over : nodes[parent].under;
    for (int i = FIRST_NODE; i < self->nodes.count; i++) {
        if (nodes[i].is_null || !shape_is_not_over(self, i, child))
            continue;
        grows |= (under & ~nodes[i].under) || (not_over & ~nodes[i].not_over);
        nodes[i].under |= under;
        nodes[i].not_over |= not_over;
    }
    return grows;
}

/* The contents of all its links, holes aside; false if one is not known. */
static bool children_of(const Shape *self, int node, Set *children) {
    ARRAY_EACH (link, self->walk->links) {
        int number = shape_find_slot(self, (Pointer){node, link->offset});
        if (number == NO_INDEX || link->field->type->kind == TYPE_ARRAY ||
            !shape_is_link(self, number))
            return false;
        const Slot *slot = &self->slots.items[number];
        if (slot->is_hole)
            continue;
        if (slot->content.node == NO_INDEX || slot->content.offset)
            return false;
        *children |= set_of(slot->content.node);
    }
    return true;
}

/* A node reaches itself and what its children do. */
static bool ascend(Shape *self, int node) {
    Node *own = &self->nodes.items[node];
    Set children = 0;
    if (!own->is_finite || own->is_null || !children_of(self, node, &children))
        return false;
    const Node before = *own;
    for (int other = 0; other < self->nodes.count; other++) {
        bool is_apart = other != node && shape_avoids(self, other, node);
        bool avoids = is_apart || shape_are_elsewhere(self, node, other);
        for (int child = FIRST_NODE; child < self->nodes.count; child++) {
            avoids &= !set_has(children, child) || shape_avoids(self, child, other);
            is_apart &= !set_has(children, child) || shape_are_apart(self, child, other);
        }
        own->avoids |= avoids ? set_of(other) : 0;
        own->apart |= is_apart ? set_of(other) : 0;
        self->nodes.items[other].apart |= is_apart ? set_of(node) : 0;
    }
    return own->avoids != before.avoids || own->apart != before.apart;
}

void shape_conclude(Shape *self) {
    for (bool grows = true; grows && !self->is_full;) {
        grows = shape_follow_rings(self);
        for (int i = 0; i < self->slots.count; i++) {
            const Slot *slot = &self->slots.items[i];
            if (!slot->is_hole && slot->content.node != NO_INDEX && !slot->content.offset &&
                shape_is_link(self, i))
                grows |= shape_descend(self, slot->address.node, slot->content.node);
        }
        for (int i = FIRST_NODE; i < self->nodes.count; i++)
            grows |= ascend(self, i);
    }
}

/* Nothing reaches the links of the end, so they are no holes of any node. */
void shape_learn_null(Shape *self, int node) {
    if (self->walk->end.kind != END_NULL)
        return;
    Node *own = &self->nodes.items[node];
    own->is_null = own->is_finite = true;
    own->holes = 0;
    for (int i = 0; i < self->slots.count; i++)
        ARRAY_EACH (other, self->nodes)
            if (self->slots.items[i].address.node == node)
                other->holes &= ~set_of(i);
}
