/* The contents of one object, at concrete offsets in bits. */
#ifndef DWINDLE_C_RUN_CELLS_H
#define DWINDLE_C_RUN_CELLS_H

#include "c/run/datum.h"

/* Whether a cell with this value may be cut anywhere. */
static inline bool datum_is_uniform(Datum self) {
    return self.kind <= DATUM_UNKNOWN || (datum_is_zero(self) && !self.shadow);
}

/* What those bits hold: the value of a cell that has just them, or else an unsigned integer,
 * arbitrary if they all are, or unknown. If `open_is_zero`, arbitrary bits beside others are 0. */
Datum cells_read(Machine *machine, const Object *object, int64_t start, int64_t bits,
                 bool open_is_zero);
/* Whether each of those bits lies in a cell. */
bool cells_cover(const Object *object, int64_t start, int64_t bits);
void cells_write(Machine *machine, Object *object, Cell cell);
/* `count` such cells, one after another. */
void cells_repeat(Machine *machine, Object *object, Cell first, int count);
/* The objects may be the same. Arbitrary bits become unknown ones in the copy. */
void cells_copy(Machine *machine, Object *target, int64_t to, const Object *source, int64_t from,
                int64_t bits);
/* All of it gets a uniform value. */
void cells_reset(Object *object, Datum value);

#endif
