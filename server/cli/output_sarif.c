/* The format `sarif`: SARIF 2.1.0, with a result for each diagnostic and each goal. */
#include "cli/output.h"
#include "report/json.h"
#include "report/result.h"

#include <string.h>

static const char *file_uri(Arena *arena, const char *path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    Text uri = {.arena = arena};
    text_add(&uri, *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        text_format(&uri, strchr(plain, *at) ? "%c" : "%%%02X", *at);
    return text_string(&uri);
}

/* Returns the region, which is empty. */
static cJSON *add_region(Arena *arena, cJSON *location, const char *path) {
    cJSON *physical = cJSON_AddObjectToObject(location, "physicalLocation");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(physical, "artifactLocation"), "uri",
                            file_uri(arena, path));
    return cJSON_AddObjectToObject(physical, "region");
}

static cJSON *add_line_location(Arena *arena, cJSON *locations, const char *path, int line) {
    cJSON *location = cJSON_CreateObject();
    cJSON_AddItemToArray(locations, location);
    cJSON_AddNumberToObject(add_region(arena, location, path), "startLine", line > 0 ? line : 1);
    return location;
}

static cJSON *add_location(Arena *arena, cJSON *locations, const char *path, const Source *source,
                           Span span) {
    cJSON *location = cJSON_CreateObject();
    cJSON_AddItemToArray(locations, location);
    Position start = source_position(source, span.start);
    Position end = source_position(source, span.end);
    cJSON *region = add_region(arena, location, path);
    cJSON_AddNumberToObject(region, "startLine", start.line);
    cJSON_AddNumberToObject(region, "startColumn", start.column);
    cJSON_AddNumberToObject(region, "endLine", end.line);
    cJSON_AddNumberToObject(region, "endColumn", end.column);
    return location;
}

/* In a message, "{0}" would be a placeholder (section 3.11.5) and "[a](b)" a link (3.11.6). */
static void add_message_string(Arena *arena, cJSON *message, const char *name, const char *string) {
    bool has_link = strcmp(name, "text") == 0 && strstr(string, "](");
    Text text = {.arena = arena};
    for (; *string; string++) {
        if (*string == '{' || *string == '}')
            text_add_bytes(&text, string, 1);
        else if (has_link && strchr("[]", *string))
            text_add(&text, "\\");
        text_add_bytes(&text, string, 1);
    }
    json_add_text(arena, message, name, text_string(&text));
}

static cJSON *add_message(Arena *arena, cJSON *object, const Source *source, const char *words) {
    cJSON *message = cJSON_AddObjectToObject(object, "message");
    add_message_string(arena, message, "text", words_plain(arena, source, words));
    return message;
}

static cJSON *new_result(const char *rule, const char *kind, const char *level) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "ruleId", rule);
    cJSON_AddStringToObject(result, "kind", kind);
    cJSON_AddStringToObject(result, "level", level);
    return result;
}

static void show_result(Output *self, cJSON *result) {
    text_format(&self->text, "%s\n%s", self->items++ ? "," : "",
                json_finish(self->text.arena, result));
}

static void show_outline(Output *self, const Subject *subject) {
    Arena *arena = self->text.arena;
    Remarks remarks = output_remarks(self, subject);
    ARRAY_EACH (remark, remarks) {
        const Diagnostic *diagnostic = remark->diagnostic;
        cJSON *result = new_result(diagnostic->code, "fail", severity_name(diagnostic->severity));
        add_message(arena, result, remark->source, diagnostic->message);
        add_location(arena, cJSON_AddArrayToObject(result, "locations"), remark->path,
                     remark->source, diagnostic->span);
        show_result(self, result);
    }
}

/* The fields of the format `json` that say what kind of result it is. */
static void add_properties(cJSON *result, const Answer *answer) {
    static const char *const names[] = {"verdict",   "undefined", "unless",
                                        "waits_for", "unreached", "halts"};
    cJSON *properties = cJSON_AddObjectToObject(result, "properties");
    cJSON *json = cJSON_Parse(answer->json);
    if (!json)
        exit_out_of_memory();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (cJSON_HasObjectItem(json, names[i]))
            cJSON_AddItemToObject(properties, names[i], cJSON_DetachItemFromObject(json, names[i]));
    cJSON_Delete(json);
}

static void show_finding(Output *self, const Finding *finding) {
    Arena *arena = self->text.arena;
    const Subject *subject = finding->subject;
    Document document = finding->answer->document;
    document.headline = output_verdict(self, finding);
    static const char *const kinds[] = {
        [STANDING_PASSED] = "pass", [STANDING_FAILED] = "fail", [STANDING_OPEN] = "open"};
    cJSON *result = new_result(goal_name(finding->question->goal.kind), kinds[finding->standing],
                               finding->standing == STANDING_FAILED ? "error" : "none");
    const char *words = document.summary
                            ? arena_format(arena, "%s: %s", document.headline, document.summary)
                            : document.headline;
    add_message_string(arena, add_message(arena, result, &subject->source, words), "markdown",
                       document_markdown(arena, &subject->source, &document, NULL));
    GoalSite site = finding_site(finding);
    add_location(arena, cJSON_AddArrayToObject(result, "locations"), site.path, site.source,
                 site.span);
    cJSON *related = cJSON_AddArrayToObject(result, "relatedLocations");
    ARRAY_EACH (place, document.related) {
        cJSON *location = place->file ? add_line_location(arena, related, place->file, place->line)
                                      : add_location(arena, related, subject->path,
                                                     &subject->source, place->span);
        cJSON_AddNumberToObject(location, "id", (double)(place - document.related.items));
        add_message(arena, location, &subject->source, place->message);
    }
    add_properties(result, finding->answer);
    show_result(self, result);
}

static void show_start(Output *self) {
    text_add(&self->text,
             "{\"$schema\":\"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
             "sarif-schema-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":"
             "{\"name\":\"Dwindle\",\"version\":\"" DWINDLE_VERSION "\"}},"
             "\"columnKind\":\"unicodeCodePoints\",\"results\":[");
}

static void show_end(Output *self) {
    text_add(&self->text, "\n]}]}\n");
}

const OutputFormat sarif_output = {
    .start = show_start, .outline = show_outline, .finding = show_finding, .end = show_end};
