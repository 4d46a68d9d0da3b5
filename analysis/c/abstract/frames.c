/* Each pointer variable gets the origins of all that is assigned to it, without regard to the flow
 * of control, and each function those of its stores. This is the least solution. */
#include "c/abstract/frames.h"

#include "c/abstract/effects.h"

enum { MOST_PARAMETERS = 63 };

typedef struct {
    Arena *arena;
    const Program *program;
    Origins *of_variables;
    Origins *of_functions;
    bool grows;
} Frames;

static bool is_pointer(const Frames *self, const Inputs *inputs, const Term *term) {
    return term->kind == TERM_VARIABLE
               ? self->program->variables.items[term->index].type.is_pointer
               : term->kind == TERM_INPUT && inputs->items[term->index].type.is_pointer;
}

/* The one pointer among the summands, or else the address itself. */
static const Term *base_of(const Frames *self, const Inputs *inputs, const Term *address) {
    const Term *base = NULL;
    for (int i = 0; address->kind == TERM_SUM && i < address->count; i++) {
        const Term *own = base_of(self, inputs, address->items[i]);
        if (base && is_pointer(self, inputs, own))
            return address;
        base = is_pointer(self, inputs, own) ? own : base;
    }
    return base ? base : address;
}

static Origins origins_of(const Frames *self, const Inputs *inputs, const Term *pointer) {
    if (pointer->kind == TERM_IF)
        return origins_of(self, inputs, pointer->items[1]) |
               origins_of(self, inputs, pointer->items[2]);
    if ((pointer->kind == TERM_CONSTANT && num_is_zero(pointer->value)) ||
        (pointer->kind == TERM_INPUT && inputs->items[pointer->index].kind == INPUT_UNINITIALISED))
        return 0;
    const Term *base = base_of(self, inputs, pointer);
    return base->kind == TERM_VARIABLE && is_pointer(self, inputs, base) &&
                   self->program->variables.items[base->index].function != NO_INDEX
               ? self->of_variables[base->index]
               : ORIGIN_ELSEWHERE;
}

static void add(Frames *self, Origins *set, Origins more) {
    self->grows |= (more & ~*set) != 0;
    *set |= more;
}

bool frames_holders(Arena *arena, const Origins *frames, const Call *call, Terms *holders) {
    Origins rest = call->callee == NO_INDEX ? ORIGIN_ELSEWHERE : frames[call->callee];
    for (int i = 0; i < call->arguments.count && i < MOST_PARAMETERS; i++) {
        if (rest >> i & 1 && call->arguments.items[i].type.is_pointer) {
            ARRAY_PUSH(arena, holders, call->arguments.items[i].value);
            rest ^= UINT64_C(1) << i;
        }
    }
    return !rest;
}

static void follow(Frames *self, const ProgramEdge *edge, Origins *stored) {
    const ProgramVariable *variables = self->program->variables.items;
    ARRAY_EACH (update, edge->updates)
        if (variables[update->variable].type.is_pointer && !variables[update->variable].is_address)
            add(self, &self->of_variables[update->variable],
                origins_of(self, &edge->inputs, update->value));
    ARRAY_EACH (store, edge->stores) {
        const Term *address = store->access.address;
        const Term *base = address ? base_of(self, &edge->inputs, address) : NULL;
        if (!base || base->kind != TERM_VARIABLE || !variables[base->index].is_address)
            add(self, stored, base ? origins_of(self, &edge->inputs, address) : ORIGIN_ELSEWHERE);
    }
    Terms holders = {0};
    if (edge->call && !call_is_quiet(self->program, edge->call) &&
        !frames_holders(self->arena, self->of_functions, edge->call, &holders))
        add(self, stored, ORIGIN_ELSEWHERE);
    ARRAY_EACH (holder, holders)
        add(self, stored, origins_of(self, &edge->inputs, *holder));
    if (edge->call && edge->call->result != NO_INDEX)
        add(self, &self->of_variables[edge->call->result], ORIGIN_ELSEWHERE);
}

const Origins *frames_find(Arena *arena, const Program *program) {
    Frames self = {arena, program, ARENA_NEW(arena, Origins, program->variables.count),
                   ARENA_NEW(arena, Origins, program->functions.count), true};
    for (int i = 0; i < program->functions.count; i++) {
        const Function *function = &program->functions.items[i];
        if (function->kind != FUNCTION_DEFINED || function_may_be_replaced(program, i))
            self.of_functions[i] = ORIGIN_ELSEWHERE;
        for (int k = 0; k < function->parameters.count; k++)
            if (function->parameters.items[k] != NO_INDEX)
                self.of_variables[function->parameters.items[k]] =
                    k < MOST_PARAMETERS ? UINT64_C(1) << k : ORIGIN_ELSEWHERE;
    }
    while (self.grows) {
        self.grows = false;
        for (int i = 0; i < program->functions.count; i++)
            if (!(self.of_functions[i] & ORIGIN_ELSEWHERE))
                ARRAY_EACH (edge, program->functions.items[i].edges)
                    follow(&self, edge, &self.of_functions[i]);
    }
    return self.of_functions;
}
