/* Recurrent sets that are generalised from a run, which need not be periodic or linear. */
#ifndef DWINDLE_INTEGER_REFUTE_REGION_H
#define DWINDLE_INTEGER_REFUTE_REGION_H

#include "integer/refute/refuter.h"

/* Looks for a recurrent set that contains the states after the hops of `tail`. */
bool region_enclose(Refuter *refuter, Hops tail, RecurrentCases *cases);

#endif
