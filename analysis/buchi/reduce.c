/* Smaller automata, by direct simulation (Etessami and Holzmann, Optimizing Büchi automata, 2000).
 *
 * State q simulates p if, for each edge of p and each letter of its label, q has an edge for that
 * letter which dominates it: it accepts if the other does, and its target simulates the other's.
 * No language changes when states that simulate each other are merged, or when a letter is added
 * to or removed from an edge while some other edge for that letter dominates it. */
#include "buchi/automaton.h"

#include "base/components.h"

enum { MOST_STATES_TO_SIMULATE = 2000, MOST_ROUNDS = 8 };

static Components find_components(Arena *arena, const Automaton *self) {
    Ints *successors = ARENA_NEW(arena, Ints, self->states.count);
    for (int state = 0; state < self->states.count; state++)
        ARRAY_EACH (edge, self->states.items[state])
            ARRAY_PUSH(arena, &successors[state], edge->to);
    return components_find(arena, self->states.count, successors);
}

/* What is reachable once each edge into state s leads to image[s], or is gone if that is -1. */
static Automaton redirect(Arena *arena, const Automaton *self, const int *image) {
    int *number_plus_one = ARENA_NEW(arena, int, self->states.count);
    Ints order = {0};
    ARRAY_PUSH(arena, &order, 0);
    number_plus_one[0] = 1;
    Automaton result = {0};
    for (int i = 0; i < order.count; i++) {
        BuchiEdges edges = {0};
        ARRAY_EACH (edge, self->states.items[order.items[i]]) {
            int to = image[edge->to];
            if (to < 0)
                continue;
            if (!number_plus_one[to]) {
                ARRAY_PUSH(arena, &order, to);
                number_plus_one[to] = order.count;
            }
            ARRAY_PUSH(arena, &edges,
                       (BuchiEdge){number_plus_one[to] - 1, edge->label, edge->is_accepting});
        }
        ARRAY_PUSH(arena, &result.states, edges);
    }
    return result;
}

Automaton automaton_trim(Arena *arena, const Automaton *self) {
    Components components = find_components(arena, self);
    Ints *members = ARENA_NEW(arena, Ints, components.count);
    for (int state = 0; state < self->states.count; state++)
        ARRAY_PUSH(arena, &members[components.of[state]], state);
    bool *is_useful = ARENA_NEW(arena, bool, components.count);
    for (int component = 0; component < components.count; component++)
        ARRAY_EACH (state, members[component])
            ARRAY_EACH (edge, self->states.items[*state]) {
                int target = components.of[edge->to];
                if (is_useful[target] || (target == component && edge->is_accepting))
                    is_useful[component] = true;
            }
    int *image = ARENA_NEW(arena, int, self->states.count);
    for (int state = 0; state < self->states.count; state++)
        image[state] = is_useful[components.of[state]] ? state : -1;
    return redirect(arena, self, image);
}

/* A run takes an edge between two components once at most, so its mark is free to choose. */
static void mark_passing_edges(Arena *arena, Automaton *self, bool is_accepting) {
    Components components = find_components(arena, self);
    for (int state = 0; state < self->states.count; state++)
        ARRAY_EACH (edge, self->states.items[state])
            if (components.of[edge->to] != components.of[state])
                edge->is_accepting = is_accepting;
}

typedef struct {
    Arena *arena;
    Budget *budget;
    Automaton automaton;
    bool **simulates;      /* [q][p] */
    ARRAY(Label) dominant; /* scratch */
} Reduction;

/* Whether each letter of `label` satisfies one of the dominant labels. If the budget ends, no. */
static bool is_covered(Reduction *self, Label label) {
    if (!budget_spend(self->budget, 1 + self->dominant.count / 32))
        return false;
    int split = -1;
    ARRAY_EACH (other, self->dominant) {
        if (label_implies(label, *other))
            return true;
        if (split < 0 && !label_is_false(label_and(label, *other)))
            split = bits_first(bits_union(bits_without(other->holding, label.holding),
                                          bits_without(other->failing, label.failing)));
    }
    return split >= 0 && is_covered(self, label_and(label, (Label){.holding = bits_of(split)})) &&
           is_covered(self, label_and(label, (Label){.failing = bits_of(split)}));
}

