/* What a clock means. Each access to one becomes a call of a function that is made here and counts
 * as part of the library, so the interpreter, the search and the abstraction share one definition.
 */
#ifndef DWINDLE_C_CODE_CLOCKS_H
#define DWINDLE_C_CODE_CLOCKS_H

#include "c/code/code.h"

/* Gives the functions, variables and fields that are marked as clocks their meaning. An access
 * that cannot have it is an error among the diagnostics. Call code_index afterwards. */
void clocks_apply(Arena *arena, Code *code);
/* A copy of linked Code in which one more is a clock: a function, or the source of an OP_READ. NULL
 * if it cannot be one. */
const Code *clocks_suppose(Arena *arena, const Code *code, const Expr *clock);

/* By which `--clock` names the function, variable or field; NULL if it has no such name. */
const char *clock_name(Arena *arena, const Code *code, const Expr *clock);

/* Whether the function is one of those made here. It has the name of its clock. */
static inline bool function_runs_clock(const CodeFunction *function) {
    return function->is_library && function->clock.is_clock;
}

/* Whether the variable is part of the state of a clock. */
static inline bool variable_serves_clock(const CodeVariable *variable) {
    return variable->is_library && variable->clock.is_clock;
}

/* Whether it is that part which holds the time. It has the name of its clock. */
static inline bool variable_holds_time(const CodeVariable *variable) {
    return variable_serves_clock(variable) && !variable->is_temporary;
}

/* The time of the clock that a variable serves. */
const CodeVariable *variable_time(const Code *code, int variable);

/* Whether the instruction is a call that reads or sets a clock. */
bool instruction_runs_clock(const Code *code, const Instruction *instruction);

#endif
