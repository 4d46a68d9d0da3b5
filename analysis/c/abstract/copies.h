/* A pass over a Flat, after flat_follow_pointers. */
#ifndef DWINDLE_C_ABSTRACT_COPIES_H
#define DWINDLE_C_ABSTRACT_COPIES_H

#include "c/abstract/flat.h"

/* Lets accesses name the pointer that theirs is a copy of, and turns into variables the local
 * pointers whose addresses serve for nothing else. */
void flat_see_through_copies(Flat *flat);

/* Whether the edge assigns a variable that a pointer from another file may lead to. Each of its
 * reads may then see the old value or the new one. */
bool flat_assigns_shared(const Flat *flat, const ProgramEdge *edge);
/* Lets the edge's first read of a byte stand for its later ones, since what is said of each read
 * that is used splits the paths. */
void flat_merge_reads(const Flat *flat, ProgramEdge *edge);

#endif
