#include "report/ranking.h"

#include "report/json.h"

static const struct {
    const char *name;
    const char *title;
    const char *summary;
    const char *meaning;
} kinds[] = {
    [RANKING_LINEAR] = {"linear", "Linear", "ranked by",
                        "It is at least 0 before each step, and falls by at least 1."},
    [RANKING_LEX] = {"lex", "Lexicographic", "ranked lexicographically by",
                     "Each step lowers one component by 1 or more and raises none before it; "
                     "these are at least 0."},
    [RANKING_WEAK_LEX] = {"weak-lex", "Weak lexicographic", "ranked lexicographically by",
                          "Each step lowers one component and raises none before it; "
                          "these are at least 0."},
    [RANKING_MULTIPHASE] = {"multiphase", "Multiphase", "ranked in phases by",
                            "The first component always falls. Once it is negative the next one "
                            "falls too, and so on. Before each step, one is at least 0."},
    [RANKING_NESTED] = {"nested", "Nested multiphase", "ranked in phases by",
                        "The first component always falls, and each other one grows by less than "
                        "the value of the one before it. The last is at least 0 before each step."},
};

const char *ranking_kind_name(RankingKind kind) {
    return kinds[kind].name;
}

const char *ranking_kind_words(Arena *arena, RankingKind kind) {
    return arena_format(arena, "%c%s", *kinds[kind].title - 'A' + 'a', kinds[kind].title + 1);
}

void report_ranking(Document *document, const Result *result) {
    const Ranking *ranking = result->ranking;
    if (!ranking->components.count) {
        document->headline = "Terminates, since no path can run";
        document_paragraph(document, "The loop takes no step, from any start.");
        return;
    }
    const char *tuple = tuple_string(document->arena, ranking->components, result->loop->names);
    const char *code = words_code(document->arena, tuple);

    bool is_linear = ranking->components.count == 1 && ranking->kind != RANKING_WEAK_LEX;
    RankingKind kind = is_linear ? RANKING_LINEAR : ranking->kind;
    document->summary = arena_format(document->arena, "%s %s", kinds[kind].summary, code);
    document_paragraph(document, "%s ranking function: %s", kinds[kind].title, code);
    bool may_be_shorter = !ranking->is_least && ranking->components.count > 1;
    document_paragraph(document, "%s%s", kinds[kind].meaning,
                       may_be_shorter ? " A shorter one may exist." : "");
}

cJSON *report_ranking_json(Arena *arena, const Result *result) {
    const Ranking *ranking = result->ranking;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", kinds[ranking->kind].name);
    cJSON *components = cJSON_AddArrayToObject(json, "components");
    ARRAY_EACH (form, ranking->components)
        cJSON_AddItemToArray(components, json_affine(arena, *form, result->loop->names));
    if (!ranking->is_least)
        cJSON_AddFalseToObject(json, "least");
    return json;
}
