/* Weak names, which the linker may give another definition or none. */
#ifndef DWINDLE_C_READ_WEAK_H
#define DWINDLE_C_READ_WEAK_H

#include "c/read/reader.h"

/* By an attribute or by `#pragma weak`, outside the system's headers. */
bool entity_is_weak(const Reader *self, const Entity *entity);
/* By `#pragma weak name = other`. */
bool entity_is_alias_by_pragma(const Reader *self, const Entity *entity);

#endif
