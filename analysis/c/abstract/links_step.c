/* What an edge does to a Shape. It reads, tests, stores, frees and assigns, in that order. */
#include "c/abstract/links_flow.h"

enum { ROOM_FOR_EXTRAS = 40 }; /* in nodes, or in slots */

static const Inputs *inputs_of(const Step *self) {
    return &self->edge->code.inputs;
}

static const ProgramVariable *about(const Step *self, int variable) {
    return &self->flow->flat->variables.items[variable].about;
}

static const Type *pointee(const Step *self, int variable) {
    return pointee_of_base(self->flow->flat, NULL, term_variable(self->shape->arena, variable));
}

static int field_of_static(const Step *self, int variable) {
    return FIELD_STATICS - about(self, variable)->meaning.variable;
}

static Node *node_at(const Step *self, int node) {
    return &self->shape->nodes.items[node];
}

static Pointer given_if(Step *self, bool is_given) {
    return (Pointer){is_given ? shape_add_given(self->shape) : shape_add_unknown(self->shape), 0};
}

static void note_type(Step *self, Pointer value, const Type *type) {
    if (!value.offset && type && links_belong_to(self->shape->walk->links, type))
        node_at(self, value.node)->is_member = true;
}

static void bind(Step *self, int variable, Pointer value) {
    note_type(self, value, pointee(self, variable));
    shape_bind(self->shape, variable, value);
}

/* A static object that is not bound was there before the run began, unless that begins at `main`.
 */
static Pointer value_of_variable(Step *self, int variable) {
    const Binding *binding = shape_binding(self->shape, variable);
    if (binding)
        return binding->value;
    const Flow *flow = self->flow;
    bool is_address = about(self, variable)->is_address;
    bool is_old = about(self, variable)->function == NO_INDEX &&
                  (!is_address || flow->is_callee || flow->flat->plan.start != START_AT_MAIN ||
                   about(self, variable)->is_external);
    Pointer value = given_if(
        self, is_old && shape_is_given(self->shape, is_address ? FIELD_OBJECTS
                                                               : field_of_static(self, variable)));
    int target = flow->flat->variables.items[variable].target;
    if (target >= 0 && about(self, target)->is_address)
        node_at(self, value.node)->object = target;
    node_at(self, value.node)->is_inner = is_address && self->shape->walk->end.kind == END_NULL;
    bind(self, variable, value);
    return value;
}

int step_node_within(Step *self, int node) {
    Shape *shape = self->shape;
    int other =
        given_if(self, node_at(self, node)->is_given && shape_is_given(shape, FIELD_OBJECTS)).node;
    node_at(self, other)->object = node_at(self, node)->object;
    for (int i = FIRST_NODE; i < other; i++) {
        if (set_has(node_at(self, node)->elsewhere, i)) {
            node_at(self, other)->elsewhere |= set_of(i);
            node_at(self, i)->elsewhere |= set_of(other);
        }
    }
    return other;
}

/* The only choice that links.c leaves is that between a new block and null. */
static Pointer value_of_base(Step *self, const Term *base) {
    if (base->kind == TERM_VARIABLE)
        return value_of_variable(self, base->index);
    if (base->kind == TERM_IF)
        return choice_is_allocation(self->flow->flat, base) ? value_of_base(self, base->items[1])
                                                            : given_if(self, false);
    if (self->inputs[base->index].node == NO_INDEX)
        self->inputs[base->index] = given_if(self, false);
    return self->inputs[base->index];
}

Pointer step_value(Step *self, const Term *term) {
    Displacement sum = displacement_of(self->flow->flat, inputs_of(self), term);
    if (!sum.base && !sum.is_indexed && !sum.offset) {
        self->null = self->null ? self->null : shape_add_null(self->shape);
        return (Pointer){self->null, 0};
    }
    if (!sum.base)
        return given_if(self, false);
    Pointer base = value_of_base(self, sum.base);
    return sum.is_indexed ? (Pointer){step_node_within(self, base.node), 0}
                          : (Pointer){base.node, base.offset + sum.offset};
}

/* The address without its index; with no node if it has no base that is followed. */
static Pointer base_of_address(Step *self, const Term *address) {
    Displacement sum = displacement_of(self->flow->flat, inputs_of(self), address);
    if (!sum.base ||
        (sum.base->kind == TERM_VARIABLE && self->flow->position[sum.base->index] == NO_INDEX))
        return (Pointer){NO_INDEX, sum.offset};
    Pointer base = value_of_base(self, sum.base);
    return (Pointer){base.node, base.offset + sum.offset};
}

