/* Two passes that make timeouts quick to prove. c/code/clockwork.c says what a clock is. */
#ifndef DWINDLE_C_ABSTRACT_CLOCKS_H
#define DWINDLE_C_ABSTRACT_CLOCKS_H

#include "c/abstract/flat.h"

/* clock_places.c, after flat_follow_pointers: where all accesses to a field that is a clock go to
 * one object, leaves out the tests for another. */
void flat_settle_clocks(Flat *flat);

/* clock_distances.c, after flat_drop_wraps: gives variables to the distances between the times of
 * a clock, in place of the times themselves. The edges that use those count as approximate. */
void flat_measure_distances(Flat *flat);

#endif
