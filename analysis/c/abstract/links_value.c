/* The nodes that the variables, reads and terms of an edge stand for. */
#include "c/abstract/links_step.h"

Pointer step_new_node(Step *self, bool is_given) {
    return (Pointer){is_given ? shape_add_given(self->shape) : shape_add_unknown(self->shape), 0};
}

static void note_type(Step *self, Pointer value, const Type *type) {
    if (!value.offset && type && links_belong_to(self->shape->walk->links, type))
        step_node(self, value.node)->is_member = true;
}

void step_bind(Step *self, int variable, Pointer value) {
    note_type(self, value, step_pointee(self, variable));
    shape_bind(self->shape, variable, value);
}

/* A static object that is not bound was there before the run began, unless that begins at `main`.
 */
Pointer step_variable(Step *self, int variable) {
    const Binding *binding = shape_binding(self->shape, variable);
    if (binding)
        return binding->value;
    const Flow *flow = self->flow;
    bool is_address = step_about(self, variable)->is_address;
    bool is_old = step_about(self, variable)->function == NO_INDEX &&
                  (!is_address || flow->is_callee || flow->flat->plan.start != START_AT_MAIN ||
                   step_about(self, variable)->is_external);
    Pointer value = step_new_node(
        self,
        is_old && shape_is_given(self->shape, is_address ? FIELD_OBJECTS
                                                         : step_field_of_static(self, variable)));
    int target = flow->flat->variables.items[variable].target;
    if (target >= 0 && step_about(self, target)->is_address)
        step_node(self, value.node)->object = target;
    step_node(self, value.node)->is_inner = is_address && self->shape->walk->end.kind == END_NULL;
    step_bind(self, variable, value);
    return value;
}

int step_node_within(Step *self, int node) {
    Shape *shape = self->shape;
    int other =
        step_new_node(self, step_node(self, node)->is_given && shape_is_given(shape, FIELD_OBJECTS))
            .node;
    step_node(self, other)->object = step_node(self, node)->object;
    for (int i = FIRST_NODE; i < other; i++) {
        if (set_has(step_node(self, node)->elsewhere, i)) {
            step_node(self, other)->elsewhere |= set_of(i);
            step_node(self, i)->elsewhere |= set_of(other);
        }
    }
    return other;
}

/* The only choice that links.c leaves is that between a new block and null. */
static Pointer value_of_base(Step *self, const Term *base) {
    if (base->kind == TERM_VARIABLE)
        return step_variable(self, base->index);
    if (base->kind == TERM_IF)
        return choice_is_allocation(self->flow->flat, base) ? value_of_base(self, base->items[1])
                                                            : step_new_node(self, false);
    if (self->inputs[base->index].node == NO_INDEX)
        self->inputs[base->index] = step_new_node(self, false);
    return self->inputs[base->index];
}

Pointer step_value(Step *self, const Term *term) {
    Displacement sum = displacement_of(self->flow->flat, step_inputs(self), term);
    if (!sum.base && !sum.is_indexed && !sum.offset) {
        self->null = self->null ? self->null : shape_add_null(self->shape);
        return (Pointer){self->null, 0};
    }
    if (!sum.base)
        return step_new_node(self, false);
    Pointer base = value_of_base(self, sum.base);
    return sum.is_indexed ? (Pointer){step_node_within(self, base.node), 0}
                          : (Pointer){base.node, base.offset + sum.offset};
}

Pointer step_base(Step *self, const Term *address) {
    Displacement sum = displacement_of(self->flow->flat, step_inputs(self), address);
    if (!sum.base ||
        (sum.base->kind == TERM_VARIABLE && self->flow->position[sum.base->index] == NO_INDEX))
        return (Pointer){NO_INDEX, sum.offset};
    Pointer base = value_of_base(self, sum.base);
    return (Pointer){base.node, base.offset + sum.offset};
}

static Pointer new_content(Step *self, int holder, const Input *read) {
    const Expr *site = read->site;
    Pointer value = step_new_node(self, holder != NO_INDEX && step_node(self, holder)->is_given &&
                                            shape_is_given(self->shape, read->access.field));
    note_type(self, value, site && site->type->kind == TYPE_POINTER ? site->type->target : NULL);
    return value;
}

Pointer step_content(Step *self, Pointer address, const Input *read) {
    int slot = shape_slot(self->shape, address, read->access.field, read->access.type_class);
    if (self->shape->slots.items[slot].content.node == NO_INDEX) {
        Pointer value = self->shape->slots.items[slot].is_hole
                            ? step_new_node(self, false)
                            : new_content(self, address.node, read);
        self->shape->slots.items[slot].content = value;
    }
    return self->shape->slots.items[slot].content;
}

bool step_is_indexed(const Step *self, const Input *read) {
    return displacement_of(self->flow->flat, step_inputs(self), read->access.address).is_indexed;
}

Pointer step_unseen_result(Step *self) {
    Shape *shape = self->shape;
    if (self->flow->survey->may_assume)
        shape_assume(shape);
    Pointer value = step_new_node(self, false);
    step_node(self, value.node)->is_finite = step_node(self, value.node)->is_given =
        shape_is_given(shape, FIELD_OBJECTS);
    return value;
}

void step_read(Step *self) {
    for (int i = 0; i < step_inputs(self)->count; i++) {
        const Input *input = &step_inputs(self)->items[i];
        self->inputs[i].node = NO_INDEX;
        if (!input->type.is_pointer || input->kind != INPUT_READ)
            continue;
        Pointer address = step_base(self, input->access.address);
        self->inputs[i] = address.node == NO_INDEX || step_is_indexed(self, input)
                              ? new_content(self, address.node, input)
                              : step_content(self, address, input);
    }
}

void step_fetch(Step *self) {
    Shape *shape = self->shape;
    for (int i = 0; i < shape->bindings.count; i++) {
        Binding binding = shape->bindings.items[i];
        int position = self->flow->position[binding.variable];
        if (position == NO_INDEX || step_node(self, binding.value.node)->is_null)
            continue;
        ARRAY_EACH (wanted, self->flow->wanted[position])
            if (shape->nodes.count < SET_SIZE - 2 && shape->slots.count < SET_SIZE - 2)
                step_content(self,
                             (Pointer){binding.value.node, binding.value.offset + wanted->offset},
                             wanted->read);
    }
}
