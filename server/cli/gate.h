/* Which results count against the exit status: those that no acceptance, no baseline and no
 * `--fail-on` excuses. It also records a run as a new baseline. */
#ifndef DWINDLE_CLI_GATE_H
#define DWINDLE_CLI_GATE_H

#include "cli/baseline.h"
#include "cli/console.h"
#include "cli/output.h"

typedef struct {
    Arena *arena;
    const Options *options;
    Baseline old;
    Baseline new;
    BaselineEntries recorded;
} Gate;

/* What the gate knows of a goal before its answer. Either may be NULL. */
typedef struct {
    const Identity *identity;
    KnownGoal *known;
} Ticket;

/* False after it has reported an error. `checkout` is as for baseline_new. */
bool gate_open(Gate *self, Arena *arena, const Options *options, const char *checkout);
/* One for each question of a subject that is read, in its arena. None may be left out yet. */
Ticket *gate_tickets(Gate *self, const Subject *subject);
/* Sets the finding's members from `identity` to `excuse`, and returns what it counts as. */
Status gate_judge(Gate *self, Ticket ticket, Finding *finding);
/* After the last finding: tells what is left of the old baseline, and writes the new one. */
Status gate_close(Gate *self, Status status);

#endif
