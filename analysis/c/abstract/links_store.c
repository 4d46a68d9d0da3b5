/* Which slots a store may change, and whether one of them may be a link. Two nodes of one type are
 * either the same or do not overlap. */
#include "c/abstract/address.h"
#include "c/abstract/links_step.h"

enum { MOST_PLAIN_SLOTS = 48, MOST_ZEROED_SLOTS = 8 };

/* A store that is being made. */
typedef struct {
    Step *step;
    Shape *shape;
    const Store *store;
    int node;      /* that its address is counted from, or NO_INDEX */
    int64_t first; /* the bytes from there that it stays within */
    int64_t end;
    bool is_exact; /* it writes all of them */
    bool is_typed; /* they lie within a node */
    int object;    /* as of a Node */
} Write;

static int64_t pointer_size(const Write *self) {
    return self->step->flow->flat->program->code->platform.pointer_bits / 8;
}

static bool writes_pointer(const Write *self) {
    return self->store->kind == STORE_VALUE && self->store->access.type.is_pointer;
}

/* An array in a struct is an object of its own. */
static Write write_of(Step *step, const Store *store, Pointer address) {
    const Flat *flat = step->flow->flat;
    const Inputs *inputs = &step->edge->code.inputs;
    const Access *access = &store->access;
    Displacement sum = displacement_of(flat, inputs, access->address);
    Displacement field = displacement_of(flat, inputs, access->field_address);
    int64_t size = store->kind == STORE_VALUE ? (access->bit_offset + access->type.bits + 7) / 8
                                              : store->length;
    Write self = {
        step, step->shape, store, address.node, .first = INT64_MIN / 2, .end = INT64_MAX / 2};
    if (!sum.is_indexed && size != UNKNOWN_SIZE) {
        self.first = address.offset;
        self.end = self.first + size;
        self.is_exact = true;
    } else if (field.base && !field.is_indexed && access->field_size != UNKNOWN_SIZE) {
        self.first = address.offset - sum.offset + field.offset;
        self.end = self.first + access->field_size;
    }
    const Type *type = pointee_of_base(flat, inputs, sum.base);
    self.is_typed = self.node != NO_INDEX && address.offset == sum.offset && type &&
                    links_belong_to(step->shape->walk->links, type) && self.first >= 0 &&
                    self.end <= type->size;
    int target = access->address ? flat_target_of(flat, inputs, access->address) : POINTS_ANYWHERE;
    self.object = target >= 0 && flat->variables.items[target].about.is_address ? target
                  : self.node == NO_INDEX                                       ? POINTS_ANYWHERE
                                          : self.shape->nodes.items[self.node].object;
    return self;
}

static bool overlaps(const Write *self, int64_t first, int64_t size) {
    return first < self->end && self->first < first + size;
}

/* By the types, fields and objects alone. */
static bool may_alias(const Write *self, int own, Access other, int object) {
    Flat *flat = self->step->flow->flat;
    Extent written = extent_of(flat, &self->store->access, NULL, own, UNKNOWN_SIZE);
    Extent held = extent_of(flat, &other, NULL, object, UNKNOWN_SIZE);
    return extent_may_overlap(flat, &written, &held);
}

/* `own` is NO_INDEX, or the slot that is written. */
static bool may_change(const Write *self, int number, int own) {
    const Shape *shape = self->shape;
    const Slot *slot = &shape->slots.items[number];
    if (self->node == slot->address.node)
        return overlaps(self, slot->address.offset, pointer_size(self));
    if (self->node != NO_INDEX && shape_are_elsewhere(shape, self->node, slot->address.node))
        return false;
    if (self->is_typed && shape_is_link(shape, number) &&
        shape->nodes.items[slot->address.node].is_member &&
        !overlaps(self, slot->address.offset, pointer_size(self)))
        return false;
    return (own == NO_INDEX || !shape_keeps_slots_apart(shape, own, number)) &&
           may_alias(self, self->object,
                     (Access){.type_class = slot->type_class, .field = slot->field},
                     shape->nodes.items[slot->address.node].object);
}

