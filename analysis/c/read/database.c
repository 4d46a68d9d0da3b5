#include "c/read/database.h"

#include "c/read/syntax.h"

#include <clang-c/CXCompilationDatabase.h>
#include <string.h>

typedef enum { TAKES_NOTHING, TAKES_WORD, TAKES_PATH } Operand;

/* The others may be another compiler's, load plug-ins or write files. */
static const struct {
    const char *name;
    Operand operand;
} kept[] = {
    {"-I", TAKES_PATH},
    {"-isystem", TAKES_PATH},
    {"-iquote", TAKES_PATH},
    {"-idirafter", TAKES_PATH},
    {"-include", TAKES_PATH},
    {"-imacros", TAKES_PATH},
    {"--sysroot=", TAKES_PATH},
    {"-D", TAKES_WORD},
    {"-U", TAKES_WORD},
    {"-std=", TAKES_WORD},
    {"--target=", TAKES_WORD},
    {"-target", TAKES_WORD},
    {"-m32", TAKES_NOTHING},
    {"-m64", TAKES_NOTHING},
    {"-nostdinc", TAKES_NOTHING},
    {"-ffreestanding", TAKES_NOTHING},
    {"-fsigned-char", TAKES_NOTHING},
    {"-funsigned-char", TAKES_NOTHING},
    {"-fshort-enums", TAKES_NOTHING},
    {"-fshort-wchar", TAKES_NOTHING},
    {"-fms-extensions", TAKES_NOTHING},
    {"-fno-strict-aliasing", TAKES_NOTHING},
};

static const char *word_of(Arena *arena, CXCompileCommand command, unsigned index) {
    return string_take(arena, clang_CompileCommand_getArg(command, index));
}

/* A cross compiler such as arm-none-eabi-gcc has its target in its name. */
static void add_target(Arena *arena, const char *compiler, Strings *flags) {
    const char *slash = strrchr(compiler, '/');
    const char *name = slash ? slash + 1 : compiler;
    const char *tool = strstr(name, "-gcc");
    if (tool && strncmp(name, "c99", 3) != 0 && strncmp(name, "musl", 4) != 0)
        ARRAY_PUSH(arena, flags, arena_format(arena, "--target=%.*s", (int)(tool - name), name));
}

static void add_flags(Arena *arena, CXCompileCommand command, Strings *flags) {
    const char *directory = string_take(arena, clang_CompileCommand_getDirectory(command));
    unsigned count = clang_CompileCommand_getNumArgs(command);
    if (count)
        add_target(arena, word_of(arena, command, 0), flags);
    for (unsigned i = 1; i < count; i++) {
        const char *word = word_of(arena, command, i);
        for (size_t k = 0; k < sizeof kept / sizeof *kept; k++) {
            size_t length = strlen(kept[k].name);
            if (strncmp(word, kept[k].name, length) != 0 || !strcmp(word, "-include-pch") ||
                (kept[k].operand == TAKES_NOTHING && word[length]))
                continue;
            const char *operand = word + length;
            if (kept[k].operand != TAKES_NOTHING && !*operand && i + 1 < count)
                operand = word_of(arena, command, ++i);
            if (kept[k].operand == TAKES_PATH && *operand != '/')
                operand = arena_format(arena, "%s/%s", directory, operand);
            const char *name = strcmp(kept[k].name, "-target") ? kept[k].name : "--target=";
            if (!strstr(operand, "++") || strcmp(name, "-std=") != 0)
                ARRAY_PUSH(arena, flags, arena_format(arena, "%s%s", name, operand));
            break;
        }
    }
}

bool database_add_flags(Arena *arena, const char *directory, const char *path, Strings *flags) {
    CXCompilationDatabase_Error error;
    CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(directory, &error);
    if (error != CXCompilationDatabase_NoError)
        return false;
    CXCompileCommands commands = clang_CompilationDatabase_getCompileCommands(database, path);
    if (clang_CompileCommands_getSize(commands))
        add_flags(arena, clang_CompileCommands_getCommand(commands, 0), flags);
    clang_CompileCommands_dispose(commands);
    clang_CompilationDatabase_dispose(database);
    return true;
}