static Pointer new_content(Step *self, int holder, const Input *read) {
    const Expr *site = read->site;
    Pointer value = given_if(self, holder != NO_INDEX && node_at(self, holder)->is_given &&
                                       shape_is_given(self->shape, read->access.field));
    note_type(self, value, site && site->type->kind == TYPE_POINTER ? site->type->target : NULL);
    return value;
}

static Pointer content_at(Step *self, Pointer address, const Input *read) {
    int slot = shape_slot(self->shape, address, read->access.field, read->access.type_class);
    if (self->shape->slots.items[slot].content.node == NO_INDEX) {
        Pointer value = self->shape->slots.items[slot].is_hole
                            ? given_if(self, false)
                            : new_content(self, address.node, read);
        self->shape->slots.items[slot].content = value;
    }
    return self->shape->slots.items[slot].content;
}

static bool is_indexed(const Step *self, const Input *read) {
    return displacement_of(self->flow->flat, inputs_of(self), read->access.address).is_indexed;
}

/* The pointer that unseen code returns may be any that it has seen. */
static Pointer unseen_result(Step *self) {
    Shape *shape = self->shape;
    if (self->flow->survey->may_assume)
        shape_assume(shape);
    Pointer value = given_if(self, false);
    node_at(self, value.node)->is_finite = node_at(self, value.node)->is_given =
        shape_is_given(shape, FIELD_OBJECTS);
    return value;
}

static void read_inputs(Step *self) {
    for (int i = 0; i < inputs_of(self)->count; i++) {
        const Input *input = &inputs_of(self)->items[i];
        self->inputs[i].node = NO_INDEX;
        if (!input->type.is_pointer || input->kind != INPUT_READ)
            continue;
        Pointer address = base_of_address(self, input->access.address);
        self->inputs[i] = address.node == NO_INDEX || is_indexed(self, input)
                              ? new_content(self, address.node, input)
                              : content_at(self, address, input);
    }
}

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
    Pointer a = base_of_address(self, test.pointer);
    Pointer b = test.other ? base_of_address(self, test.other) : a;
    const Flat *flat = self->flow->flat;
    if (a.node == NO_INDEX || b.node == NO_INDEX ||
        displacement_of(flat, inputs_of(self), test.pointer).is_indexed ||
        (test.other && displacement_of(flat, inputs_of(self), test.other).is_indexed))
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
    } else if (comparison_of(self->flow->flat, inputs_of(self), formula, &test)) {
        int node = tested_node(self, test);
        if (node == NO_INDEX)
            return;
        Node *tested = node_at(self, node);
        bool is_end = test.is_equal == holds;
        self->is_blocked |= is_end ? tested->is_inner : tested->is_null;
        tested->is_inner = !is_end;
        if (is_end)
            shape_learn_null(self->shape, node);
    }
}

/* The node whose link the input reads, or NO_INDEX. */
static int parent_of(Step *self, int number, int64_t *offset) {
    const Input *read = &inputs_of(self)->items[number];
    if (read->kind != INPUT_READ || !read->type.is_pointer)
        return NO_INDEX;
    Pointer address = base_of_address(self, read->access.address);
    const Link *link = link_at(self->shape->walk->links, *offset = address.offset);
    if (address.node == NO_INDEX || !link || self->inputs[number].offset)
        return NO_INDEX;
    if (is_indexed(self, read))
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
    const Term *address = inputs_of(self)->items[number].access.address;
    return term_equal(arena, term_add(arena, address, term_integer(arena, -offset)), end);
}

static void follow_link(Step *self, int number) {
    Shape *shape = self->shape;
    int64_t offset;
    int parent = parent_of(self, number, &offset);
    if (parent == NO_INDEX)
        return;
    int child = self->inputs[number].node;
    bool has_index = is_indexed(self, &inputs_of(self)->items[number]);
    if (has_index)
        shape_descend(shape, parent, child);
    if (!shape->ranks || child == parent || !shape_is_closed(shape, parent) ||
        !shape_is_closed(shape, child))
        return;
    ARRAY_PUSH(shape->arena, &self->reads, shape_rank(shape, parent));
    if (node_at(self, parent)->is_inner)
        shape_order_ranks(shape, child, parent, 1, term_truth(false));
    else if (!has_index && (shape->walk->end.kind != END_ITSELF || shape->walk->links.count == 1))
        shape_order_ranks(shape, child, parent, 1, is_at_end(self, number, offset));
}

