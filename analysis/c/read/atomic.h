#ifndef DWINDLE_C_READ_ATOMIC_H
#define DWINDLE_C_READ_ATOMIC_H

#include "c/read/reader.h"

/* Marks an instruction that takes the reservation for a store-exclusive, or else gives it up. */
void atomic_reserve(Reader *self, bool takes);
/* What a store-exclusive gives: 0, or 1 if it has failed. */
const Expr *atomic_store_status(Reader *self);

#endif
