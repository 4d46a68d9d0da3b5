#include "c/run/conditional.h"

/* A `continue` or a further statement shows that the call is meant to return. The `break` of a
 * `switch` does not. */
static bool ends_branch(const Instruction *call, const Instruction *test) {
    const Instruction *next = call + 1;
    while (next->operation == OP_STEP || next->operation == OP_EXPIRE)
        next++;
    return next->operation == OP_LABEL ||
           (next->operation == OP_JUMP && (!next->jump.is_step || test->operation == OP_SWITCH));
}

static bool is_conditional(const CodeFunction *function, int at, const bool *is_spared,
                           bool is_in_cycle) {
    for (int i = at - 1; i >= 0; i--) {
        const Instruction *test = &function->instructions.items[i];
        if ((test->operation != OP_BRANCH && test->operation != OP_SWITCH) || test->is_loop_test)
            continue;
        int last = test->jump.label;
        ARRAY_EACH (each, test->cases)
            last = each->jump.label > last ? each->jump.label : last;
        bool passes_over =
            last > at && (!is_in_cycle || ends_branch(&function->instructions.items[at], test));
        ARRAY_EACH (loop, function->loops)
            passes_over &= loop->head < i || loop->head >= last;
        for (int k = at; is_spared && passes_over && k < last; k++) {
            const Instruction *call = &function->instructions.items[k];
            passes_over = call->operation != OP_CALL || instruction_callee(call) == NO_INDEX ||
                          !is_spared[instruction_callee(call)];
        }
        if (passes_over)
            return true;
    }
    return false;
}

bool conditional_is_next(const Machine *machine, const bool *is_spared, bool is_in_cycle) {
    const Code *code = machine->world->code;
    const Instruction *call = machine_instruction(machine);
    if (call->operation != OP_CALL || call->target)
        return false;
    int index = instruction_callee(call);
    const CodeFunction *callee = index == NO_INDEX ? NULL : &code->functions.items[index];
    if (callee && (!code_is_unseen(callee) || callee->is_standard || callee->is_assembly))
        return false;
    ARRAY_EACH (frame, machine->frames)
        if (is_conditional(&code->functions.items[frame->function], frame->next, is_spared,
                           is_in_cycle))
            return true;
    return false;
}

const CodeFunction *conditional_callee(const Machine *machine, bool is_in_cycle) {
    int index = conditional_is_next(machine, NULL, is_in_cycle)
                    ? instruction_callee(machine_instruction(machine))
                    : NO_INDEX;
    return index == NO_INDEX ? NULL : &machine->world->code->functions.items[index];
}
