#include "cli/arguments.h"
#include "cli/batch.h"
#include "cli/console.h"
#include "cli/manual.h"
#include "lsp/lsp.h"

#include <fcntl.h>
#include <unistd.h>

/* A closed standard descriptor would be given to the next file. Writing to it must still fail. */
static void reserve_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            _exit(STATUS_BAD_INPUT);
}

static int run(Arena *arena, const Arguments *arguments) {
    switch (arguments->command) {
    case COMMAND_CHECK:
    case COMMAND_PROVE:
        return batch_run(arena, arguments);
    case COMMAND_LSP:
        return lsp_run();
    case COMMAND_VERSION:
        return console_print("dwindle " DWINDLE_VERSION "\n") ? STATUS_OK : STATUS_BAD_INPUT;
    default:
        return manual_print(arena, arguments->files.count ? arguments->files.items[0] : NULL);
    }
}

int main(int count, char **words) {
    reserve_standard_descriptors();
    Arena *arena = arena_new();
    Arguments arguments = {0};
    const char *fault = arguments_parse(arena, count - 1, words + 1, &arguments);
    int status = fault ? (int)console_usage_error(arena, fault) : run(arena, &arguments);
    arena_delete(arena);
    return status;
}
