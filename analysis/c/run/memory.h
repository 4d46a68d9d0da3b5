/* Objects, and accesses through pointers. An access that is invalid, or may be, fails. */
#ifndef DWINDLE_C_RUN_MEMORY_H
#define DWINDLE_C_RUN_MEMORY_H

#include "c/run/cells.h"

/* Where a scalar lies. */
typedef struct {
    Datum pointer;
    int bit;   /* within that byte */
    int width; /* of a bit-field; otherwise 0 */
    const Type *type;
} Address;

/* A pointer to a new object with arbitrary contents. */
Datum memory_allocate(Machine *self, ObjectKind kind, Datum size, int alignment);
void memory_release(Machine *self, int index);
/* NULL unless the pointer leads to an object that is alive. It moves when another is allocated. */
Object *memory_object(Machine *self, Datum pointer);

/* Whether the access is valid. */
bool memory_check(Machine *self, Datum pointer, Datum size);
/* `choice` says where it is read, in case its contents are still to be chosen. */
Datum memory_load(Machine *self, Address address, Choice choice);
void memory_store(Machine *self, Address address, Datum value);
/* Whether two ranges of that size are known to share a byte. */
bool memory_overlaps(Machine *self, Datum first, Datum second, Datum size);
void memory_copy(Machine *self, Datum target, Datum source, Datum size);
/* Each byte becomes `byte`, which may be arbitrary or unknown. */
void memory_fill(Machine *self, Datum target, Datum byte, Datum size);
/* As far as the object reaches, and all of it if the size is not known. A null pointer is passed
 * over, and one from the library may lead into any object. */
void memory_scramble(Machine *self, Datum target, Datum size);
/* Every object that may be written. */
void memory_scramble_all(Machine *self);
/* The objects that the pointers in the target's object lead to, and so on. */
void memory_scramble_beyond(Machine *self, Datum target);
/* The bits of an aggregate that belong to no member, which a compiler need not copy or clear. */
void memory_scramble_padding(Machine *self, Datum target, const Type *type);

#endif
