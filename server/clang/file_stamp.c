#include "clang/file_stamp.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

static const char IRREGULAR[] = "no regular file";

const char *file_stamp(Arena *arena, const char *path) {
    struct stat status;
    if (fstatat(AT_FDCWD, path, &status, 0) != 0)
        return "";
    if (!S_ISREG(status.st_mode))
        return IRREGULAR;
    return arena_format(arena, "%llx %llx %llx %llx.%lx %llx.%lx",
                        (unsigned long long)status.st_dev, (unsigned long long)status.st_ino,
                        (unsigned long long)status.st_size,
                        (unsigned long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                        (unsigned long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool file_stamp_is_regular(const char *stamp) {
    return *stamp && strcmp(stamp, IRREGULAR) != 0;
}
