/* Every call of a private function is made within a call of one of its callers. So a proof for
 * any call of each of those is a proof for the function, and likewise further up. */
#include "prove/program_callers.h"

#include "c/abstract/facts.h"
#include "c/code/halts.h"

enum { MOST_INNER_LEVELS = 2 };

Callers callers_of(const Program *program, int function) {
    int main = program->entry;
    if (main == NO_INDEX || main == function)
        return (Callers){main == function, true};
    return (Callers){facts_census(program)->is_from_entry[function],
                     !facts_has_other_callers(program)[function]};
}

/* A walk up from a function, through private ones. */
typedef struct {
    Arena *arena;
    const Program *program;
    const Ints *callers; /* for each function, the others that call it by name */
    bool *is_seen;
    bool has_hidden_calls; /* code that could not be read may call anything */
    Ints entries;
} Ascent;

static Ascent ascent_new(Arena *arena, const Program *program, int function) {
    const Census *census = facts_census(program);
    Ascent self = {.arena = arena,
                   .program = program,
                   .callers = census->named_callers,
                   .is_seen = ARENA_NEW(arena, bool, program->functions.count),
                   .has_hidden_calls = census->has_errors || census->has_opaque_function};
    self.is_seen[function] = true;
    ARRAY_PUSH(arena, &self.entries, function);
    return self;
}

static bool is_private(const Ascent *self, int index) {
    const CodeFunction *function = &self->program->code->functions.items[index];
    return !function->is_exported && !function->is_address_taken && !function->is_handler &&
           !function->has_hidden_callers && !self->has_hidden_calls && self->callers[index].count;
}

static bool has_private_entry(const Ascent *self) {
    ARRAY_EACH (entry, self->entries)
        if (is_private(self, *entry))
            return true;
    return false;
}

/* Replaces each private entry by its callers. False if there is none, or if no entry would be
 * left, as when the functions only call each other. */
static bool ascend(Ascent *self) {
    if (!has_private_entry(self))
        return false;
    Ints next = {0};
    ARRAY_EACH (entry, self->entries) {
        if (!is_private(self, *entry)) {
            ARRAY_PUSH(self->arena, &next, *entry);
            continue;
        }
        ARRAY_EACH (caller, self->callers[*entry]) {
            if (!self->is_seen[*caller])
                ARRAY_PUSH(self->arena, &next, *caller);
            self->is_seen[*caller] = true;
        }
    }
    if (next.count)
        self->entries = next;
    return next.count > 0;
}

Ints callers_of_function(Arena *arena, const Program *program, int function) {
    Ascent ascent = ascent_new(arena, program, function);
    ascend(&ascent);
    return ascent.entries;
}

Ints callers_outermost(Arena *arena, const Program *program, int function) {
    Ascent ascent = ascent_new(arena, program, function);
    while (ascend(&ascent))
        continue;
    return ascent.entries;
}

/* From the loop's function up to the outermost callers, whose arguments come from unseen code. */
static void add_calls(Ascent *ascent, SystemPlans *plans, int loop, Start outermost) {
    SystemPlan plan = {.loop = loop, .start = START_IN_ANY_CALL};
    const ProgramLoop *about = &ascent->program->loops.items[loop];
    /* That a loop halts is no alarm, and needs no way to it. */
    bool halts = outermost == START_AT_FUNCTION && about->kind != LOOP_RECURSION &&
                 about->head != NO_INDEX &&
                 code_halts_at(ascent->program->code, about->function, about->head);
    for (int level = 0; !halts && ascend(ascent); level++) {
        if (level <= MOST_INNER_LEVELS)
            ARRAY_PUSH(ascent->arena, plans, plan);
        plan.callers = ascent->entries;
    }
    plan.start = outermost;
    plan.has_unseen_callers = true;
    ARRAY_PUSH(ascent->arena, plans, plan);
}

SystemPlans callers_plans(Arena *arena, const Program *program, int loop) {
    const ProgramLoop *about = &program->loops.items[loop];
    Callers callers = callers_of(program, about->function);
    SystemPlans plans = {0};
    if (about->kind != LOOP_RECURSION)
        ARRAY_PUSH(arena, &plans, (SystemPlan){.loop = loop, .start = START_AT_LOOP});
    if (!callers.is_from_main || !callers.are_all_known) {
        Ascent ascent = ascent_new(arena, program, about->function);
        add_calls(&ascent, &plans, loop,
                  callers.is_from_main ? START_IN_ANY_CALL : START_AT_FUNCTION);
    } else if (about->function != program->entry) {
        ARRAY_PUSH(arena, &plans, (SystemPlan){.loop = loop, .start = START_IN_ANY_CALL});
    }
    if (callers.is_from_main)
        ARRAY_PUSH(arena, &plans, (SystemPlan){.loop = loop, .start = START_AT_MAIN});
    return plans;
}
