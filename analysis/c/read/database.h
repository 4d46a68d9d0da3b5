/* The flags that compile_commands.json gives a file. */
#ifndef DWINDLE_C_READ_DATABASE_H
#define DWINDLE_C_READ_DATABASE_H

#include "base/array.h"

#include <stdbool.h>

/* Adds those flags that change what the code means. `path` is absolute. A file that is not listed,
 * such as a header, gets the flags of a similar one. False if the database cannot be read. */
bool database_add_flags(Arena *arena, const char *directory, const char *path, Strings *flags);

#endif
