/* Addresses in a normal form, and whether two accesses may touch the same memory. */
#ifndef DWINDLE_C_ABSTRACT_ADDRESS_H
#define DWINDLE_C_ABSTRACT_ADDRESS_H

#include "c/abstract/flat.h"

/* The bits `first` to `first + bits - 1`, counted from the byte at `root + index`. */
typedef struct Extent {
    int root;          /* a pointer variable, or NO_INDEX */
    const Term *index; /* the rest of the address that is not constant, or 0; NULL if unknown */
    int64_t stride;    /* in bits, of which the index is a multiple; 0 if it is 0 */
    int64_t first;
    int64_t bits; /* or UNKNOWN_SIZE, for the whole object */
    int target;   /* as of a pointer */
    int type_class;
    int field;
    bool is_storage;            /* as by access_may_be_storage */
    const struct Extent *whole; /* NULL, or that of the whole field, if it is more than this */
} Extent;

/* `address` is that of the access with earlier reads replaced; NULL if it may be anywhere. */
Extent extent_of(const Flat *flat, const Access *access, const Term *address, int target,
                 int64_t bits);
/* Makes it claim only what is true of both ways to name the same bits. */
void extent_merge(Extent *self, const Extent *other);
/* Sets `whole`. `address` is that of the field, likewise with earlier reads replaced. */
void extent_place_field(const Flat *flat, Extent *self, const Access *access, const Term *address);
bool extent_has_same_base(const Extent *a, const Extent *b);
/* Whether their bases speak of the same variables, as those of `a[i]` and `a[2 * i]` do. */
bool extent_has_same_variables(const Extent *a, const Extent *b);
/* `root + index`, of an extent that has an index. */
const Term *extent_base(const Flat *flat, const Extent *self);
bool extent_may_overlap(Flat *flat, const Extent *a, const Extent *b);
/* The object that it certainly lies in, or NULL. */
const FlatVariable *extent_object(const Flat *flat, const Extent *self);

/* When the extent begins at the bit `first` of its root, also by way of an index that wraps. */
const Term *extent_lands_at(const Flat *flat, const Extent *self, int64_t first);

/* When the two begin at the same byte, likewise. Both have an index. */
const Term *extent_coincides(const Flat *flat, const Extent *a, const Extent *b);

/* What a valid access at `address` meets. */
const Term *extent_validity(const Flat *flat, const Extent *self, const Term *address);

#endif
