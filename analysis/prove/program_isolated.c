/* The loop's function is decided by itself, twice. First its callees are unseen code that may write
 * all that they could: a proof then needs only that they return. Next they write only the locals
 * that they are given: a proof then also needs that they leave the rest alone, and a run that they
 * can behave as it has them do. */
#include "prove/program_isolated.h"

#include "c/abstract/facts.h"
#include "c/abstract/lower.h"
#include "c/code/isolate.h"
#include "prove/program.h"
#include "prove/program_callers.h"
#include "prove/program_doubts.h"

#include <string.h>

/* In milliseconds of work. */
enum { WORK_WITH_ALL_WRITES = 60, WORK_WITH_LOCAL_WRITES = 400 };
/* In instructions, with those of its callees. */
enum { LARGEST_PLAIN_CALLEE = 200 };

/* Takes the size of the function's calls from `room`. */
static bool is_plain(const Program *program, int index, int *room) {
    const CodeFunction *function = &program->code->functions.items[index];
    if (function->is_standard || function->is_library || function->is_assembly ||
        function->never_returns)
        return true;
    *room -= function->instructions.count;
    if (*room < 0 || program->functions.items[index].kind != FUNCTION_DEFINED || function->is_weak)
        return false;
    ARRAY_EACH (location, program->functions.items[index].locations)
        if (location->is_loop_head)
            return false;
    ARRAY_EACH (call, function->instructions)
        if (call->operation == OP_CALL && (instruction_callee(call) == NO_INDEX ||
                                           !is_plain(program, instruction_callee(call), room)))
            return false;
    return true;
}

static IsolationRequest request_for(const RunGoal *goal) {
    const Program *program = goal->program;
    const Code *code = program->code;
    const Census *census = facts_census(program);
    bool *plain = ARENA_NEW(goal->arena, bool, code->functions.count);
    bool *is_kept = ARENA_NEW(goal->arena, bool, code->functions.count);
    bool *is_constant = ARENA_NEW(goal->arena, bool, code->variables.count);
    ARRAY_EACH (call, code->functions.items[goal->loop->function].instructions)
        if (call->operation == OP_CALL && instruction_callee(call) != NO_INDEX)
            plain[instruction_callee(call)] =
                is_plain(program, instruction_callee(call), &(int){LARGEST_PLAIN_CALLEE});
    ARRAY_EACH (handler, census->handlers)
        is_kept[*handler] = true;
    ARRAY_EACH (function, census->address_taken)
        is_kept[*function] |= census->installs_handler || census->starts_thread;
    ARRAY_EACH (index, code->statics)
        is_constant[*index] = program->variables.items[*index].is_constant ||
                              code->variables.items[*index].is_library;
    return (IsolationRequest){goal->loop->function, plain, is_kept, is_constant, false};
}

static Result decide(const RunGoal *given, Budget *budget, const Code *code, bool are_calls_pure) {
    Options options = *given->options;
    options.rules.assumes[PREMISE_PURE_EXTERNS] = are_calls_pure;
    Program program = program_lower(given->arena, code, options.rules);
    RunGoal goal = {given->arena, given->log, ARENA_COPY(given->arena, Options, &options, 1),
                    .program = ARENA_COPY(given->arena, Program, &program, 1)};
    ARRAY_EACH (loop, program.loops)
        if (loop->function == given->loop->function && loop->head == given->loop->head &&
            loop->kind == given->loop->kind)
            goal.loop = loop;
    if (!goal.loop)
        return (Result){0};
    log_step(goal.log, "again, without the bodies of its callees");
    Budget part =
        budget_part(budget, WORK_PER_MILLISECOND *
                                (are_calls_pure ? WORK_WITH_LOCAL_WRITES : WORK_WITH_ALL_WRITES));
    Result result = prove_program(goal.arena, &part, goal.log, goal.options, goal.program,
                                  GOAL_LOOP, (int)(goal.loop - program.loops.items));
    program_doubts_apply(&goal, &part, &result);
    result.code = code;
    return result;
}

static bool is_in_loop(const RunGoal *goal, const StandIn *call) {
    const CodeLoop *loop =
        code_loop_at(&goal->program->code->functions.items[goal->loop->function], goal->loop->head);
    return goal->loop->kind != LOOP_STATEMENT || !loop ||
           (call->instruction >= loop->head && call->instruction < loop->end);
}

