/* The data behind a result's pictures, which the scripts in page/ draw. Every value is computed
 * exactly; only its position within a picture, from 0 to 1, is rounded. */
#ifndef DWINDLE_REPORT_PICTURES_H
#define DWINDLE_REPORT_PICTURES_H

#include "model/result.h"
#include "report/document.h"

/* Takes a small, fixed amount of work, and leaves out what does not fit into it. */
Pictures pictures_of(Arena *arena, Domain domain, const Result *result);

#endif
