/* Small helpers over cJSON, for output that is always valid UTF-8. */
#ifndef DWINDLE_REPORT_JSON_H
#define DWINDLE_REPORT_JSON_H

#include "base/source.h"
#include "math/affine.h"

#include <cjson/cJSON.h>

/* `text` may be in any encoding. */
void json_add_text(Arena *arena, cJSON *object, const char *name, const char *text);
/* Adds `line` and `column`. */
void json_add_position(cJSON *object, const Source *source, int offset);
/* The same, or `file` and `line` for a place in another file. */
void json_add_place(Arena *arena, cJSON *object, const Source *source, Place place);
/* An object with `coefficients` and `constant`. */
cJSON *json_affine(Arena *arena, Affine form, const char *const *names);
/* The value on one line. Deletes it. */
const char *json_finish(Arena *arena, cJSON *value);

#endif
