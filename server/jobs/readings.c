#include "jobs/readings.h"

#include "jobs/units.h"

#include <sys/queue.h>

struct Reading {
    Arena *arena;
    Readings *all;
    Subject *subject;
    ReadCallback *done; /* NULL once it is abandoned */
    void *context;
    Job *job;     /* NULL while it is blocked */
    int asked_at; /* by the clock of the units */
    TAILQ_ENTRY(Reading) link;
};

struct Readings {
    Jobs *jobs;
    UnitStore units;
    ARRAY(Subject *) queue; /* of the units that are awaited */
    int started;            /* so many of those have a job, or had one */
    int finished;
    TAILQ_HEAD(, Reading) blocked;
};

Readings *readings_new(Jobs *jobs) {
    Arena *arena = arena_new();
    Readings *self = ARENA_NEW(arena, Readings, 1);
    *self = (Readings){.jobs = jobs, .units.arena = arena};
    TAILQ_INIT(&self->blocked);
    return self;
}

void readings_delete(Readings *self) {
    unit_store_free(&self->units);
    arena_delete(self->units.arena);
}

static void reading_delete(Reading *self) {
    subject_release(self->subject);
    arena_delete(self->arena);
}

static ReadCallback on_read;
static ReadCallback on_unit_read;

static void start_job(Reading *self) {
    self->asked_at = self->all->units.clock;
    self->job = jobs_read(self->all->jobs, self->subject, on_read, self);
}

/* Units get no more jobs than can run, so that no other reading waits for all of them. */
static void advance(Readings *self) {
    while (self->started < self->queue.count &&
           self->started - self->finished < jobs_workers(self->jobs))
        jobs_read(self->jobs, self->queue.items[self->started++], on_unit_read, self);
    if (self->finished < self->queue.count)
        return;
    self->queue.count = self->started = self->finished = 0;
    while (!TAILQ_EMPTY(&self->blocked)) {
        Reading *first = TAILQ_FIRST(&self->blocked);
        TAILQ_REMOVE(&self->blocked, first, link);
        start_job(first);
    }
}

static void on_unit_read(void *context, Subject *subject, Ending ending) {
    (void)ending;
    Readings *self = context;
    unit_store_finish(&self->units, subject);
    self->finished++;
    advance(self);
}

static void block(Reading *self) {
    Readings *all = self->all;
    Subject *subject = self->subject;
    ARRAY_EACH (path, subject->outline.awaited.paths) {
        Subject *unit = unit_store_renew(&all->units, subject, *path, self->asked_at);
        if (unit)
            ARRAY_PUSH(all->units.arena, &all->queue, unit);
    }
    subject->outline = (Outline){0};
    subject->has_waited = true;
    TAILQ_INSERT_TAIL(&all->blocked, self, link);
    advance(all);
}

static void on_read(void *context, Subject *subject, Ending ending) {
    Reading *self = context;
    self->job = NULL;
    if (self->done && subject->outline.awaited.paths.count) {
        block(self);
        return;
    }
    if (self->done)
        self->done(self->context, subject, ending);
    reading_delete(self);
}

Reading *readings_start(Readings *self, Subject *subject, ReadCallback *done, void *context) {
    Arena *arena = arena_new();
    Reading *reading = ARENA_NEW(arena, Reading, 1);
    *reading = (Reading){arena, self, subject_retain(subject), done, .context = context};
    subject->units = &self->units;
    start_job(reading);
    return reading;
}

void reading_abandon(Reading *self) {
    self->done = NULL;
    if (self->job) {
        job_cancel(self->job);
        return;
    }
    TAILQ_REMOVE(&self->all->blocked, self, link);
    reading_delete(self);
}
