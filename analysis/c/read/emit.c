/* The pending edge, and the graph that it is added to. */
#include "c/read/translator.h"

#include <assert.h>

static void clear_pending(Body *body) {
    body->pending = (ProgramEdge){.guard = term_truth(true)};
}

int emit_location(Translator *self) {
    Body *body = &self->body;
    ARRAY_PUSH(self->arena, &body->drafts, (Draft){.same_as = body->drafts.count});
    ARRAY_PUSH(self->arena, &body->function.locations, (Location){0});
    return body->drafts.count - 1;
}

void emit_begin_function(Translator *self, int index) {
    self->body = (Body){
        .index = index, .function = self->program.functions.items[index], .path = term_truth(true)};
    for (int i = 0; i < FIXED_LOCATION_COUNT; i++)
        emit_location(self);
    self->body.drafts.items[LOCATION_ENTRY].is_pinned = true;
    clear_pending(&self->body);
    emit_resume(self, LOCATION_ENTRY);
}

void emit_resume(Translator *self, int location) {
    Body *body = &self->body;
    body->here = location;
    body->drafts.items[location].position = ++body->position;
}

static bool has_pending_effect(const Body *body) {
    const ProgramEdge *edge = &body->pending;
    return edge->updates.count || edge->stores.count || edge->guard->kind != TERM_TRUE;
}

void emit_join(Translator *self, int location) {
    Body *body = &self->body;
    Draft *draft = &body->drafts.items[body->here];
    const ProgramEdge *edge = &body->pending;
    if (draft->is_pinned || has_pending_effect(body) || edge->inputs.count || edge->escapes.count ||
        edge->frees) {
        emit_jump(self, (Target){location, false});
    } else {
        draft->same_as = location;
        emit_end_cases(self);
    }
}

void emit_enter(Translator *self, int location) {
    emit_join(self, location);
    emit_resume(self, location);
}

void emit_case(Translator *self, const Term *guard, Target target) {
    Body *body = &self->body;
    ProgramEdge edge = body->pending;
    edge.from = body->here;
    edge.to = target.location;
    edge.is_step = target.is_step;
    edge.guard = term_and(self->arena, edge.guard, guard);
    edge.span = body->span;
    Location *from = &body->function.locations.items[edge.from];
    if (!span_is_set(from->span))
        from->span = body->span;
    if (edge.guard->kind != TERM_FALSE)
        ARRAY_PUSH(self->arena, &body->function.edges, edge);
}

void emit_end_cases(Translator *self) {
    clear_pending(&self->body);
    emit_resume(self, emit_location(self));
}

static Update *pending_update(const Body *body, int variable) {
    ARRAY_EACH (update, body->pending.updates)
        if (update->variable == variable)
            return update;
    return NULL;
}

typedef struct {
    const Translator *translator;
    bool may_branch;
    bool survives;
} Survival;

static void check_leaf(void *context, const Term *term) {
    Survival *survival = context;
    const Translator *self = survival->translator;
    survival->survives &= term->kind != TERM_INPUT;
    if (term->kind != TERM_VARIABLE)
        return;
    const ProgramVariable *variable = &self->program.variables.items[term->index];
    if ((variable->function == NO_INDEX && !variable->is_address) ||
        pending_update(&self->body, term->index) ||
        (survival->may_branch && !variable->is_temporary))
        survival->survives = false;
}

/* Whether the value still means the same after the pending edge and a call. */
static bool survives(const Translator *self, const Value *value, bool may_branch) {
    Survival survival = {self, may_branch, true};
    if (value->term)
        term_visit(value->term, check_leaf, &survival);
    return survival.survives;
}

static void save_held(Translator *self, bool may_branch) {
    ARRAY_EACH (held, self->body.held) {
        Value *value = *held;
        if (survives(self, value, may_branch))
            continue;
        int temporary = variable_temporary(self, value->type);
        emit_assignment(self, temporary, value_number(self, *value));
        value->term = term_variable(self->arena, temporary);
    }
}

void emit_jump(Translator *self, Target target) {
    emit_case(self, term_truth(true), target);
    emit_end_cases(self);
}

static void advance(Translator *self, bool is_step) {
    assert(self->body.path->kind == TERM_TRUE);
    int next = emit_location(self);
    emit_case(self, term_truth(true), (Target){next, is_step});
    clear_pending(&self->body);
    emit_resume(self, next);
}

void emit_flush(Translator *self, bool is_step) {
    save_held(self, false);
    advance(self, is_step);
}

void emit_settle(Translator *self) {
    save_held(self, true);
    if (has_pending_effect(&self->body))
        advance(self, false);
}

void emit_before_call(Translator *self, int argument_count) {
    Body *body = &self->body;
    bool must_flush = has_pending_effect(body);
    for (int i = 0; i < body->held.count - argument_count; i++)
        must_flush |= !survives(self, body->held.items[i], false);
    if (must_flush)
        emit_flush(self, false);
}

const Term *emit_input(Translator *self, Input input) {
    Inputs *inputs = &self->body.pending.inputs;
    if (!input.constraint)
        input.constraint = term_truth(true);
    ARRAY_PUSH(self->arena, inputs, input);
    return term_input(self->arena, inputs->count - 1);
}

void emit_assignment(Translator *self, int variable, const Term *value) {
    Update *earlier = pending_update(&self->body, variable);
    if (earlier)
        earlier->value = value;
    else
        ARRAY_PUSH(self->arena, &self->body.pending.updates, (Update){variable, value});
}

const Term *emit_current_value(Translator *self, int variable) {
    const Update *update = pending_update(&self->body, variable);
    return update ? update->value : term_variable(self->arena, variable);
}

void emit_store(Translator *self, Store store) {
    store.access.condition = term_truth(true);
    ARRAY_PUSH(self->arena, &self->body.pending.stores, store);
}

void emit_escape(Translator *self, Value pointer) {
    if (pointer.term && pointer.type.is_pointer)
        ARRAY_PUSH(self->arena, &self->body.pending.escapes, pointer.term);
}

void emit_hold(Translator *self, Value *value) {
    ARRAY_PUSH(self->arena, &self->body.held, value);
}

void emit_release(Translator *self, int count) {
    self->body.held.count -= count;
}

void emit_unsupported(Translator *self, const Node *node, Construct construct) {
    emit_problem(self, node, (Reason){.kind = REASON_UNSUPPORTED, .construct = construct});
}

void emit_problem(Translator *self, const Node *node, Reason problem) {
    Function *function = &self->body.function;
    Span span = span_of_word(self, clang_getCursorLocation(node->cursor));
    ARRAY_PUSH(self->arena, &self->body.unsupported, node->is_too_deep ? (Span){0} : span);
    if (function->problem.kind)
        return;
    function->kind = FUNCTION_OPAQUE;
    function->problem = reason_at(&problem, span);
}
