/* What a run has taken for granted is doubted, all at once or else one thing after another. It
 * needs those without which it no longer repeats. */
#include "c/search/blame.h"

#include "c/code/print.h"
#include "c/run/awaited.h"
#include "c/search/rehearsal.h"

#include <string.h>

enum { MOST_DOUBTED_ALONE = 24 };

/* A doubt may lead a round along other ways, which rely on more: that is added to `*met`. A branch
 * that it leaves undecided is not the library's to decide. */
static bool survives(Arena *arena, Stage *stage, const Lasso *lasso, Reliances doubted,
                     Reliances *met) {
    Rehearsal rehearsal = rehearse(arena, stage, lasso, doubted);
    ARRAY_EACH (each, rehearsal.met)
        rehearsal.repeats &= each->kind != RELIES_ON_GUESS || reliances_have(*met, *each);
    ARRAY_EACH (each, rehearsal.met)
        if (rehearsal.repeats && !reliances_have(*met, *each))
            ARRAY_PUSH(arena, met, *each);
    return rehearsal.repeats;
}

static bool survives_all(Arena *arena, Stage *stage, const Lasso *lasso, Reliances *met) {
    Reliances all = *met;
    ARRAY_UNSHARE(arena, all);
    for (int count = 0; count < all.count;) {
        count = all.count;
        if (!survives(arena, stage, lasso, all, &all))
            return false;
    }
    *met = all;
    return true;
}

/* The last rehearsal that repeats has doubted all that it has met, but for what this returns. */
static Reliances find_needed(Arena *arena, Stage *stage, const Lasso *lasso, Reliances met) {
    bool needs_none = survives_all(arena, stage, lasso, &met);
    Reliances doubted = {0};
    Reliances needed = {0};
    for (int i = 0; i < met.count; i++) {
        ARRAY_PUSH(arena, &doubted, met.items[i]);
        if (met.items[i].kind == RELIES_ON_RETURN ||
            (!needs_none &&
             (i >= MOST_DOUBTED_ALONE || !survives(arena, stage, lasso, doubted, &met))))
            ARRAY_PUSH(arena, &needed, doubted.items[--doubted.count]);
    }
    return needed;
}

static const char *callee_name(Arena *arena, const Code *code, const Instruction *call) {
    int callee = instruction_callee(call);
    return callee == NO_INDEX ? expr_string(arena, code, call->value)
                              : code->functions.items[callee].name;
}

static void add_wait(Arena *arena, Result *result, const char *text) {
    if (strings_find(result->waits_for, text) < 0)
        ARRAY_PUSH(arena, &result->waits_for, text);
}

static void add_unless(Arena *arena, Result *result, Unless unless) {
    ARRAY_EACH (known, result->unless)
        if (known->subject && unless.subject && !strcmp(known->subject, unless.subject))
            return;
    ARRAY_PUSH(arena, &result->unless, unless);
}

static bool is_needed_in_round(Reliances needed, RelianceKind kind, const Instruction *site) {
    ARRAY_EACH (each, needed)
        if (each->is_in_round && each->kind == kind && (!site || each->site == site))
            return true;
    return false;
}

static void name_wait(Arena *arena, const Code *code, Reliances needed, const Reliance *reliance,
                      Result *result) {
    const Instruction *site = reliance->site;
    if (reliance->kind != RELIES_ON_RESTRAINT) {
        const Instruction *test = site + 1;
        while (test->operation == OP_READ)
            test++;
        add_wait(arena, result, awaited_string(arena, code, site, test));
    } else if (!is_needed_in_round(needed, RELIES_ON_RESULT, NULL)) {
        add_wait(arena, result, arena_format(arena, "%s()", callee_name(arena, code, site)));
        result->awaits_write = true;
    }
    if (reliance->kind != RELIES_ON_VOLATILE)
        result->apparent = VERDICT_REFUTED;
}

static void name_needs(Arena *arena, const Code *code, Reliances needed, Result *result) {
    static const UnlessKind KINDS[] = {[RELIES_ON_RESULT] = UNLESS_RESULT,
                                       [RELIES_ON_RESTRAINT] = UNLESS_WRITES,
                                       [RELIES_ON_GUESS] = UNLESS_RESULT,
                                       [RELIES_ON_RETURN] = UNLESS_NEVER_RETURNS};
    ARRAY_EACH (each, needed) {
        if (each->is_in_round)
            name_wait(arena, code, needed, each, result);
        else if (each->kind == RELIES_ON_CONSTANT)
            add_unless(arena, result,
                       (Unless){.kind = UNLESS_EXTERN_CONST,
                                .subject = code->variables.items[each->variable].name});
        else if (!is_needed_in_round(needed, each->kind, each->site))
            add_unless(arena, result,
                       (Unless){KINDS[each->kind], each->site->place,
                                callee_name(arena, code, each->site), NULL});
    }
}

