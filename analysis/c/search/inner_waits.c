#include "c/search/inner_waits.h"

#include "c/code/halts.h"

enum { MOST_WAITS = 3, DEEPEST_CALL = 3 };

typedef struct {
    Arena *arena;
    const Code *code;
    const CodeLoop *outer;
    Ints visited;
    InnerWaits found;
} Finder;

/* Not `do … while (0)`. */
static bool may_repeat(const CodeFunction *function, const CodeLoop *loop) {
    for (int i = loop->head; i < loop->end; i++) {
        const Instruction *each = &function->instructions.items[i];
        bool is_never = each->operation == OP_BRANCH && each->value->kind == EXPR_INTEGER &&
                        num_is_zero(each->value->integer);
        if (each->operation >= OP_JUMP && each->operation <= OP_SWITCH &&
            (each->jump.label == loop->head ||
             (!is_never && each->cases.count && each->cases.items[0].jump.label == loop->head)))
            return true;
    }
    return false;
}

static bool reads_volatile(const CodeFunction *function, const CodeLoop *loop) {
    for (int i = loop->head; i < loop->end; i++)
        if (function->instructions.items[i].operation == OP_READ)
            return true;
    return false;
}

static void find(Finder *self, int index, int start, int end, int depth) {
    const CodeFunction *function = &self->code->functions.items[index];
    ARRAY_EACH (loop, function->loops)
        if (self->found.count < MOST_WAITS && loop->keyword && loop != self->outer &&
            loop->head >= start && loop->end <= end && reads_volatile(function, loop) &&
            may_repeat(function, loop) && !code_halts_at(self->code, index, loop->head))
            ARRAY_PUSH(self->arena, &self->found, (InnerWait){index, loop});
    for (int i = start; i < end && depth < DEEPEST_CALL; i++) {
        const Instruction *call = &function->instructions.items[i];
        int callee = call->operation == OP_CALL ? instruction_callee(call) : NO_INDEX;
        if (callee == NO_INDEX || self->code->functions.items[callee].is_library ||
            ints_find(self->visited, callee) >= 0)
            continue;
        ARRAY_PUSH(self->arena, &self->visited, callee);
        find(self, callee, 0, self->code->functions.items[callee].instructions.count, depth + 1);
    }
}

InnerWaits inner_waits_find(Arena *arena, const Code *code, int function, const CodeLoop *loop) {
    Finder self = {.arena = arena, .code = code, .outer = loop};
    ARRAY_PUSH(arena, &self.visited, function);
    find(&self, function, loop->head, loop->end, 0);
    return self.found;
}
