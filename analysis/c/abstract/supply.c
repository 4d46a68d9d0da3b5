/* A pointer in memory that unseen code has filled is still that code's, unless some path to the
 * read may store another in its place: by an assignment, in a callee that is skipped, or as bytes
 * that the library writes into the same object. A literal is as good as what it replaces. */
#include "c/abstract/supply.h"

#include "c/abstract/facts.h"
#include "c/code/code.h"

bool reason_is_unseen_code(const Reason *reason) {
    return reason && (reason->kind == REASON_NO_BODY || reason->kind == REASON_UNSEEN_WRITE);
}

static bool may_be_to(const Store *store, int field) {
    return !store->access.field || !field || store->access.field == field;
}

static bool assigns_pointer(const Store *store, int field) {
    return store->kind == STORE_VALUE && store->access.type.is_pointer && may_be_to(store, field);
}

static bool is_terminated_literal(const Flat *flat, const Term *pointer) {
    if (pointer->kind != TERM_VARIABLE)
        return false;
    Meaning meaning = flat->variables.items[pointer->index].about.meaning;
    const CodeVariable *object = meaning.kind == MEANS_ADDRESS
                                     ? &flat->program->code->variables.items[meaning.variable]
                                     : NULL;
    return object && object->bytes && object->type->target->size == 1 && object->type->count > 0 &&
           !object->bytes[object->type->count - 1];
}

static bool call_assigns_pointer(const Program *program, int callee, int field) {
    const Effects *effects = effects_of_function(facts_effects(program), callee);
    for (int i = 0; i < program->functions.count; i++)
        if (effects->functions[i])
            ARRAY_EACH (edge, program->functions.items[i].edges)
                ARRAY_EACH (store, edge->stores)
                    if (assigns_pointer(store, field))
                        return true;
    return false;
}

static bool may_replace(const Flat *flat, const FlatEdge *edge, const Replacements *place) {
    const ProgramEdge *code = &edge->code;
    if (edge->skipped)
        return code->stores.count &&
               call_assigns_pointer(flat->program, edge->skipped->callee, place->field);
    ARRAY_EACH (store, code->stores) {
        if (assigns_pointer(store, place->field) && !is_terminated_literal(flat, store->value))
            return true;
        if (store->kind == STORE_UNKNOWN && store->ending == ENDING_LOST &&
            !reason_is_unseen_code(store->reason) && place->holder >= 0 && store->access.address &&
            may_be_to(store, place->field) &&
            flat_target_of(flat, &code->inputs, store->access.address) == place->holder)
            return true;
    }
    return false;
}

static const bool *find_replaced(Supply *self, const Replacements *place) {
    const Flat *flat = self->flat;
    if (!self->leaving)
        self->leaving = flat_edges_from(flat);
    bool *is_replaced = ARENA_NEW(flat->arena, bool, flat->locations.count);
    Ints open = {0};
    ARRAY_EACH (edge, flat->edges)
        if (may_replace(flat, edge, place))
            ARRAY_PUSH(flat->arena, &open, edge->code.to);
    while (open.count) {
        int location = open.items[--open.count];
        if (is_replaced[location])
            continue;
        is_replaced[location] = true;
        ARRAY_EACH (number, self->leaving[location])
            ARRAY_PUSH(flat->arena, &open, flat->edges.items[*number].code.to);
    }
    return is_replaced;
}

static bool is_replaced_at(Supply *self, int location, int field, int holder) {
    ARRAY_EACH (known, self->known)
        if (known->field == field && known->holder == holder)
            return known->is_replaced[location];
    Replacements place = {.field = field, .holder = holder};
    place.is_replaced = find_replaced(self, &place);
    ARRAY_PUSH(self->flat->arena, &self->known, place);
    return place.is_replaced[location];
}

bool supply_gives(Supply *self, const ProgramEdge *edge, const Term *pointer) {
    const Flat *flat = self->flat;
    const Input *input = pointer->kind == TERM_INPUT ? &edge->inputs.items[pointer->index] : NULL;
    if (!input || input->kind != INPUT_READ)
        return input && reason_is_unseen_code(input->reason);
    int holder = flat_target_of(flat, &edge->inputs, input->access.address);
    return (holder >= 0 ? !flat->variables.items[holder].about.is_address &&
                              (flat->plan.start == START_AT_MAIN || flat->plan.has_unseen_callers)
                        : flat->plan.has_unseen_callers) &&
           !is_replaced_at(self, edge->from, input->access.field, holder);
}
