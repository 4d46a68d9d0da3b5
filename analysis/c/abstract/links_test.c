/* What the tests of an edge say of its nodes, and its reads of their ranks. */
#include "c/abstract/links_step.h"

static bool is_content_of(const Shape *shape, Pointer value, Pointer node) {
    ARRAY_EACH (link, shape->walk->links) {
        int slot = shape_find_slot(shape, (Pointer){node.node, link->offset});
        if (slot != NO_INDEX && shape->walk->links.count == 1 && !value.offset &&
            shape->slots.items[slot].content.node == value.node &&
            !shape->slots.items[slot].content.offset)
            return !node.offset;
    }
    return false;
}

/* The node that the comparison tests for the end, or NO_INDEX. */
static int tested_node(Step *self, Comparison test) {
    const Shape *shape = self->shape;
    EndKind kind = shape->walk->end.kind;
    if ((kind == END_NULL) != !test.other)
        return NO_INDEX;
    Pointer a = step_base(self, test.pointer);
    Pointer b = test.other ? step_base(self, test.other) : a;
    const Flat *flat = self->flow->flat;
    if (a.node == NO_INDEX || b.node == NO_INDEX ||
        displacement_of(flat, step_inputs(self), test.pointer).is_indexed ||
        (test.other && displacement_of(flat, step_inputs(self), test.other).is_indexed))
        return NO_INDEX;
    if (kind == END_NULL)
        return a.offset ? NO_INDEX : a.node;
    if (kind == END_ITSELF)
        return is_content_of(shape, a, b) ? b.node : is_content_of(shape, b, a) ? a.node : NO_INDEX;
    return shape_is_end(shape, (Pointer){b.node, b.offset - a.offset})   ? a.node
           : shape_is_end(shape, (Pointer){a.node, a.offset - b.offset}) ? b.node
                                                                         : NO_INDEX;
}

static void learn(Step *self, const Term *formula, bool holds) {
    Comparison test;
    if (formula->kind == TERM_NOT) {
        learn(self, formula->items[0], !holds);
    } else if (formula->kind == (holds ? TERM_AND : TERM_OR)) {
        for (int i = 0; i < formula->count; i++)
            learn(self, formula->items[i], holds);
    } else if (comparison_of(self->flow->flat, step_inputs(self), formula, &test)) {
        int node = tested_node(self, test);
        if (node == NO_INDEX)
            return;
        Node *tested = step_node(self, node);
        bool is_end = test.is_equal == holds;
        self->is_blocked |= is_end ? tested->is_inner : tested->is_null;
        tested->is_inner = !is_end;
        if (is_end)
            shape_learn_null(self->shape, node);
    }
}

/* The node whose link the input reads, or NO_INDEX. */
static int parent_of(Step *self, int number, int64_t *offset) {
    const Input *read = &step_inputs(self)->items[number];
    if (read->kind != INPUT_READ || !read->type.is_pointer)
        return NO_INDEX;
    Pointer address = step_base(self, read->access.address);
    const Link *link = link_at(self->shape->walk->links, *offset = address.offset);
    if (address.node == NO_INDEX || !link || self->inputs[number].offset)
        return NO_INDEX;
    if (step_is_indexed(self, read))
        return link->field == field_of_read(read) && link->field->type->kind == TYPE_ARRAY
                   ? address.node
                   : NO_INDEX;
    int slot = shape_find_slot(self->shape, address);
    return slot != NO_INDEX && shape_is_link(self->shape, slot) ? address.node : NO_INDEX;
}

/* The sentinel's value before the edge. */
static const Term *sentinel_term(Step *self) {
    Shape *shape = self->shape;
    Arena *arena = shape->rank_arena;
    const End *end = &shape->walk->end;
    const Term *value =
        term_add(arena, term_variable(arena, end->variable), term_integer(arena, end->offset));
    if (!end->read)
        return value;
    Input read = *end->read;
    read.access.address = value;
    read.access.field_address = read.access.field_address ? value : NULL;
    read.access.condition = read.constraint = term_truth(true);
    ARRAY_PUSH(arena, shape->ranks, read);
    return term_input(arena, shape->ranks->count - 1);
}

/* When the node that the input reads from is the end. */
static const Term *is_at_end(Step *self, int number, int64_t offset) {
    Arena *arena = self->shape->rank_arena;
    EndKind kind = self->shape->walk->end.kind;
    const Term *end = kind == END_NULL     ? term_integer(arena, 0)
                      : kind == END_ITSELF ? term_input(arena, number)
                                           : sentinel_term(self);
    const Term *address = step_inputs(self)->items[number].access.address;
    return term_equal(arena, term_add(arena, address, term_integer(arena, -offset)), end);
}

static void follow_link(Step *self, int number) {
    Shape *shape = self->shape;
    int64_t offset;
    int parent = parent_of(self, number, &offset);
    if (parent == NO_INDEX)
        return;
    int child = self->inputs[number].node;
    bool has_index = step_is_indexed(self, &step_inputs(self)->items[number]);
    if (has_index)
        shape_descend(shape, parent, child);
    if (!shape->ranks || child == parent || !shape_is_closed(shape, parent) ||
        !shape_is_closed(shape, child))
        return;
    ARRAY_PUSH(shape->arena, &self->reads, shape_rank(shape, parent));
    if (step_node(self, parent)->is_inner)
        shape_order_ranks(shape, child, parent, 1, term_truth(false));
    else if (!has_index && (shape->walk->end.kind != END_ITSELF || shape->walk->links.count == 1))
        shape_order_ranks(shape, child, parent, 1, is_at_end(self, number, offset));
}

/* Unseen code's links cannot lead to a sentinel that the code has made. */
static void note_bound(void *context, const Term *formula) {
    Step *self = context;
    Shape *shape = self->shape;
    Comparison test;
    int node = comparison_of(self->flow->flat, step_inputs(self), formula, &test)
                   ? tested_node(self, test)
                   : NO_INDEX;
    if (node != NO_INDEX && shape_is_closed(shape, node) &&
        (shape->sentinel.node == NO_INDEX || !shape->is_supplied ||
         step_node(self, shape->sentinel.node)->is_given))
        ARRAY_PUSH(shape->arena, &self->bounds, shape_rank(shape, node));
}

void step_test(Step *self) {
    const ProgramEdge *code = &self->edge->code;
    learn(self, code->guard, true);
    bool are_valid = flat_assumes(self->flow->flat, PREMISE_VALID_ACCESSES) &&
                     self->shape->walk->end.kind == END_NULL;
    for (int i = 0; are_valid && i < code->inputs.count; i++) {
        int64_t offset;
        int parent = parent_of(self, i, &offset);
        if (parent != NO_INDEX && code->inputs.items[i].access.condition->kind == TERM_TRUE)
            step_node(self, parent)->is_inner = true;
    }
    shape_conclude(self->shape);
    for (int i = 0; i < code->inputs.count; i++)
        follow_link(self, i);
    if (!self->shape->ranks)
        return;
    term_visit(code->guard, note_bound, self);
    ARRAY_EACH (update, code->updates)
        term_visit(update->value, note_bound, self);
}