/* Unseen code's links cannot lead to a sentinel that the code has made. */
static void note_bound(void *context, const Term *formula) {
    Step *self = context;
    Shape *shape = self->shape;
    Comparison test;
    int node = comparison_of(self->flow->flat, inputs_of(self), formula, &test)
                   ? tested_node(self, test)
                   : NO_INDEX;
    if (node != NO_INDEX && shape_is_closed(shape, node) &&
        (shape->sentinel.node == NO_INDEX || !shape->is_supplied ||
         node_at(self, shape->sentinel.node)->is_given))
        ARRAY_PUSH(shape->arena, &self->bounds, shape_rank(shape, node));
}

static void test_and_follow(Step *self) {
    const ProgramEdge *code = &self->edge->code;
    learn(self, code->guard, true);
    bool are_valid = flat_assumes(self->flow->flat, PREMISE_VALID_ACCESSES) &&
                     self->shape->walk->end.kind == END_NULL;
    for (int i = 0; are_valid && i < code->inputs.count; i++) {
        int64_t offset;
        int parent = parent_of(self, i, &offset);
        if (parent != NO_INDEX && code->inputs.items[i].access.condition->kind == TERM_TRUE)
            node_at(self, parent)->is_inner = true;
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

void step_fetch(Step *self) {
    Shape *shape = self->shape;
    for (int i = 0; i < shape->bindings.count; i++) {
        Binding binding = shape->bindings.items[i];
        int position = self->flow->position[binding.variable];
        if (position == NO_INDEX || node_at(self, binding.value.node)->is_null)
            continue;
        ARRAY_EACH (wanted, self->flow->wanted[position])
            if (shape->nodes.count < SET_SIZE - 2 && shape->slots.count < SET_SIZE - 2)
                content_at(self,
                           (Pointer){binding.value.node, binding.value.offset + wanted->offset},
                           wanted->read);
    }
}

static Pointer find_sentinel(Step *self) {
    const End *end = &self->shape->walk->end;
    if (end->kind != END_SENTINEL || self->flow->is_callee)
        return (Pointer){NO_INDEX, 0};
    Pointer value = value_of_variable(self, end->variable);
    value.offset += end->offset;
    return end->read ? content_at(self, value, end->read) : value;
}

/* Unseen code's links lead to a new sentinel too, as long as the code has written none. */
static void change_sentinel(Step *self, Pointer sentinel) {
    Shape *shape = self->shape;
    bool is_assumed = shape->is_supplied && !shape->is_relinked;
    bool is_building = shape->walk->end.is_built;
    if (!is_building)
        shape_shuffle(shape);
    for (int i = 0; i < shape->nodes.count; i++) {
        node_at(self, i)->is_inner = false;
        if (is_building ? shape_is_closed(shape, i) : !is_assumed || !node_at(self, i)->is_given)
            shape_lose(shape, i);
    }
    shape->sentinel = sentinel;
}

/* What the initialiser has linked into a cycle stays so. */
static bool starts_finite(const Step *self, const Shape *before, int object) {
    const Binding *binding = shape_binding(before, object);
    if (about(self, object)->is_external ||
        !links_lie_in(before->walk->links, pointee(self, object)))
        return true;
    return before->walk->end.kind == END_NULL
               ? !binding || shape_is_closed(before, binding->value.node)
               : !about(self, object)->is_constant;
}

/* The start of a function, in a state that its caller has chosen. */
static void open(Step *self) {
    const Flow *flow = self->flow;
    Shape *shape = self->shape;
    Shape before = *shape;
    bool keeps_faults = shape->walk->end.kind == END_NULL;
    *shape = shape_new(before.arena, before.walk);
    shape->ranks = before.ranks;
    shape->rank_arena = before.rank_arena;
    shape->is_supplied = flow->survey->may_assume && flow->survey->starts_supplied;
    shape->spoilt = keeps_faults ? before.spoilt : shape->spoilt;
    if (!shape->is_supplied || (keeps_faults && !shape_is_closed(&before, NODE_HEAP)))
        shape_lose(shape, NODE_HEAP);
    ARRAY_EACH (binding, before.bindings) {
        int variable = binding->variable;
        if (!about(self, variable)->is_address ||
            !flow_is_live(flow, self->edge->code.to, variable))
            continue;
        if (about(self, variable)->function != NO_INDEX)
            bind(self, variable,
                 (Pointer){shape_add_object(shape, variable, pointee(self, variable)), 0});
        else if (!starts_finite(self, &before, variable))
            bind(self, variable, given_if(self, false));
    }
    ARRAY_EACH (havoc, self->edge->havocs)
        if (about(self, havoc->variable)->function != NO_INDEX &&
            flow_is_live(flow, self->edge->code.to, havoc->variable) &&
            shape->nodes.count < ROOM_FOR_EXTRAS)
            bind(self, havoc->variable, given_if(self, shape_is_given(shape, FIELD_OBJECTS)));
}

static void unbind(Shape *shape, int variable) {
    Binding *binding = shape_binding(shape, variable);
    if (binding)
        *binding = shape->bindings.items[--shape->bindings.count];
}

static bool is_interesting(const Step *self, const Term *value) {
    Displacement sum = displacement_of(self->flow->flat, inputs_of(self), value);
    return sum.base ? sum.base->kind != TERM_VARIABLE ||
                          self->flow->position[sum.base->index] != NO_INDEX
                    : !sum.is_indexed && !sum.offset;
}

static void store_all(Step *self) {
    const ProgramEdge *code = &self->edge->code;
    ARRAY_EACH (store, code->stores) {
        bool has_value = store->kind == STORE_VALUE && store->access.type.is_pointer &&
                         is_interesting(self, store->value);
        step_store(self, store, base_of_address(self, store->access.address),
                   has_value ? step_value(self, store->value) : (Pointer){NO_INDEX, 0});
    }
}

static void release(Step *self, const Term *block) {
    const Flow *flow = self->flow;
    Displacement sum = displacement_of(flow->flat, inputs_of(self), block);
    if (flat_assumes(flow->flat, PREMISE_VALID_ACCESSES) || flow->survey->is_lax ||
        (!sum.base && !sum.is_indexed))
        return;
    const Type *type = pointee_of_base(flow->flat, inputs_of(self), sum.base);
    bool is_plain = !type || type->kind == TYPE_VOID;
    Pointer value = base_of_address(self, block);
    bool is_own = value.node != NO_INDEX && node_at(self, value.node)->is_object;
    if (self->shape->is_supplied && !is_plain && !is_own && !flow_may_be_node(flow, type))
        return;
    int node = value.node == NO_INDEX ? given_if(self, false).node : value.node;
    self->flow->deeds.frees = true;
    shape_free(self->shape, node, flow->is_callee);
}

static Pointer havoc_value(Step *self, const Havoc *havoc, Pointer result) {
    const Call *call = self->edge->skipped;
    if (call && call->result == havoc->variable)
        return result;
    if (about(self, havoc->variable)->is_address)
        return (Pointer){
            shape_add_object(self->shape, havoc->variable, pointee(self, havoc->variable)), 0};
    return havoc->site || survey_is_unseen(self->flow->survey, havoc->reason) ||
                   (self->flow->survey->is_lax && havoc->reason)
               ? unseen_result(self)
               : given_if(self, false);
}

static Pointer update_value(Step *self, const Update *update, Pointer result) {
    const Input *input =
        update->value->kind == TERM_INPUT ? &inputs_of(self)->items[update->value->index] : NULL;
    const Call *call = self->edge->skipped;
    if (about(self, update->variable)->is_address)
        return (Pointer){shape_add_object(self->shape, update->variable, NULL), 0};
    if (call && call->result == update->variable)
        return result;
    return input && survey_is_unseen(self->flow->survey, input->reason)
               ? unseen_result(self)
               : step_value(self, update->value);
}

/* Other code may read a static variable, and another file may have its address. */
static void assign_static(Step *self, int variable, Pointer value) {
    Shape *shape = self->shape;
    if (flow_may_be_node(self->flow, pointee(self, variable)))
        shape_publish(shape, value, field_of_static(self, variable));
    self->flow->deeds.stores = true;
    ARRAY_EACH (slot, shape->slots)
        if (flat_shares(self->flow->flat, about(self, variable)) && !slot->field &&
            node_at(self, slot->address.node)->object < 0 &&
            !shape_is_link(shape, (int)(slot - shape->slots.items)))
            slot->content.node = NO_INDEX;
}

typedef ARRAY(Binding) Bindings;

/* The first value of an external variable is unseen code's. */
static bool is_followed(const Step *self, int variable) {
    return about(self, variable)->type.is_pointer &&
           !(about(self, variable)->is_external && self->flow->is_initial[self->edge->code.from]) &&
           (flow_is_live(self->flow, self->edge->code.to, variable) ||
            (about(self, variable)->function == NO_INDEX &&
             flow_may_be_node(self->flow, pointee(self, variable))));
}

/* A static variable that other code may have written is left for value_of_variable. */
static void assign_all(Step *self, Pointer result) {
    Shape *shape = self->shape;
    Bindings assigned = {0};
    ARRAY_EACH (update, self->edge->code.updates)
        if (is_followed(self, update->variable))
            ARRAY_PUSH(shape->arena, &assigned,
                       (Binding){update->variable, update_value(self, update, result)});
    ARRAY_EACH (havoc, self->edge->havocs) {
        const Call *call = self->edge->skipped;
        bool is_result = havoc->site || (call && call->result == havoc->variable);
        if (is_followed(self, havoc->variable) &&
            (is_result || about(self, havoc->variable)->function != NO_INDEX))
            ARRAY_PUSH(shape->arena, &assigned,
                       (Binding){havoc->variable, havoc_value(self, havoc, result)});
    }
    ARRAY_EACH (update, self->edge->code.updates)
        unbind(shape, update->variable);
    ARRAY_EACH (havoc, self->edge->havocs)
        unbind(shape, havoc->variable);
    ARRAY_EACH (binding, assigned) {
        bind(self, binding->variable, binding->value);
        if (about(self, binding->variable)->function == NO_INDEX)
            assign_static(self, binding->variable, binding->value);
    }
    for (int i = shape->bindings.count - 1; self->loses_exported && i >= 0; i--) {
        const ProgramVariable *variable = about(self, shape->bindings.items[i].variable);
        if (flat_shares(self->flow->flat, variable) && !variable->is_address &&
            !variable->is_constant)
            unbind(shape, shape->bindings.items[i].variable);
    }
}

/* Leaves just the live variables bound, the most important first. */
static void bind_live(Step *self) {
    Shape *shape = self->shape;
    Bindings live = {0};
    ARRAY_EACH (variable, self->flow->tracked)
        if (flow_is_live(self->flow, self->edge->code.to, *variable) &&
            (shape_binding(shape, *variable) || shape->nodes.count < ROOM_FOR_EXTRAS))
            ARRAY_PUSH(shape->arena, &live,
                       (Binding){*variable, value_of_variable(self, *variable)});
    shape->bindings.count = 0;
    ARRAY_EXTEND(shape->arena, &shape->bindings, live);
}

static void act(Step *self) {
    const FlatEdge *edge = self->edge;
    read_inputs(self);
    test_and_follow(self);
    if (self->is_blocked)
        return;
    Pointer result = {NO_INDEX, 0};
    if (edge->skipped)
        result = step_call(self);
    else
        store_all(self);
    if (edge->code.freed)
        release(self, edge->code.freed);
    assign_all(self, result);
}

Step step_take(Flow *flow, const FlatEdge *edge, Shape *shape) {
    Step self = {flow, edge, shape,
                 .inputs = ARENA_NEW(shape->arena, Pointer, edge->code.inputs.count)};
    bool used_types = flow->flat->uses_types_of_accesses;
    shape->sentinel = find_sentinel(&self);
    if (edge->is_opening && flow->flat->plan.start != START_AT_MAIN)
        open(&self);
    else
        act(&self);
    /* The initialiser names the object of each store. */
    flow->flat->uses_types_of_accesses &= used_types || !flow->is_initial[edge->code.from];
    Pointer sentinel = find_sentinel(&self);
    if (sentinel.node != NO_INDEX && !shape_is_end(shape, sentinel))
        change_sentinel(&self, sentinel);
    bind_live(&self);
    if (!flow->is_building[edge->code.to])
        shape_close_loops(shape);
    step_fetch(&self);
    shape_conclude(shape);
    flow->deeds.writes_past |= shape->has_written_past;
    flow->deeds.raises_past |= shape->has_raised_past;
    flow->deeds.closes_cycle |= shape->has_closed_cycle;
    return self;
}
