/* Whether one machine stands for all the states that another one does, and making it so.
 *
 * Two states are the same if their calls and static variables, and the objects that those lead to,
 * correspond one to one. So a run that has allocated more, or whose stack has been cut, can be back
 * where it was. */
#ifndef DWINDLE_C_RUN_COVER_H
#define DWINDLE_C_RUN_COVER_H

#include "c/run/machine.h"

/* An integer, an offset or a size in both machines. */
typedef struct {
    Datum *general;
    Datum special;
    int bits; /* of a type whose range it never leaves; otherwise 0 */
    bool is_signed;
} Counterpart;

typedef ARRAY(Counterpart) Counterparts;

typedef enum {
    COVER_HOLDS,
    COVER_WIDENED, /* it holds now that some values are unknown */
    COVER_FAILS,
} CoverOutcome;

/* Whether the innermost calls of `special` are at the places where all those of `general` are. */
bool cover_has_same_place(const Machine *general, const Machine *special);

/* False too if they are at different places. Neither changes. */
bool cover_holds(Machine *general, Machine *special);
/* Makes what differs unknown in `general`, which fails only if they are at different places. With
 * `counterparts`, numbers are listed there instead, and left for the caller to compare. */
CoverOutcome cover_widen(Machine *general, Machine *special, Arena *arena,
                         Counterparts *counterparts);

#endif
