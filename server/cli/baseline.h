/* Holds the goals of a run against the results that an earlier one recorded. */
#ifndef DWINDLE_CLI_BASELINE_H
#define DWINDLE_CLI_BASELINE_H

#include "base/dictionary.h"
#include "cli/baseline_file.h"

/* One recorded goal. In an included file it may have an entry for each includer. */
typedef struct {
    BaselineEntries entries;
    bool occurs; /* it is still a problem */
} KnownGoal;

typedef ARRAY(KnownGoal *) KnownGoals;

typedef struct {
    Arena *arena;
    const char *folder; /* that its files are named from */
    KnownGoals goals;
    Dictionary families; /* KnownGoals, by file and family */
    Dictionary examined; /* files, each with a kind of goal that the run has decided there */
} Baseline;

/* An empty one for the file at `path`. `checkout` is NULL, or that of the run's input. */
Baseline baseline_new(Arena *arena, const char *path, const char *checkout);
/* NULL, or what is wrong. */
const char *baseline_load(Baseline *self, const char *path);
/* What it calls the file at `path`. */
const char *baseline_name(const Baseline *self, const char *path);

/* For each of all the goals of one kind or more in a file: NULL, or what is recorded of it.
 * The array lives in `arena`. */
KnownGoals baseline_match(Baseline *self, Arena *arena, const char *path, GoalKind examined,
                          Identities goals);
/* Whether the result is a recorded one, or less grave than that. */
bool known_goal_covers(const KnownGoal *self, Verdict verdict, ProblemKind kind);

/* Sentences on the entries that the run did not meet. */
Strings baseline_leftovers(const Baseline *self);

#endif
