#include "integer/graph/repair.h"

#include "integer/graph/congruences.h"
#include "integer/graph/descent.h"
#include "integer/graph/enumerate.h"
#include "integer/graph/invariants.h"
#include "integer/graph/refine.h"

typedef struct {
    Method method;
    const char *words;
    Refinement refinement;
    bool is_last; /* nothing is tried on top of it */
} Tactic;

static const Tactic TACTICS[] = {
    {METHOD_HISTORY, "the last step", {.history = HISTORY_LAST_ARC}, false},
    {METHOD_DIRECTIONS, "directions", {.splits = 2}, false},
    {METHOD_HISTORY, "where the round came from", {.history = HISTORY_LAST_SOURCE}, true},
    {METHOD_HISTORY, "the route to the loop", {.history = HISTORY_ROUTE, .route_length = 1}, true},
    {METHOD_HISTORY, "the route to the loop", {.history = HISTORY_ROUTE, .route_length = 4}, true},
    {METHOD_DIRECTIONS, "directions", {.splits = 6}, true},
    {METHOD_HISTORY, "the zero bits shifted in", {.history = HISTORY_ZERO_BITS}, true},
};

enum { TACTIC_COUNT = sizeof TACTICS / sizeof *TACTICS };

typedef struct {
    Log *log;
    const Options *options;
    RepairEffort effort;
} Repair;

static bool repair_from(const Repair *self, Arena *arena, Budget *budget, Graph *graph,
                        int first_node, int refinements);

/* Congruences make a proof harder to read and to check, so they come second. */
static bool rank_versions(const Repair *self, Arena *arena, Budget *budget, Graph *graph,
                          int first_node) {
    for (int turn = 0; turn < 2; turn++) {
        if (turn > 0 && !congruences_apply(arena, budget, self->options, graph))
            break;
        invariants_find(arena, budget, self->options, graph, first_node);
        enumerate_arcs(arena, budget, self->options, graph, first_node, ENUMERATE_QUOTIENTS);
        if (descend(arena, budget, self->options, graph, first_node, self->effort.phases))
            return true;
    }
    return false;
}

/* Changes the graph only if that closes all of the region. */
static bool try_tactic(const Repair *self, Arena *arena, Budget *budget, Graph *graph,
                       Region region, const Tactic *tactic, int refinements) {
    Arena *trial = arena_new();
    Graph refined = graph_copy(trial, graph);
    int first_node = graph->nodes.count;
    Budget part = budget_part(budget, self->effort.work);
    bool is_closed = false;
    if (tactic->refinement.history == HISTORY_LAST_ARC &&
        enumerate_arcs(trial, &part, self->options, &refined, region.nodes.items[0],
                       ENUMERATE_REMAINDERS))
        region.arcs.count = 0; /* they are numbered afresh, and this refinement needs none */
    if (refine(trial, &part, &refined, region, &tactic->refinement, self->effort.most_versions)) {
        int versions = refined.nodes.count - first_node;
        is_closed = rank_versions(self, trial, &part, &refined, first_node);
        if (!is_closed && refinements > 1 && !budget_is_used_up(&part)) {
            Budget share = budget_part(budget, budget_work_left(budget) / 3);
            is_closed = repair_from(self, trial, &share, &refined, first_node, refinements - 1);
        }
        if (is_closed)
            log_step(self->log, "refined %d nodes into %d by %s", region.nodes.count, versions,
                     tactic->words);
    }
    if (is_closed) {
        *graph = refined;
        arena_adopt(arena, trial);
    } else {
        arena_delete(trial);
    }
    return is_closed;
}

static bool repair_region(const Repair *self, Arena *arena, Budget *budget, Graph *graph,
                          Region region, int refinements) {
    for (int depth = 1; depth <= refinements; depth++)
        for (const Tactic *tactic = TACTICS; tactic < TACTICS + TACTIC_COUNT; tactic++) {
            if (self->options->without[tactic->method] || (depth > 1 && tactic->is_last))
                continue;
            if (budget_is_used_up(budget))
                return false;
            if (try_tactic(self, arena, budget, graph, region, tactic, depth))
                return true;
        }
    return false;
}

/* Earlier regions come first, since what is learnt there may help later ones. */
static bool repair_from(const Repair *self, Arena *arena, Budget *budget, Graph *graph,
                        int first_node, int refinements) {
    for (;;) {
        Regions open = graph_open_regions(arena, graph, first_node);
        if (open.count == 0)
            return true;
        if (!repair_region(self, arena, budget, graph, open.items[0], refinements))
            return false;
    }
}

bool repair(Arena *arena, Budget *budget, Log *log, const Options *options, Graph *graph,
            RepairEffort effort) {
    if (options->without[METHOD_REFINEMENT])
        return false;
    Repair self = {log, options, effort};
    bool is_closed = repair_from(&self, arena, budget, graph, 0, effort.refinements);
    graph_prune(arena, graph);
    return is_closed;
}
