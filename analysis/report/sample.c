/* Each choice aims at random values, and takes the nearest that the guard allows. */
#include "report/sample.h"

#include "base/random.h"
#include "math/point.h"

#include <string.h>

enum {
    TRIES = 40,
    MOST_VISITS = 101,
    MOST_EDGES = 20000,
    MOST_BITS = 100000,
    MOST_UNKNOWNS = 200,
    /* A run of so many visits is easy to read. */
    FEW_VISITS = 12,
    MANY_VISITS = 30,
};

typedef struct {
    Arena *arena;
    Budget *budget;
    const Result *result;
    const System *system;
    const Ints *edges_from;
    Random random;
    int reach; /* of the random values */
    Num *state;
    int location;
    const ProofCase *at; /* NULL without a proof by cases */
    const Num *state_at_case;
    Sample sample;
} Walk;

static Num random_offset(Walk *self) {
    return num_of(random_between(&self->random, -self->reach / 3, self->reach));
}

/* Moves the inputs, and with `frees_state` the state too, to a near point of the edge's guard. */
static SearchOutcome meet_guard(Walk *self, const Edge *edge, Num *inputs, bool frees_state) {
    if (term_holds(edge->guard, self->state, inputs))
        return SEARCH_FOUND;
    int count = self->system->variables.count;
    int unknowns = edge->input_count + (frees_state ? count : 0);
    if (!unknowns)
        return SEARCH_NONE;
    if (unknowns > MOST_UNKNOWNS || !budget_spend(self->budget, count + unknowns))
        return SEARCH_GAVE_UP;
    Arena *arena = arena_new();
    const Term **terms = ARENA_NEW(arena, const Term *, edge->input_count + count);
    Num **values = ARENA_NEW(arena, Num *, edge->input_count + count);
    for (int i = 0; i < edge->input_count + count; i++) {
        values[i] = i < edge->input_count ? &inputs[i] : &self->state[i - edge->input_count];
        terms[i] = term_constant(arena, *values[i]);
        if (i < unknowns)
            terms[i] = term_add(arena, terms[i], term_variable(arena, i));
    }
    const Term *guard = term_substitute(arena, edge->guard, terms + edge->input_count, terms);
    Num *shift = ARENA_NEW(arena, Num, unknowns);
    SearchOutcome outcome =
        point_of_formula(self->budget, self->system->domain, guard, shift, unknowns);
    for (int i = 0; outcome == SEARCH_FOUND && i < unknowns; i++)
        *values[i] = num_add(*values[i], shift[i]);
    arena_delete(arena);
    return outcome;
}

/* A loop file's inputs are its next values, so they aim near the present ones. */
static Num *aim_inputs(Walk *self, const Edge *edge) {
    Num *inputs = ARENA_NEW(self->arena, Num, edge->input_count);
    for (int i = 0; i < edge->input_count; i++)
        inputs[i] = self->result->loop
                        ? num_add(self->state[i], num_of(random_between(&self->random, -1, 4)))
                        : random_offset(self);
    return inputs;
}

/* Starts some way inside a first edge's guard, however far that lies from 0. */
static void choose_start(Walk *self) {
    Ints first = self->edges_from[self->location];
    if (!first.count)
        return;
    int number = first.items[random_between(&self->random, 0, first.count - 1)];
    const Edge *edge = &self->system->edges.items[number];
    meet_guard(self, edge, aim_inputs(self, edge), true);
    for (int v = 0; v < self->system->variables.count; v++)
        self->state[v] = num_add(self->state[v], random_offset(self));
    meet_guard(self, edge, aim_inputs(self, edge), true);
}

static bool has_grown_too_large(const Walk *self, const Edge *edge) {
    ARRAY_EACH (update, edge->updates)
        if (num_bits(self->state[update->variable]) > MOST_BITS)
            return true;
    return false;
}

/* Returns the edge taken; or -1, and sets the sample's end. */
static int take_an_edge(Walk *self) {
    Ints edges = self->edges_from[self->location];
    int first = edges.count ? random_between(&self->random, 0, edges.count - 1) : 0;
    bool is_stopped = true;
    for (int i = 0; i < edges.count; i++) {
        int number = edges.items[(first + i) % edges.count];
        const Edge *edge = &self->system->edges.items[number];
        if (!budget_spend(self->budget, 1 + edge->guard->size / 16))
            return -1;
        Num *inputs = aim_inputs(self, edge);
        SearchOutcome outcome = meet_guard(self, edge, inputs, false);
        is_stopped = is_stopped && outcome == SEARCH_NONE;
        if (outcome != SEARCH_FOUND || (edge->approximation && self->sample.visits.count) ||
            (edge->fits && !term_holds(edge->fits, self->state, inputs)) ||
            !edge_take(edge, self->state, inputs))
            continue;
        self->location = edge->to;
        self->sample.has_assumed_start |= edge->approximation != NULL;
        return has_grown_too_large(self, edge) ? -1 : number;
    }
    self->sample.end = is_stopped ? SAMPLE_STOPPED : SAMPLE_CUT;
    return -1;
}

