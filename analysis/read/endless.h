/* The annotation `//@ loop endless;`. */
#ifndef DWINDLE_READ_ENDLESS_H
#define DWINDLE_READ_ENDLESS_H

#include "model/program.h"

/* Marks the loops that have it, and adds a warning for each one that has no loop. */
void endless_read(Arena *arena, const Source *source, Program *program);

#endif