static Set changed_slots(const Write *self, int own) {
    Set changed = 0;
    for (int i = 0; i < self->shape->slots.count; i++)
        changed |= i != own && may_change(self, i, own) ? set_of(i) : 0;
    return changed;
}

/* Another file may have the address of an exported variable, too. */
static void forget(const Write *self, Set slots) {
    Shape *shape = self->shape;
    const Flat *flat = self->step->flow->flat;
    for (int i = 0; i < shape->slots.count; i++)
        if (set_has(slots, i))
            shape->slots.items[i].content.node = NO_INDEX;
    if (self->store->access.field || self->object >= 0 || self->is_typed)
        return;
    for (int i = 0; i < shape->bindings.count; i++) {
        const ProgramVariable *about =
            &flat->variables.items[shape->bindings.items[i].variable].about;
        if (flat_shares(flat, about) && !about->is_address && !about->is_constant &&
            may_alias(self, self->object, (Access){.type_class = about->type_class},
                      POINTS_ANYWHERE))
            self->step->loses_exported = true;
    }
}

void step_forget(Step *self, const Store *store) {
    Write write = write_of(self, store, (Pointer){NO_INDEX, 0});
    forget(&write, changed_slots(&write, NO_INDEX));
}

static const Type *type_of_object(const Write *self) {
    return self->object < 0 ? NULL
                            : pointee_of_base(self->step->flow->flat, NULL,
                                              term_variable(self->shape->arena, self->object));
}

static bool is_storage(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return !type_may_hold_pointers(type) || is_storage(type->target);
    ARRAY_EACH (field, type->fields)
        if (is_storage(field->type))
            return true;
    return false;
}

static bool may_hit_link(const Write *self, int own) {
    const Type *type = type_of_object(self);
    LinkList links = self->shape->walk->links;
    ARRAY_EACH (link, links)
        if (link->number && link->number == self->store->access.field)
            return true;
    if (type && !links_lie_in(links, type) && !is_storage(type))
        return false;
    ARRAY_EACH (link, links)
        if (may_alias(self, own, (Access){.type_class = link->type_class, .field = link->number},
                      POINTS_ANYWHERE))
            return true;
    return false;
}

static bool may_store_node(const Write *self) {
    const Flow *flow = self->step->flow;
    const Inputs *inputs = &self->step->edge->code.inputs;
    Displacement sum = displacement_of(flow->flat, inputs, self->store->value);
    return (sum.base || sum.is_indexed) &&
           flow_may_be_node(flow, pointee_of_base(flow->flat, inputs, sum.base));
}

static void publish(const Write *self, Pointer value) {
    const Type *type = type_of_object(self);
    while (type && type->kind == TYPE_ARRAY)
        type = type->target;
    int field = self->store->access.field            ? self->store->access.field
                : type && type->kind == TYPE_POINTER ? FIELD_UNNAMED
                                                     : FIELD_ANY;
    if (value.node != NO_INDEX && may_store_node(self))
        shape_publish(self->shape, value, field);
}

/* Each of the slots holds the value now, or still what it did. Returns those that say so. */
static Set blend(const Write *self, Set slots, Pointer value) {
    Shape *shape = self->shape;
    Set blended = 0;
    for (int i = 0; i < shape->slots.count && shape->nodes.count < MOST_PLAIN_SLOTS; i++) {
        Pointer old = shape->slots.items[i].content;
        if (!set_has(slots, i) || shape_is_link(shape, i) || old.node == NO_INDEX || old.offset ||
            value.node == NO_INDEX || value.offset || !shape->nodes.items[old.node].is_finite ||
            !shape->nodes.items[value.node].is_finite || shape->walk->end.is_built)
            continue;
        shape->slots.items[i].content.node = shape_add_either(shape, old.node, value.node);
        blended |= set_of(i);
    }
    return blended;
}

