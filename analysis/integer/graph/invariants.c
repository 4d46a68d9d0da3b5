/* Abstract interpretation over polyhedra (Cousot and Halbwachs 1978), one strongly connected
 * region after another. For its first changes a node's set grows by joins. Then it is written down
 * with as many true constraints as can be guessed, and from there on constraints are only dropped,
 * until each arc keeps the rest (as in Houdini, Flanagan and Leino 2001). That ends, and unlike the
 * usual widening it does not depend on how the polyhedron happens to be written. A last pass adds
 * what holds after one more step. */
#include "integer/graph/invariants.h"

#include "integer/graph/convex.h"

enum { GROWING_ROUNDS = 2, MOST_GUESSES = 120 };

typedef struct {
    bool is_inside; /* the region under way */
    bool is_reached;
    Constraints set;
    Constraints candidates; /* once it has stopped growing: `set` is their tidy form */
    int changes;
    int changed_at;
    int visited_at;
} Estimate;

typedef struct {
    Arena *arena; /* lasts for one region */
    Budget *budget;
    const Options *options;
    Graph *graph;
    Domain domain;
    const Ints *arcs_into;
    Estimate *estimates;
    Constraints guards; /* the region's guards over the state, and their negations */
    int time;
} Analysis;

/* The arc from the states estimated at its source; false if it has no step from there. */
static bool step_of(Analysis *self, const Arc *arc, Transition *step) {
    const Estimate *source = &self->estimates[arc->from];
    *step = arc->relaxed;
    Constraints before = self->graph->nodes.items[arc->from].invariant;
    if (source->is_inside)
        before = constraints_concat(self->arena, before, source->set);
    budget_spend(self->budget, 1 + (before.count + step->guard.count) / 4);
    return source->is_reached &&
           constraints_tidy(self->arena, constraints_concat(self->arena, step->guard, before),
                            self->domain, &step->guard) &&
           lp_find_point(self->budget, step->guard, NULL, 0) != SEARCH_NONE;
}

static Constraints image_of(Analysis *self, const Arc *arc, const Transition *step) {
    Constraints image =
        transition_image(self->arena, self->domain, step, graph_live(self->graph, arc->to));
    budget_spend(self->budget, 4 + step->guard.count + image.count + step->variable_count / 2);
    return image;
}

/* Drops from `set` what does not hold after the step; true if there was any. Equations are
 * split, as one half may survive. */
static bool keep_implied(Analysis *self, const Transition *step, Constraints *set) {
    Arena *arena = self->arena;
    Oracle oracle =
        oracle_open(arena, self->budget, self->domain, step->guard, transition_dimension(step));
    Constraints halves = constraints_as_inequalities(arena, *set);
    Constraints kept = {0};
    ARRAY_EACH (half, halves)
        if (oracle_implies(arena, &oracle,
                           (Constraint){transition_after(arena, step, half->form), half->relation}))
            ARRAY_PUSH(arena, &kept, *half);
    oracle_close(&oracle);
    budget_spend(self->budget, 1 + halves.count / 4);
    *set = kept;
    return kept.count < halves.count;
}

/* Makes `estimate` contain the states after the step; true if it grew. */
static bool join_step(Analysis *self, const Arc *arc, const Transition *step, Estimate *estimate) {
    Constraints kept = estimate->set;
    if (estimate->is_reached && !keep_implied(self, step, &kept))
        return false;
    Constraints image = image_of(self, arc, step);
    if (image.count && constraint_is_false(image.items[0]))
        return false;
    if (estimate->is_reached) {
        image = convex_join(self->arena, self->budget, self->domain, estimate->set, image,
                            self->graph->variable_count);
        image = constraints_concat(self->arena, image, kept);
    }
    constraints_tidy(self->arena, image, self->domain, &estimate->set);
    estimate->is_reached = true;
    return true;
}

static void add_guess(Analysis *self, const bool *live, Constraint guess, Constraints *guesses) {
    ARRAY_EACH (monomial, guess.form)
        if (!live[monomial->variable])
            return;
    ARRAY_EACH (known, *guesses)
        if (constraint_equal(*known, guess))
            return;
    if (guess.form.count > 0 && guesses->count < MOST_GUESSES)
        ARRAY_PUSH(self->arena, guesses, guess);
}

/* What each arc into the node establishes by itself, the region's guards, and signs. */
static Constraints guess(Analysis *self, int node) {
    Arena *arena = self->arena;
    const bool *live = graph_live(self->graph, node);
    Constraints guesses = {0};
    ARRAY_EACH (a, self->arcs_into[node]) {
        const Arc *arc = &self->graph->arcs.items[*a];
        if (guesses.count == MOST_GUESSES || !self->estimates[arc->from].is_reached)
            continue;
        Transition step = graph_step(arena, self->graph, arc);
        Constraints image = constraints_as_inequalities(arena, image_of(self, arc, &step));
        ARRAY_EACH (constraint, image)
            add_guess(self, live, *constraint, &guesses);
    }
    ARRAY_EACH (guard, self->guards) {
        add_guess(self, live, *guard, &guesses);
        add_guess(self, live, (Constraint){.form = affine_plus(guard->form, num_of(1))}, &guesses);
    }
    for (int v = 0; v < self->graph->variable_count; v++)
        for (int i = 0; i < 4 && live[v]; i++)
            ARRAY_PUSH(
                arena, &guesses,
                (Constraint){.form = affine_plus(affine_monomial(arena, num_of(i % 2 ? 1 : -1), v),
                                                 num_of(i / 2 ? -1 : 0))});
    return guesses;
}

/* The guesses that the node's set implies. They stay apart from the set, since tidying would drop
 * the weaker of two parallel constraints, which is the one that may last. */
