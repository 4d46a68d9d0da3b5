/* dwindle-clang: reads the C file of one request into Code. See c/code/codec.h. */
#include "clang/builds.h"
#include "clang/deep_stack.h"
#include "clang/file_record.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    CRequest request;
    Code code;
} Task;

static void translate(void *data) {
    Task *task = data;
    task->code = builds_read(task->arena, &task->request);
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
