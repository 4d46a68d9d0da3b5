#include "report/proof.h"

#include "base/components.h"
#include "report/json.h"

enum { MOST_ROWS = 14 };

static const char FALLS[] =
    "some component that is at least 0 falls by at least 1, and no earlier one grows";

/* A case as it is shown. Its tuple lacks the constants that only order the cycles of cases. */
typedef struct {
    const ProofCase *entry;
    Affines tuple;
    bool is_alone; /* no other case is on a cycle with it */
} Row;

typedef ARRAY(Row) Rows;

static Affine component(const ProofCase *entry, int i) {
    return i < entry->tuple.count ? entry->tuple.items[i] : (Affine){0};
}

/* A component that is the same constant throughout a cycle neither falls nor grows on it. */
static Affines telling_components(Arena *arena, const Proof *proof, Ints group, int number) {
    const ProofCase *entry = &proof->cases.items[number];
    Affines tuple = {0};
    for (int i = 0; i < entry->tuple.count; i++) {
        bool is_telling = entry->tuple.items[i].count > 0;
        for (int k = 0; k < group.count && !is_telling; k++)
            is_telling = !affine_equal(component(&proof->cases.items[group.items[k]], i),
                                       component(entry, i));
        if (is_telling)
            ARRAY_PUSH(arena, &tuple, entry->tuple.items[i]);
    }
    return tuple;
}

/* The cases that have something to say. */
static Rows find_rows(Arena *arena, const Proof *proof) {
    int count = proof->cases.count;
    Ints *successors = ARENA_NEW(arena, Ints, count);
    for (int i = 0; i < count; i++)
        successors[i] = proof->cases.items[i].successors;
    Components components = components_find(arena, count, successors);
    Ints *groups = ARENA_NEW(arena, Ints, components.count);
    for (int i = 0; i < count; i++)
        ARRAY_PUSH(arena, &groups[components.of[i]], i);
    Rows rows = {0};
    for (int i = 0; i < count; i++) {
        Ints group = groups[components.of[i]];
        Row row = {&proof->cases.items[i], telling_components(arena, proof, group, i),
                   group.count == 1};
        if (row.tuple.count || row.entry->invariant->kind != TERM_TRUE)
            ARRAY_PUSH(arena, &rows, row);
    }
    return rows;
}

static const char *tuple_words(Arena *arena, Affines tuple, const char *const *names) {
    return words_code(arena, tuple_string(arena, tuple, names));
}

static const char *place_words(Arena *arena, const Result *result, const ProofCase *entry) {
    const Location *location = &result->system->locations.items[entry->location];
    const char *name = location->name ? words_code(arena, location->name) : NULL;
    if (!span_is_set(location->span))
        return name ? name : "a point of the program";
    const char *line = words_place(arena, location->span);
    bool is_named = name && (result->goal.kind == GOAL_LTL || !location->is_loop_head);
    return is_named ? arena_format(arena, "%s (%s)", line, name) : line;
}

static void add_table(Document *document, const Result *result, Rows rows, bool has_tuples) {
    Arena *arena = document->arena;
    const char *const *names = system_variable_names(arena, result->system);
    const char *header[] = {"Case", result->loop ? "States" : "Invariant", "Ranked by"};
    int columns = has_tuples ? 3 : 2;
    document_header(document, columns, ARENA_COPY(arena, const char *, header, columns));
    for (int i = 0; i < rows.count && i < MOST_ROWS; i++) {
        const ProofCase *entry = rows.items[i].entry;
        int number = (int)(entry - result->proof->cases.items) + 1;
        const char **cells = ARENA_NEW(arena, const char *, 3);
        cells[0] = result->loop
                       ? arena_format(arena, "%d", number)
                       : arena_format(arena, "%d at %s", number, place_words(arena, result, entry));
        cells[1] = entry->invariant->kind == TERM_TRUE
                       ? "any"
                       : words_code(arena, term_string(arena, entry->invariant, names));
        cells[2] = rows.items[i].tuple.count ? tuple_words(arena, rows.items[i].tuple, names) : "";
        document_row(document, columns, cells);
    }
    if (rows.count > MOST_ROWS)
        document_paragraph(document, "There are %d more cases; `--format json` lists them all.",
                           rows.count - MOST_ROWS);
}

