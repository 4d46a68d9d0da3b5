/* Paths and small files. */
#ifndef DWINDLE_CLANG_PATHS_H
#define DWINDLE_CLANG_PATHS_H

#include "base/text.h"

#include <stdbool.h>

const char *path_name(const char *path);
/* "." if the path has none. */
const char *path_folder(Arena *arena, const char *path);
/* `path` as seen from `folder`. */
const char *path_from(Arena *arena, const char *folder, const char *path);
/* Absolute and without links, as far as it exists. */
const char *path_real(Arena *arena, const char *path);
bool path_exists(const char *path);

/* NULL if it cannot be read, or is no regular file. In the front end, the file guard applies. */
const char *file_text(Arena *arena, const char *path);

#endif
