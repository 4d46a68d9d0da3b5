#include "jobs/sources.h"

#include "base/dictionary.h"
#include "base/patterns.h"
#include "clang/database.h"
#include "clang/paths.h"

#include <string.h>

bool sources_is_c(const char *path) {
    return patterns_match("*.c *.i", path);
}

/* False if the file is there already. */
static bool add_path(Arena *arena, Sources *self, Dictionary *seen, const char *real,
                     const char *shown) {
    if (dictionary_get(seen, real, strlen(real)))
        return false;
    dictionary_put(arena, seen, real, strlen(real), self);
    ARRAY_PUSH(arena, &self->paths, shown);
    return true;
}

static const char *shown_from(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool is_below = !strncmp(path, folder, length) && path[length] == '/';
    return is_below && path[length + 1] != '-' ? path + length + 1 : path;
}

/* `own` is NULL or a real path. */
static Sources listed_in(Arena *arena, const Database *database, const char *own) {
    Sources self = {.own = NO_INDEX,
                    .database = path_real(arena, path_folder(arena, database->path))};
    const char *here = path_real(arena, ".");
    Dictionary seen = {0};
    ARRAY_EACH (entry, database->entries) {
        const char *real = entry->real_file;
        if (!sources_is_c(entry->file))
            self.has_others = true;
        else if (add_path(arena, &self, &seen, real,
                          shown_from(here, sources_is_c(real) ? real : entry->file)) &&
                 own && !strcmp(real, own))
            self.own = self.paths.count - 1;
    }
    return self;
}

bool sources_of_database(Arena *arena, const char *folder, Sources *result) {
    Database database = database_for(arena, folder, folder);
    *result = listed_in(arena, &database, NULL);
    return !database.is_broken;
}

static Sources given_with(Arena *arena, Strings given, const char *own) {
    Sources self = {.own = NO_INDEX};
    Dictionary seen = {0};
    ARRAY_EACH (path, given) {
        const char *real = path_real(arena, *path);
        if (add_path(arena, &self, &seen, real, *path) && !strcmp(real, own))
            self.own = self.paths.count - 1;
    }
    return self;
}

/* One file cannot be a list of what to link, so with it `--link` leaves that to the database. */
Sources sources_of(Arena *arena, const Options *options, const Subject *subject) {
    if (options->link == SWITCH_OFF || !sources_is_c(subject->path))
        return (Sources){0};
    const char *own = path_real(arena, subject->path);
    Sources given = options->link == SWITCH_ON && subject->run && subject->run->is_named
                        ? given_with(arena, subject->run->files, own)
                        : (Sources){0};
    if (given.paths.count > 1)
        return given;
    Database database = database_for(arena, options->build_dir, subject->path);
    Sources listed = database.own.count ? listed_in(arena, &database, own) : (Sources){0};
    return listed.own != NO_INDEX && listed.paths.count > 1 ? listed : given;
}
