#include "prove/program_undefined.h"

#include "c/run/probe.h"
#include "prove/ltl_trace.h"

#include <limits.h>

/* False if the Code does not say which instructions the loop has. */
static bool aim_at_loop(const RunGoal *goal, ProbeRequest *request) {
    const ProgramLoop *loop = goal->loop;
    request->function = loop->function;
    const CodeLoop *statement =
        loop->kind == LOOP_STATEMENT
            ? code_loop_at(&request->code->functions.items[loop->function], loop->head)
            : NULL;
    request->first = statement ? statement->head : 0;
    request->end = statement ? statement->end : loop->kind == LOOP_RECURSION ? INT_MAX : 0;
    return request->end > 0;
}

Result undefined_find(const RunGoal *goal, Budget *budget) {
    const Program *program = goal->program;
    Rules rules = program->rules;
    ProbeRequest request = {.code = program->code,
                            .overflow = rules.overflow,
                            .entry = goal->entry,
                            .finds_accesses = !rules.assumes[PREMISE_VALID_ACCESSES],
                            .function = NO_INDEX,
                            .atoms = run_goal_expressions(goal)};
    if ((!request.finds_accesses && rules.overflow != SIGNED_MACHINE) ||
        goal->options->without[METHOD_EXECUTION] || (goal->loop && !aim_at_loop(goal, &request)))
        return (Result){0};
    if (!goal->property && !rules.assumes[PREMISE_PURE_EXTERNS])
        request.is_disturbed = run_goal_disturbed_variables(goal);
    ProbeResult run = {0};
    if (!goal->loop || goal->entry == program->entry)
        run = probe_run(goal->arena, budget, &request);
    if (!run.undefined.kind && goal->loop &&
        goal->loop->function != program_find_function(program, "main")) {
        request.entry = goal->loop->function;
        request.is_loose = run_goal_loose_variables(goal);
        run = probe_run(goal->arena, budget, &request);
    }
    if (!run.undefined.kind)
        return (Result){0};
    log_step(goal->log, "running the program: it makes an undefined step");
    Result result = {.verdict = VERDICT_REFUTED,
                     .undefined = run.undefined,
                     .system = ARENA_COPY(goal->arena, System, &run.shown, 1),
                     .execution = ARENA_COPY(goal->arena, Execution, &run.execution, 1)};
    run_goal_show_atoms(goal, &result);
    return result;
}
