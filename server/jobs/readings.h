/* Reading a subject, after the files that it is linked with. A worker that lacks their units says
 * so, and starts again once they are there. */
#ifndef DWINDLE_JOBS_READINGS_H
#define DWINDLE_JOBS_READINGS_H

#include "jobs/jobs.h"

typedef struct Readings Readings;
typedef struct Reading Reading;

Readings *readings_new(Jobs *jobs);
/* Once the jobs are closed, and the loop has run out. */
void readings_delete(Readings *self);

/* As jobs_read. The Reading is gone after the callback. */
Reading *readings_start(Readings *self, Subject *subject, ReadCallback *done, void *context);
/* Its callback will not run. The units that it has asked for are still read. */
void reading_abandon(Reading *self);

#endif
