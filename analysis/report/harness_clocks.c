/* A clock that is a function of another file gets a stub, which advances by the steps of the run.
 */
#include "c/code/clocks.h"
#include "c/run/datum.h"
#include "report/harness.h"

#include "base/words.h"

/* The variable of the function's time, which its model assigns last but for the result. */
static int time_of(const Code *code, const CodeFunction *clock) {
    int time = NO_INDEX;
    ARRAY_EACH (instruction, code->functions.items[clock->model].instructions)
        if (instruction->target &&
            variable_holds_time(&code->variables.items[instruction->target->index]))
            time = instruction->target->index;
    return time;
}

const char *harness_clock_start(Harness *self, const CodeFunction *clock) {
    int time = time_of(self->code, clock);
    Num start = num_of(0);
    ARRAY_EACH (given, self->witness->givens)
        if (given->variable == time && datum_is_concrete(given->value))
            start = datum_num(given->value);
    return arena_format(self->arena, "    static unsigned long long dwindle_time = %sULL;\n",
                        num_string(self->arena, start));
}

const char *harness_clock_tick(Harness *self, const CodeFunction *clock, int call) {
    Num step = num_of(1);
    for (int i = 0; call != NO_INDEX && i < self->givens_of[call + 1].count; i++) {
        const Given *given = &self->witness->givens.items[self->givens_of[call + 1].items[i]];
        step = given->choice.kind == CHOICE_INPUT ? datum_num(given->value) : step;
    }
    int bits = self->code->variables.items[time_of(self->code, clock)].type->bits;
    return arena_format(self->arena, "    return (dwindle_time %c= %sULL) & %#llx;\n",
                        clock->clock.counts_down ? '-' : '+', num_string(self->arena, step),
                        ~0ULL >> (MOST_CLOCK_BITS - bits));
}

/* With a clock that stands still, the fix of a timeout would hang as well. */
void harness_doubt_clocks(Harness *self) {
    ARRAY_EACH (given, self->witness->givens) {
        if (given->choice.kind != CHOICE_INPUT || !given->site ||
            !instruction_runs_clock(self->code, given->site))
            continue;
        const CodeFunction *clock = &self->code->functions.items[instruction_callee(given->site)];
        if (clock->instructions.count)
            (given->is_in_cycle ? harness_refuse : harness_warn)(
                self, arena_format(self->arena,
                                   "the run needs the clock %s to advance, which only a function "
                                   "of another file can be made to do",
                                   words_code(self->arena, clock->name)));
    }
}
