/* A real run that shows a proof at work. From its first visit on it takes exact edges only. */
#ifndef DWINDLE_REPORT_SAMPLE_H
#define DWINDLE_REPORT_SAMPLE_H

#include "base/budget.h"
#include "model/result.h"

/* The run at a point that the proof ranks; for a loop file, between any two steps. */
typedef struct {
    const Num *state;
    int location;
    int edge; /* the last one taken; -1 at the first visit */
    Affines tuple;
    int fallen; /* the component that accounts for the way here, or -1 */
} Visit;

typedef enum {
    SAMPLE_CUT,     /* it was not followed further */
    SAMPLE_STOPPED, /* no edge that could lead to an endless run is enabled */
} SampleEnd;

typedef struct {
    ARRAY(Visit) visits;
    SampleEnd end;
    bool has_assumed_start; /* an approximate edge led to the first visit */
} Sample;

/* The most telling of some seeded tries; it has no visits if none took a step.
 * The result has a system, and may lack a ranking and a proof if it is about a loop file. */
Sample sample_find(Arena *arena, Budget *budget, const Result *result);

#endif
