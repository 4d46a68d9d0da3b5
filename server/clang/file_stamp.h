/* Telling whether a file is still what it was. The front end and the server both link this. */
#ifndef DWINDLE_CLANG_FILE_STAMP_H
#define DWINDLE_CLANG_FILE_STAMP_H

#include "base/arena.h"

#include <stdbool.h>

/* It changes when the file is written, replaced, made or removed, and every path to one regular
 * file has the same. It is "" if nothing is there. */
const char *file_stamp(Arena *arena, const char *path);
bool file_stamp_is_regular(const char *stamp);

#endif