/* An object with a link elsewhere than a node has it may hold several nodes. */
static void store_pointer(Write *self, Pointer value, bool may_be_link) {
    Shape *shape = self->shape;
    const Access *access = &self->store->access;
    Pointer address = {self->node, self->first};
    int slot = shape_slot(shape, address, access->field, access->type_class);
    Set changed = changed_slots(self, slot);
    bool is_link = shape_is_link(shape, slot);
    if (may_be_link || is_link || shape->slots.items[slot].is_hole) {
        value.node = value.node == NO_INDEX ? shape_add_unknown(shape) : value.node;
        shape_relink(shape, slot, value);
        if (!is_link && shape->nodes.items[self->node].is_object)
            shape_disown(shape, self->node);
    } else {
        shape->slots.items[slot].content = value;
    }
    forget(self, changed & ~blend(self, changed, value));
    if (!is_link && !(access->field && may_be_link))
        publish(self, value);
}

/* Whether it writes all of a pointer at that offset. A store of no length fills its object. */
static bool covers(const Write *self, int64_t offset) {
    int64_t end = offset + pointer_size(self);
    if (self->is_exact || self->store->length != UNKNOWN_SIZE)
        return self->is_exact && self->first <= offset && end <= self->end;
    const Flat *flat = self->step->flow->flat;
    const Term *size = self->object < 0 ? NULL : flat->variables.items[self->object].about.size;
    return offset >= 0 && size && size->kind == TERM_CONSTANT &&
           !num_less(size->value, num_of(end));
}

/* Each link of the node that the store may touch gets null, or anything. */
static void overwrite_links(Write *self, Set changed) {
    Shape *shape = self->shape;
    forget(self, changed);
    ARRAY_EACH (link, shape->walk->links) {
        int64_t size = pointer_size(self);
        for (int64_t at = link->offset; at < link->offset + link->field->type->size; at += size) {
            if (!overlaps(self, at, size) || shape->is_full)
                continue;
            bool is_null = self->store->kind == STORE_ZEROES && covers(self, at);
            int slot = shape_slot(shape, (Pointer){self->node, at}, link->number, link->type_class);
            if (!is_null && shape->slots.items[slot].is_hole)
                continue;
            shape_relink(shape, slot,
                         is_null ? step_value(self->step, term_integer(shape->arena, 0))
                                 : (Pointer){shape_add_unknown(shape), 0});
        }
    }
}

/* No link leads into the object, but a variable may. */
static void lose_nodes_in(const Write *self) {
    const Flat *flat = self->step->flow->flat;
    ARRAY_EACH (binding, self->shape->bindings)
        if (flat->variables.items[binding->variable].target == self->object)
            shape_lose(self->shape, binding->value.node);
}

/* No link leads into an object that gets its first contents. */
static bool begins_life(const Write *self) {
    const Step *step = self->step;
    const Type *type = type_of_object(self);
    return step->flow->is_initial[step->edge->code.from] ||
           (self->store->kind == STORE_ARBITRARY && self->store->length == UNKNOWN_SIZE && type &&
            !links_lie_in(self->shape->walk->links, type));
}

static void overwrite(Write *self) {
    Shape *shape = self->shape;
    Flow *flow = self->step->flow;
    Set changed = changed_slots(self, NO_INDEX);
    const Node *node = self->node == NO_INDEX ? NULL : &shape->nodes.items[self->node];
    bool is_unseen = survey_is_unseen(flow->survey, self->store->reason);
    bool hits = may_hit_link(self, POINTS_ANYWHERE);
    if (hits && (!self->is_typed || is_unseen))
        shape_break_rings(shape);
    bool is_private = node && node->is_object && !node->is_finite && !self->is_typed &&
                      shape_is_unreached(shape, self->node);
    if (hits && !is_private && !is_unseen && node &&
        ((node->is_object && node->is_finite) || (self->is_typed && !flow->survey->is_lax))) {
        overwrite_links(self, changed);
        return;
    }
    forget(self, changed);
    /* Bytes may be copied from a field that is spoilt. */
    const Type *type = type_of_object(self);
    if (shape->spoilt.count && self->store->kind == STORE_UNKNOWN && !is_unseen && !is_private &&
        type && type_may_hold_pointers(type))
        shape_spoil(shape, FIELD_ANY);
    if (!hits || is_private || begins_life(self) || (flow->survey->is_lax && !is_unseen))
        return;
    if (!may_hit_link(self, self->object)) {
        lose_nodes_in(self);
    } else if (is_unseen && flow->survey->may_assume) {
        shape_shuffle(shape);
        shape_assume(shape);
        flow->deeds.calls_unseen = true;
    } else {
        shape_lose_all(shape);
    }
}

