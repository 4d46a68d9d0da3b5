/* dwindle-clang: reads the C file of one request into Code. See c/code/codec.h. */
#include "c/read/database.h"
#include "c/read/read.h"
#include "clang/deep_stack.h"
#include "clang/file_guard.h"
#include "clang/file_record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    CRequest request;
    Code code;
} Task;

static bool has_database(Arena *arena, const char *directory) {
    return access(arena_format(arena, "%s/compile_commands.json", directory), F_OK) == 0;
}

static const char *absolute_path(Arena *arena, const char *path) {
    char *found = path[0] == '/' ? NULL : realpath(path, NULL);
    char *directory = path[0] == '/' || found ? NULL : getcwd(NULL, 0);
    const char *result = found       ? arena_format(arena, "%s", found)
                         : directory ? arena_format(arena, "%s/%s", directory, path)
                                     : path;
    free(found);
    free(directory);
    return result;
}

static const char *nearest_database(Arena *arena, const char *path) {
    char *directory = arena_format(arena, "%s", path);
    for (char *slash; (slash = strrchr(directory, '/'));) {
        *slash = '\0';
        if (has_database(arena, directory))
            return *directory ? directory : "/";
        const char *build = arena_format(arena, "%s/build", directory);
        if (has_database(arena, build))
            return build;
    }
    return NULL;
}

static void translate(void *data) {
    Task *task = data;
    Arena *arena = task->arena;
    CRequest request = task->request;
    const char *path = absolute_path(arena, request.path);
    const char *directory =
        request.build_directory ? request.build_directory : nearest_database(arena, path);
    request.flags = (Strings){0};
    bool is_read = !directory || (has_database(arena, directory) &&
                                  database_add_flags(arena, directory, path, &request.flags));
    ARRAY_EXTEND(arena, &request.flags, task->request.flags);
    task->code = c_read(arena, &request);
    file_guard_explain(arena, &task->code.diagnostics);
    if (!is_read)
        diagnostics_add(arena, &task->code.diagnostics,
                        request.build_directory ? SEVERITY_ERROR : SEVERITY_WARNING,
                        "compile-commands", (Span){0},
                        "%s/compile_commands.json is missing or is no compilation database",
                        directory);
}

int main(int argument_count, char **arguments) {
    (void)arguments;
    /* clang's own headers come in another package than libclang, and are as necessary. */
    if (access(CLANG_RESOURCE_DIR "/include/stddef.h", R_OK) != 0)
        return EXIT_NOT_STARTED;
    Task task = {.arena = arena_new()};
    Text input = {.arena = task.arena};
    char block[1 << 16];
    bool is_piped = argument_count == 1 && !isatty(STDIN_FILENO);
    for (size_t length; is_piped && (length = fread(block, 1, sizeof block, stdin));)
        text_add_bytes(&input, block, length);
    int status = EXIT_SUCCESS;
    if (c_request_decode(task.arena, input.bytes, (size_t)input.length, &task.request)) {
        /* Otherwise libclang would move to a thread of its own, and take the signals. */
        setenv("LIBCLANG_NOTHREADS", "1", 1);
        setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
        file_record_start(task.arena);
        deep_stack_run(translate, &task);
        task.code.files = file_record_finish();
        Text output = code_encode(task.arena, &task.code);
        fwrite(output.bytes, 1, (size_t)output.length, stdout);
        status = fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    } else {
        fputs("dwindle-clang is the C front end of dwindle " DWINDLE_VERSION
              ", which runs it. Use `dwindle check FILE.c`.\n",
              stderr);
        status = 2;
    }
    arena_delete(task.arena);
    return status;
}
