/* The states of a run that returns to one of them are a recurrent set by themselves. */
#ifndef DWINDLE_INTEGER_REFUTE_ORBIT_H
#define DWINDLE_INTEGER_REFUTE_ORBIT_H

#include "integer/refute/refuter.h"

/* Single hops are joined into moves of up to this many arcs. */
enum { ORBIT_LONGEST_MOVE = 24 };

/* The hops start in the state after the last one, and some accept. */
bool orbit_enclose(Refuter *refuter, Hops hops, RecurrentCases *cases);

#endif