/* Notes that the slots which will be read of a zeroed object hold null. */
static void note_zeroes(const Write *self) {
    Shape *shape = self->shape;
    const Flow *flow = self->step->flow;
    if (self->store->kind != STORE_ZEROES || self->node == NO_INDEX ||
        !shape->nodes.items[self->node].is_object)
        return;
    Pointer null = step_value(self->step, term_integer(shape->arena, 0));
    ARRAY_EACH (slot, shape->slots)
        if (slot->address.node == self->node && !slot->is_hole &&
            covers(self, slot->address.offset))
            slot->content = null;
    int room = MOST_ZEROED_SLOTS;
    for (int i = 0; i < flow->tracked.count; i++) {
        ARRAY_EACH (wanted, flow->wanted[i]) {
            Pointer address = {self->node, wanted->offset};
            if (!covers(self, wanted->offset) || shape_find_slot(shape, address) != NO_INDEX ||
                shape->slots.count >= MOST_PLAIN_SLOTS || room-- <= 0)
                continue;
            int slot = shape_slot(shape, address, 0, 0);
            shape->slots.items[slot].content = null;
        }
    }
}

static bool is_element_of_link(const Write *self) {
    const Link *link = link_at(self->shape->walk->links, self->first);
    return link && link->number && link->number == self->store->access.field &&
           link->offset == self->first && self->node != NO_INDEX;
}

void step_store(Step *step, const Store *store, Pointer address, Pointer value) {
    Shape *shape = step->shape;
    Write self = write_of(step, store, address);
    step->flow->deeds.stores |=
        store->kind != STORE_VALUE || store->access.type.is_pointer ||
        may_alias(&self, POINTS_ANYWHERE,
                  (Access){.type_class = shape->walk->links.items->type_class}, POINTS_ANYWHERE);
    if (self.node != NO_INDEX && shape->nodes.items[self.node].is_null)
        return;
    if (!writes_pointer(&self)) {
        overwrite(&self);
        note_zeroes(&self);
        return;
    }
    bool may_be_link =
        may_hit_link(&self, POINTS_ANYWHERE) &&
        (!step->flow->survey->is_lax || store->access.field || may_store_node(&self));
    bool is_placed = self.node != NO_INDEX && self.is_exact;
    if (is_placed && (may_be_link || shape_find_slot(shape, address) != NO_INDEX ||
                      (value.node != NO_INDEX && shape->slots.count < MOST_PLAIN_SLOTS))) {
        store_pointer(&self, value, may_be_link);
    } else if (may_be_link && is_element_of_link(&self)) {
        Set changed = changed_slots(&self, NO_INDEX);
        value.node = value.node == NO_INDEX ? shape_add_unknown(shape) : value.node;
        shape_relink_element(shape, self.node, value);
        forget(&self, changed);
    } else if (may_be_link && (self.node == NO_INDEX || !shape->nodes.items[self.node].is_object)) {
        self.node =
            self.node == NO_INDEX ? shape_add_unknown(shape) : step_node_within(step, self.node);
        self.first = 0;
        self.end = pointer_size(&self);
        self.is_typed = false;
        store_pointer(&self, value, true);
    } else {
        overwrite(&self);
        if (may_be_link)
            shape_disown(shape, self.node);
        publish(&self, value);
    }
}