static Num component_value(Affines tuple, int i, const Num *state) {
    return i < tuple.count ? affine_evaluate(tuple.items[i], state) : num_of(0);
}

/* The first component that falls while it is not negative; -1 if none does, and -2 if one grows
 * before that. */
static int fallen_component(Affines before, const Num *from, Affines after, const Num *to) {
    for (int i = 0; i < before.count || i < after.count; i++) {
        Num value = component_value(before, i, from);
        int order = num_compare(component_value(after, i, to), value);
        if (order > 0)
            return -2;
        if (order < 0 && num_sign(value) >= 0)
            return i;
    }
    return -1;
}

/* The successor that the proof has for the present state, or NULL. */
static const ProofCase *next_case(const Walk *self) {
    const ProofCase *staying = NULL;
    ARRAY_EACH (number, self->at->successors) {
        const ProofCase *next = &self->result->proof->cases.items[*number];
        if (next->location != self->location || !term_holds(next->invariant, self->state, NULL))
            continue;
        int fallen =
            fallen_component(self->at->tuple, self->state_at_case, next->tuple, self->state);
        if (fallen >= 0)
            return next;
        staying = fallen == -1 ? next : staying;
    }
    return staying;
}

static bool has_a_variable(Affines tuple) {
    ARRAY_EACH (component, tuple)
        if (component->count)
            return true;
    return false;
}

/* False if the proof has nothing to say from here on. */
static bool arrive(Walk *self, int edge) {
    const Result *result = self->result;
    Visit visit = {.location = self->location, .edge = -1, .fallen = -1};
    if (self->at && edge >= 0) {
        if (!result->proof->is_cut[self->location])
            return true;
        self->at = next_case(self);
        if (!self->at)
            return false;
    }
    int count = self->system->variables.count;
    budget_spend(self->budget, count / 16);
    visit.state = self->state_at_case = ARENA_COPY(self->arena, Num, self->state, count);
    if (self->at || result->ranking)
        visit.tuple = self->at ? self->at->tuple : result->ranking->components;
    if (self->sample.visits.count) {
        visit.edge = edge;
        const Visit *last = &ARRAY_LAST(self->sample.visits);
        int fallen = fallen_component(last->tuple, last->state, visit.tuple, visit.state);
        visit.fallen = fallen < 0 ? -1 : fallen;
    }
    if (!self->at || has_a_variable(visit.tuple) || (result->loop && self->sample.visits.count))
        ARRAY_PUSH(self->arena, &self->sample.visits, visit);
    return true;
}

static void walk(Walk *self) {
    const Result *result = self->result;
    self->sample = (Sample){0};
    self->location = self->system->start;
    self->at = result->proof && !result->ranking ? result->proof->cases.items : NULL;
    memset(self->state, 0, (size_t)self->system->variables.count * sizeof(Num));
    choose_start(self);
    arrive(self, -1);
    for (int i = 0; i < MOST_EDGES && self->sample.visits.count < MOST_VISITS; i++) {
        int edge = take_an_edge(self);
        if (edge < 0 || !arrive(self, edge))
            return;
    }
}

/* Most for a run in which each component falls, then for each path, an end and a handy length. */
static int merit(const Sample *sample) {
    int count = sample->visits.count;
    if (count < 2)
        return 0;
    uint32_t components = 0;
    uint32_t edges = 0;
    for (int i = 1; i < count; i++) {
        const Visit *visit = &sample->visits.items[i];
        components |= visit->fallen < 0 ? 0 : UINT32_C(1) << visit->fallen % 32;
        edges |= UINT32_C(1) << visit->edge % 32;
    }
    return 100 * __builtin_popcount(components) + 20 * __builtin_popcount(edges) +
           (sample->end == SAMPLE_STOPPED ? 30 : 0) +
           5 * (count < FEW_VISITS ? count : FEW_VISITS) -
           (count > MANY_VISITS ? (count - MANY_VISITS) / 2 : 0);
}

Sample sample_find(Arena *arena, Budget *budget, const Result *result) {
    static const int reaches[] = {6, 12, 3, 24, 9, 100, 5000};
    const System *system = result->system;
    Walk self = {.arena = arena,
                 .budget = budget,
                 .result = result,
                 .system = system,
                 .edges_from = system_useful_edges_from(arena, system),
                 .state = ARENA_NEW(arena, Num, system->variables.count)};
    Sample best = {0};
    for (int i = 0; i < TRIES && !budget_is_used_up(budget); i++) {
        self.reach = reaches[i % (int)(sizeof reaches / sizeof *reaches)];
        walk(&self);
        if (merit(&self.sample) > merit(&best))
            best = self.sample;
    }
    return best;
}
