#include "cli/baseline_file.h"

#include "base/words.h"
#include "cli/files.h"
#include "cli/roots.h"
#include "report/json.h"
#include "report/result.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT_NAME "dwindle-baseline"
enum { FORMAT_VERSION = 1, TRAIT_DIGITS = 8 };

static const char *const trait_names[TRAIT_COUNT] = {"code", "before", "after"};

/* One object of the file. Reading its fields goes on after a fault, and keeps the first. */
typedef struct {
    Arena *arena;
    const cJSON *json;
    const char *fault;
} Fields;

static void require(Fields *self, bool holds, const char *name, const char *what) {
    if (!holds && !self->fault)
        self->fault = arena_format(self->arena, "`%s` must be %s", name, what);
}

static const char *string_field(Fields *self, const char *name) {
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(self->json, name));
    require(self, value, name, "a string");
    return value ? utf8_repair(self->arena, value, (int)strlen(value)) : "";
}

static int count_field(Fields *self, const char *name) {
    double value = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(self->json, name));
    bool is_count = value >= 1 && value <= INT_MAX && value == (int)value;
    require(self, is_count, name, "a whole number from 1");
    return is_count ? (int)value : 0;
}

static void read_header(Fields *self) {
    if (strcmp(string_field(self, "format"), FORMAT_NAME) != 0) {
        self->fault = "this is no baseline, which starts with `{\"format\":\"" FORMAT_NAME "\"`";
        return;
    }
    int version = count_field(self, "version");
    if (version > FORMAT_VERSION)
        self->fault = arena_format(self->arena,
                                   "the baseline has version %d, and this release reads version "
                                   "%d; upgrade Dwindle",
                                   version, FORMAT_VERSION);
}

static Identity read_identity(Fields *self) {
    Identity identity = {0};
    identity.function = string_field(self, "function");
    identity.goal = string_field(self, "goal");
    identity.text = string_field(self, "text");
    identity.number = count_field(self, "number");
    identity.alike = count_field(self, "alike");
    identity.copies = count_field(self, "copies");
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        const char *digits = string_field(self, trait_names[trait]);
        require(self, strspn(digits, "0123456789abcdef") == TRAIT_DIGITS && !digits[TRAIT_DIGITS],
                trait_names[trait], "8 hexadecimal digits");
        identity.traits[trait] = (uint32_t)strtoul(digits, NULL, 16);
    }
    require(
        self,
        !strcmp(string_field(self, "fingerprint"), identity_fingerprint(self->arena, &identity)),
        "fingerprint", "that of the entry's `function`, `goal`, `text` and `number`");
    return identity;
}

static BaselineEntry read_entry(Fields *self) {
    BaselineEntry entry = {.file = string_field(self, "file")};
    entry.identity = read_identity(self);
    const char *verdict = string_field(self, "verdict");
    while (entry.verdict < VERDICT_NO_FUNCTION && strcmp(verdict_name(entry.verdict), verdict) != 0)
        entry.verdict++;
    require(self, !strcmp(verdict_name(entry.verdict), verdict), "verdict", "a verdict");
    const char *kind = string_field(self, "kind");
    while (entry.kind < PROBLEM_UNKNOWN && strcmp(PROBLEM_NAMES[entry.kind], kind) != 0)
        entry.kind++;
    require(self, !strcmp(PROBLEM_NAMES[entry.kind], kind), "kind",
            "`refuted`, `undefined`, `waits` or `unknown`");
    return entry;
}

static const char *syntax_fault(const char *text) {
    return !strncmp(text, "<<<<<<<", 7) || !strncmp(text, "=======", 7) ||
                   !strncmp(text, ">>>>>>>", 7)
               ? "a merge conflict is left here; keep the entries of both sides"
               : "the baseline is damaged: this is no whole JSON object";
}

