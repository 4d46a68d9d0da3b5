#include "report/result.h"

#include "base/text.h"
#include "report/assumption.h"
#include "report/caveat.h"
#include "report/counterexample.h"
#include "report/explanation.h"
#include "report/json.h"
#include "report/proof.h"
#include "report/ranking.h"
#include "report/reason.h"

#include <string.h>

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {[VERDICT_UNKNOWN] = "unknown",
                                        [VERDICT_PROVED] = "proved",
                                        [VERDICT_REFUTED] = "refuted",
                                        [VERDICT_NO_FUNCTION] = "no-function"};
    return names[verdict];
}

const char *goal_name(GoalKind kind) {
    static const char *const names[] = {
        [GOAL_TERMINATION] = "termination", [GOAL_LOOP] = "loop", [GOAL_LTL] = "ltl"};
    return names[kind];
}

static const char *headline(Arena *arena, const Result *result) {
    bool is_property = result->goal.kind == GOAL_LTL;
    switch (result->verdict) {
    case VERDICT_PROVED:
        return is_property ? "Holds" : "Terminates";
    case VERDICT_REFUTED:
        return is_property ? "Violated" : "Does not terminate";
    case VERDICT_NO_FUNCTION:
        return reason_words(arena, &result->reason);
    default:
        return result->apparent ? caveat_headline(arena, result) : "Unknown";
    }
}

static const char *with_period(Arena *arena, const char *words) {
    size_t length = strlen(words);
    return arena_format(arena, "%s%s", words, length && words[length - 1] == '.' ? "" : ".");
}

static const char *sentence(Arena *arena, const char *words) {
    char *copy = arena_format(arena, "%s", with_period(arena, words));
    if (*copy >= 'a' && *copy <= 'z')
        *copy = (char)(*copy - 'a' + 'A');
    return copy;
}

/* With its place, unless it names one itself or the place is the goal's own line. */
static const char *reason(Arena *arena, const Source *source, const Result *result) {
    if (result->apparent)
        return caveat_headline(arena, result);
    const char *words = reason_words(arena, &result->reason);
    Place place = result->reason.place;
    if (!place_is_set(place) || reason_names_place(&result->reason) ||
        (!place.file &&
         source_line(source, place.span.start) == source_line(source, result->goal.span.start)))
        return words;
    return arena_format(arena, "%s (%s)", words, place_words(arena, place));
}

static void add_evidence(Document *document, const Source *source, const Result *result) {
    Arena *arena = document->arena;
    if (result->verdict == VERDICT_UNKNOWN) {
        document->summary = reason(arena, source, result);
        document_paragraph(document, "%s", sentence(arena, document->summary));
        Place place = result->reason.place;
        if (!place.file && span_is_set(place.span))
            document_relate(document, place.span, "%s", document->summary);
    } else if (result->verdict == VERDICT_NO_FUNCTION) {
        document_paragraph(document, "That does not say whether the loop terminates.");
    } else if (result->verdict == VERDICT_REFUTED) {
        report_counterexample(document, source, result);
    } else if (result->ranking) {
        report_ranking(document, result);
    } else {
        report_proof(document, source, result);
    }
}

static void add_assumptions(Document *document, Strings assumptions) {
    if (assumptions.count == 1) {
        document_paragraph(document, "Assumption: %s",
                           with_period(document->arena, assumptions.items[0]));
    } else if (assumptions.count) {
        document_paragraph(document, "Assumptions:");
        ARRAY_EACH (assumption, assumptions)
            document_item(document, "%s", *assumption);
    }
}

Document report_result(Arena *arena, const Source *source, const Result *result) {
    Document document = {.arena = arena, .headline = headline(arena, result)};
    ARRAY_EACH (warning, result->warnings)
        document_paragraph(&document, "Warning: %s", with_period(arena, *warning));
    add_evidence(&document, source, result);
    if (result->iteration_bound)
        document_paragraph(&document, "It runs at most %s times.",
                           words_code(arena, result->iteration_bound));
    ARRAY_EACH (note, result->notes)
        document_paragraph(&document, "%s", sentence(arena, *note));
    report_explanation(&document, source, result);
    if (result->verdict != VERDICT_UNKNOWN)
        add_assumptions(&document, assumptions_words(arena, result->assumptions));
    report_comparison(&document, result);
    return document;
}

