#include "clang/file_guard.h"

#include "base/words.h"
#include "clang/file_record.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_FILE_MEGABYTES = 64 };

int guarded_open(const char *path, int flags, ...) __asm__("open");
int guarded_open64(const char *path, int flags, ...) __asm__("open64")
    __attribute__((alias("open")));

static char refused_path[PATH_MAX];
static int refusal;

/* The error number, or 0 if the file may be opened. */
static int objection(const char *path, int flags) {
    struct stat status;
    if ((flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT))
        return EROFS;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode) || strcmp(path, "/dev/null") == 0)
        return 0;
    if (!S_ISREG(status.st_mode))
        return ENOTSUP;
    return status.st_size > (off_t)LARGEST_FILE_MEGABYTES << 20 ? EFBIG : 0;
}

int guarded_open(const char *path, int flags, ...) {
    file_record_add(path);
    int error = objection(path, flags);
    if (!error)
        return openat(AT_FDCWD, path, flags, 0);
    (void)snprintf(refused_path, sizeof refused_path, "%s", path);
    errno = refusal = error;
    return -1;
}

void file_guard_explain(Arena *arena, Diagnostics *diagnostics) {
    ARRAY_EACH (diagnostic, *diagnostics) {
        const char *message = diagnostic->message;
        /* For #embed, clang takes any failure to mean this. */
        if (refusal &&
            strstr(message, arena_format(arena, "%s' file not found", basename(refused_path))))
            message =
                arena_format(arena, "cannot open file '%s': %s", refused_path, strerror(refusal));
        if (strstr(message, strerror(ENOTSUP)))
            message = arena_format(arena, "%s; a pipe or a device is never read", message);
        else if (strstr(message, strerror(EFBIG)))
            message = arena_format(arena, "%s; a header may have at most %d MB", message,
                                   LARGEST_FILE_MEGABYTES);
        if (message != diagnostic->message)
            diagnostic->message = printable(arena, message, (int)strlen(message));
    }
}
