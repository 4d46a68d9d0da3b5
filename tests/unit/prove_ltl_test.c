/* Verdicts and vacuity warnings against exhaustive search: `prove_ltl_test [COUNT]`. */
#include "prove/ltl.h"
#include "report/reason.h"
#include "support/expect.h"
#include "support/random_formula.h"
#include "support/reasons.h"
#include "support/small_system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    System program;
    Alphabet alphabet;
} Sample;

static bool has_run(const Sample *self, const Formula *formula, bool is_negated) {
    Budget budget = budget_new(0);
    Automaton automaton;
    EXPECT(automaton_from_formula(self->arena, &budget, formula, is_negated,
                                  self->alphabet.literals, &automaton));
    return small_system_is_accepted(self->arena, &self->program, &automaton, &self->alphabet);
}

/* `formula` is [](trigger ==> response). */
static bool warning_is_true(const Sample *self, const Formula *formula, const char *warning) {
    Formula triggered = {.kind = FORMULA_EVENTUALLY, .left = formula->left->left};
    bool is_triggered = has_run(self, &triggered, false);
    if (strstr(warning, "every run is discarded"))
        return !is_triggered && !has_run(self, &triggered, true);
    return !strstr(warning, "its trigger `a`") || !is_triggered;
}

/* False if there is no verdict. */
static bool test_random_property(int seed) {
    Arena *arena = arena_new();
    Random random = {(uint64_t)seed};
    Sample sample = {arena, small_system(arena, &random), {0}};
    Terms atoms = small_atoms(arena, &random);
    sample.alphabet = alphabet_new(arena, atoms);
    Property property = {0};
    for (int i = 0; i < SMALL_ATOM_COUNT; i++)
        ARRAY_PUSH(arena, &property.atoms, (Atom){.text = i ? "b" : "a"});

    const Formula *body =
        random_formula(arena, &random, 1 + seed % 5, SMALL_ATOM_COUNT, seed % 3 == 0);
    Formula trigger = {.kind = FORMULA_ATOM};
    Formula implication = {.kind = FORMULA_IMPLIES, .left = &trigger, .right = body};
    Formula response = {.kind = FORMULA_ALWAYS, .left = &implication};
    property.formula = seed % 2 ? body : &response;

    Options options = options_default();
    Budget unlimited = budget_new(0);
    Budget budget = budget_part(&unlimited, 1000 * WORK_PER_MILLISECOND);
    Result result = prove_ltl_system(
        arena, &budget, NULL, &options,
        &(LtlSubject){.property = &property, .system = &sample.program, .atoms = atoms});
    bool is_violated = has_run(&sample, property.formula, true);
    bool is_right = result.verdict != (is_violated ? VERDICT_PROVED : VERDICT_REFUTED);
    if (result.verdict == VERDICT_UNKNOWN)
        is_right = !reason_is_bug(&result.reason);
    if (result.verdict == VERDICT_REFUTED)
        is_right = is_right && result.notes.count > 0;
    ARRAY_EACH (warning, result.warnings)
        is_right = is_right && (seed % 2 || warning_is_true(&sample, &response, *warning));
    if (!EXPECT(is_right) || result.verdict == VERDICT_UNKNOWN)
        fprintf(stderr, "seed %d: %s\n", seed, reason_words(arena, &result.reason));
    arena_delete(arena);
    return result.verdict != VERDICT_UNKNOWN;
}

int main(int count, char **arguments) {
    int total = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 200;
    int decided = 0;
    for (int seed = 0; seed < total; seed++)
        decided += test_random_property(seed);
    EXPECT(decided >= total * 95 / 100);
    return expect_summary();
}
