/* Which values may be, or lead to, a stream or a descriptor that the file reads. */
#ifndef DWINDLE_C_ABSTRACT_CARRIERS_H
#define DWINDLE_C_ABSTRACT_CARRIERS_H

#include "c/code/code.h"

typedef struct Carriers Carriers;

/* `streams` are the expressions by which the file names those that it reads. */
Carriers *carriers_find(Arena *arena, const Code *code, Exprs streams);
bool carriers_include(Carriers *self, const Expr *value);

#endif
