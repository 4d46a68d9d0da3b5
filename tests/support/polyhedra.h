/* Polyhedra and loops for tests: from text, or seeded. */
#ifndef DWINDLE_TESTS_POLYHEDRA_H
#define DWINDLE_TESTS_POLYHEDRA_H

#include "base/random.h"
#include "read/loop/file.h"

/* `text` must have no error. */
LoopFile loop_file_of(Arena *arena, const char *text);
/* Constraints as a loop file writes them, over x, y, z, w and their primed versions. */
Constraints constraints_of(Arena *arena, const char *text);
/* With those names, separated by commas. */
const char *constraints_text(Arena *arena, Constraints constraints);

/* Mostly weak inequalities, with coefficients up to `largest` in size and some of them zero. */
Constraints random_constraints(Arena *arena, Random *random, int dimension, int count, int largest);

/* Whether each rational point of `inner` is one of `outer`. */
bool lies_within(Constraints inner, Constraints outer);
bool same_polyhedron(Constraints a, Constraints b);

#endif
