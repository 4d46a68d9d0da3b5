/* A pass over a Flat, after flat_follow_pointers. */
#ifndef DWINDLE_C_ABSTRACT_COPIES_H
#define DWINDLE_C_ABSTRACT_COPIES_H

#include "c/abstract/flat.h"

/* Lets accesses name the pointer that theirs is a copy of, and turns into variables the local
 * pointers whose addresses serve for nothing else. */
void flat_see_through_copies(Flat *flat);

#endif