static Constraints true_guesses(Analysis *self, int node) {
    Constraints guesses = guess(self, node);
    Oracle oracle = oracle_open(self->arena, self->budget, self->domain, self->estimates[node].set,
                                self->graph->variable_count);
    Constraints kept = constraints_as_inequalities(self->arena, self->estimates[node].set);
    ARRAY_EACH (each, guesses)
        if (oracle_implies(self->arena, &oracle, *each))
            ARRAY_PUSH(self->arena, &kept, *each);
    oracle_close(&oracle);
    return kept;
}

static bool visit(Analysis *self, int node) {
    Estimate *estimate = &self->estimates[node];
    int last_visit = estimate->visited_at;
    estimate->visited_at = ++self->time;
    bool has_changed = false;
    ARRAY_EACH (a, self->arcs_into[node]) {
        const Arc *arc = &self->graph->arcs.items[*a];
        const Estimate *source = &self->estimates[arc->from];
        bool is_news = source->is_inside ? source->changed_at >= last_visit : last_visit == 0;
        Transition step;
        if (!is_news || (arc->from == node && !last_visit) || budget_is_used_up(self->budget) ||
            !step_of(self, arc, &step))
            continue;
        if (estimate->changes <= GROWING_ROUNDS) {
            has_changed |= join_step(self, arc, &step, estimate);
        } else if (keep_implied(self, &step, &estimate->candidates)) {
            constraints_tidy(self->arena, estimate->candidates, self->domain, &estimate->set);
            has_changed = true;
        }
    }
    if (!has_changed)
        return false;
    estimate->changed_at = estimate->visited_at;
    if (estimate->changes++ == GROWING_ROUNDS)
        estimate->candidates = self->options->without[METHOD_GUESSED_INVARIANTS]
                                   ? estimate->set
                                   : true_guesses(self, node);
    return true;
}

static void narrow(Analysis *self, int node) {
    Estimate after = {0};
    ARRAY_EACH (a, self->arcs_into[node]) {
        const Arc *arc = &self->graph->arcs.items[*a];
        Transition step;
        if (budget_is_used_up(self->budget))
            return;
        if (step_of(self, arc, &step))
            join_step(self, arc, &step, &after);
    }
    Estimate *estimate = &self->estimates[node];
    estimate->is_reached = after.is_reached;
    constraints_tidy(self->arena, constraints_concat(self->arena, estimate->set, after.set),
                     self->domain, &estimate->set);
}

static void collect_guards(Analysis *self, Region region) {
    Arena *arena = self->arena;
    int n = self->graph->variable_count;
    bool *all = ARENA_NEW(arena, bool, n);
    for (int v = 0; v < n; v++)
        all[v] = true;
    self->guards = (Constraints){0};
    ARRAY_EACH (a, region.arcs) {
        Constraints guard =
            constraints_as_inequalities(arena, self->graph->arcs.items[*a].relaxed.guard);
        ARRAY_EACH (constraint, guard)
            if (affine_dimension(constraint->form) <= n) {
                add_guess(self, all, *constraint, &self->guards);
                add_guess(self, all, constraint_negate(arena, *constraint, self->domain),
                          &self->guards);
            }
    }
}

/* False if the budget ends before the sets are inductive. */
static bool solve_region(Analysis *self, Region region) {
    ARRAY_EACH (node, region.nodes)
        self->estimates[*node] = (Estimate){.is_inside = true};
    collect_guards(self, region);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ARRAY_EACH (node, region.nodes)
            has_changed |= visit(self, *node);
    }
    if (budget_is_used_up(self->budget))
        return false;
    ARRAY_EACH (node, region.nodes)
        if (self->estimates[*node].changes > GROWING_ROUNDS)
            narrow(self, *node);
    return true;
}

static void remove_impossible_arcs(Analysis *self, int first_node) {
    Graph *graph = self->graph;
    int count = 0;
    ARRAY_EACH (arc, graph->arcs) {
        self->arena = arena_new();
        Transition step;
        if (self->estimates[arc->to].is_reached &&
            (arc->from < first_node || step_of(self, arc, &step)))
            graph->arcs.items[count++] = *arc;
        arena_delete(self->arena);
    }
    graph->arcs.count = count;
}

void invariants_find(Arena *arena, Budget *budget, const Options *options, Graph *graph,
                     int first_node) {
    if (options->without[METHOD_INVARIANTS])
        return;
    Arena *scratch = arena_new();
    Analysis self = {.budget = budget,
                     .options = options,
                     .graph = graph,
                     .domain = graph->system->domain,
                     .arcs_into = graph_arcs_into(scratch, graph),
                     .estimates = ARENA_NEW(scratch, Estimate, graph->nodes.count)};
    for (int node = 0; node < graph->nodes.count; node++)
        self.estimates[node].is_reached = true;
    Regions regions =
        graph_split(scratch, graph, graph_region_from(scratch, graph, first_node), false);
    ARRAY_EACH (region, regions) {
        self.arena = arena_new();
        bool is_solved = !budget_is_used_up(budget) && solve_region(&self, *region);
        ARRAY_EACH (node, region->nodes) {
            Estimate *estimate = &self.estimates[*node];
            Constraints *invariant = &graph->nodes.items[*node].invariant;
            Constraints both = constraints_concat(self.arena, *invariant, estimate->set);
            if (is_solved && estimate->is_reached) {
                constraints_tidy(self.arena, both, self.domain, &both);
                *invariant =
                    constraints_copy(arena, convex_reduce(self.arena, budget, self.domain, both));
            }
            *estimate = (Estimate){.is_reached = estimate->is_reached || !is_solved};
        }
        arena_delete(self.arena);
    }
    remove_impossible_arcs(&self, first_node);
    arena_delete(scratch);
}
