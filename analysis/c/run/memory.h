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
void memory_release(Machine *self, int object);
/* NULL unless the pointer leads to an object that is alive. It moves when another is allocated. */
Object *memory_object(Machine *self, Datum pointer);

/* Whether the access is valid. */
bool memory_check(Machine *self, Datum pointer, Datum size);
/* `choice` says where it is read, in case its contents are still to be chosen. */
Datum memory_load(Machine *self, Address address, Choice choice);
void memory_store(Machine *self, Address address, Datum value);
void memory_copy(Machine *self, Datum target, Datum source, Datum size);
/* Each byte becomes `byte`, which may be arbitrary or unknown. */
void memory_fill(Machine *self, Datum target, Datum byte, Datum size);
/* As far as the object reaches, and all of it if the size is not known. It never fails on a pointer
 * that is null or from the library. */
void memory_scramble(Machine *self, Datum target, Datum size);

#endif
