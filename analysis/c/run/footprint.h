/* Whether a run depends on the order in which operands are evaluated. */
#ifndef DWINDLE_C_RUN_FOOTPRINT_H
#define DWINDLE_C_RUN_FOOTPRINT_H

#include "c/run/machine.h"

typedef struct Footprints Footprints;

Footprints *footprints_new(const Code *code);
void footprints_delete(Footprints *self);

/* To be called before each step of the machine. False if one side of an OpenOrder has written what
 * the other uses, or may have. */
bool footprints_follow(Footprints *self, Machine *machine);
/* Whether no OpenOrder is under way. Only from then on can another machine be followed. */
bool footprints_are_settled(const Footprints *self);
/* Gives up any that is. */
void footprints_abandon(Footprints *self);

#endif
