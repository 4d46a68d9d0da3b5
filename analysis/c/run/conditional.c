#include "c/run/conditional.h"

static bool is_conditional(const CodeFunction *function, int at, const bool *is_spared) {
    for (int i = at - 1; i >= 0; i--) {
        const Instruction *test = &function->instructions.items[i];
        if ((test->operation != OP_BRANCH && test->operation != OP_SWITCH) || test->is_loop_test)
            continue;
        int last = test->jump.label;
        ARRAY_EACH (each, test->cases)
            last = each->jump.label > last ? each->jump.label : last;
        bool passes_over = last > at;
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

const CodeFunction *conditional_callee(const Machine *machine, const bool *is_spared) {
    const Code *code = machine->world->code;
    const Instruction *call = machine_instruction(machine);
    int index = call->operation == OP_CALL ? instruction_callee(call) : NO_INDEX;
    const CodeFunction *callee = index == NO_INDEX ? NULL : &code->functions.items[index];
    if (!callee || call->target || !code_is_unseen(callee) || callee->is_standard ||
        callee->is_assembly)
        return NULL;
    ARRAY_EACH (frame, machine->frames)
        if (is_conditional(&code->functions.items[frame->function], frame->next, is_spared))
            return callee;
    return NULL;
}
