#include "c/code/isolate.h"

#include "c/code/print.h"

#include <string.h>

/* As a pointer to bytes, it leads to no further pointers. */
static const Expr *shallow(Arena *arena, const Expr *address) {
    if (!type_may_hold_pointers(address->operands[0]->type))
        return address;
    Type *bytes = ARENA_COPY(arena, Type, address->type, 1);
    bytes->target = type_integer(arena, 8, false);
    const Type *count = type_integer(arena, bytes->bits, true);
    return expr_make(arena, EXPR_ADVANCE, bytes, expr_convert(arena, address, bytes),
                     expr_integer(arena, count, num_of(0)), expr_integer(arena, count, num_of(1)));
}

static Exprs addresses_of_locals(Arena *arena, const Code *code, Exprs arguments) {
    Exprs addresses = {0};
    ARRAY_EACH (argument, arguments) {
        const Expr *address = *argument;
        while (address->kind == EXPR_CONVERT)
            address = address->operands[0];
        int root = address->kind == EXPR_ADDRESS ? expr_root(address->operands[0]) : NO_INDEX;
        if (root != NO_INDEX && code->variables.items[root].function != NO_INDEX)
            ARRAY_PUSH(arena, &addresses, shallow(arena, address));
    }
    return addresses;
}

static StandIn add_stand_in(Arena *arena, Code *code, Instruction *call) {
    int callee = instruction_callee(call);
    const char *name = callee == NO_INDEX ? expr_string(arena, code, call->value)
                                          : code->functions.items[callee].name;
    ARRAY_PUSH(arena, &code->functions,
               (CodeFunction){.name = name,
                              .type = call->value->type->target,
                              .is_exported = true,
                              .model = NO_INDEX,
                              .summary = NO_INDEX,
                              .result = NO_INDEX});
    call->value = expr_leaf(arena, EXPR_FUNCTION, call->value->type, code->functions.count - 1);
    return (StandIn){.callee = callee, .name = name};
}

static void drop_other_bodies(Arena *arena, Code *code, IsolationRequest request, int count) {
    bool *is_kept = ARENA_NEW(arena, bool, code->functions.count);
    memcpy(is_kept, request.is_kept, (size_t)count);
    is_kept[request.function] = true;
    code_reach(code, is_kept);
    for (int i = 0; i < count; i++) {
        CodeFunction *function = &code->functions.items[i];
        if (is_kept[i] || function->is_library || i == code->initialiser)
            continue;
        function->instructions = (Instructions){0};
        function->loops.count = function->doubts.count = function->parameters.count = 0;
        function->result = NO_INDEX;
        function->damage = (Reason){0};
        function->is_address_taken = false;
    }
}

static void redirect_calls(Arena *arena, Code *code, IsolationRequest request, Isolation *self) {
    int function = request.function;
    Instructions body = code->functions.items[function].instructions;
    ARRAY_UNSHARE(arena, body);
    code->functions.items[function].instructions = body;
    code->functions.items[function].is_exported = true;
    ARRAY_EACH (call, body) {
        if (call->operation != OP_CALL ||
            (instruction_callee(call) != NO_INDEX && request.is_plain[instruction_callee(call)]))
            continue;
        StandIn stand_in = add_stand_in(arena, code, call);
        stand_in.instruction = (int)(call - body.items);
        ARRAY_PUSH(arena, &self->stand_ins, stand_in);
        if (request.passes_only_locals)
            call->arguments = addresses_of_locals(arena, code, call->arguments);
    }
}

Isolation code_isolate(Arena *arena, const Code *code, IsolationRequest request) {
    Code *copy = ARENA_COPY(arena, Code, code, 1);
    Isolation self = {.code = copy};
    ARRAY_UNSHARE(arena, copy->functions);
    redirect_calls(arena, copy, request, &self);
    drop_other_bodies(arena, copy, request, code->functions.count);
    ARRAY_UNSHARE(arena, copy->variables);
    ARRAY_EACH (index, copy->statics)
        copy->variables.items[*index].is_exported |= !request.is_constant[*index];
    copy->entry = NO_INDEX;
    copy->clauses.count = 0;
    return self;
}
