#include "clang/builds.h"

#include "base/dictionary.h"
#include "c/read/read.h"
#include "clang/command.h"
#include "clang/file_guard.h"
#include "clang/paths.h"
#include "clang/toolchain.h"

#include <string.h>

enum { MOST_ENTRIES_READ = 64, MOST_ENTRIES_COMPARED = 200 };

typedef struct {
    Arena *arena;
    const CRequest *request;
    Circumstances circumstances;
    Database database;
} Project;

static const char *joined(Arena *arena, Strings words) {
    Text text = {.arena = arena};
    ARRAY_EACH (word, words)
        text_format(&text, "%s\n", *word);
    return text_string(&text);
}

/* What the C library's headers use once they take the compiler for a recent gcc. */
static void add_gcc_extensions(const Project *self, Strings *flags) {
    static const char *const types[][2] = {{"_Float32", "float"},
                                           {"_Float64", "double"},
                                           {"_Float32x", "double"},
                                           {"_Float64x", "long double"},
                                           {"_Float128", "long double"}};
    const CRequest *request = self->request;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const char *definition = arena_format(self->arena, " %s;", types[i][0]);
        if (!memmem(request->text, (size_t)request->length, definition, strlen(definition)))
            ARRAY_PUSH(self->arena, flags,
                       arena_format(self->arena, "-D%s=%s", types[i][0], types[i][1]));
    }
    ARRAY_PUSH(self->arena, flags, "-D__malloc__(...)=__malloc__");
}

/* Without those that only make clang pass for another compiler. */
static Strings portable_flags(const Project *self, const Translation *translation) {
    Strings flags = {0};
    bool is_operand = false;
    ARRAY_EACH (flag, translation->flags) {
        bool has_operand = !is_operand && patterns_match("-include -imacros", *flag);
        if (is_operand || has_operand || strings_find(translation->macro_flags, *flag) >= 0 ||
            patterns_match("-I?* -isystem?* -iquote?* -idirafter?* -std=* --target=* -m32 -fwrapv "
                           "-f*signed-char -fshort-* -fpack-struct* -fms-extensions "
                           "-fgnu89-inline -fno-strict-aliasing -pthread",
                           *flag))
            ARRAY_PUSH(self->arena, &flags, *flag);
        is_operand = has_operand;
    }
    ARRAY_EXTEND(self->arena, &flags, self->request->flags);
    return flags;
}

static Code read_as(const Project *self, const Entry *entry, const Translation *translation) {
    Arena *arena = self->arena;
    CRequest request = *self->request;
    /* Headers are looked for beside the name that the compiler is given, which may be a link. */
    const char *beside = entry ? entry->file : path_real(arena, request.path);
    if (strcmp(path_real(arena, path_folder(arena, beside)),
               path_real(arena, path_folder(arena, request.path))) != 0)
        request.path = beside;
    request.flags = translation->flags;
    ARRAY_UNSHARE(arena, request.flags);
    ARRAY_EXTEND(arena, &request.flags, self->request->flags);
    if (self->circumstances.is_preprocessed ||
        patterns_find_last("-D__GNUC__=[7-9] -D__GNUC__=[1-9][0-9]", request.flags))
        add_gcc_extensions(self, &request.flags);
    /* The other predefined macros have reserved names. */
    static const char *const plain_macros[] = {"-Ulinux", "-Uunix", "-Ui386"};
    for (size_t i = 0; i < sizeof plain_macros / sizeof *plain_macros; i++)
        if (self->circumstances.is_preprocessed)
            ARRAY_PUSH(arena, &request.flags, plain_macros[i]);
    Code code = c_read_built(arena, &request, &translation->build);
    code.flags = portable_flags(self, translation);
    file_guard_explain(arena, &code.diagnostics);
    return code;
}

/* `--target` is clang's, and so says that the file is to be read as clang does. */
static Code read_without_entry(const Project *self) {
    Translation translation = {0};
    bool is_clang = patterns_find_last("--target=*", self->request->flags);
    toolchain_doubt_arithmetic(self->arena, is_clang ? FAMILY_CLANG : FAMILY_EITHER,
                               &translation.build);
    if (!self->circumstances.is_preprocessed && !is_clang)
        toolchain_doubt_identity(self->arena, FAMILY_EITHER, &translation.build);
    return read_as(self, NULL, &translation);
}

