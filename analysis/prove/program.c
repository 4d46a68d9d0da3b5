#include "prove/program.h"

#include "base/map.h"
#include "c/abstract/effects.h"
#include "c/abstract/lower.h"
#include "prove/program_ladder.h"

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

static Callers callers_of(Arena *arena, const Program *program, int function) {
    int main = program->entry;
    if (main == NO_INDEX || main == function)
        return (Callers){main == function, true};
    const Ints *callees = program_callees(arena, program, true);
    const bool *from_main = program_reached_functions(arena, program, callees, main);
    Callers callers = {from_main[function], !diagnostics_have_error(&program->diagnostics)};
    for (int i = 0; i < program->functions.count && callers.are_all_known; i++) {
        const Function *other = &program->functions.items[i];
        if ((from_main[i] && other->kind == FUNCTION_OPAQUE) ||
            (other->is_address_taken &&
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

static Result climb(void *context, Budget *budget) {
    Ascent *self = context;
    const Program *program = self->attempts.program;
    Start start;
    Result result = ladder_climb(&self->attempts, budget, self->ladder, &start);
    if (self->ladder.loop == NO_INDEX)
        return result;
    int function = program->loops.items[self->ladder.loop].function;
    if (result.verdict == VERDICT_REFUTED && start == START_AT_FUNCTION)
        assumptions_add_named(self->attempts.arena, &result.assumptions, ASSUMPTION_ANY_CALLER,
                              program->functions.items[function].name);
    if (result.verdict == VERDICT_PROVED && start == START_AT_MAIN &&
        function != program_find_function(program, "main"))
        assumptions_add_kind(self->attempts.arena, &result.assumptions,
                             ASSUMPTION_CALLED_FROM_MAIN);
    return result;
}

static Result decide_loop(Ascent *self, RunGoal *goal, Budget *budget, int index) {
    const Program *program = goal->program;
    const ProgramLoop *loop = goal->loop = &program->loops.items[index];
    Callers callers = callers_of(goal->arena, program, loop->function);
    bool is_in_main = program_find_function(program, "main") == loop->function;
    Ladder *ladder = &self->ladder;
    ladder->loop = index;
    ladder->proves_from_main = goal->may_prove = callers.are_all_known;
    ladder->starts[START_AT_LOOP] = loop->kind != LOOP_RECURSION;
    ladder->starts[START_IN_ANY_CALL] = callers.is_from_main && loop->function != program->entry;
    ladder->starts[callers.is_from_main ? START_AT_MAIN : START_AT_FUNCTION] = true;
    goal->entry = callers.is_from_main ? program->entry : loop->function;
    if (!callers.is_from_main || loop->head == NO_INDEX)
        return climb(self, budget);
    Result result = run_or_abstract(goal, budget, climb, self);
    if (result.verdict == VERDICT_PROVED && result.execution && !is_in_main)
        assumptions_add_kind(goal->arena, &result.assumptions, ASSUMPTION_CALLED_FROM_MAIN);
    return result;
}

Result prove_program(Arena *arena, Budget *budget, Log *log, const Options *options,
                     const Program *program, GoalKind kind, int index) {
    RunGoal goal = {arena, log, options, program, .entry = program->entry, .may_prove = true};
    Ascent ascent = {{arena, log, options, program},
                     {.loop = NO_INDEX, .proves_from_main = true, .goal = &goal, .whole = budget}};
    ascent.ladder.starts[START_AT_MAIN] = kind != GOAL_LOOP;
    Result result = kind == GOAL_LOOP ? decide_loop(&ascent, &goal, budget, index)
                                      : run_or_abstract(&goal, budget, climb, &ascent);
    result.goal = program_goals(arena, program, kind).items[index];
    return result;
}

static bool calls_unknown_code(const Program *program, const bool *functions) {
    for (int i = 0; i < program->functions.count; i++)
        ARRAY_EACH (edge, program->functions.items[i].edges)
            if (functions[i] && edge->call && call_is_unknown(program, edge->call))
                return true;
    return false;
}

/* Unknown code returns only if the functions that it may be given do. */
static void add_callbacks(Arena *arena, const Program *program, const Ints *callees,
                          bool *matters) {
    if (!calls_unknown_code(program, matters))
        return;
    for (int taken = 0; taken < program->functions.count; taken++) {
        if (!program->functions.items[taken].is_address_taken)
            continue;
        const bool *reached = program_reached_functions(arena, program, callees, taken);
        for (int i = 0; i < program->functions.count; i++)
            matters[i] |= reached[i];
    }
}

uint64_t program_loop_hash(const Program *program, int loop, bool with_callers) {
    Arena *arena = arena_new();
    int function = program->loops.items[loop].function;
    int count = program->functions.count;
    const Ints *callees = program_callees(arena, program, true);
    bool *matters = ARENA_COPY(arena, bool,
                               program_reached_functions(arena, program, callees, function), count);
    Callers callers = callers_of(arena, program, function);
    int main = program->entry;
    const bool *from_main = with_callers && callers.is_from_main
                                ? program_reached_functions(arena, program, callees, main)
                                : NULL;
    for (int i = 0; from_main && i < count; i++)
        matters[i] |= from_main[i];
    add_callbacks(arena, program, callees, matters);
    matters[program->initialiser] = true;
    const ProgramLoop *about = &program->loops.items[loop];
    uint64_t hash = hash_combine(program_hash(program, matters, (Ints){0}), (uint64_t)about->head);
    const char *owner = program->functions.items[function].name;
    hash =
        hash_bytes(hash_combine(hash, 2U * about->kind + about->is_endless), owner, strlen(owner));
    /* Which variables a function without a body may change depends on the rest of the file. */
    EffectTable effects = effect_table_new(arena, program, true);
    ARRAY_EACH (variable, effects_of_outside_code(&effects)->written) {
        const char *name = program->variables.items[*variable].name;
        hash = hash_bytes(hash, name, strlen(name));
    }
    arena_delete(arena);
    return with_callers ? hash_combine(hash, 2U * callers.is_from_main + callers.are_all_known)
                        : hash;
}