static cJSON *words_json(Arena *arena, const Source *source, Strings list) {
    cJSON *array = cJSON_CreateArray();
    ARRAY_EACH (words, list)
        cJSON_AddItemToArray(array, cJSON_CreateString(words_plain(arena, source, *words)));
    return array;
}

static void add_place(Arena *arena, cJSON *json, const Source *source, Place place) {
    if (place.file) {
        json_add_text(arena, json, "file", place.file);
        cJSON_AddNumberToObject(json, "line", place.line);
    } else {
        json_add_position(json, source, place.span.start);
    }
}

static void add_evidence_json(Arena *arena, cJSON *json, const Source *source,
                              const Result *result) {
    if (result->verdict == VERDICT_REFUTED) {
        cJSON_AddItemToObject(json, "counterexample",
                              report_counterexample_json(arena, source, result));
    } else if (result->verdict != VERDICT_PROVED) {
        json_add_text(arena, json, "reason",
                      words_plain(arena, source, reason(arena, source, result)));
        if (place_is_set(result->reason.place))
            add_place(arena, cJSON_AddObjectToObject(json, "reason_place"), source,
                      result->reason.place);
    } else if (result->ranking) {
        cJSON_AddItemToObject(json, "ranking", report_ranking_json(arena, result));
    } else {
        cJSON_AddItemToObject(json, "proof", report_proof_json(arena, source, result));
    }
}

static void add_caveats_json(Arena *arena, cJSON *json, const Source *source,
                             const Result *result) {
    if (result->undefined.kind) {
        cJSON *step = cJSON_AddObjectToObject(json, "undefined");
        cJSON_AddStringToObject(step, "kind", undefined_kind_name(result->undefined.kind));
        add_place(arena, step, source, result->undefined.place);
        json_add_text(arena, step, "text",
                      words_plain(arena, source, undefined_words(arena, &result->undefined)));
    }
    cJSON *list = result->unless.count ? cJSON_AddArrayToObject(json, "unless") : NULL;
    ARRAY_EACH (unless, result->unless) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToArray(list, item);
        cJSON_AddStringToObject(item, "kind", unless_kind_name(unless->kind));
        add_place(arena, item, source,
                  place_is_set(unless->place) ? unless->place : (Place){.span = result->goal.span});
        json_add_text(arena, item, "text",
                      words_plain(arena, source, unless_words(arena, unless, result->apparent)));
        json_add_text(arena, item, "remedy",
                      words_plain(arena, source, unless_remedy(arena, unless)));
    }
    list = result->waits_for.count ? cJSON_AddArrayToObject(json, "waits_for") : NULL;
    ARRAY_EACH (read, result->waits_for)
        cJSON_AddItemToArray(list, cJSON_CreateString(printable(arena, *read, (int)strlen(*read))));
    if (result->is_unreached)
        cJSON_AddTrueToObject(json, "unreached");
}

cJSON *report_result_json(Arena *arena, const Source *source, const Result *result) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "goal", goal_name(result->goal.kind));
    if (result->goal.kind == GOAL_LTL && result->goal.name)
        json_add_text(arena, json, "name", result->goal.name);
    json_add_position(json, source, result->goal.span.start);
    cJSON_AddStringToObject(json, "verdict", verdict_name(result->verdict));
    cJSON_AddItemToObject(json, "assumptions",
                          words_json(arena, source, assumptions_words(arena, result->assumptions)));
    add_evidence_json(arena, json, source, result);
    add_caveats_json(arena, json, source, result);
    if (result->condition) {
        cJSON *condition = cJSON_AddObjectToObject(json, "terminates_if");
        json_add_text(
            arena, condition, "condition",
            term_string(arena, result->condition, system_variable_names(arena, result->system)));
        json_add_position(condition, source, result->condition_span.start);
    }
    if (result->iteration_bound)
        json_add_text(arena, json, "iteration_bound", result->iteration_bound);
    report_explanation_json(arena, json, source, result);
    if (result->notes.count)
        cJSON_AddItemToObject(json, "notes", words_json(arena, source, result->notes));
    if (result->warnings.count)
        cJSON_AddItemToObject(json, "warnings", words_json(arena, source, result->warnings));
    return json;
}