/* A header has the types that the whole project has. A file that the project does not compile may
 * be meant for this machine. */
static bool are_types_sure(const Project *self, const Translation *guess) {
    if (guess->type_flags.count && !patterns_match("*.h", self->request->path))
        return false;
    Entries entries = self->database.entries;
    Circumstances circumstances = self->circumstances;
    circumstances.asks_clang = false;
    const char *first = NULL;
    for (int i = 0; i < entries.count; i += 1 + entries.count / MOST_ENTRIES_COMPARED) {
        Translation other = command_translate(self->arena, &entries.items[i], circumstances);
        const char *types = joined(self->arena, other.type_flags);
        if (first && strcmp(first, types) != 0)
            return false;
        first = types;
    }
    return true;
}

static Code read_by_guess(const Project *self) {
    const Entry *entry = database_neighbour(self->arena, &self->database, self->request->path);
    Translation guess = command_translate(self->arena, entry, self->circumstances);
    const char *name = path_name(entry->file);
    if (!self->circumstances.is_preprocessed)
        guess.build.guessed_from = name;
    ARRAY_EACH (flag, guess.macro_flags)
        if (strings_find(self->request->flags, *flag) < 0)
            ARRAY_PUSH(self->arena, &guess.build.guessed_macros, *flag);
    if (!are_types_sure(self, &guess))
        ARRAY_PUSH(self->arena, &guess.build.doubts,
                   (BuildDoubt){.unless = {.kind = UNLESS_GUESSED_FLAGS, .subject = name}});
    return read_as(self, NULL, &guess);
}

static bool is_new(Arena *arena, Dictionary *seen, Text key) {
    const char *bytes = text_string(&key);
    if (dictionary_get(seen, bytes, (size_t)key.length))
        return false;
    dictionary_put(arena, seen, bytes, (size_t)key.length, seen);
    return true;
}

static Text key_of(Arena *arena, const Entry *entry, const Translation *translation) {
    Text key = {.arena = arena};
    text_format(&key, "%s\n%s", entry->file, joined(arena, translation->flags));
    ARRAY_EACH (doubt, translation->build.doubts)
        text_format(&key, "%s\n", doubt->unless.subject);
    ARRAY_EACH (doubt, translation->build.macros)
        text_format(&key, "%s\n", doubt->names);
    return key;
}

static Code read_entries(const Project *self) {
    Arena *arena = self->arena;
    Dictionary commands = {0};
    Dictionary codes = {0};
    Entries entries = self->database.own;
    Code first = {0};
    int read_count = 0;
    for (int i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        Translation translation = command_translate(arena, entry, self->circumstances);
        if (!is_new(arena, &commands, key_of(arena, entry, &translation)))
            continue;
        if (read_count++ == MOST_ENTRIES_READ || first.other_builds.count + 1 == MOST_BUILDS) {
            ARRAY_PUSH(arena, &first.doubts, (Doubt){.unless.kind = UNLESS_GUESSED_FLAGS});
            break;
        }
        Code code = read_as(self, entry, &translation);
        first = i ? first : code;
        if (entries.count == 1)
            break;
        Text encoded = code_encode(arena, &code);
        code.flags = (Strings){0}; /* they alone make no other build */
        if (is_new(arena, &codes, code_encode(arena, &code)) && i)
            ARRAY_PUSH(arena, &first.other_builds,
                       (OtherBuild){i + 1, encoded.bytes, encoded.length});
    }
    return first;
}

Code builds_read(Arena *arena, const CRequest *request) {
    if (request->kind == READ_LIBRARY)
        return c_read(arena, request);
    Project self = {arena,
                    request,
                    {.own_flags = request->flags,
                     .is_preprocessed = patterns_match("*.i", request->path),
                     .asks_clang = true},
                    database_for(arena, request->build_directory, request->path)};
    Code code = self.database.own.count       ? read_entries(&self)
                : self.database.entries.count ? read_by_guess(&self)
                                              : read_without_entry(&self);
    if (self.database.is_broken)
        diagnostics_add(arena, &code.diagnostics,
                        request->build_directory ? SEVERITY_ERROR : SEVERITY_WARNING,
                        "compile-commands", (Span){0},
                        "%s is missing or is no compilation database", self.database.path);
    return code;
}
