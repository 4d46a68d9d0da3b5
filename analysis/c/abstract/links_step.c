/* What an edge does to a Shape. It reads, tests, stores, frees and assigns, in that order. */
#include "c/abstract/links_step.h"

enum { ROOM_FOR_EXTRAS = 40 }; /* in nodes, or in slots */

static Pointer find_sentinel(Step *self) {
    const End *end = &self->shape->walk->end;
    if (end->kind != END_SENTINEL || self->flow->is_callee)
        return (Pointer){NO_INDEX, 0};
    Pointer value = step_variable(self, end->variable);
    value.offset += end->offset;
    return end->read ? step_content(self, value, end->read) : value;
}

/* Unseen code's links lead to a new sentinel too, as long as the code has written none. */
static void change_sentinel(Step *self, Pointer sentinel) {
    Shape *shape = self->shape;
    bool is_assumed = shape->is_supplied && !shape->is_relinked;
    bool is_building = shape->walk->end.is_built;
    if (!is_building)
        shape_shuffle(shape);
    for (int i = 0; i < shape->nodes.count; i++) {
        step_node(self, i)->is_inner = false;
        if (is_building ? shape_is_closed(shape, i) : !is_assumed || !step_node(self, i)->is_given)
            shape_lose(shape, i);
    }
    shape->sentinel = sentinel;
}

/* What the initialiser has linked into a cycle stays so. */
static bool starts_finite(const Step *self, const Shape *before, int object) {
    const Binding *binding = shape_binding(before, object);
    if (step_about(self, object)->is_external ||
        !links_lie_in(before->walk->links, step_pointee(self, object)))
        return true;
    return before->walk->end.kind == END_NULL
               ? !binding || shape_is_closed(before, binding->value.node)
               : !step_about(self, object)->is_constant;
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
        if (!step_about(self, variable)->is_address ||
            !flow_is_live(flow, self->edge->code.to, variable))
            continue;
        if (step_about(self, variable)->function != NO_INDEX)
            step_bind(
                self, variable,
                (Pointer){shape_add_object(shape, variable, step_pointee(self, variable)), 0});
        else if (!starts_finite(self, &before, variable))
            step_bind(self, variable, step_new_node(self, false));
    }
    ARRAY_EACH (havoc, self->edge->havocs)
        if (step_about(self, havoc->variable)->function != NO_INDEX &&
            flow_is_live(flow, self->edge->code.to, havoc->variable) &&
            shape->nodes.count < ROOM_FOR_EXTRAS)
            step_bind(self, havoc->variable,
                      step_new_node(self, shape_is_given(shape, FIELD_OBJECTS)));
}

static void unbind(Shape *shape, int variable) {
    Binding *binding = shape_binding(shape, variable);
    if (binding)
        *binding = shape->bindings.items[--shape->bindings.count];
}

static bool is_interesting(const Step *self, const Term *value) {
    Displacement sum = displacement_of(self->flow->flat, step_inputs(self), value);
    return sum.base ? sum.base->kind != TERM_VARIABLE ||
                          self->flow->position[sum.base->index] != NO_INDEX
                    : !sum.is_indexed && !sum.offset;
}

static void store_all(Step *self) {
    const ProgramEdge *code = &self->edge->code;
    ARRAY_EACH (store, code->stores) {
        bool has_value = store->kind == STORE_VALUE && store->access.type.is_pointer &&
                         is_interesting(self, store->value);
        step_store(self, store, step_base(self, store->access.address),
                   has_value ? step_value(self, store->value) : (Pointer){NO_INDEX, 0});
    }
}

