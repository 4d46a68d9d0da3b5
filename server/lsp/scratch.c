/* Temporary files that the client is asked to open. They last until the server ends. */
#include "lsp/handlers.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

const char *scratch_write(Arena *arena, Server *server, const char *name, const char *text) {
    char folder[PATH_MAX] = "/tmp";
    if (!server->scratch_folder) {
        uv_os_tmpdir(folder, &(size_t){sizeof folder});
        const char *made = mkdtemp(arena_format(arena, "%s/dwindle-XXXXXX", folder));
        server->scratch_folder = made ? realpath(made, NULL) : NULL;
    }
    if (!server->scratch_folder)
        return NULL;
    const char *path = arena_format(arena, "%s/%s", server->scratch_folder, name);
    FILE *file = fopen(path, "w");
    if (!file)
        return NULL;
    bool is_written = fputs(text, file) >= 0;
    return fclose(file) == 0 && is_written ? path : NULL;
}

void scratch_remove(Server *server) {
    if (!server->scratch_folder)
        return;
    DIR *folder = opendir(server->scratch_folder);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));)
            unlinkat(dirfd(folder), entry->d_name, 0);
        closedir(folder);
    }
    rmdir(server->scratch_folder);
    free(server->scratch_folder);
    server->scratch_folder = NULL;
}
