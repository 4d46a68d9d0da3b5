/* The units of the files that subjects are linked with. The parent keeps them, so each file is read
 * once, and a worker inherits them all. */
#ifndef DWINDLE_JOBS_UNITS_H
#define DWINDLE_JOBS_UNITS_H

#include "base/dictionary.h"
#include "jobs/subject.h"

typedef struct {
    const char *key;
    Digest settings;
    Subject *subject;  /* whose outline has the unit, once it is read */
    const char *stamp; /* of the file, from before that */
    int read_at;       /* the store's `clock` after that; 0 until then */
} StoredUnit;

/* Start one with just an arena. */
typedef struct UnitStore {
    Arena *arena;
    Dictionary by_key;
    Map by_subject;
    ARRAY(StoredUnit *) all;
    int clock; /* counts the readings that have ended */
} UnitStore;

/* The file's unit as `asker` needs it, or NULL if it has not been read so. `database` is NULL or
 * the folder of the compilation database. */
const StoredUnit *unit_store_find(const UnitStore *self, const Subject *asker, const char *database,
                                  const char *path);
/* Whether the file, or one that it includes, has changed since it was read. `stamps` remembers the
 * files that were looked at. */
bool stored_unit_is_stale(const StoredUnit *self, Arena *arena, Dictionary *stamps);

/* The subject for a new reading of a file that `asker` awaits. Returns NULL if one is
 * under way, or has ended since the store's clock showed `asked_at`. */
Subject *unit_store_renew(UnitStore *self, const Subject *asker, const char *path, int asked_at);
/* Once that subject has its outline. */
void unit_store_finish(UnitStore *self, const Subject *subject);
void unit_store_free(UnitStore *self);

#endif
