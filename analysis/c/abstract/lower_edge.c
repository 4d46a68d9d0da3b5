/* The pending edge, and the graph that it is added to. */
#include "c/abstract/lowerer.h"

static void clear_pending(Lowerer *self) {
    self->body.pending = (ProgramEdge){.guard = term_truth(true)};
    self->edge_number++;
}

int edge_location(Lowerer *self) {
    Body *body = &self->body;
    ARRAY_PUSH(self->arena, &body->drafts, (Draft){.same_as = body->drafts.count});
    ARRAY_PUSH(self->arena, &body->function.locations, (Location){0});
    return body->drafts.count - 1;
}

void edge_begin_function(Lowerer *self, int index, Frame *frame) {
    self->body = (Body){.index = index,
                        .function = self->program.functions.items[index],
                        .frame = frame,
                        .path = term_truth(true)};
    for (int i = 0; i < FIXED_LOCATION_COUNT; i++)
        edge_location(self);
    self->body.drafts.items[LOCATION_ENTRY].is_pinned = true;
    clear_pending(self);
    edge_resume(self, LOCATION_ENTRY);
}

void edge_resume(Lowerer *self, int location) {
    Body *body = &self->body;
    body->here = location;
    body->drafts.items[location].position = ++body->position;
    if (!body->frame->outer && body->index != self->code->initialiser)
        body->function.locations.items[location].point =
            (CodePoint){.kind = POINT_BEFORE_INSTRUCTION, .instruction = body->frame->done};
}

static bool is_needed(const Lowerer *self, int variable) {
    const Knowledge *known = &self->knowledge.items[variable];
    return !known->frame || known->last_use >= known->frame->done;
}

bool edge_has_effect(const Lowerer *self) {
    const ProgramEdge *edge = &self->body.pending;
    ARRAY_EACH (update, edge->updates)
        if (is_needed(self, update->variable))
            return true;
    return edge->stores.count || edge->guard->kind != TERM_TRUE;
}

void edge_join(Lowerer *self, int location) {
    Body *body = &self->body;
    Draft *draft = &body->drafts.items[body->here];
    const ProgramEdge *edge = &body->pending;
    if (draft->is_pinned || edge_has_effect(self) || edge->inputs.count || edge->escapes.count ||
        edge->freed) {
        edge_jump(self, (Target){location, false});
    } else {
        draft->same_as = location;
        edge_end_cases(self);
    }
}

void edge_case(Lowerer *self, const Term *guard, Target target) {
    Body *body = &self->body;
    ProgramEdge edge = body->pending;
    edge.guard = term_and(self->arena, edge.guard, guard);
    edge.from = body->here;
    edge.to = target.location;
    edge.is_step = target.is_step;
    edge.is_loop_test = body->instruction->is_loop_test;
    edge.span = body->instruction->place.span;
    edge.abroad = code_abroad(&self->code->functions.items[body->index], body->instruction);
    Location *from = &body->function.locations.items[edge.from];
    edge.executes =
        body->frame->outer || !from->point.kind || from->point.instruction != body->frame->done;
    if (!span_is_set(from->span))
        from->span = edge.span;
    if (edge.guard->kind == TERM_FALSE)
        return;
    edge.updates = (Updates){0};
    ARRAY_EACH (update, body->pending.updates)
        if (is_needed(self, update->variable))
            ARRAY_PUSH(self->arena, &edge.updates, *update);
    ARRAY_PUSH(self->arena, &body->function.edges, edge);
}

void edge_end_cases(Lowerer *self) {
    clear_pending(self);
    edge_resume(self, edge_location(self));
}

void edge_jump(Lowerer *self, Target target) {
    edge_case(self, term_truth(true), target);
    edge_end_cases(self);
}

void edge_flush(Lowerer *self, bool is_step) {
    int next = edge_location(self);
    edge_case(self, term_truth(true), (Target){next, is_step});
    clear_pending(self);
    edge_resume(self, next);
}

const Term *edge_input(Lowerer *self, Input input) {
    Inputs *inputs = &self->body.pending.inputs;
    if (!input.constraint)
        input.constraint = term_truth(true);
    ARRAY_PUSH(self->arena, inputs, input);
    return term_input(self->arena, inputs->count - 1);
}

void edge_assignment(Lowerer *self, int variable, Value value) {
    Knowledge *known = &self->knowledge.items[variable];
    const Term *number = value_number(self, value);
    if (known->edge != self->edge_number) {
        ARRAY_PUSH(self->arena, &self->body.pending.updates, (Update){variable, number});
    } else {
        ARRAY_EACH (update, self->body.pending.updates)
            if (update->variable == variable)
                update->value = number;
    }
    known->edge = self->edge_number;
    known->value = known->frame && value.term
                       ? value
                       : value_of(number, self->program.variables.items[variable].type);
}

Value edge_current_value(Lowerer *self, int variable) {
    const Knowledge *known = &self->knowledge.items[variable];
    if (known->is_fixed || known->edge == self->edge_number)
        return known->value;
    return value_of(term_variable(self->arena, variable),
                    self->program.variables.items[variable].type);
}

const Term *edge_term(Lowerer *self, int variable) {
    return value_number(self, edge_current_value(self, variable));
}

void edge_set(Lowerer *self, int variable, const Term *value) {
    if (!term_same(value, edge_term(self, variable)))
        edge_assignment(self, variable, value_of(value, UNLIMITED_INTEGER));
}

const Term *edge_any_integer(Lowerer *self) {
    return edge_input(self, (Input){.kind = INPUT_CHOICE, .type = UNLIMITED_INTEGER});
}

void edge_assume(Lowerer *self, const Term *holds) {
    ProgramEdge *edge = &self->body.pending;
    edge->guard = term_and(self->arena, edge->guard, holds);
    edge->is_assumption = true;
}

void edge_store(Lowerer *self, Store store) {
    store.access.condition = term_truth(true);
    ARRAY_PUSH(self->arena, &self->body.pending.stores, store);
}

void edge_escape(Lowerer *self, Value pointer) {
    if (pointer.term && pointer.type.is_pointer)
        ARRAY_PUSH(self->arena, &self->body.pending.escapes, pointer.term);
}

const char *edge_callee_name(const Lowerer *self) {
    const Instruction *call = self->body.instruction;
    int callee = call->operation == OP_CALL ? instruction_callee(call) : NO_INDEX;
    return callee == NO_INDEX ? NULL : self->code->functions.items[callee].name;
}

void edge_unsupported(Lowerer *self, Construct construct, Place place) {
    Function *function = &self->body.function;
    bool is_deep = construct == CONSTRUCT_DEEP_EXPRESSION || construct == CONSTRUCT_DEEP_STATEMENT;
    ARRAY_PUSH(self->arena, &self->body.unsupported, is_deep ? (Span){0} : place.span);
    if (function->problem.kind)
        return;
    const char *callee = edge_callee_name(self);
    function->kind = FUNCTION_OPAQUE;
    function->problem =
        (Reason){.kind = REASON_UNSUPPORTED,
                 .construct = construct == CONSTRUCT_LIBRARY_CALL && !callee ? CONSTRUCT_EXPRESSION
                                                                             : construct,
                 .subject = callee,
                 .place = place};
}
