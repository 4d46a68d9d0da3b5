#include "jobs/sources.h"

#include "base/dictionary.h"
#include "base/patterns.h"
#include "clang/database.h"
#include "clang/paths.h"

#include <string.h>

bool sources_is_c(const char *path) {
    return patterns_match("*.c *.i", path);
}

/* Numbers the keys from 0, as they come. */
static int number_of(Arena *arena, Dictionary *numbers, int *count, const char *key) {
    if (!dictionary_get(numbers, key, strlen(key)))
        dictionary_put(arena, numbers, key, strlen(key),
                       ARENA_COPY(arena, int, &(int){(*count)++}, 1));
    return *(const int *)dictionary_get(numbers, key, strlen(key));
}

/* The file's position. It is added unless it is there already. */
static int add_path(Arena *arena, Sources *self, Dictionary *seen, const char *real,
                    const char *shown) {
    int position = number_of(arena, seen, &(int){self->paths.count}, real);
    if (position == self->paths.count) {
        ARRAY_PUSH(arena, &self->paths, shown);
        ARRAY_PUSH(arena, &self->targets, (Ints){0});
    }
    return position;
}

/* NULL, or the folder for the objects of one target, as CMake and Meson have it. */
static const char *target_folder(Arena *arena, const Entry *entry) {
    Strings words = entry_words(arena, entry);
    int flag = strings_find(words, "-o");
    const char *output = flag >= 0 && flag + 1 < words.count ? words.items[flag + 1] : "";
    for (const char *slash = output; (slash = strchr(slash, '/')); slash++) {
        const char *folder = arena_string(arena, output, (size_t)(slash - output));
        if (patterns_match("*CMakeFiles/*.dir *.p", folder))
            return path_from(arena, entry->directory, folder);
    }
    return NULL;
}

Ints sources_targets(const Sources *self, int file, int build, int count) {
    Ints all = self->targets.items[file];
    Ints own = count == 1 ? all : count == all.count ? (Ints){all.items + build, 1, 0} : (Ints){0};
    return ints_find(own, NO_INDEX) < 0 ? own : (Ints){0};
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
    Dictionary targets = {0};
    int target_count = 0;
    ARRAY_EACH (entry, database->entries) {
        const char *real = entry->real_file;
        self.has_others |= !sources_is_c(entry->file);
        if (!self.other_language && !patterns_match("*.c *.i *.[sS] *.sx *.asm", entry->file))
            self.other_language = shown_from(here, real);
        if (!sources_is_c(entry->file))
            continue;
        int file = add_path(arena, &self, &seen, real,
                            shown_from(here, sources_is_c(real) ? real : entry->file));
        const char *target = target_folder(arena, entry);
        ARRAY_PUSH(arena, &self.targets.items[file],
                   target ? number_of(arena, &targets, &target_count, target) : NO_INDEX);
        self.own = own && !strcmp(real, own) ? file : self.own;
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
        int file = add_path(arena, &self, &seen, real, *path);
        self.own = !strcmp(real, own) ? file : self.own;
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
    bool has_company = listed.paths.count > 1 || listed.other_language;
    return listed.own != NO_INDEX && has_company ? listed : given;
}
