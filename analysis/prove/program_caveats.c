#include "prove/program_caveats.h"

#include "c/abstract/traits.h"
#include "prove/program_clocks.h"
#include "prove/program_rivals.h"
#include "prove/program_waits.h"

#include <string.h>

static bool passes(const System *system, Strides path, Span span) {
    ARRAY_EACH (stride, path)
        if (span_is_set(span) && system->edges.items[stride->edge].span.start == span.start)
            return true;
    return false;
}

/* The first call on the path whose result the run chooses, or NULL. */
static const Instruction *chosen_call(const Code *code, const System *system, Strides path) {
    ARRAY_EACH (stride, path) {
        ARRAY_EACH (sighting, system->edges.items[stride->edge].sightings) {
            const Instruction *call = sighted_instruction(code, *sighting, OP_CALL);
            if (call && instruction_callee(call) != NO_INDEX)
                return call;
        }
    }
    return NULL;
}

void caveats_of_environment(const RunGoal *goal, Reason blamed, Result *result) {
    Arena *arena = goal->arena;
    const Code *code = goal->program->code;
    if (!result->counterexample)
        return;
    Strides cycle = run_cycle(arena, result->counterexample);
    Strides whole = {0};
    ARRAY_EACH (leg, result->counterexample->stem)
        ARRAY_EXTEND(arena, &whole, leg->path);
    ARRAY_EXTEND(arena, &whole, cycle);
    waits_find(arena, code, OP_CALL, result);
    bool needs_no_write =
        blamed.kind == REASON_UNSEEN_WRITE && passes(result->system, whole, blamed.place.span);
    const Instruction *call = chosen_call(code, result->system, whole);
    if (!result->waits_for.count && needs_no_write &&
        passes(result->system, cycle, blamed.place.span)) {
        ARRAY_PUSH(arena, &result->waits_for, arena_format(arena, "%s()", blamed.subject));
        result->awaits_write = true;
    }
    if (result->waits_for.count)
        result_withhold(result);
    else if (call)
        ARRAY_PUSH(arena, &result->unless,
                   (Unless){UNLESS_RESULT, call->place,
                            code->functions.items[instruction_callee(call)].name, NULL});
    else if (blamed.kind == REASON_UNSEEN_WRITE || blamed.kind == REASON_NO_BODY)
        ARRAY_PUSH(arena, &result->unless,
                   (Unless){UNLESS_WRITES, blamed.place, blamed.subject, blamed.object});
}

static void mark_variable(void *marks, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE)
        ((bool *)marks)[expr->index] = true;
}

static void note_dereference(void *is_found, const Expr *expr) {
    *(bool *)is_found |= expr->kind == EXPR_DEREFERENCE;
}

static void visit_reached(const RunGoal *goal, void (*visit)(void *, const Expr *), void *context) {
    const Code *code = goal->program->code;
    const bool *is_reached = run_goal_reached_functions(goal);
    for (int i = 0; i < code->functions.count; i++)
        if (is_reached[i] && !code->functions.items[i].is_library)
            ARRAY_EACH (instruction, code->functions.items[i].instructions)
                instruction_visit(instruction, visit, context);
}

/* A run speaks of all that it can name. */
static Relevance find_relevant(const RunGoal *goal, const Result *result) {
    bool *is_relevant = ARENA_NEW(goal->arena, bool, goal->program->code->variables.count);
    Relevance relevance = {.variables = is_relevant};
    Exprs lvalues = run_goal_expressions(goal);
    if (result->execution) {
        visit_reached(goal, mark_variable, is_relevant);
        visit_reached(goal, note_dereference, &relevance.reads_through_pointers);
    } else {
        ARRAY_EACH (variable, result->system->variables) {
            relevance.reads_through_pointers |= variable->meaning.kind == MEANS_RANK;
            if (variable->meaning.kind == MEANS_VARIABLE)
                is_relevant[variable->meaning.variable] = true;
            else if (variable->meaning.kind == MEANS_MEMORY && variable->meaning.lvalue)
                ARRAY_PUSH(goal->arena, &lvalues, variable->meaning.lvalue);
        }
    }
    ARRAY_EACH (lvalue, lvalues) {
        expr_visit(*lvalue, mark_variable, is_relevant);
        expr_visit(*lvalue, note_dereference, &relevance.reads_through_pointers);
    }
    return relevance;
}

/* Another file may give a weak variable another first value. A constant leaves no trace in a
 * System. */
