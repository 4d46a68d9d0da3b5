#include "c/run/awaited.h"

#include "c/code/print.h"

const char *awaited_string(Arena *arena, const Code *code, const Instruction *source,
                           const Instruction *test) {
    if (source->operation == OP_CALL && instruction_callee(source) == NO_INDEX)
        return arena_format(arena, "%s()", expr_string(arena, code, source->value));
    if (source->operation == OP_CALL)
        return code->variables.items[source->target->index].name;
    const Expr *shown = test > source &&
                                (test->operation == OP_BRANCH || test->operation == OP_SWITCH) &&
                                test->place.span.start == source->place.span.start
                            ? test->value
                            : source->value;
    while (shown->kind == EXPR_NOT || shown->kind == EXPR_CONVERT)
        shown = shown->operands[0];
    return expr_string(arena, code, shown);
}
