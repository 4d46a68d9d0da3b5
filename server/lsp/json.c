#include "lsp/json.h"

#include "base/source.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* cJSON's strings end at NUL, so inside them NUL is written MARK '0', and MARK is doubled.
 * MARK is no part of any UTF-8 character. */
#define MARK "\xFF"
enum { ESCAPE_SIZE = sizeof "\\u0000" - 1 };
/* cJSON takes 80 bytes for a value that is written in two. */
enum { MOST_VALUES = 1000000 };

/* The code unit of the \u escape at `at`, or -1. */
static long escaped_unit(const char *at, const char *end) {
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u')
        return -1;
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)at[2 + i]))
            return -1;
        digits[i] = at[2 + i];
    }
    return strtol(digits, NULL, 16);
}

static bool is_surrogate(long unit, long first) {
    return unit >= first && unit < first + 0x400;
}

/* Copies the escape at `at` in a form that cJSON reads rightly. Returns its end; NULL if invalid.
 */
static const char *copy_escape(Text *out, const char *at, const char *end) {
    if (end - at < 2)
        return NULL;
    if (at[1] != 'u') {
        text_add_bytes(out, at, 2);
        return at + 2;
    }
    long unit = escaped_unit(at, end);
    if (unit < 0)
        return NULL;
    size_t size = ESCAPE_SIZE;
    if (is_surrogate(unit, 0xD800) && is_surrogate(escaped_unit(at + size, end), 0xDC00))
        text_add_bytes(out, at, size *= 2);
    else if (is_surrogate(unit, 0xD800) || is_surrogate(unit, 0xDC00))
        text_add(out, "\\uFFFD");
    else if (unit == 0)
        text_add(out, MARK "0");
    else
        text_add_bytes(out, at, size);
    return at + size;
}

static bool prepare(Text *out, const char *at, const char *end) {
    while (at && at < end) {
        const char *plain = at;
        while (at < end && *at != '\\' && *at != MARK[0] && *at != '\0')
            at++;
        text_add_bytes(out, plain, (size_t)(at - plain));
        if (at == end)
            break;
        if (*at == '\\')
            at = copy_escape(out, at, end);
        else
            text_add(out, *at++ ? MARK MARK : MARK "0");
    }
    return at != NULL;
}

/* Each value but the first follows a comma or an opening bracket. */
static bool has_too_many_values(const char *bytes, size_t length) {
    int count = 1;
    bool is_in_string = false;
    for (size_t i = 0; length > MOST_VALUES && i < length && count <= MOST_VALUES; i++) {
        char byte = bytes[i];
        i += byte == '\\';
        is_in_string ^= byte == '"';
        count += !is_in_string && (byte == ',' || byte == '[' || byte == '{');
    }
    return count > MOST_VALUES;
}

cJSON *json_parse(const char *bytes, size_t length) {
    if (has_too_many_values(bytes, length))
        return NULL;
    Text text = {.arena = arena_new()};
    cJSON *value = prepare(&text, bytes, bytes + length)
                       ? cJSON_ParseWithOpts(text_string(&text), NULL, true)
                       : NULL;
    arena_delete(text.arena);
    return value;
}

Text json_bytes(Arena *arena, const char *string) {
    Text text = {.arena = arena};
    for (const char *mark; (mark = strchr(string, MARK[0])) && mark[1]; string = mark + 2) {
        text_add_bytes(&text, string, (size_t)(mark - string));
        text_add_bytes(&text, mark[1] == '0' ? "" : MARK, 1);
    }
    text_add(&text, string);
    return text;
}

const char *json_print(Arena *arena, const cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    if (!printed)
        exit_out_of_memory();
    const char *text = utf8_repair(arena, printed, (int)strlen(printed));
    cJSON_free(printed);
    return text;
}

const cJSON *json_get(const cJSON *object, const char *path) {
    if (!cJSON_IsObject(object))
        return NULL;
    size_t length = strcspn(path, ".");
    for (const cJSON *member = object->child; member; member = member->next)
        if (strncmp(member->string, path, length) == 0 && member->string[length] == '\0')
            return path[length] ? json_get(member, path + length + 1) : member;
    return NULL;
}

const char *json_string(const cJSON *object, const char *path) {
    return cJSON_GetStringValue(json_get(object, path));
}

bool json_is_true(const cJSON *object, const char *path) {
    return cJSON_IsTrue(json_get(object, path));
}

bool json_int(const cJSON *object, const char *path, int *result) {
    const cJSON *member = json_get(object, path);
    if (!cJSON_IsNumber(member))
        return false;
    *result = member->valueint;
    return *result == INT_MAX || *result == INT_MIN || *result == member->valuedouble;
}

bool json_lists(const cJSON *object, const char *path, const char *string) {
    const cJSON *array = json_get(object, path);
    for (const cJSON *item = cJSON_IsArray(array) ? array->child : NULL; item; item = item->next)
        if (cJSON_IsString(item) && strcmp(item->valuestring, string) == 0)
            return true;
    return false;
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
