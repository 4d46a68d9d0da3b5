/* A variant is first tried on the loop alone, from any state. If it fails there, the prover decides
 * the monitored program as it does any loop: within its function, and then from `main`. */
#include "explain/variant.h"

#include "check/proof.h"
#include "explain/monitor.h"
#include "prove/program.h"
#include "prove/prove.h"

enum { MOST_GUESSES = 4 };

static const CandidateFailure *failure_of(Arena *arena, const Variant *variant,
                                          const Result *result, bool is_reachable) {
    CandidateFailure failure;
    if (result->verdict != VERDICT_REFUTED || !monitor_failure(arena, variant, result, &failure))
        return NULL;
    failure.is_reachable = is_reachable;
    return ARENA_COPY(arena, CandidateFailure, &failure, 1);
}

static bool is_in_users_terms(Arena *arena, const System *system, const Term *term) {
    bool *is_used = ARENA_NEW(arena, bool, system->variables.count);
    term_mark_variables(term, is_used);
    for (int v = 0; v < system->variables.count; v++)
        if (is_used[v] && system->variables.items[v].is_temporary)
            return false;
    return true;
}

static bool is_at_head(const Result *result, const ProofCase *entry, Span loop) {
    const Location *location = &result->system->locations.items[entry->location];
    return location->is_loop_head && location->span.start == loop.start &&
           !monitor_is_sink(result->system, entry->location);
}

/* What the proof knows at the loop's head, if that is one formula that people can read. */
static const char *invariant_at(Arena *arena, const Result *result, Span loop) {
    const Term *invariant = NULL;
    ARRAY_EACH (entry, result->proof->cases) {
        if (!is_at_head(result, entry, loop))
            continue;
        if (invariant && !term_same(invariant, entry->invariant))
            return NULL;
        invariant = entry->invariant;
    }
    if (!invariant || invariant->kind == TERM_TRUE ||
        !is_in_users_terms(arena, result->system, invariant))
        return NULL;
    return term_string(arena, invariant, system_variable_names(arena, result->system));
}

/* The proof that needs no search: in any state at the head, a round leads back there and never to
 * the sink. It leaves to the checker's solver what the prover could only approximate, such as
 * products. It knows nothing after an inner loop. */
static bool holds_in_any_state(Arena *arena, Budget *budget, const System *system) {
    bool *is_cut = ARENA_NEW(arena, bool, system->locations.count);
    Proof proof = {.is_cut = is_cut};
    Ints heads = {0};
    ARRAY_PUSH(arena, &proof.cases, (ProofCase){system->start, term_truth(true), {0}, {0}});
    for (int location = 0; location < system->locations.count; location++) {
        bool is_head = system->locations.items[location].is_loop_head;
        is_cut[location] =
            is_head || location == system->start || monitor_is_sink(system, location);
        if (is_head) {
            ARRAY_PUSH(arena, &heads, proof.cases.count);
            ARRAY_PUSH(arena, &proof.cases, (ProofCase){location, term_truth(true), {0}, {0}});
        }
    }
    ARRAY_EACH (entry, proof.cases)
        entry->successors = heads;
    return check_proof(budget, system, &proof).outcome == CHECK_PASSED;
}

static Result check_alone(Arena *arena, Budget *budget, const Options *options,
                          const System *system) {
    Budget first = budget_part(budget, budget_work_left(budget) / 4);
    if (holds_in_any_state(arena, &first, system))
        return (Result){.verdict = VERDICT_PROVED, .assumptions = system->assumptions};
    Options quick = *options;
    quick.without[METHOD_SIMULATION] = true; /* on a right variant it uses all that it is given */
    Budget second = budget_part(budget, budget_work_left(budget) / 3);
    return prove_system(arena, &second, NULL, &quick, system);
}

static void check_in_context(Arena *arena, Budget *budget, const Options *options,
                             const Program *monitored, const Variant *variant,
                             CandidateCheck *candidate) {
    Result result =
        prove_program(arena, budget, NULL, options, monitored, GOAL_LOOP, variant->loop);
    const CandidateFailure *failure = failure_of(arena, variant, &result, true);
    candidate->assumptions = result.assumptions;
    candidate->warnings = result.warnings;
    if (result.verdict == VERDICT_PROVED) {
        candidate->fate = FATE_ACCEPTED;
        candidate->failure = NULL;
        candidate->needs_context = true;
        candidate->invariant = invariant_at(arena, &result, result.goal.span);
    } else if (failure) {
        candidate->fate = FATE_REJECTED;
        candidate->failure = failure;
    } else {
        candidate->assumptions.count = candidate->warnings.count = 0;
        candidate->reason = REASON_VARIANT_OPEN;
    }
}

CandidateCheck variant_check(Arena *arena, Budget *budget, const Options *options,
                             const Program *program, const Variant *variant) {
    CandidateCheck candidate = {.span = variant->span, .text = variant->text};
    const Program *monitored = monitor_program(arena, program, variant);
    if (!monitored) {
        candidate.reason = REASON_JUMP_INTO_ROUND;
        return candidate;
    }
    const System *alone = monitor_alone(arena, program, variant);
    Result result = alone ? check_alone(arena, budget, options, alone) : (Result){0};
    if (result.verdict == VERDICT_PROVED) {
        candidate.fate = FATE_ACCEPTED;
        candidate.assumptions = result.assumptions;
        return candidate;
    }
    candidate.failure = failure_of(arena, variant, &result, false);
    check_in_context(arena, budget, options, monitored, variant, &candidate);
    return candidate;
}

/* The check shows whether a plain name means the right variable. */
static const char *const *plain_names(Arena *arena, const System *system) {
    const char **names = ARENA_NEW(arena, const char *, system->variables.count);
    for (int v = 0; v < system->variables.count; v++)
        names[v] = monitor_plain_name(arena, system, v);
    return names;
}

/* The components of the tuples at the loop's head. `n - i` reads better than `n - i - 1`, and is a
 * variant if that is. */
static Strings guesses_from(Arena *arena, const Result *result, Span loop) {
    const char *const *names = plain_names(arena, result->system);
    Strings guesses = {0};
    ARRAY_EACH (entry, result->proof->cases)
        ARRAY_EACH (component, entry->tuple) {
            if (!component->count || !is_at_head(result, entry, loop))
                continue;
            Affine form = *component;
            form.constant = num_max(form.constant, num_of(0));
            const char *text = affine_string(arena, form, names);
            if (guesses.count < MOST_GUESSES && strings_find(guesses, text) < 0)
                ARRAY_PUSH(arena, &guesses, text);
        }
    return guesses;
}

const char *variant_from_proof(Arena *arena, Budget *budget, const Options *options,
                               const Program *program, int loop, const Result *result) {
    Span span = program->loops.items[loop].span;
    /* An annotation can reach neither a recursion nor the inner loops of a macro. */
    if (program->loops.items[loop].kind == LOOP_RECURSION ||
        (loop > 0 && program->loops.items[loop - 1].span.start == span.start))
        return NULL;
    Strings guesses = guesses_from(arena, result, span);
    ARRAY_EACH (text, guesses) {
        Variant variant;
        if (!budget_is_used_up(budget) &&
            variant_from_text(arena, *text, program, loop, &variant) &&
            variant_check(arena, budget, options, program, &variant).fate == FATE_ACCEPTED)
            return *text;
    }
    return NULL;
}
