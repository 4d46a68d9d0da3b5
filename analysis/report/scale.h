/* Exact numbers of any size, as a picture places and labels them. */
#ifndef DWINDLE_REPORT_SCALE_H
#define DWINDLE_REPORT_SCALE_H

#include "math/interval.h"

#include <cjson/cJSON.h>

/* Widens `range`, which is bounded or else holds nothing yet, to include `value`. */
void scale_include(Interval *range, Num value);
/* 0 at the low end of the bounded `range` and 1 at its high end; null if it lies far outside. */
cJSON *scale_position(Interval range, Num value);
/* The digits; of very many, the first and the last, with their number. */
const char *scale_label(Arena *arena, Num value);
/* A few round integers in `range`, each as [position, label]. */
cJSON *scale_ticks(Arena *arena, Interval range);

#endif
