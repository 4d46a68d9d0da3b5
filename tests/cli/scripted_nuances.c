#include "scripted_nuances.h"

#include <string.h>

static bool is_ordered(const char *order, const char *word) {
    return strncmp(order, word, strlen(word)) == 0;
}

static const System *one_variable(Arena *arena) {
    System *system = ARENA_NEW(arena, System, 1);
    system->domain = DOMAIN_INTEGERS;
    ARRAY_PUSH(arena, &system->variables, (Variable){.name = "i"});
    return system;
}

static ExecutedStep step_of(Arena *arena, Span span, int value, const char *input, int answer) {
    ExecutedStep step = {.span = span, .is_step = true};
    ARRAY_PUSH(arena, &step.values, (ShownValue){0, num_of(value)});
    if (input)
        ARRAY_PUSH(arena, &step.inputs, (InputRead){input, NO_INDEX, num_of(answer)});
    return step;
}

static Result run_of(Arena *arena, Span span, bool has_cycle) {
    Execution *run = ARENA_NEW(arena, Execution, 1);
    run->is_periodic = true;
    ARRAY_PUSH(arena, &run->stem, step_of(arena, span, 3, "n", 7));
    ARRAY_PUSH(arena, has_cycle ? &run->cycle : &run->stem,
               step_of(arena, span, 4, has_cycle ? "ready" : NULL, 0));
    return (Result){.verdict = VERDICT_REFUTED, .system = one_variable(arena), .execution = run};
}

/* Of a system with one location and no edge. */
static Result proof_of(Arena *arena) {
    System *system = (System *)one_variable(arena);
    ARRAY_PUSH(arena, &system->locations, (Location){.name = "start"});
    Proof *proof = ARENA_NEW(arena, Proof, 1);
    ARRAY_PUSH(arena, &proof->cases, (ProofCase){.invariant = term_truth(true)});
    return (Result){.verdict = VERDICT_PROVED, .system = system, .proof = proof};
}

bool scripted_nuance(Arena *arena, const char *order, Span span, Result *result) {
    Place here = {.span = span};
    if (is_ordered(order, "unreached")) {
        *result = proof_of(arena);
        result->is_unreached = true;
    } else if (is_ordered(order, "unless")) {
        *result = proof_of(arena);
        result_add_unless(arena, result, (Unless){UNLESS_OVERFLOW, here, "x <b> $y_1", NULL});
        result_add_unless(arena, result,
                          (Unless){UNLESS_WRITES, {.file = "io.h", .line = 8}, "poll", "errors"});
    } else if (is_ordered(order, "overflow")) {
        *result = run_of(arena, span, true);
        result->undefined = (Undefined){UNDEFINED_OVERFLOW, here, "p *= 2", NULL};
    } else if (is_ordered(order, "overrun")) {
        *result = run_of(arena, span, false);
        result->undefined = (Undefined){UNDEFINED_ACCESS, here, "table[i]", "table"};
    } else if (is_ordered(order, "divide")) {
        *result = run_of(arena, span, false);
        result->undefined = (Undefined){UNDEFINED_DIVISION, here, "n / d", NULL};
    } else if (is_ordered(order, "volatile")) {
        *result = run_of(arena, span, true);
        ARRAY_PUSH(arena, &result->waits_for, "SR & TXE");
    } else if (is_ordered(order, "unseen")) {
        *result = run_of(arena, span, true);
        ARRAY_PUSH(arena, &result->waits_for, "ready()");
        result_withhold(result);
    } else {
        return false;
    }
    return true;
}
