#include "c/code/code.h"

#include <string.h>

void code_index(Arena *arena, Code *self) {
    self->statics = (Ints){0};
    ARRAY_EACH (function, self->functions) {
        function->locals = (Ints){0};
        ARRAY_EACH (instruction, function->instructions)
            self->has_explicit_steps |=
                instruction->operation == OP_PRIMITIVE && instruction->detail == PRIMITIVE_OBSERVE;
    }
    for (int i = 0; i < self->variables.count; i++) {
        CodeVariable *variable = &self->variables.items[i];
        Ints *slots = variable->function == NO_INDEX
                          ? &self->statics
                          : &self->functions.items[variable->function].locals;
        variable->slot = slots->count;
        ARRAY_PUSH(arena, slots, i);
    }
}

void instruction_visit(const Instruction *self, void (*visit)(void *context, const Expr *expr),
                       void *context) {
    if (self->target)
        expr_visit(self->target, visit, context);
    if (self->value && !(self->operation == OP_CALL && instruction_callee(self) != NO_INDEX))
        expr_visit(self->value, visit, context);
    ARRAY_EACH (argument, self->arguments)
        expr_visit(*argument, visit, context);
}

void instruction_visit_reads(const Instruction *self,
                             void (*visit)(void *context, const Expr *lvalue), void *context) {
    if (self->target)
        expr_visit_reads_within(self->target, visit, context);
    if (self->value)
        expr_visit_reads(self->value, visit, context);
    ARRAY_EACH (argument, self->arguments)
        expr_visit_reads(*argument, visit, context);
}

const CodeLoop *code_loop_around(const CodeFunction *function, int instruction) {
    const CodeLoop *innermost = NULL;
    ARRAY_EACH (loop, function->loops)
        if (loop->keyword && loop->head <= instruction && instruction < loop->end &&
            (!innermost || loop->head > innermost->head))
            innermost = loop;
    return innermost;
}

const CodeLoop *code_loop_at(const CodeFunction *function, int head) {
    ARRAY_EACH (loop, function->loops)
        if (loop->keyword && loop->head == head)
            return loop;
    return NULL;
}

int code_find_function(const Code *self, const char *name) {
    for (int i = 0; i < self->functions.count; i++) {
        const CodeFunction *function = &self->functions.items[i];
        if (i != self->initialiser && function->instructions.count && !function->is_library &&
            !strcmp(function->name, name))
            return i;
    }
    return NO_INDEX;
}

typedef struct {
    Arena *arena;
    bool *is_reached;
    Ints open;
} Reach;

static void reach(Reach *self, int function) {
    if (function == NO_INDEX || self->is_reached[function])
        return;
    self->is_reached[function] = true;
    ARRAY_PUSH(self->arena, &self->open, function);
}

static void reach_named(void *context, const Expr *expr) {
    if (expr->kind == EXPR_FUNCTION)
        reach(context, expr->index);
}

void code_reach(const Code *self, bool *is_reached) {
    Reach search = {.arena = arena_new(), .is_reached = is_reached};
    for (int i = 0; i < self->functions.count; i++)
        if (is_reached[i])
            ARRAY_PUSH(search.arena, &search.open, i);
    while (search.open.count) {
        const CodeFunction *function =
            &self->functions.items[search.open.items[--search.open.count]];
        reach(&search, function->model);
        reach(&search, function->summary);
        ARRAY_EACH (instruction, function->instructions) {
            instruction_visit(instruction, reach_named, &search);
            if (instruction->operation == OP_CALL)
                reach(&search, instruction_callee(instruction));
        }
    }
    arena_delete(search.arena);
}

bool code_installs_handler(const CodeFunction *function) {
    static const char *const names[] = {"signal", "sigaction", "sigset", "sysv_signal",
                                        "bsd_signal"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!function->instructions.count && !strcmp(function->name, names[i]))
            return true;
    return false;
}

bool code_starts_thread(const CodeFunction *function) {
    static const char *const names[] = {"pthread_create", "thrd_create", "clone", "timer_create"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!function->instructions.count && !strcmp(function->name, names[i]))
            return true;
    return false;
}

bool code_may_be_unlinked(const Code *self, const Expr *address) {
    if (address->kind == EXPR_FUNCTION) {
        const CodeFunction *function = &self->functions.items[address->index];
        return function->is_weak && !function->instructions.count;
    }
    int root = address->kind == EXPR_ADDRESS ? expr_root(address->operands[0]) : NO_INDEX;
    return root != NO_INDEX && self->variables.items[root].is_weak &&
           !self->variables.items[root].is_defined;
}

static void note_exposed(void *is_exposed, const Expr *expr) {
    if (expr->kind == EXPR_ADDRESS && expr_root(expr->operands[0]) != NO_INDEX)
        ((bool *)is_exposed)[expr_root(expr->operands[0])] = true;
}

const bool *code_exposed_variables(Arena *arena, const Code *self) {
    bool *is_exposed = ARENA_NEW(arena, bool, self->variables.count);
    ARRAY_EACH (function, self->functions)
        ARRAY_EACH (instruction, function->instructions)
            instruction_visit(instruction, note_exposed, is_exposed);
    for (int i = 0; i < self->variables.count; i++) {
        const CodeVariable *variable = &self->variables.items[i];
        is_exposed[i] |= variable->is_exported && self->entry == NO_INDEX;
        is_exposed[i] &= !variable->is_const && !variable->bytes;
    }
    return is_exposed;
}
