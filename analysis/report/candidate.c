/* The fate of the user's own ranking function or variant, in words. */
#include "base/text.h"
#include "report/assumption.h"
#include "report/explanation.h"
#include "report/ranking.h"
#include "report/reason.h"

enum { MOST_VALUES = 12, MOST_LINES = 8 };

/* `x = 1, y = 2`; with `after`, the values after the step under the loop's primed names. */
static const char *state_words(Arena *arena, StepValues samples, const char *const *after) {
    Text text = {.arena = arena};
    for (int i = 0; i < samples.count && i < MOST_VALUES; i++) {
        const StepValue *sample = &samples.items[i];
        text_format(&text, "%s%s = %s", i ? ", " : "", after ? after[i] : sample->name,
                    num_string(arena, after ? sample->after : sample->before));
    }
    text_add(&text, samples.count > MOST_VALUES ? ", …" : "");
    return words_code(arena, text_string(&text));
}

static const char *blame_words(Arena *arena, const CandidateFailure *failure,
                               const StepValue *sample) {
    const char *name = words_code(arena, sample->name);
    const char *before = num_string(arena, sample->before);
    if (failure->condition == FAILS_ON_BOUND)
        return arena_format(arena, "%s is %s", name, before);
    int order = num_compare(sample->after, sample->before);
    if (order == 0)
        return arena_format(arena, "%s stays at %s", name, before);
    return arena_format(arena, "%s %s from %s to %s", name,
                        order > 0 ? "rises" : "falls by less than 1,", before,
                        num_string(arena, sample->after));
}

static const char *blames_words(Arena *arena, const CandidateFailure *failure) {
    Strings blames = {0};
    ARRAY_EACH (sample, failure->components)
        ARRAY_PUSH(arena, &blames, blame_words(arena, failure, sample));
    if (!blames.count)
        return failure->condition == FAILS_ON_BOUND ? "it is negative" : "it does not fall";
    return arena_format(arena, "%s%s", words_list(arena, blames),
                        failure->condition == FAILS_ON_BOUND ? ", below 0" : "");
}

static const char *condition_name(const CandidateFailure *failure) {
    return failure->condition == FAILS_ON_BOUND ? "bound" : "decrease";
}

static const char *step_words(Arena *arena, const Loop *loop, const CandidateFailure *failure) {
    return arena_format(arena, "path %d (%s) fails on %s. On the step from %s to %s, %s",
                        failure->path, words_place(arena, failure->places.items[0]),
                        condition_name(failure), state_words(arena, failure->variables, NULL),
                        state_words(arena, failure->variables, loop->names + loop->variable_count),
                        blames_words(arena, failure));
}

static const char *round_words(Arena *arena, const Source *source,
                               const CandidateFailure *failure) {
    Ints lines = {0};
    Strings places = {0};
    ARRAY_EACH (place, failure->places) {
        int line = source_line(source, place->start);
        if (ints_find(lines, line) >= 0 || places.count > MOST_LINES)
            continue;
        ARRAY_PUSH(arena, &lines, line);
        ARRAY_PUSH(arena, &places, places.count < MOST_LINES ? words_place(arena, *place) : "more");
    }
    Text text = {.arena = arena};
    text_format(&text, "on %s. In a round", condition_name(failure));
    if (failure->variables.count)
        text_format(&text, " from %s", state_words(arena, failure->variables, NULL));
    if (places.count)
        text_format(&text, " through %s", words_list(arena, places));
    text_format(&text, ", %s. %s", blames_words(arena, failure),
                failure->is_reachable ? "A run reaches that round"
                                      : "That state is not known to be reachable");
    return text_string(&text);
}

static const char *why_undecided(Arena *arena, const CandidateCheck *candidate) {
    return reason_words(arena, &(Reason){.kind = candidate->reason});
}

static const char *variant_fate(Arena *arena, const Source *source,
                                const CandidateCheck *candidate) {
    if (candidate->fate == FATE_REJECTED)
        return arena_format(arena, "rejected: it fails %s",
                            round_words(arena, source, candidate->failure));
    if (candidate->fate == FATE_UNDECIDED && candidate->failure)
        return arena_format(arena, "undecided: %s. It would fail %s",
                            why_undecided(arena, candidate),
                            round_words(arena, source, candidate->failure));
    if (candidate->fate == FATE_UNDECIDED)
        return arena_format(arena, "undecided: %s", why_undecided(arena, candidate));
    return arena_format(
        arena, "accepted: it is at least 0 before each round, and falls by at least 1%s%s",
        !candidate->needs_context ? ""
        : candidate->invariant    ? ". This rests on the invariant "
                                  : ". This rests on invariants of the code before the loop",
        candidate->invariant ? words_code(arena, candidate->invariant) : "");
}

static const char *function_fate(Arena *arena, const Loop *loop, const CandidateCheck *candidate) {
    const char *kind = ranking_kind_words(arena, candidate->ranking.kind);
    if (candidate->fate == FATE_ACCEPTED)
        return arena_format(arena, "accepted as a %s ranking function", kind);
    if (candidate->fate == FATE_UNDECIDED)
        return arena_format(arena, "undecided: %s", why_undecided(arena, candidate));
    const char *step = step_words(arena, loop, candidate->failure);
    return candidate->ranking.kind == RANKING_LINEAR
               ? arena_format(arena, "rejected: %s", step)
               : arena_format(arena, "rejected: read as %s, %s", kind, step);
}

const char *candidate_words(Arena *arena, const Source *source, const Result *result,
                            const CandidateCheck *candidate) {
    Text text = {.arena = arena};
    text_format(&text, "%s is %s", words_code(arena, candidate->text),
                result->loop ? function_fate(arena, result->loop, candidate)
                             : variant_fate(arena, source, candidate));
    Strings further = {0};
    ARRAY_EACH (assumption, candidate->assumptions)
        if (!assumptions_have(result->assumptions, assumption))
            ARRAY_PUSH(arena, &further, assumption_words(arena, assumption));
    ARRAY_EXTEND(arena, &further, candidate->warnings);
    for (int i = 0; i < further.count; i++)
        text_format(&text, "%s%s%s", i ? "; " : " (", further.items[i],
                    i + 1 == further.count ? ")" : "");
    return text_string(&text);
}