static void doubt_weak_variables(const RunGoal *goal, const bool *is_relevant, Result *result) {
    const Code *code = goal->program->code;
    bool *is_named = ARENA_NEW(goal->arena, bool, code->variables.count);
    visit_reached(goal, mark_variable, is_named);
    ARRAY_EACH (index, code->statics) {
        int i = *index;
        if (!is_relevant[i] && !is_named[i])
            continue;
        const CodeVariable *variable = &code->variables.items[i];
        bool matters = variable->is_const ? is_relevant[i] || is_named[i]
                                          : is_relevant[i] && goal->entry == code->entry;
        if (variable->is_weak && variable->is_defined && matters)
            ARRAY_PUSH(goal->arena, &result->unless,
                       (Unless){.kind = UNLESS_WEAK, .subject = variable->name});
    }
}

/* What was blamed on a call of a function with a weak body is about its replacement. */
static void name_replacements(const RunGoal *goal, Result *result) {
    const Code *code = goal->program->code;
    ARRAY_EACH (unless, result->unless) {
        bool is_of_call = unless->kind == UNLESS_WRITES || unless->kind == UNLESS_CALLS_BACK;
        int function =
            is_of_call && unless->subject ? code_find_function(code, unless->subject) : NO_INDEX;
        if (function != NO_INDEX && code->functions.items[function].is_weak)
            *unless = (Unless){UNLESS_WEAK, unless->place, unless->subject, NULL};
    }
}

static bool may_wait(const CodeFunction *function) {
    static const char *const names[] = {
        "pause", "sigsuspend", "read",     "__read_chk", "recv",  "__recv_chk",
        "write", "send",       "getchar",  "getc",       "fgetc", "fgets",
        "fread", "getline",    "getdelim", "scanf",      "fscanf"};
    for (size_t i = 0; function->model != NO_INDEX && i < sizeof names / sizeof *names; i++)
        if (!strcmp(function->name, names[i]))
            return true;
    return false;
}

/* The models of the library return at once. A loop counts only on the calls within it. */
static void assume_waits_end(const RunGoal *goal, Result *result) {
    const Code *code = goal->program->code;
    bool *is_reached = ARENA_NEW(goal->arena, bool, code->functions.count);
    if (!goal->loop || goal->loop->kind == LOOP_RECURSION || goal->loop->kind == LOOP_GOTO) {
        is_reached[goal->loop ? goal->loop->function : goal->entry] = true;
    } else {
        const CodeFunction *function = &code->functions.items[goal->loop->function];
        ARRAY_EACH (loop, function->loops) {
            for (int i = loop->head; loop->head == goal->loop->head && i < loop->end; i++) {
                const Instruction *call = &function->instructions.items[i];
                if (call->operation == OP_CALL && instruction_callee(call) != NO_INDEX)
                    is_reached[instruction_callee(call)] = true;
            }
        }
    }
    code_reach(code, is_reached);
    Assumption assumption = {.kind = ASSUMPTION_CALLS_RETURN};
    for (int i = 0; i < code->functions.count; i++) {
        const CodeFunction *function = &code->functions.items[i];
        bool is_new = is_reached[i] && (function->is_assembly || may_wait(function)) &&
                      strings_find(assumption.names, function->name) < 0;
        ARRAY_EACH (known, result->assumptions)
            is_new &=
                known->kind != assumption.kind || strings_find(known->names, function->name) < 0;
        if (is_new)
            ARRAY_PUSH(goal->arena, &assumption.names, function->name);
    }
    if (assumption.names.count)
        assumptions_add(goal->arena, &result->assumptions, assumption);
}

/* An atom reads a volatile variable as the program has left it. */
static void doubt_atoms(const RunGoal *goal, Result *result) {
    const Code *code = goal->program->code;
    bool *is_read = ARENA_NEW(goal->arena, bool, code->variables.count);
    Exprs atoms = run_goal_expressions(goal);
    ARRAY_EACH (atom, atoms)
        expr_visit(*atom, mark_variable, is_read);
    for (int i = 0; i < code->variables.count; i++) {
        const CodeVariable *variable = &code->variables.items[i];
        if (is_read[i] && variable->is_volatile &&
            (variable->is_exported || goal->program->variables.items[i].is_exposed))
            ARRAY_PUSH(goal->arena, &result->unless,
                       (Unless){.kind = UNLESS_VOLATILE, .subject = variable->name});
    }
}

static void doubt_constants(const RunGoal *goal, const bool *is_relevant, Result *result) {
    const Code *code = goal->program->code;
    for (int i = 0; i < code->variables.count; i++) {
        const CodeVariable *variable = &code->variables.items[i];
        if (is_relevant[i] && variable->function == NO_INDEX && variable->is_const &&
            !variable->is_defined && !variable->is_volatile)
            ARRAY_PUSH(goal->arena, &result->unless,
                       (Unless){.kind = UNLESS_EXTERN_CONST, .subject = variable->name});
    }
}