/* The source, at or above that of the input, that unseen code has supplied; or NULL. */
static const InputSource *unseen_root(const Stage *stage, int input) {
    const Code *code = stage->request->code;
    const InputSource *source = stage_source(stage, input);
    while (source->parent != NO_INDEX)
        source = stage_source(stage, source->parent);
    int function =
        source->variable == NO_INDEX ? NO_INDEX : code->variables.items[source->variable].function;
    bool is_written =
        source->choice.kind == CHOICE_MEMORY &&
        (source->variable == NO_INDEX ||
         (function != NO_INDEX &&
          ints_find(code->functions.items[function].parameters, source->variable) < 0));
    return source->choice.kind == CHOICE_RESULT || (is_written && source->unseen_call) ? source
                                                                                       : NULL;
}

/* The bytes that a helper's callers get from unseen code are data. A number is only if the helper
 * can also hang on another, ordinary value of it. */
static void doubt_numbers(Arena *arena, Stage *stage, const Lasso *lasso, Result *result) {
    enum { GREATEST_ORDINARY = 255 };
    Circuit *circuit = &stage->circuit;
    Signal *values = ARENA_NEW(arena, Signal, circuit->inputs.count);
    ARRAY_EACH (cue, lasso->script)
        values[cue->input] = cue->value;
    ARRAY_EACH (cue, lasso->script) {
        const Choice *choice = &stage_source(stage, cue->input)->choice;
        const InputSource *root = unseen_root(stage, cue->input);
        if (!root || choice->type->kind == TYPE_POINTER ||
            (choice->kind == CHOICE_MEMORY && choice->type->size == 1))
            continue;
        int gate = circuit->inputs.items[cue->input];
        Sort sort = circuit_gate(circuit, gate)->sort;
        int number = circuit_convert(circuit, GATE_CONVERT, gate,
                                     sort.digits ? sort_of_bits(32, true) : sort);
        int wanted[] = {
            circuit_operate(circuit, GATE_LESS, circuit_integer(circuit, 0), number),
            circuit_operate(circuit, GATE_AT_MOST, number,
                            circuit_integer(circuit, GREATEST_ORDINARY)),
            circuit_not(circuit, circuit_operate(circuit, GATE_EQUAL, number,
                                                 circuit_integer(circuit, cue->value.integer)))};
        Demands demands = {.wanted = {wanted, 2 + (sort.high > 1), 3}, .kept = lasso->demands};
        if (circuit_solve(circuit, stage->world.budget, demands,
                          ARENA_COPY(arena, Signal, values, circuit->inputs.count)))
            continue;
        const Instruction *call =
            root->choice.kind == CHOICE_RESULT ? root->choice.site : root->unseen_call;
        add_unless(arena, result,
                   (Unless){UNLESS_RESULT, call->place,
                            callee_name(arena, stage->request->code, call), NULL});
    }
}

static void assume_cycle(Arena *arena, const Witness *witness, Result *result) {
    ARRAY_EACH (given, witness->givens)
        if (given->lvalue && given->target != NO_INDEX && given->target == given->holder &&
            given->choice.type->target->kind == TYPE_RECORD &&
            !assumptions_have_kind(result->assumptions, ASSUMPTION_CYCLIC_LISTS))
            assumptions_add_named(arena, &result->assumptions, ASSUMPTION_CYCLIC_LISTS,
                                  given->lvalue);
}

Result blame_lasso(Arena *arena, Stage *stage, const Lasso *lasso) {
    const SearchRequest *request = stage->request;
    Arena *scratch = arena_new();
    Rehearsal first = rehearse(scratch, stage, lasso, (Reliances){0});
    Result result = {.verdict = first.repeats ? VERDICT_REFUTED : VERDICT_UNKNOWN};
    if (first.repeats && stage->kind == STAGE_IN_ANY_CALL && request->tells_own_cycle)
        add_unless(arena, &result,
                   (Unless){.kind = UNLESS_CALLERS,
                            .subject = request->code->functions.items[request->function].name});
    if (first.repeats && (stage->kind == STAGE_REAL || result.unless.count)) {
        name_needs(arena, request->code, find_needed(scratch, stage, lasso, first.met), &result);
        if (request->is_helper && request->is_disturbed && !result.apparent && !result.unless.count)
            doubt_numbers(arena, stage, lasso, &result);
        Rehearsal record = rehearse_on_record(arena, stage, lasso);
        witness_describe_start(arena, &record.witness, &record.execution);
        assume_cycle(arena, &record.witness, &result);
        record.execution.witness = ARENA_COPY(arena, Witness, &record.witness, 1);
        result.execution = ARENA_COPY(arena, Execution, &record.execution, 1);
        result.system = ARENA_COPY(arena, System, &record.shown, 1);
        result.undefined = first.overflow;
        if (first.overflow.operation)
            result.undefined.operation = arena_format(arena, "%s", first.overflow.operation);
    }
    if (result.apparent || result.unless.count)
        result_withhold(&result);
    arena_delete(scratch);
    return budget_is_used_up(stage->world.budget) ? (Result){0} : result;
}
