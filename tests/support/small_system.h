/* Seeded systems with few states, and the exhaustive search that decides them. */
#ifndef DWINDLE_TESTS_SMALL_SYSTEM_H
#define DWINDLE_TESTS_SMALL_SYSTEM_H

#include "base/random.h"
#include "buchi/alphabet.h"
#include "model/system.h"

enum { SMALL_ATOM_COUNT = 3 };

/* Its first edge sets its two variables to 0, and they stay between 0 and 2. Some edges are no
 * steps, some cycles have none, and some runs get stuck. */
System small_system(Arena *arena, Random *random);
Terms small_atoms(Arena *arena, Random *random);

/* Whether the automaton accepts a run when it reads the state after each step. Without an
 * automaton, whether a run takes the system's own accepting edges infinitely often. */
bool small_system_is_accepted(Arena *arena, const System *system, const Automaton *automaton,
                              const Alphabet *alphabet);

#endif
