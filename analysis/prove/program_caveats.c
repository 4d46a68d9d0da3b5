#include "prove/program_caveats.h"

#include "c/abstract/effects.h"
#include "prove/program_waits.h"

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

/* The variables of the Code that the evidence speaks of. A run speaks of all that it can name. */
static const bool *find_relevant(const RunGoal *goal, const Result *result) {
    const Code *code = goal->program->code;
    bool *is_relevant = ARENA_NEW(goal->arena, bool, code->variables.count);
    Exprs atoms = run_goal_expressions(goal);
    ARRAY_EACH (atom, atoms)
        expr_visit(*atom, mark_variable, is_relevant);
    if (!result->execution) {
        ARRAY_EACH (variable, result->system->variables) {
            if (variable->meaning.kind == MEANS_VARIABLE)
                is_relevant[variable->meaning.variable] = true;
            else if (variable->meaning.kind == MEANS_MEMORY && variable->meaning.lvalue)
                expr_visit(variable->meaning.lvalue, mark_variable, is_relevant);
        }
        return is_relevant;
    }
    bool *is_reached = ARENA_NEW(goal->arena, bool, code->functions.count);
    is_reached[goal->entry] = true;
    code_reach(code, is_reached);
    for (int i = 0; i < code->functions.count; i++)
        ARRAY_EACH (instruction, code->functions.items[i].instructions)
            if (is_reached[i])
                instruction_visit(instruction, mark_variable, is_relevant);
    return is_relevant;
}

static bool installs_handlers(const Code *code) {
    ARRAY_EACH (function, code->functions)
        if (code_installs_handler(function))
            return true;
    return false;
}

/* A signal handler takes the signal's number first, and returns nothing. */
static bool may_be_installed(const CodeFunction *function) {
    const Type *type = function->type;
    return function->is_address_taken && !function->is_library && type->target->kind == TYPE_VOID &&
           (type->parameters.count ? type_is_integer(type->parameters.items[0])
                                   : !type->has_prototype);
}

static void doubt_handlers(const RunGoal *goal, const bool *is_relevant, Result *result) {
    const Program *program = goal->program;
    const Code *code = program->code;
    bool installs = installs_handlers(code);
    EffectTable table = {0};
    for (int i = 0; i < code->functions.count; i++) {
        const CodeFunction *handler = &code->functions.items[i];
        if (!handler->instructions.count ||
            !(handler->is_handler || (installs && may_be_installed(handler))))
            continue;
        if (!table.program)
            table = effect_table_new(goal->arena, program);
        const Effects *effects = effects_of_function(&table, i);
        if (goal->loop && effects->functions[goal->loop->function] && goal->entry != program->entry)
            continue;
        ARRAY_EACH (variable, effects->written) {
            if (*variable < code->variables.count && is_relevant[*variable] &&
                !code->variables.items[*variable].is_library) {
                ARRAY_PUSH(goal->arena, &result->unless,
                           (Unless){UNLESS_HANDLER, handler->place, handler->name,
                                    code->variables.items[*variable].name});
                break;
            }
        }
    }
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
    case ASSUMPTION_STRICT_ALIASING:
        return PREMISE_STRICT_ALIASING;
    case ASSUMPTION_STRONG_EXCHANGE:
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
            (kind == ASSUMPTION_STEPS_RECUR && !rules.assumes[PREMISE_STEPS_RECUR]);
        if (!is_borrowed &&
            !(is_run && (kind == ASSUMPTION_STORES_IN_BOUNDS || kind == ASSUMPTION_FINITE_STRINGS)))
            assumptions_add(goal->arena, &kept, same);
    }
    result->assumptions = kept;
}

void caveats_add(const RunGoal *goal, Result *result) {
    bool is_run = result_evident_verdict(result) == VERDICT_REFUTED;
    const bool *is_relevant = find_relevant(goal, result);
    drop_borrowed(goal, result);
    if (result->counterexample)
        waits_find(goal->arena, goal->program->code, OP_READ, result);
    if (!is_run || (!goal->property && !result->waits_for.count) || result_stops_undefined(result))
        doubt_handlers(goal, is_relevant, result);
    if (!is_run) {
        doubt_atoms(goal, result);
        doubt_assumptions(goal, result);
    } else if (!goal->property && result->counterexample) {
        doubt_constants(goal, is_relevant, result);
    }
    if (result->unless.count)
        result_withhold(result);
}
