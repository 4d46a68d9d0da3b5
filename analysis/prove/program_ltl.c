#include "prove/program_ltl.h"

#include "c/abstract/program_system.h"
#include "prove/ltl.h"
#include "prove/program_attempt.h"
#include "prove/program_weigh.h"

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
    const RunGoal *goal;
    Budget *whole; /* pays for executing a counterexample */
    Terms atoms;
} Task;

static Result decide_product(void *context, Budget *budget, const System *product) {
    const Task *self = context;
    const RunGoal *goal = self->goal;
    Result result = attempt_whole(&(Attempts){goal->arena, goal->log, goal->options, goal->program},
                                  budget, product);
    if (result.verdict == VERDICT_REFUTED)
        run_confirm(goal, self->whole, self->atoms, &result);
    return result;
}

static Result decide_abstractly(void *context, Budget *budget) {
    Task *self = context;
    const RunGoal *goal = self->goal;
    Reason reason;
    LtlSubject subject = subject_for(goal->arena, goal->program, goal->property, &reason);
    self->atoms = subject.atoms;
    subject.decide = decide_product;
    subject.context = context;
    return subject.system
               ? prove_ltl_system(goal->arena, budget, goal->log, goal->options, &subject)
               : (Result){.reason = reason};
}

static Result decide(RunGoal *goal, Budget *budget) {
    return run_or_abstract(goal, budget, decide_abstractly, &(Task){.goal = goal, .whole = budget});
}

Result prove_ltl(Arena *arena, Budget *budget, Log *log, const Options *options,
                 const Program *program, const Property *property) {
    RunGoal goal = {arena,
                    log,
                    options,
                    program,
                    entry_of(program, property),
                    .property = property,
                    .own = program->rules,
                    .may_prove = true};
    return program_weigh(&goal, budget, decide);
}

Result prove_ltl_plainly(Arena *arena, Budget *budget, const Options *options,
                         const Program *program, const Property *property) {
    Reason reason;
    LtlSubject subject = subject_for(arena, program, property, &reason);
    return subject.system ? prove_ltl_system_plainly(arena, budget, options, &subject)
                          : (Result){0};
}
