/* Temporary files that the client is asked to open. They last until the server ends. */
#include "lsp/handlers.h"
#include "lsp/uri.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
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

static void on_shown(void *context, const cJSON *result) {
    Server *server = context;
    if (json_is_true(result, "success"))
        return;
    Arena *arena = arena_new();
    rpc_show_message(&server->rpc, MESSAGE_INFO,
                     arena_format(arena, "Open %s/%s", server->scratch_folder, server->shown_file));
    arena_delete(arena);
}

const char *scratch_show(Arena *arena, Server *server, const char *name, const char *text) {
    const char *path = scratch_write(arena, server, name, text);
    if (!path)
        return arena_format(arena, "The temporary file %s cannot be written: %s.", name,
                            strerror(errno));
    (void)snprintf(server->shown_file, sizeof server->shown_file, "%s", name);
    cJSON *params = cJSON_CreateObject();
    cJSON_AddStringToObject(params, "uri", uri_from_path(arena, path));
    cJSON_AddFalseToObject(params, "takeFocus");
    rpc_request(&server->rpc, "window/showDocument", params, on_shown, server);
    return NULL;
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