/* After a fault, *at is where its object starts. */
static const char *read_objects(Arena *arena, const Source *source, int *at,
                                BaselineEntries *entries) {
    if (source_is_utf16(source))
        return "the baseline is in UTF-16; save it as UTF-8";
    for (bool has_header = false;; has_header = true) {
        while (*at < source->length && isspace((unsigned char)source->bytes[*at]))
            ++*at;
        if (*at == source->length)
            return has_header ? NULL : "the file is empty; `--write-baseline` writes a baseline";
        const char *start = source->bytes + *at;
        const char *end;
        cJSON *json = cJSON_ParseWithLengthOpts(start, (size_t)(source->length - *at), &end, false);
        Fields fields = {.arena = arena, .json = json};
        if (!cJSON_IsObject(json))
            fields.fault = syntax_fault(start);
        else if (!has_header)
            read_header(&fields);
        else
            ARRAY_PUSH(arena, entries, read_entry(&fields));
        cJSON_Delete(json);
        if (fields.fault)
            return fields.fault;
        *at += (int)(end - start);
    }
}

const char *baseline_file_read(Arena *arena, const char *path, BaselineEntries *entries) {
    Text text = {.arena = arena};
    const char *fault = file_read(path, &text);
    if (fault)
        return arena_format(arena, "%s: %s", words_code(arena, path), fault);
    Source source = source_new(arena, text_string(&text), text.length);
    int at = source_line_span(&source, 1).start;
    fault = read_objects(arena, &source, &at, entries);
    return fault ? arena_format(arena, "%s, line %d: %s", words_code(arena, path),
                                source_line(&source, at), fault)
                 : NULL;
}

static const char *write_fault(Arena *arena, const char *path, const char *cause) {
    return arena_format(arena, "cannot write the baseline %s: %s", words_code(arena, path), cause);
}

const char *baseline_file_check_target(Arena *arena, const char *path) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!strcmp(path, "-") || (exists && !S_ISREG(status.st_mode)))
        return write_fault(arena, path, "it has to be an ordinary file");
    const char *folder = root_folder_of(arena, path);
    if (!folder || access(folder, W_OK | X_OK) != 0)
        return write_fault(arena, path, strerror(errno));
    Text old = {.arena = arena};
    const char *fault = exists ? file_read(path, &old) : NULL;
    if (!fault && old.length && !strstr(text_string(&old), "\"" FORMAT_NAME "\""))
        fault = "the file exists and is no baseline; remove it, or give another name";
    return fault ? write_fault(arena, path, fault) : NULL;
}

static const char *entry_line(Arena *arena, const BaselineEntry *entry) {
    const Identity *identity = &entry->identity;
    cJSON *json = cJSON_CreateObject();
    json_add_text(arena, json, "file", entry->file);
    json_add_text(arena, json, "function", identity->function);
    json_add_text(arena, json, "goal", identity->goal);
    json_add_text(arena, json, "text", identity->text);
    cJSON_AddNumberToObject(json, "number", identity->number);
    json_add_text(arena, json, "verdict", verdict_name(entry->verdict));
    json_add_text(arena, json, "kind", PROBLEM_NAMES[entry->kind]);
    json_add_text(arena, json, "fingerprint", identity_fingerprint(arena, identity));
    cJSON_AddNumberToObject(json, "alike", identity->alike);
    cJSON_AddNumberToObject(json, "copies", identity->copies);
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++)
        json_add_text(arena, json, trait_names[trait],
                      arena_format(arena, "%08" PRIx32, identity->traits[trait]));
    return json_finish(arena, json);
}

static int compare_lines(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

const char *baseline_file_write(Arena *arena, const char *path, BaselineEntries entries) {
    Strings lines = {0};
    ARRAY_EACH (entry, entries)
        ARRAY_PUSH(arena, &lines, entry_line(arena, entry));
    if (lines.count)
        qsort((void *)lines.items, (size_t)lines.count, sizeof *lines.items, compare_lines);
    Text text = {.arena = arena};
    text_format(&text, "{\"format\":\"" FORMAT_NAME "\",\"version\":%d}\n", FORMAT_VERSION);
    ARRAY_EACH (line, lines)
        if (line == lines.items || strcmp(line[-1], *line) != 0)
            text_format(&text, "%s\n", *line);
    return file_replace(arena, path, text_string(&text))
               ? NULL
               : write_fault(arena, path, strerror(errno));
}
