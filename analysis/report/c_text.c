#include "report/c_text.h"

#include "base/words.h"
#include "c/run/datum.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool c_is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           (unsigned char)character > SCHAR_MAX;
}

const char *c_string(Arena *arena, const char *bytes, int64_t length) {
    enum { LONGEST_PIECE = 72 };
    Text text = {.arena = arena};
    text_add(&text, "\"");
    for (int64_t i = 0, start = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (text.length - start > LONGEST_PIECE) {
            text_add(&text, "\"\n        \"");
            start = text.length;
        }
        if (byte == '"' || byte == '\\' || byte == '?')
            text_format(&text, "\\%c", byte);
        else if (byte == '\n')
            text_add(&text, "\\n");
        else
            text_format(&text, byte >= ' ' && byte <= '~' ? "%c" : "\\%03o", byte);
    }
    text_add(&text, "\"");
    return text_string(&text);
}

static const char *real_constant(Arena *arena, long double value) {
    if (isnan(value))
        return "__builtin_nan(\"\")";
    if (isinf(value))
        return value < 0 ? "-__builtin_inf()" : "__builtin_inf()";
    const char *digits = arena_format(arena, "%Lg", value);
    if (strtod(digits, NULL) != value)
        digits = arena_format(arena, "%.17Lg", value);
    return strpbrk(digits, ".e") ? digits : arena_format(arena, "%s.0", digits);
}

const char *c_number(Arena *arena, const Type *type, Datum value) {
    enum { WORD_BITS = 64 };
    if (value.kind == DATUM_FLOAT)
        return real_constant(arena, value.real);
    Wide number = value.number;
    if (number > UINT64_MAX || number < INT64_MIN)
        return arena_format(arena, "(unsigned __int128)%#llx << 64 | %#llx",
                            (unsigned long long)(number >> WORD_BITS), (unsigned long long)number);
    if (number == INT64_MIN)
        return "-9223372036854775807 - 1";
    return !type->is_signed && number > INT32_MAX
               ? arena_format(arena, "%#llx", (unsigned long long)number)
               : arena_format(arena, "%lld", (long long)number);
}

/* A header's name has no escapes. Trigraphs are replaced before lines are joined. */
const char *c_header_name(Arena *arena, const char *path) {
    bool has_quote = strchr(path, '"') || path[strlen(path) - 1] == '\\';
    if (strpbrk(path, "\n\r") || (has_quote && strchr(path, '>')))
        return NULL;
    Text text = {.arena = arena};
    text_add(&text, has_quote ? "<" : "\"");
    for (const char *at = path; *at; at++)
        text_format(&text, at[0] == '?' && at[1] == '?' ? "%c\\\n" : "%c", *at);
    text_add(&text, has_quote ? ">" : "\"");
    return text_string(&text);
}

/* Whether the two would begin or end a comment, or begin a trigraph. */
static bool is_marker(const char *at) {
    return !strncmp(at, "*/", 2) || !strncmp(at, "/*", 2) || !strncmp(at, "??", 2);
}

const char *c_remark(Arena *arena, const char *text) {
    Text remark = {.arena = arena};
    for (const char *at = printable(arena, text, (int)strlen(text)); *at; at++)
        text_format(&remark, is_marker(at) ? "%c " : "%c", *at);
    return text_string(&remark);
}

const char *c_shell_word(Arena *arena, const char *word) {
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("+,-./:=@_", *at);
    if (is_plain)
        return word;
    bool is_printable = !strcmp(word, printable(arena, word, (int)strlen(word)));
    Text text = {.arena = arena};
    text_add(&text, "'");
    for (const char *at = word; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte == '\'')
            text_add(&text, "'\\''");
        else if (byte < ' ' || (byte > '~' && !is_printable))
            text_format(&text, "'$'\\%03o''", byte);
        else
            text_format(&text, is_marker(at) ? "%c''" : "%c", byte);
    }
    text_add(&text, "'");
    return text_string(&text);
}

bool c_can_spell(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type->count > 0 && c_can_spell(type->target);
    return type->kind == TYPE_RECORD ? type->name != NULL : type_is_scalar(type);
}

const char *c_pointer_declaration(Arena *arena, const Type *target, const char *name) {
    if (!c_can_spell(target))
        return arena_format(arena, "void *%s", name);
    return c_declaration(arena, target,
                         arena_format(arena, target->kind == TYPE_ARRAY ? "(*%s)" : "*%s", name));
}

static const char *base_name(Arena *arena, const Type *type) {
    if (type->name)
        return type->name;
    if (type->kind == TYPE_VOID)
        return "void";
    if (type->kind == TYPE_INTEGER)
        return arena_format(arena, "__%sINT%d_TYPE__", type->is_signed ? "" : "U",
                            (int)(8 * type->size));
    return arena_format(arena, "struct { char bytes[%lld]; }",
                        (long long)(type->size > 0 ? type->size : 1));
}

const char *c_declaration(Arena *arena, const Type *type, const char *name) {
    if (type->kind == TYPE_POINTER)
        return c_pointer_declaration(arena, type->target, name);
    if (type->kind == TYPE_ARRAY)
        return c_declaration(arena, type->target,
                             arena_format(arena, "%s[%lld]", name, (long long)type->count));
    return arena_format(arena, "%s%s%s", base_name(arena, type), *name ? " " : "", name);
}
