/* The format `json`: one object for each file, on a line of its own. */
#include "cli/output.h"
#include "report/json.h"

static cJSON *diagnostic_json(Arena *arena, const Subject *subject, const Remark *remark) {
    const Diagnostic *diagnostic = remark->diagnostic;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "severity", severity_name(diagnostic->severity));
    cJSON_AddStringToObject(json, "code", diagnostic->code);
    if (remark->source != &subject->source)
        json_add_text(arena, json, "file", remark->path);
    json_add_position(json, remark->source, diagnostic->span.start);
    Position end = source_position(remark->source, diagnostic->span.end);
    cJSON_AddNumberToObject(json, "end_line", end.line);
    cJSON_AddNumberToObject(json, "end_column", end.column);
    json_add_text(arena, json, "message", words_plain(arena, remark->source, diagnostic->message));
    return json;
}

/* Gives each place within `json` that names no file the one at `path`. */
static void add_file_to_places(Arena *arena, cJSON *json, const char *path) {
    for (cJSON *child = json->child; child; child = child->next)
        add_file_to_places(arena, child, path);
    if (cJSON_IsNumber(cJSON_GetObjectItemCaseSensitive(json, "line")) &&
        !cJSON_GetObjectItemCaseSensitive(json, "file"))
        json_add_text(arena, json, "file", path);
}

static void move_to_included_file(Arena *arena, cJSON *json, const Finding *finding) {
    GoalSite site = finding_site(finding);
    Position position = source_position(site.source, site.span.start);
    cJSON_ReplaceItemInObject(json, "line", cJSON_CreateNumber(position.line));
    cJSON_ReplaceItemInObject(json, "column", cJSON_CreateNumber(position.column));
    json_add_text(arena, json, "file", site.path);
    if (subject_is_part(finding->subject, GOAL_LOOP))
        add_file_to_places(arena, json, site.path);
}

static cJSON *finding_json(Arena *arena, const Finding *finding) {
    cJSON *json = cJSON_Parse(finding->answer->json);
    if (!json)
        exit_out_of_memory();
    if (finding->subject->includer)
        move_to_included_file(arena, json, finding);
    static const char *const novelties[] = {
        [NOVELTY_KNOWN] = "known", [NOVELTY_WORSE] = "worse", [NOVELTY_NEW] = "new"};
    if (finding->novelty)
        cJSON_AddStringToObject(json, "baseline", novelties[finding->novelty]);
    if (finding->certificate)
        json_add_text(arena, json, "certificate", finding->certificate);
    if (finding->reproducer)
        json_add_text(arena, json, "reproducer", finding->reproducer);
    if (finding->answer->reproducer.obstacle)
        json_add_text(
            arena, json, "no_reproducer",
            words_plain(arena, &finding->subject->source, finding->answer->reproducer.obstacle));
    cJSON *steps = finding->answer->steps.count ? cJSON_AddArrayToObject(json, "steps") : NULL;
    ARRAY_EACH (step, finding->answer->steps)
        cJSON_AddItemToArray(
            steps, cJSON_CreateString(words_plain(arena, &finding->subject->source, *step)));
    return json;
}

static void show_file(Output *self, const FileReport *report) {
    Arena *arena = self->text.arena;
    cJSON *json = cJSON_CreateObject();
    json_add_text(arena, json, "file", report->subject->path);
    cJSON *diagnostics = cJSON_AddArrayToObject(json, "diagnostics");
    Remarks remarks = output_remarks(self, report->subject);
    ARRAY_EACH (part, report->parts)
        ARRAY_EXTEND(arena, &remarks, output_remarks(self, *part));
    ARRAY_EACH (remark, remarks)
        cJSON_AddItemToArray(diagnostics, diagnostic_json(arena, report->subject, remark));
    cJSON *results = cJSON_AddArrayToObject(json, "results");
    ARRAY_EACH (finding, report->findings)
        cJSON_AddItemToArray(results, finding_json(arena, finding));
    Untried untried = report->untried;
    if (output_untried(self, untried)) {
        cJSON *counts = cJSON_AddObjectToObject(json, "not_tried");
        cJSON_AddNumberToObject(counts, "loops", untried.loops);
        cJSON_AddNumberToObject(counts, "properties", untried.properties);
    }
    text_format(&self->text, "%s\n", json_finish(arena, json));
}

const OutputFormat json_output = {.file = show_file};
