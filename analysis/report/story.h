/* An infinite run in terms of the user's file: statements, and the variables that people see. */
#ifndef DWINDLE_REPORT_STORY_H
#define DWINDLE_REPORT_STORY_H

#include "check/run.h"
#include "model/result.h"

typedef struct {
    const char *name; /* NULL for an input without one */
    Value value;
} Binding;

typedef ARRAY(Binding) Bindings;

/* One statement, or a fold. */
typedef struct {
    int edge;  /* its first; -1 for a fold */
    Span span; /* of a fold: where its rounds start */
    Abroad abroad;
    Num folded_rounds;
    Bindings inputs;
    Bindings values;    /* of the variables that it assigns, or else of those that it tests */
    Bindings changes;   /* the values that differ from those before */
    const Value *state; /* afterwards */
    /* After the latest step that a property sees; NULL before the first, and in a fold of steps. */
    const Value *observed;
    bool overflows;
} Event;

typedef ARRAY(Event) Events;

typedef struct {
    Run run;        /* of an Execution, only the start and whether it is periodic */
    Bindings start; /* the start values that matter; for a loop file, all */
    Events stem;
    ARRAY(Events) rounds;
} Story;

Story story_new(Arena *arena, const Result *result);

/* The variables for which `is_wanted` is set, temporary ones aside. NULL wants all. */
Bindings state_bindings(Arena *arena, const System *system, const Value *state,
                        const bool *is_wanted);

/* What the move chooses, as "x' = x + 1", or as a bare term for an input without a name. */
Strings move_choices(Arena *arena, const System *system, const Move *move);

#endif
