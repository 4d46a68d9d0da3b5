#include "clang/paths.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : arena_string(arena, path, (size_t)(slash - path));
}

const char *path_from(Arena *arena, const char *folder, const char *path) {
    if (path[0] == '/')
        return path;
    return arena_format(arena, "%s/%s", strcmp(folder, "/") ? folder : "", path);
}

const char *path_real(Arena *arena, const char *path) {
    char *found = realpath(path, NULL);
    const char *real = found ? arena_format(arena, "%s", found) : NULL;
    free(found);
    const char *folder = path_folder(arena, path);
    if (real || !strcmp(folder, path))
        return real ? real : path;
    folder = path_real(arena, folder);
    const char *name = path_name(path);
    if (!strcmp(name, ".."))
        return path_folder(arena, folder);
    return !*name || !strcmp(name, ".") ? folder : path_from(arena, folder, name);
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

const char *file_text(Arena *arena, const char *path) {
    struct stat status;
    bool is_regular = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    int descriptor = is_regular ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    Text text = {.arena = arena};
    char block[1 << 16];
    ssize_t length;
    while ((length = read(descriptor, block, sizeof block)) > 0)
        text_add_bytes(&text, block, (size_t)length);
    close(descriptor);
    return length < 0 ? NULL : text_string(&text);
}
