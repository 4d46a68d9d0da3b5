/* Recurrent sets that are generalised from a run, which need not be periodic or linear. */
#ifndef DWINDLE_REFUTE_REGION_H
#define DWINDLE_REFUTE_REGION_H

#include "refute/refuter.h"

/* Looks for a recurrent set that contains the states after the hops of `tail`. */
bool region_enclose(Refuter *refuter, Hops tail, RecurrentCases *cases);

#endif
