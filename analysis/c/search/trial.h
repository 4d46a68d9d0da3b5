/* One run with shadows, and the other runs that it suggests. */
#ifndef DWINDLE_C_SEARCH_TRIAL_H
#define DWINDLE_C_SEARCH_TRIAL_H

#include "c/search/script.h"

/* A run, with two of its visits of the head at which all that decides its way is the same. */
typedef struct {
    Script script;
    int stem_visits; /* up to the first of the two, and including it */
    int round_visits;
    /* What the run demands of its inputs within the target's function, for the round to repeat. */
    Ints demands;
    ARRAY(uint64_t) turns; /* that the round takes */
} Lasso;

/* A run to try: it makes the decisions of an earlier one up to some point, and then meets what is
 * wanted. */
typedef struct {
    Script script;
    Fill fill;
    Demands demands;
    /* A hash of the place of the decision and its new outcome, and one of the whole way there. */
    uint64_t turn;
    uint64_t way;
    int64_t time; /* the instructions before the decision */
    /* It leads nearer to the head than its run has come. If the earlier decisions rule it out, it
     * is tried without them. */
    bool is_pressing;
    int cost; /* the lower, the more it promises */
} Lead;

typedef struct {
    ARRAY(Lead) leads;
    ARRAY(uint64_t) ways; /* that it has taken itself */
    Lasso lasso;          /* with no visits if there is none */
} Trial;

/* The lead's script meets its demands. The decisions before its time give no leads. The result lies
 * in the stage's arena. */
Trial trial_run(Stage *stage, const Lead *lead);

#endif
