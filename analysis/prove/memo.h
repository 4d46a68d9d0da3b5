/* What the prover has made of a goal's systems so far. More precision or other rules often give the
 * same system again, and then it is not decided twice. */
#ifndef DWINDLE_PROVE_MEMO_H
#define DWINDLE_PROVE_MEMO_H

#include "prove/prove.h"

typedef struct Memo Memo;

/* The results live in `arena`, and the systems must live as long. */
Memo *memo_new(Arena *arena);

/* As prove_system, of a system without approximations. If the same one has used up as much work
 * before, `budget` ends up used up too, but its parent pays nothing. */
Result memo_prove(Memo *self, Budget *budget, Log *log, const Options *options,
                  const System *system);

/* Whether a system of at most so many edges has used up its work. */
bool memo_has_unfinished(const Memo *self, int most_edges);

#endif
