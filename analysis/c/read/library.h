/* The texts of c/library, and which of them a file needs. */
#ifndef DWINDLE_C_READ_LIBRARY_H
#define DWINDLE_C_READ_LIBRARY_H

#include "base/array.h"
#include "base/text.h"

#include <stdbool.h>

/* Whether the library may have a model for a function of this name. */
bool library_has_model(const char *name, bool is_in_system_header);

/* The names that a model of it may have, the best first. */
Strings library_model_names(Arena *arena, const char *name);

/* One translation unit with the models of the `wanted` functions. `used` has all the names that
 * the user's file needs and does not define. */
Text library_text(Arena *arena, Strings wanted, Strings used);

#endif
