/* What the files that a C file includes have to offer. It runs in a worker. */
#ifndef DWINDLE_JOBS_INCLUDED_H
#define DWINDLE_JOBS_INCLUDED_H

#include "jobs/subject.h"

/* The inclusions that have loops or annotations, each with a name that leads to it from the working
 * folder. Their `property_count` leaves out what `skipped` has. */
IncludedFiles included_survey(Arena *arena, Inclusions inclusions);

#endif
