/* The choices that a clock makes, as c/code/clockwork.c has them. */
#ifndef DWINDLE_C_RUN_TICKS_H
#define DWINDLE_C_RUN_TICKS_H

#include "c/code/clocks.h"
#include "c/run/machine.h"

static inline bool machine_is_in_clock(const Machine *machine) {
    return function_runs_clock(
        &machine->world->code->functions.items[ARRAY_LAST(machine->frames).function]);
}

/* Whether the machine is choosing how far a clock advances. */
static inline bool choice_is_step(const Machine *machine, const Choice *choice) {
    return choice->kind == CHOICE_INPUT && !choice->type->is_signed && machine_is_in_clock(machine);
}

/* Whether it is another input of a clock, which says nothing to people. */
static inline bool choice_is_clockwork(const Machine *machine, const Choice *choice) {
    return choice->kind <= CHOICE_RESULT && machine_is_in_clock(machine) &&
           !choice_is_step(machine, choice);
}

#endif