/* Whether for each letter of `edge` one of `edges` dominates it, other than itself. */
static bool is_dominated(Reduction *self, const BuchiEdge *edge, BuchiEdges edges) {
    self->dominant.count = 0;
    ARRAY_EACH (other, edges)
        if (other != edge && (other->is_accepting || !edge->is_accepting) &&
            self->simulates[other->to][edge->to])
            ARRAY_PUSH(self->arena, &self->dominant, other->label);
    return budget_spend(self->budget, edges.count / 64) && is_covered(self, edge->label);
}

static bool can_follow(Reduction *self, int q, int p) {
    ARRAY_EACH (edge, self->automaton.states.items[p])
        if (!is_dominated(self, edge, self->automaton.states.items[q]))
            return false;
    return true;
}

/* The greatest simulation. False if the budget ends first. */
static bool find_simulation(Reduction *self) {
    int count = self->automaton.states.count;
    self->simulates = ARENA_NEW(self->arena, bool *, count);
    for (int q = 0; q < count; q++) {
        self->simulates[q] = ARENA_NEW(self->arena, bool, count);
        for (int p = 0; p < count; p++)
            self->simulates[q][p] = true;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int q = count - 1; q >= 0; q--)
            for (int p = count - 1; p >= 0; p--)
                if (p != q && self->simulates[q][p] && !can_follow(self, q, p)) {
                    self->simulates[q][p] = false;
                    has_changed = true;
                }
        if (budget_is_used_up(self->budget))
            return false;
    }
    return true;
}

/* Drops each literal that only keeps out letters which dominant edges read anyway. */
static void widen_label(Reduction *self, BuchiEdge *edge, BuchiEdges edges) {
    Bits rest = bits_union(edge->label.holding, edge->label.failing);
    for (int proposition = bits_take(&rest); proposition >= 0; proposition = bits_take(&rest)) {
        Bits dropped = bits_of(proposition);
        BuchiEdge wider = *edge;
        wider.label = (Label){bits_without(edge->label.holding, dropped),
                              bits_without(edge->label.failing, dropped)};
        if (is_dominated(self, &wider, edges))
            *edge = wider;
    }
}

static void simplify_edges(Reduction *self, BuchiEdges *edges) {
    ARRAY_EACH (edge, *edges)
        widen_label(self, edge, *edges);
    for (int i = edges->count - 1; i >= 0; i--)
        if (is_dominated(self, &edges->items[i], *edges))
            edges->items[i] = edges->items[--edges->count];
}

static void reduce_once(Reduction *self) {
    int count = self->automaton.states.count;
    if (count > MOST_STATES_TO_SIMULATE || !find_simulation(self))
        return;
    int *image = ARENA_NEW(self->arena, int, count);
    for (int state = 0; state < count; state++) {
        while (!self->simulates[state][image[state]] || !self->simulates[image[state]][state])
            image[state]++;
        simplify_edges(self, &self->automaton.states.items[state]);
    }
    Automaton merged = redirect(self->arena, &self->automaton, image);
    self->automaton = automaton_trim(self->arena, &merged);
}

static int size_of(const Automaton *self) {
    int size = self->states.count;
    ARRAY_EACH (edges, self->states)
        size += edges->count;
    return size;
}

Automaton automaton_reduce(Arena *arena, Budget *budget, const Automaton *self) {
    Reduction reduction = {.arena = arena, .budget = budget};
    reduction.automaton = automaton_trim(arena, self);
    for (int round = 0; round < MOST_ROUNDS && !budget_is_used_up(budget); round++) {
        int size = size_of(&reduction.automaton);
        mark_passing_edges(arena, &reduction.automaton, true);
        reduce_once(&reduction);
        mark_passing_edges(arena, &reduction.automaton, false);
        reduce_once(&reduction);
        if (size_of(&reduction.automaton) == size)
            break;
    }
    mark_passing_edges(arena, &reduction.automaton, false);
    return reduction.automaton;
}

bool automaton_accepts_all(const Automaton *self, int state) {
    ARRAY_EACH (edge, self->states.items[state])
        if (edge->to == state && edge->is_accepting && label_is_true(edge->label))
            return true;
    return false;
}