static bool may_hang(const RunGoal *goal, const StandIn *call) {
    const Program *program = goal->program;
    return is_in_loop(goal, call) &&
           (call->callee == NO_INDEX ||
            (program->functions.items[call->callee].locations.count &&
             effects_of_function(facts_effects(program), call->callee)->may_not_return));
}

static void add_call(const RunGoal *goal, Unlesses *unless, UnlessKind kind, const StandIn *call) {
    ARRAY_EACH (known, *unless)
        if (known->kind == kind && !strcmp(known->subject, call->name))
            return;
    const CodeFunction *function = &goal->program->code->functions.items[goal->loop->function];
    ARRAY_PUSH(
        goal->arena, unless,
        (Unless){kind, function->instructions.items[call->instruction].place, call->name, NULL});
}

/* Those in the loop come first. Of the others, only those before it can matter. */
static void add_calls(const RunGoal *goal, const Isolation *isolation, UnlessKind kind,
                      Unlesses *unless) {
    ARRAY_EACH (call, isolation->stand_ins)
        if (is_in_loop(goal, call))
            add_call(goal, unless, kind, call);
    ARRAY_EACH (call, isolation->stand_ins)
        if (call->instruction < goal->loop->head)
            add_call(goal, unless, kind, call);
}

static void add_hanging_calls(const RunGoal *goal, const Isolation *isolation, Unlesses *unless) {
    ARRAY_EACH (call, isolation->stand_ins)
        if (may_hang(goal, call))
            add_call(goal, unless, UNLESS_CALL_HANGS, call);
}

/* The conditions say all that is taken for granted of the stand-ins. */
static void adopt(const RunGoal *goal, Result found, Unlesses unless, Result *result) {
    Assumptions kept = {0};
    ARRAY_EACH (assumption, found.assumptions)
        if (assumption->kind != ASSUMPTION_PURE_CALLS &&
            assumption->kind != ASSUMPTION_CALLS_RETURN)
            ARRAY_PUSH(goal->arena, &kept, *assumption);
    ARRAY_EXTEND(goal->arena, &unless, found.unless);
    found.assumptions = kept;
    found.unless = unless;
    found.is_unreached = false;
    result_withhold(&found);
    *result = found;
}

static bool try_with_all_writes(const RunGoal *goal, Budget *budget, IsolationRequest request,
                                Result *result) {
    Isolation isolation = code_isolate(goal->arena, goal->program->code, request);
    Unlesses unless = {0};
    add_hanging_calls(goal, &isolation, &unless);
    Result found = unless.count ? decide(goal, budget, isolation.code, false) : (Result){0};
    if (found.verdict == VERDICT_PROVED)
        adopt(goal, found, unless, result);
    return found.verdict == VERDICT_PROVED;
}

static void try_with_local_writes(const RunGoal *goal, Budget *budget, IsolationRequest request,
                                  Result *result) {
    request.passes_only_locals = true;
    Isolation isolation = code_isolate(goal->arena, goal->program->code, request);
    Unlesses unless = {0};
    add_calls(goal, &isolation, UNLESS_CALL_INTERFERES, &unless);
    Result found = unless.count ? decide(goal, budget, isolation.code, true) : (Result){0};
    if (result_evident_verdict(&found) == VERDICT_PROVED) {
        add_hanging_calls(goal, &isolation, &unless);
        adopt(goal, found, unless, result);
    } else if (result_has_run(&found) && !result_stops_undefined(&found)) {
        ARRAY_EACH (each, unless)
            each->kind = UNLESS_CALL_PREVENTS;
        int function = goal->loop->function;
        if (ints_find(callers_outermost(goal->arena, goal->program, function), function) < 0)
            ARRAY_PUSH(goal->arena, &unless,
                       (Unless){.kind = UNLESS_CALLERS,
                                .subject = goal->program->functions.items[function].name});
        adopt(goal, found, unless, result);
    }
}

void isolated_name_calls(const RunGoal *goal, Budget *budget, Result *result) {
    const ProgramLoop *loop = goal->loop;
    if (!loop || loop->kind == LOOP_RECURSION || result_evident_verdict(result) || result->halts ||
        goal->program->functions.items[loop->function].kind != FUNCTION_DEFINED ||
        result->reason.kind == REASON_CHECK_FAILED || budget_is_used_up(budget))
        return;
    IsolationRequest request = request_for(goal);
    if (!try_with_all_writes(goal, budget, request, result))
        try_with_local_writes(goal, budget, request, result);
}
