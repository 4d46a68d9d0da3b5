/* compile_commands.json, and what it says of a file. */
#ifndef DWINDLE_CLANG_DATABASE_H
#define DWINDLE_CLANG_DATABASE_H

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    const char *directory; /* absolute */
    const char *file;      /* absolute, and otherwise as the entry spells it */
    const char *real_file;
    const char *command; /* NULL if the entry has `arguments` */
    Strings arguments;
} Entry;

typedef ARRAY(Entry) Entries;

typedef struct {
    const char *path; /* of the database; NULL if there is none */
    bool is_broken;
    Entries entries;
    Entries own; /* those of the file */
} Database;

/* The database in `folder`. If that is NULL, the nearest one that lists the file, or else the
 * nearest one: in the file's real folder, those above it, and the `build` folder of each. */
Database database_for(Arena *arena, const char *folder, const char *file);

/* The entry whose file has the most similar path. The database has one. */
const Entry *database_neighbour(Arena *arena, const Database *self, const char *file);

/* The command, with its response files expanded. One that cannot be read stays as "@FILE". */
Strings entry_words(Arena *arena, const Entry *self);

#endif
