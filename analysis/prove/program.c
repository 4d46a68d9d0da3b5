#include "prove/program.h"

#include "c/abstract/effects.h"
#include "prove/program_ladder.h"
#include "prove/program_weigh.h"

#include <string.h>

static bool is_compiler_error(const Diagnostic *diagnostic) {
    return !strcmp(diagnostic->code, "c-error") || !strcmp(diagnostic->code, "missing-header");
}

Diagnostics program_diagnostics(Arena *arena, const Program *program, GoalKind kind) {
    bool spares_a_loop = false;
    ARRAY_EACH (loop, program->loops)
        spares_a_loop |= loop->is_intact;
    Diagnostics diagnostics = {0};
    ARRAY_EACH (diagnostic, program->diagnostics) {
        ARRAY_PUSH(arena, &diagnostics, *diagnostic);
        if (kind == GOAL_LOOP && spares_a_loop && is_compiler_error(diagnostic))
            ARRAY_LAST(diagnostics).severity = SEVERITY_WARNING;
    }
    if (kind == GOAL_TERMINATION && !diagnostics_have_error(&diagnostics) &&
        program_find_function(program, "main") == NO_INDEX)
        diagnostics_add(arena, &diagnostics, SEVERITY_ERROR, "no-main", (Span){0},
                        "there is no `main` whose termination could be decided; `--goal loops` "
                        "decides each loop");
    return diagnostics;
}

Goals program_goals(Arena *arena, const Program *program, GoalKind kind) {
    Goals goals = {0};
    int main = program_find_function(program, "main");
    if (kind == GOAL_TERMINATION && main != NO_INDEX)
        ARRAY_PUSH(arena, &goals, (Goal){kind, program->functions.items[main].span, NULL});
    if (kind == GOAL_LOOP)
        ARRAY_EACH (loop, program->loops)
            ARRAY_PUSH(arena, &goals, (Goal){kind, loop->span, NULL});
    return goals;
}

typedef struct {
    bool is_from_main;
    bool are_all_known; /* no code that the model lacks can call the function */
} Callers;

static bool calls_other_files(const Program *program, const bool *functions) {
    for (int i = 0; i < program->functions.count; i++)
        if (functions[i] &&
            (program->functions.items[i].kind == FUNCTION_EXTERNAL ||
             function_may_be_replaced(program, i)) &&
            !program->functions.items[i].ends_program)
            return true;
    return false;
}

static Callers callers_of(Arena *arena, const Program *program, int function) {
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

/* A goal on its way through the ladder. */
typedef struct {
    Attempts attempts;
    Ladder ladder;
} Ascent;

/* The cases of a proof cover every cut point that a run gets to. */
static bool never_gets_to(const ProgramLoop *loop, const Result *result) {
    const System *system = result->system;
    for (int i = 0; i < system->locations.count; i++) {
        CodePoint point = system->locations.items[i].point;
        if (point.kind != POINT_BEFORE_INSTRUCTION || point.instruction != loop->head ||
            point.activation->function != loop->function)
            continue;
        bool is_covered = result->proof->is_cut[i];
        ARRAY_EACH (each, result->proof->cases)
            is_covered &= each->location != i;
        if (!is_covered)
            return false;
    }
    return loop->kind == LOOP_STATEMENT;
}

static Result climb(void *context, Budget *budget) {
    Ascent *self = context;
    const Program *program = self->attempts.program;
    Start start;
    Result result = ladder_climb(&self->attempts, budget, self->ladder, &start);
    if (self->ladder.loop == NO_INDEX)
        return result;
    int function = program->loops.items[self->ladder.loop].function;
    result.is_unreached = result.verdict == VERDICT_PROVED && result.proof &&
                          start != START_AT_LOOP &&
                          never_gets_to(&program->loops.items[self->ladder.loop], &result);
    if (result.verdict == VERDICT_REFUTED && start == START_AT_FUNCTION)
        assumptions_add_named(self->attempts.arena, &result.assumptions, ASSUMPTION_ANY_CALLER,
                              program->functions.items[function].name);
    if (result.verdict == VERDICT_PROVED && start == START_AT_MAIN &&
        function != program_find_function(program, "main"))
        assumptions_add_kind(self->attempts.arena, &result.assumptions,
                             ASSUMPTION_CALLED_FROM_MAIN);
    return result;
}

static Result decide_loop(Ascent *self, RunGoal *goal, Budget *budget) {
    const Program *program = goal->program;
    const ProgramLoop *loop = goal->loop;
    Callers callers = callers_of(goal->arena, program, loop->function);
    bool is_in_main = program_find_function(program, "main") == loop->function;
    Ladder *ladder = &self->ladder;
    ladder->loop = (int)(loop - program->loops.items);
    ladder->proves_from_main = goal->may_prove = callers.are_all_known;
    ladder->starts[START_AT_LOOP] = loop->kind != LOOP_RECURSION;
    ladder->starts[START_IN_ANY_CALL] = callers.is_from_main && loop->function != program->entry;
    ladder->starts[callers.is_from_main ? START_AT_MAIN : START_AT_FUNCTION] = true;
    if (!callers.is_from_main || loop->head == NO_INDEX)
        return climb(self, budget);
    Result result = run_or_abstract(goal, budget, climb, self);
    if (result.verdict == VERDICT_PROVED && result.execution && !is_in_main)
        assumptions_add_kind(goal->arena, &result.assumptions, ASSUMPTION_CALLED_FROM_MAIN);
    return result;
}

static Result decide(RunGoal *goal, Budget *budget) {
    Ascent ascent = {{goal->arena, goal->log, goal->options, goal->program},
                     {.loop = NO_INDEX, .proves_from_main = true, .goal = goal, .whole = budget}};
    ascent.ladder.starts[START_AT_MAIN] = !goal->loop;
    return goal->loop ? decide_loop(&ascent, goal, budget)
                      : run_or_abstract(goal, budget, climb, &ascent);
}

Result prove_program(Arena *arena, Budget *budget, Log *log, const Options *options,
                     const Program *program, GoalKind kind, int index) {
    RunGoal goal = {arena,
                    log,
                    options,
                    program,
                    .entry = program->entry,
                    .own = program->rules,
                    .may_prove = true};
    goal.loop = kind == GOAL_LOOP ? &program->loops.items[index] : NULL;
    if (goal.loop && !callers_of(arena, program, goal.loop->function).is_from_main)
        goal.entry = goal.loop->function;
    Result result = program_weigh(&goal, budget, decide);
    result.goal = program_goals(arena, program, kind).items[index];
    return result;
}

static Result decide_alone(RunGoal *goal, Budget *budget) {
    Ladder ladder = {.loop = (int)(goal->loop - goal->program->loops.items),
                     .starts[START_AT_LOOP] = true,
                     .goal = goal,
                     .whole = budget};
    return climb(&(Ascent){{goal->arena, goal->log, goal->options, goal->program}, ladder}, budget);
}

Result prove_loop_alone(Arena *arena, Budget *budget, Log *log, const Options *options,
                        const Program *program, const ProgramLoop *loop) {
    RunGoal goal = {arena, log, options, program, loop->function, loop, .own = program->rules};
    return program_weigh(&goal, budget, decide_alone);
}
