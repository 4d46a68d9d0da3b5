/* The clauses of annotations that begin with `loop`. read/variant.h reads those that are variants.
 */
#ifndef DWINDLE_READ_LOOP_CLAUSES_H
#define DWINDLE_READ_LOOP_CLAUSES_H

#include "model/program.h"

/* Marks the loops that have `loop endless;`, and warns of each such clause that has no loop.
 * A clause that is neither ours nor ACSL's is reported with `severity`. */
void loop_clauses_read(Arena *arena, const Source *source, Program *program, Severity severity,
                       Diagnostics *diagnostics);

#endif