/* The whole argument is one function at one place, and perhaps its invariant. */
static void add_single(Document *document, const Result *result, const Row *row) {
    Arena *arena = document->arena;
    const char *const *names = system_variable_names(arena, result->system);
    const char *tuple = tuple_words(arena, row->tuple, names);
    const char *rounds =
        result->goal.kind == GOAL_LTL ? "round that could break the property" : "round";
    const char *where = result->loop
                            ? "after the first step"
                            : arena_format(arena, "at %s", place_words(arena, result, row->entry));
    document->summary =
        arena_format(arena, "ranked by %s%s", tuple, result->loop ? " after one step" : "");
    document_paragraph(document, "Ranking function %s: %s", where, tuple);
    document_paragraph(document, "In each %s, %s.", rounds,
                       row->tuple.count == 1 ? "it is at least 0 and falls by at least 1" : FALLS);
    if (row->entry->invariant->kind != TERM_TRUE)
        document_paragraph(document, "This rests on the invariant %s.",
                           words_code(arena, term_string(arena, row->entry->invariant, names)));
}

/* Otherwise its function ranks only some of the rounds there. */
static bool covers_its_location(const Proof *proof, const ProofCase *entry) {
    for (int i = 1; i < proof->cases.count; i++)
        if (proof->cases.items[i].location == entry->location && &proof->cases.items[i] != entry)
            return false;
    return true;
}

static void add_execution(Document *document, const Result *result) {
    document->summary = "by running it";
    document_paragraph(document, "The program reads no input, and its one run %s.%s",
                       result->goal.kind == GOAL_LTL    ? "has the property"
                       : result->is_unreached           ? "never enters the loop"
                       : result->goal.kind == GOAL_LOOP ? "leaves the loop each time"
                                                        : "ends",
                       result->execution->has_failed_allocations
                           ? " So do the runs in which an allocation fails."
                           : "");
}

void report_proof(Document *document, const Source *source, const Result *result) {
    (void)source;
    if (result->execution) {
        add_execution(document, result);
        return;
    }
    Rows rows = find_rows(document->arena, result->proof);
    Rows others = {0};
    const Row *ranked = NULL;
    int ranked_count = 0;
    ARRAY_EACH (row, rows) {
        ranked = row->tuple.count ? row : ranked;
        ranked_count += row->tuple.count > 0;
        if (!row->tuple.count)
            ARRAY_PUSH(document->arena, &others, *row);
    }
    bool is_property = result->goal.kind == GOAL_LTL;
    if (ranked_count == 0) {
        document_paragraph(document, "%s%s",
                           is_property ? "No run can go on in a way that breaks the property"
                           : result->is_unreached ? "No run enters the loop"
                                                  : "No run can keep going round",
                           rows.count ? ", since these invariants hold:"
                                      : ": the guards rule that out.");
    } else if (ranked_count == 1 && ranked->is_alone &&
               covers_its_location(result->proof, ranked->entry)) {
        add_single(document, result, ranked);
        if (others.count)
            document_paragraph(document, "Elsewhere, these invariants hold:");
    } else {
        document->summary = arena_format(document->arena, "ranked in %d cases", rows.count);
        document_paragraph(document,
                           "The proof has several cases, and needs them all. On the way round a "
                           "cycle of cases%s, %s.",
                           is_property ? " that could break the property" : "", FALLS);
        others = rows;
    }
    if (others.count)
        add_table(document, result, others, others.items == rows.items);
}

static cJSON *case_json(Arena *arena, const Source *source, const System *system,
                        const char *const *names, const ProofCase *entry) {
    cJSON *json = cJSON_CreateObject();
    const Location *location = &system->locations.items[entry->location];
    if (location->name)
        json_add_text(arena, json, "location", location->name);
    if (span_is_set(location->span))
        json_add_position(json, source, location->span.start);
    json_add_text(arena, json, "invariant", term_string(arena, entry->invariant, names));
    cJSON *tuple = cJSON_AddArrayToObject(json, "tuple");
    ARRAY_EACH (each, entry->tuple)
        cJSON_AddItemToArray(tuple, json_affine(arena, *each, names));
    cJSON *successors = cJSON_AddArrayToObject(json, "successors");
    ARRAY_EACH (successor, entry->successors)
        cJSON_AddItemToArray(successors, cJSON_CreateNumber(*successor + 1));
    return json;
}

cJSON *report_proof_json(Arena *arena, const Source *source, const Result *result) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", result->execution ? "run" : "cases");
    if (result->execution)
        return json;
    const char *const *names = system_variable_names(arena, result->system);
    cJSON *cases = cJSON_AddArrayToObject(json, "cases");
    ARRAY_EACH (entry, result->proof->cases)
        cJSON_AddItemToArray(cases, case_json(arena, source, result->system, names, entry));
    return json;
}
