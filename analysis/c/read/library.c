/* Parsing is what costs, so the texts are only scanned for names. A text defines those on its lines
 * that start a declaration with external linkage, and needs the functions that it
 * calls and the standard streams that it names. */
#include "c/read/library.h"

#include "base/dictionary.h"
#include "c/read/syntax.h"

#include <string.h>

/* Written by CMake: the headers, and then the models up to a NULL. */
extern const char *const LIBRARY_HEADERS;
extern const char *const LIBRARY_TEXTS[];

typedef struct Definition {
    int text;
    bool needs_declaration;
    const struct Definition *other; /* of the same name */
} Definition;

static size_t name_length(const char *at) {
    size_t length = 0;
    while (is_name_character(at[length]))
        length++;
    return length;
}

static bool starts_definition(const char *line) {
    return is_name_character(*line) && !starts_with(line, "static") &&
           !starts_with(line, "extern") && !starts_with(line, "typedef") &&
           !starts_with(line, "enum");
}

static bool is_macro(const char *name, size_t length) {
    return strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") >= length;
}

static void define(Arena *arena, Dictionary *index, const char *name, size_t length,
                   Definition definition) {
    definition.other = dictionary_get(index, name, length);
    dictionary_put(arena, index, name, length, ARENA_COPY(arena, Definition, &definition, 1));
}

/* The line defines the first name that stands before `(`, `=`, `;` or `[`, or else the names that
 * are whole arguments of a macro. */
static void index_line(Arena *arena, Dictionary *index, int text, const char *line) {
    Definition definition = {text, starts_with(line, "IF_DECLARED"), NULL};
    bool is_in_macro = false;
    for (const char *at = line; *at && (*at != '\n' || at[-1] == ',');) {
        size_t length = name_length(at);
        const char *next = at + length + strspn(at + length, " ");
        const char *before = at;
        while (before > line && strchr(" \n", before[-1]))
            before--;
        if (length && is_macro(at, length)) {
            is_in_macro |= *next == '(';
        } else if (length && (is_in_macro ? strchr("(,", before[-1]) && strchr(",)", *next)
                                          : strchr("(=;[", *next) != NULL)) {
            define(arena, index, at, length, definition);
            if (!is_in_macro)
                return;
        }
        at += length ? length : 1;
    }
}

static const Definition *definition_of(const char *name, size_t length) {
    static Arena *arena;
    static Dictionary index;
    if (!arena) {
        arena = arena_new();
        for (int i = 0; LIBRARY_TEXTS[i]; i++)
            for (const char *line = LIBRARY_TEXTS[i]; line; line = strchr(line, '\n')) {
                line += *line == '\n';
                if (starts_definition(line))
                    index_line(arena, &index, i, line);
            }
    }
    return dictionary_get(&index, name, length);
}

static const char *without_prefix(const char *name) {
    return starts_with(name, "__builtin_") ? name + strlen("__builtin_") : name;
}

bool library_has_model(const char *name, bool is_in_system_header) {
    const char *plain = without_prefix(name);
    const Definition *definition = definition_of(plain, strlen(plain));
    return definition && (!definition->needs_declaration || is_in_system_header || plain != name);
}

Strings library_model_names(Arena *arena, const char *name) {
    Strings names = {0};
    if (without_prefix(name) != name)
        ARRAY_PUSH(arena, &names,
                   arena_format(arena, "__dwindle_builtin_%s", without_prefix(name)));
    ARRAY_PUSH(arena, &names, without_prefix(name));
    return names;
}

static void need(Arena *arena, Ints *needed, const char *name, size_t length) {
    for (const Definition *each = definition_of(name, length); each; each = each->other)
        if (ints_find(*needed, each->text) < 0)
            ARRAY_PUSH(arena, needed, each->text);
}

static void need_mentioned(Arena *arena, Ints *needed, const char *text) {
    for (const char *at = text; at && *at;) {
        size_t length = name_length(at);
        if (length && (at[length] == '(' || starts_with(at, "std")))
            need(arena, needed, at, length);
        at = starts_with(at, "/*") ? strstr(at, "*/") : at + (length ? length : 1);
    }
}

/* The headers are there already. */
static void add_without_includes(Text *text, const char *part) {
    for (const char *line = part; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (!starts_with(line, "#include"))
            text_add_bytes(text, line, length);
        line += length;
    }
}

Text library_text(Arena *arena, Strings wanted, Strings used) {
    Text text = {.arena = arena};
    ARRAY_EACH (name, used)
        if (name_length(*name) == strlen(*name))
            text_format(&text, "#define USES_%s\n", without_prefix(*name));
    add_without_includes(&text, LIBRARY_HEADERS);
    Ints needed = {0};
    ARRAY_EACH (name, wanted)
        need(arena, &needed, without_prefix(*name), strlen(without_prefix(*name)));
    for (int i = 0; i < needed.count; i++) {
        need_mentioned(arena, &needed, LIBRARY_TEXTS[needed.items[i]]);
        add_without_includes(&text, LIBRARY_TEXTS[needed.items[i]]);
    }
    return text;
}