static void release(Step *self, const Term *block) {
    const Flow *flow = self->flow;
    Displacement sum = displacement_of(flow->flat, step_inputs(self), block);
    if (flat_assumes(flow->flat, PREMISE_VALID_ACCESSES) || flow->survey->is_lax ||
        (!sum.base && !sum.is_indexed))
        return;
    const Type *type = pointee_of_base(flow->flat, step_inputs(self), sum.base);
    bool is_plain = !type || type->kind == TYPE_VOID;
    Pointer value = step_base(self, block);
    bool is_own = value.node != NO_INDEX && step_node(self, value.node)->is_object;
    if (self->shape->is_supplied && !is_plain && !is_own && !flow_may_be_node(flow, type))
        return;
    int node = value.node == NO_INDEX ? step_new_node(self, false).node : value.node;
    self->flow->deeds.frees = true;
    shape_free(self->shape, node, flow->is_callee);
}

static Pointer havoc_value(Step *self, const Havoc *havoc, Pointer result) {
    const Call *call = self->edge->skipped;
    if (call && call->result == havoc->variable)
        return result;
    if (step_about(self, havoc->variable)->is_address)
        return (Pointer){
            shape_add_object(self->shape, havoc->variable, step_pointee(self, havoc->variable)), 0};
    return havoc->site || survey_is_unseen(self->flow->survey, havoc->reason) ||
                   (self->flow->survey->is_lax && havoc->reason)
               ? step_unseen_result(self)
               : step_new_node(self, false);
}

static Pointer update_value(Step *self, const Update *update, Pointer result) {
    const Input *input =
        update->value->kind == TERM_INPUT ? &step_inputs(self)->items[update->value->index] : NULL;
    const Call *call = self->edge->skipped;
    if (step_about(self, update->variable)->is_address)
        return (Pointer){shape_add_object(self->shape, update->variable, NULL), 0};
    if (call && call->result == update->variable)
        return result;
    return input && survey_is_unseen(self->flow->survey, input->reason)
               ? step_unseen_result(self)
               : step_value(self, update->value);
}

/* Other code may read a static variable, and another file may have its address. */
static void assign_static(Step *self, int variable, Pointer value) {
    Shape *shape = self->shape;
    if (flow_may_be_node(self->flow, step_pointee(self, variable)))
        shape_publish(shape, value, step_field_of_static(self, variable));
    self->flow->deeds.stores = true;
    ARRAY_EACH (slot, shape->slots)
        if (flat_shares(self->flow->flat, step_about(self, variable)) && !slot->field &&
            step_node(self, slot->address.node)->object < 0 &&
            !shape_is_link(shape, (int)(slot - shape->slots.items)))
            slot->content.node = NO_INDEX;
}

typedef ARRAY(Binding) Bindings;

/* The first value of an external variable is unseen code's. */
static bool is_followed(const Step *self, int variable) {
    return step_about(self, variable)->type.is_pointer &&
           !(step_about(self, variable)->is_external &&
             self->flow->is_initial[self->edge->code.from]) &&
           (flow_is_live(self->flow, self->edge->code.to, variable) ||
            (step_about(self, variable)->function == NO_INDEX &&
             flow_may_be_node(self->flow, step_pointee(self, variable))));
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
            (is_result || step_about(self, havoc->variable)->function != NO_INDEX))
            ARRAY_PUSH(shape->arena, &assigned,
                       (Binding){havoc->variable, havoc_value(self, havoc, result)});
    }
    ARRAY_EACH (update, self->edge->code.updates)
        unbind(shape, update->variable);
    ARRAY_EACH (havoc, self->edge->havocs)
        unbind(shape, havoc->variable);
    ARRAY_EACH (binding, assigned) {
        step_bind(self, binding->variable, binding->value);
        if (step_about(self, binding->variable)->function == NO_INDEX)
            assign_static(self, binding->variable, binding->value);
    }
    for (int i = shape->bindings.count - 1; self->loses_exported && i >= 0; i--) {
        const ProgramVariable *variable = step_about(self, shape->bindings.items[i].variable);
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
            ARRAY_PUSH(shape->arena, &live, (Binding){*variable, step_variable(self, *variable)});
    shape->bindings.count = 0;
    ARRAY_EXTEND(shape->arena, &shape->bindings, live);
}

static void act(Step *self) {
    const FlatEdge *edge = self->edge;
    step_read(self);
    step_test(self);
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
