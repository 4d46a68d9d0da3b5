/* What the front end has made of a request, kept for as long as each file that it opened has the
 * same contents, and each that it failed to find is still missing. */
#ifndef DWINDLE_JOBS_CACHE_UNITS_H
#define DWINDLE_JOBS_CACHE_UNITS_H

#include "base/text.h"
#include "c/code/code.h"

/* Both take the request and the Code as encoded. */
bool cache_get_unit(Arena *arena, Text request, Text *code);
void cache_put_unit(Text request, Text code, FilesRead files);

#endif
