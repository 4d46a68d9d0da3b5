#include "report/clock.h"

#include "base/words.h"

static const char *missing_words(Arena *arena, const ClockAdvice *advice) {
    static const char *const outcomes[] = {
        [VERDICT_UNKNOWN] = "it then terminates under a condition",
        [VERDICT_PROVED] = "it then terminates",
        [VERDICT_REFUTED] = "a run is then found that hangs all the same"};
    return arena_format(arena, "If %s is a clock, give %s: %s.", words_code(arena, advice->missing),
                        words_code(arena, arena_format(arena, "--clock %s", advice->missing)),
                        outcomes[advice->verdict_with_missing]);
}

void report_clocks(Document *document, const Result *result) {
    Arena *arena = document->arena;
    const ClockAdvice *advice = &result->clock;
    if (advice->running)
        document_paragraph(document,
                           "The clock %s keeps advancing in the cycle, and that does not end it.",
                           words_code(arena, advice->running));
    if (advice->long_timeout)
        document_paragraph(document, "It terminates unless %s when the loop is entered.",
                           words_code(arena, advice->long_timeout));
    if (advice->missing)
        document_paragraph(document, "%s", missing_words(arena, advice));
    if (result_has_run(result) && assumptions_have_kind(result->assumptions, ASSUMPTION_CLOCKS))
        document_paragraph(document, "The input of a clock is how far it advances before a read.");
}

void report_clocks_json(Arena *arena, cJSON *json, const Source *source, const Result *result) {
    const ClockAdvice *advice = &result->clock;
    if (advice->running)
        json_add_text(arena, json, "running_clock", advice->running);
    if (advice->long_timeout)
        json_add_text(arena, json, "long_timeout", advice->long_timeout);
    if (!advice->missing)
        return;
    cJSON *missing = cJSON_AddObjectToObject(json, "missing_clock");
    json_add_text(arena, missing, "name", advice->missing);
    json_add_text(arena, missing, "text", words_plain(arena, source, missing_words(arena, advice)));
}
