/* What some sample states of a node have in common, out of many candidate facts. */
#ifndef DWINDLE_INTEGER_REFUTE_FACTS_H
#define DWINDLE_INTEGER_REFUTE_FACTS_H

#include "integer/refute/zones.h"

/* The facts are linear in the graph's variables and in the products that its guards need. */
typedef struct {
    Products products;
    Affines guards; /* the polynomials that non-linear guards compare with zero */
} Vocabulary;

typedef ARRAY(const Num *) States;

typedef struct {
    const Num *first;      /* sample, with the values of the products */
    Constraints equations; /* the samples' affine hull */
    Constraints bounds;
    Num *moduli; /* for each variable: the gcd of its differences between samples */
} Summary;

/* For the ways of the zones, each of which is one arc. */
Vocabulary vocabulary_new(Arena *arena, Refuter *refuter, Zones zones);

/* Of at least one state of zones.items[zone], in the order of their run. */
Summary summary_new(Arena *arena, Refuter *refuter, const Vocabulary *vocabulary, Zones zones,
                    int zone, States samples);
/* Drops what the state violates. */
void summary_absorb(Arena *arena, Refuter *refuter, const Vocabulary *vocabulary, Summary *self,
                    const Num *state);
Facts summary_facts(Arena *arena, const Refuter *refuter, const Summary *self);

#endif
