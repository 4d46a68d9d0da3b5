#include "clang/file_record.h"

#include "base/dictionary.h"
#include "clang/file_stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int recorded_stat(const char *path, struct stat *status) __asm__("stat");
int recorded_stat64(const char *path, struct stat64 *status) __asm__("stat64");
int recorded_access(const char *path, int mode) __asm__("access");

static struct {
    Arena *arena;
    Dictionary known;
    FilesRead files;
} record;

void file_record_start(Arena *arena) {
    record.arena = arena;
}

FilesRead file_record_finish(void) {
    record.arena = NULL;
    return record.files;
}

/* What lies there differs from one process to the next. */
static bool is_of_process(const char *path) {
    return strncmp(path, "/proc/", strlen("/proc/")) == 0 ||
           strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/dev/std", strlen("/dev/std")) == 0;
}

void file_record_add(const char *path) {
    Arena *arena = record.arena;
    if (!arena || is_of_process(path) || dictionary_get(&record.known, path, strlen(path)))
        return;
    int error = errno;
    const char *copy = arena_string(arena, path, strlen(path));
    dictionary_put(arena, &record.known, copy, strlen(copy), &record);
    ARRAY_PUSH(arena, &record.files, (FileRead){copy, file_stamp(arena, copy)});
    errno = error;
}

static int add_if_missing(const char *path, int outcome) {
    if (outcome != 0)
        file_record_add(path);
    return outcome;
}

int recorded_stat(const char *path, struct stat *status) {
    return add_if_missing(path, fstatat(AT_FDCWD, path, status, 0));
}

int recorded_stat64(const char *path, struct stat64 *status) {
    return add_if_missing(path, fstatat64(AT_FDCWD, path, status, 0));
}

int recorded_access(const char *path, int mode) {
    return add_if_missing(path, faccessat(AT_FDCWD, path, mode, 0));
}