static Premise premise_of(AssumptionKind kind) {
    switch (kind) {
    case ASSUMPTION_CALLS_RETURN:
    case ASSUMPTION_PURE_CALLS:
    case ASSUMPTION_POINTER_CALLS_RETURN:
        return PREMISE_CALLS_RETURN;
    case ASSUMPTION_STORES_IN_BOUNDS:
        return PREMISE_STORES_IN_BOUNDS;
    case ASSUMPTION_FINITE_LINKS:
        return PREMISE_FINITE_DATA;
    case ASSUMPTION_STRICT_ALIASING:
        return PREMISE_STRICT_ALIASING;
    case ASSUMPTION_FAIR_RETRIES:
        return PREMISE_FAIR_RETRIES;
    default:
        return PREMISE_COUNT;
    }
}

static void doubt_assumptions(const RunGoal *goal, Result *result) {
    Rules rules = goal->program->rules;
    ARRAY_EACH (assumption, result->assumptions) {
        Premise premise = premise_of(assumption->kind);
        if (premise == PREMISE_COUNT || rules.assumes[premise])
            continue;
        rules.assumes[premise] = true;
        ARRAY_PUSH(goal->arena, &result->unless,
                   (Unless){.kind = UNLESS_ASSUMPTION, .subject = PREMISE_NAMES[premise]});
    }
}

/* A run is executed, so it needs nothing of the rules that only helped to find it. */
static void drop_borrowed(const RunGoal *goal, Result *result) {
    Rules rules = goal->program->rules;
    Assumptions kept = {0};
    bool is_run = result_evident_verdict(result) == VERDICT_REFUTED;
    ARRAY_EACH (assumption, result->assumptions) {
        AssumptionKind kind = assumption->kind;
        Assumption same = *assumption;
        if (kind == ASSUMPTION_PURE_CALLS && !rules.assumes[PREMISE_PURE_EXTERNS])
            same.kind = ASSUMPTION_CALLS_RETURN;
        bool is_borrowed =
            (kind == ASSUMPTION_SIGNED_WRAPS && rules.overflow != SIGNED_WRAPS) ||
            (kind == ASSUMPTION_SIGNED_UNBOUNDED && rules.overflow != SIGNED_UNBOUNDED) ||
            ((kind == ASSUMPTION_VALID_ACCESSES || kind == ASSUMPTION_NO_ZERO_DIVISOR) &&
             !rules.assumes[PREMISE_VALID_ACCESSES]) ||
            (kind == ASSUMPTION_STEPS_RECUR && !rules.assumes[PREMISE_STEPS_RECUR]) ||
            (kind == ASSUMPTION_WEAK_NAMES && !is_run && !rules.assumes[PREMISE_PURE_EXTERNS]) ||
            (kind == ASSUMPTION_NO_DATA_RACES && !is_run);
        bool is_for_proofs = kind == ASSUMPTION_STORES_IN_BOUNDS ||
                             kind == ASSUMPTION_FINITE_STRINGS || kind == ASSUMPTION_FINITE_LINKS ||
                             kind == ASSUMPTION_UNPROVED_LINKS;
        if (kind == ASSUMPTION_UNPROVED_LINKS && !is_run)
            ARRAY_PUSH(goal->arena, &result->unless,
                       (Unless){.kind = UNLESS_LINKS,
                                .subject = same.names.items[0],
                                .object = same.names.count > 1 ? same.names.items[1] : NULL});
        else if (!is_borrowed && !(is_run && is_for_proofs))
            assumptions_add(goal->arena, &kept, same);
    }
    result->assumptions = kept;
}

void caveats_add(const RunGoal *goal, Result *result) {
    bool is_run = result_evident_verdict(result) == VERDICT_REFUTED;
    Relevance relevance = find_relevant(goal, result);
    drop_borrowed(goal, result);
    clocks_assume(goal, result);
    if (result->counterexample)
        waits_find(goal->arena, goal->program->code, OP_READ, result);
    if (!is_run || (!goal->property && !result->waits_for.count) || result_stops_undefined(result))
        rivals_doubt(goal, relevance, result);
    name_replacements(goal, result);
    if (!is_run) {
        if (!goal->program->rules.assumes[PREMISE_PURE_EXTERNS] &&
            facts_traits(goal->program)->has_weak_variable)
            doubt_weak_variables(goal, relevance.variables, result);
        if (result->system && !result->execution)
            program_assume_ghosts(goal->arena, goal->program, result->system, result->proof,
                                  &result->assumptions);
        assume_waits_end(goal, result);
        doubt_atoms(goal, result);
        doubt_assumptions(goal, result);
    } else if (!goal->property && result->counterexample) {
        doubt_constants(goal, relevance.variables, result);
    }
    if (result->unless.count)
        result_withhold(result);
}
