#include "cli/roots.h"

#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *real_folder(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_format(arena, "%s%s", real, real[1] ? "/" : "") : NULL;
}

const char *root_folder_of(Arena *arena, const char *path) {
    return real_folder(arena, arena_format(arena, "%.*s.", (int)(last_name(path) - path), path));
}

static const char *checkout_around(Arena *arena, const char *folder) {
    for (int end = folder ? (int)strlen(folder) : 0; end > 0; end--)
        if (folder[end - 1] == '/' && !access(arena_format(arena, "%.*s.git", end, folder), F_OK))
            return arena_string(arena, folder, (size_t)end);
    return NULL;
}

const char *root_checkout(Arena *arena, const char *input) {
    const char *folder = root_folder_of(arena, input);
    const char *here = checkout_around(arena, real_folder(arena, "."));
    return here && (!folder || root_holds(here, folder)) ? here : checkout_around(arena, folder);
}

bool root_holds(const char *folder, const char *absolute_path) {
    return !strncmp(folder, absolute_path, strlen(folder));
}

const char *root_absolute(Arena *arena, const char *path) {
    const char *folder = root_folder_of(arena, path);
    return folder ? arena_format(arena, "%s%s", folder, last_name(path)) : NULL;
}

const char *root_relative(Arena *arena, const char *folder, const char *absolute_path) {
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == absolute_path[i]; i++)
        shared = folder[i] == '/' ? i + 1 : shared;
    Text way = {.arena = arena};
    for (const char *at = folder + shared; *at; at++)
        text_add(&way, *at == '/' ? "../" : "");
    text_add(&way, absolute_path + shared);
    return text_string(&way);
}
