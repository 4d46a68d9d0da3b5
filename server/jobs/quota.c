#include "jobs/quota.h"

#include "jobs/process.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 16 };

/* Empty if it cannot be read. */
static char *contents(Arena *arena, const char *folder, const char *name) {
    Text text = {.arena = arena};
    int descriptor = open(arena_format(arena, "%s/%s", folder, name), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        read_fully(descriptor, LARGEST_FILE, &text);
        close(descriptor);
    }
    return arena_format(arena, "%s", text_string(&text));
}

/* A group may use `quota` microseconds in each `period`. Without a limit, version 2 has "max" for
 * the first, and version 1 has -1. */
static long quota_of_group(Arena *arena, const char *folder, bool is_unified) {
    char *rest;
    long quota =
        strtol(contents(arena, folder, is_unified ? "cpu.max" : "cpu.cfs_quota_us"), &rest, 10);
    long period =
        strtol(is_unified ? rest : contents(arena, folder, "cpu.cfs_period_us"), NULL, 10);
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : INT_MAX;
}

/* A container often sees its own group as the top, whatever the path says. */
static long quota_along(Arena *arena, const char *top, char *path, bool is_unified) {
    long least = INT_MAX;
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        long quota = quota_of_group(arena, arena_format(arena, "%s%s", top, path), is_unified);
        least = quota < least ? quota : least;
    }
    return least;
}

int quota_processors(const char *root) {
    Arena *arena = arena_new();
    long least = INT_MAX;
    /* Each line is NUMBER:CONTROLLER,...:PATH, and version 2 names no controller. */
    for (char *rest = contents(arena, root, "proc/self/cgroup"); rest;) {
        char *path = strsep(&rest, "\n");
        strsep(&path, ":");
        const char *controllers = strsep(&path, ":");
        if (!path || (*controllers && !strstr(arena_format(arena, ",%s,", controllers), ",cpu,")))
            continue;
        const char *top =
            arena_format(arena, "%s/sys/fs/cgroup%s", root, *controllers ? "/cpu" : "");
        long quota = quota_along(arena, top, path, !*controllers);
        least = quota < least ? quota : least;
    }
    arena_delete(arena);
    return (int)least;
}
