/* Every call of a private function is made within a call of one of its callers. So a proof for
 * any call of each of those is a proof for the function, and likewise further up. */
#include "prove/program_callers.h"

#include "c/abstract/effects.h"
#include "c/code/halts.h"

#include <string.h>

enum { MOST_INNER_LEVELS = 2 };

static bool calls_other_files(const Program *program, const bool *functions) {
    for (int i = 0; i < program->functions.count; i++)
        if (functions[i] &&
            (program->functions.items[i].kind == FUNCTION_EXTERNAL ||
             function_may_be_replaced(program, i)) &&
            !program->functions.items[i].ends_program)
            return true;
    return false;
}

Callers callers_of(Arena *arena, const Program *program, int function) {
    int main = program->entry;
    if (main == NO_INDEX || main == function)
        return (Callers){main == function, true};
    const Ints *callees = program_callees(arena, program, true);
    const bool *from_main = program_reached_functions(arena, program, callees, main);
    Callers callers = {from_main[function], !diagnostics_have_error(&program->diagnostics)};
    bool is_open =
        !program->rules.assumes[PREMISE_PURE_EXTERNS] && calls_other_files(program, from_main);
    for (int i = 0; i < program->functions.count && callers.are_all_known; i++) {
        const Function *other = &program->functions.items[i];
        if ((from_main[i] && other->kind == FUNCTION_OPAQUE) ||
            ((other->is_address_taken ||
              (is_open && other->is_exported && other->kind == FUNCTION_DEFINED &&
               strcmp(other->name, "main") != 0)) &&
             program_reached_functions(arena, program, callees, i)[function]))
            callers.are_all_known = false;
    }
    return callers;
}

/* A walk up from a function, through private ones. */
typedef struct {
    Arena *arena;
    const Program *program;
    Ints *callers; /* for each function, the others that call it by name */
    bool *is_seen;
    bool has_hidden_calls; /* code that could not be read may call anything */
    Ints entries;
} Ascent;

static Ascent ascent_new(Arena *arena, const Program *program, int function) {
    int count = program->functions.count;
    Ascent self = {.arena = arena,
                   .program = program,
                   .callers = ARENA_NEW(arena, Ints, count),
                   .is_seen = ARENA_NEW(arena, bool, count),
                   .has_hidden_calls = diagnostics_have_error(&program->diagnostics)};
    const Ints *callees = program_callees(arena, program, false);
    for (int i = 0; i < count; i++) {
        self.has_hidden_calls |= program->functions.items[i].kind == FUNCTION_OPAQUE;
        ARRAY_EACH (callee, callees[i])
            if (*callee != i)
                ARRAY_PUSH(arena, &self.callers[*callee], i);
    }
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
    Callers callers = callers_of(arena, program, about->function);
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
