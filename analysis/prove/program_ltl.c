#include "prove/program_ltl.h"

#include "c/abstract/program_system.h"
#include "prove/ltl.h"
#include "prove/program_run.h"

static int entry_of(const Program *program, const Property *property) {
    int named = program_find_function(program, property->entry);
    return named == program_find_function(program, "main") ? program->entry : named;
}

/* It has no system, and there is a reason, if that cannot be built. */
static LtlSubject subject_for(Arena *arena, const Program *program, const Property *property,
                              Reason *reason) {
    Ints wanted = {0};
    ARRAY_EACH (atom, property->atoms)
        ARRAY_PUSH(arena, &wanted, atom->number);
    ProgramSystem whole =
        program_system_for_ltl(arena, program, entry_of(program, property), wanted);
    LtlSubject subject = {.property = property, .system = whole.system};
    for (int i = 0; whole.system && i < wanted.count; i++)
        ARRAY_PUSH(arena, &subject.atoms, whole.atoms[wanted.items[i]]);
    *reason = whole.reason;
    return subject;
}

typedef struct {
    RunGoal goal;
    Budget *whole; /* pays for executing a counterexample */
} Task;

static void confirm(void *context, Result *result) {
    const Task *self = context;
    run_confirm(&self->goal, self->whole, false, result);
}

static Result decide_abstractly(void *context, Budget *budget) {
    const RunGoal *goal = &((const Task *)context)->goal;
    Reason reason;
    LtlSubject subject = subject_for(goal->arena, goal->program, goal->property, &reason);
    subject.confirm = confirm;
    subject.context = context;
    return subject.system
               ? prove_ltl_system(goal->arena, budget, goal->log, goal->options, &subject)
               : (Result){.reason = reason};
}

Result prove_ltl(Arena *arena, Budget *budget, Log *log, const Options *options,
                 const Program *program, const Property *property) {
    Task task = {{arena, log, options, program, entry_of(program, property), .property = property,
                  .may_prove = true},
                 budget};
    return run_or_abstract(&task.goal, budget, decide_abstractly, &task);
}

Result prove_ltl_plainly(Arena *arena, Budget *budget, const Options *options,
                         const Program *program, const Property *property) {
    Reason reason;
    LtlSubject subject = subject_for(arena, program, property, &reason);
    return subject.system ? prove_ltl_system_plainly(arena, budget, options, &subject)
                          : (Result){0};
}
