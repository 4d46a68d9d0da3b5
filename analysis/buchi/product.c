/* Verdicts are checked against the product, so this file is trusted.
 *
 * Some steps of the program are observed: a move of the automaton follows them. If stuttering is
 * ignored, it is enough that
 *   - a step is observed if it may be the first, or may give another letter than the one before;
 *   - each cycle that has a step has an observed one.
 * Then the automaton reads an infinite word if and only if there are infinitely many steps, and
 * that word lacks only repetitions. Once the automaton accepts every continuation it has nothing
 * left to read, and each step of the program is accepting. */
#include "buchi/product.h"

#include "base/components.h"

typedef struct {
    Arena *arena;
    const System *program;
    const Ints *edges_from;
    bool *is_observed; /* for each edge */
} Observer;

static bool writes_any(const Edge *edge, const bool *variables) {
    ARRAY_EACH (update, edge->updates)
        if (variables[update->variable])
            return true;
    return false;
}

/* Observes the steps that can come first after `start`. If `components` is given, it stays within
 * the component of `start`. */
static void observe_next_steps(Observer *self, int start, const int *components, bool *is_visited) {
    Ints work = {0};
    ARRAY_PUSH(self->arena, &work, start);
    while (work.count) {
        int location = work.items[--work.count];
        if (is_visited[location])
            continue;
        is_visited[location] = true;
        ARRAY_EACH (number, self->edges_from[location]) {
            const Edge *edge = &self->program->edges.items[*number];
            if (components && components[edge->to] != components[start])
                continue;
            if (edge->is_step)
                self->is_observed[*number] = true;
            else
                ARRAY_PUSH(self->arena, &work, edge->to);
        }
    }
}

static void observe_changes(Observer *self, const Alphabet *alphabet) {
    const System *program = self->program;
    bool *is_read = ARENA_NEW(self->arena, bool, program->variables.count);
    ARRAY_EACH (proposition, alphabet->propositions)
        term_mark_variables(*proposition, is_read);
    bool *is_visited = ARENA_NEW(self->arena, bool, program->locations.count);
    observe_next_steps(self, program->start, NULL, is_visited);
    for (int i = 0; i < program->edges.count; i++) {
        const Edge *edge = &program->edges.items[i];
        if (writes_any(edge, is_read) && edge->is_step)
            self->is_observed[i] = true;
        else if (writes_any(edge, is_read))
            observe_next_steps(self, edge->to, NULL, is_visited);
    }
}

/* Breaks some cycles in each component of the unobserved edges that has a step, at a loop's head
 * if it can. False if there is no such component. */
static bool observe_some_cycles(Observer *self) {
    const System *program = self->program;
    Ints *successors = ARENA_NEW(self->arena, Ints, program->locations.count);
    for (int i = 0; i < program->edges.count; i++)
        if (!self->is_observed[i])
            ARRAY_PUSH(self->arena, &successors[program->edges.items[i].from],
                       program->edges.items[i].to);
    Components components = components_find(self->arena, program->locations.count, successors);
    const Edge **first_step = ARENA_NEW(self->arena, const Edge *, components.count);
    for (int i = program->edges.count - 1; i >= 0; i--) {
        const Edge *edge = &program->edges.items[i];
        if (edge->is_step && !self->is_observed[i] &&
            components.of[edge->from] == components.of[edge->to])
            first_step[components.of[edge->from]] = edge;
    }
    bool *is_visited = ARENA_NEW(self->arena, bool, program->locations.count);
    bool has_cycle = false;
    for (int heads_only = 1; heads_only >= 0; heads_only--)
        for (int location = 0; location < program->locations.count; location++) {
            const Edge **step = &first_step[components.of[location]];
            if (!*step || !(heads_only ? program->locations.items[location].is_loop_head
                                       : location == (*step)->from))
                continue;
            observe_next_steps(self, location, components.of, is_visited);
            *step = NULL;
            has_cycle = true;
        }
    return has_cycle;
}

static const bool *find_observed(Arena *arena, const System *program, const Ints *edges_from,
                                 const Alphabet *alphabet, bool ignores_stuttering) {
    Observer observer = {arena, program, edges_from, ARENA_NEW(arena, bool, program->edges.count)};
    for (int i = 0; i < program->edges.count && !ignores_stuttering; i++)
        observer.is_observed[i] = program->edges.items[i].is_step;
    observe_changes(&observer, alphabet);
    while (observe_some_cycles(&observer)) {
    }
    return observer.is_observed;
}

/* A location of the product. */
typedef struct {
    int location;
    int state;
    bool is_reading; /* the automaton has yet to move */
} Pair;

typedef struct {
    Arena *arena;
    const System *program;
    const Automaton *automaton;
    ARRAY(Pair) pairs;
    int **numbers_plus_one; /* [2 * state + is_reading][location] */
    System system;
    ARRAY(const Label *) labels;
} Builder;

static Location describe(Builder *self, Pair pair) {
    Location location = self->program->locations.items[pair.location];
    /* A loop's head is named by its keyword, which its line shows anyway. */
    const char *name = location.is_loop_head ? NULL : location.name;
    location.name = name;
    if (self->automaton->states.count > 1)
        location.name = arena_format(self->arena, "%s%sproperty state %d", name ? name : "",
                                     name ? ", " : "", pair.state);
    location.is_loop_head = location.is_loop_head && !pair.is_reading;
    return location;
}

static int number_of(Builder *self, Pair pair) {
    int **numbers = &self->numbers_plus_one[2 * pair.state + pair.is_reading];
    if (!*numbers)
        *numbers = ARENA_NEW(self->arena, int, self->program->locations.count);
    if (!(*numbers)[pair.location]) {
        ARRAY_PUSH(self->arena, &self->pairs, pair);
        ARRAY_PUSH(self->arena, &self->system.locations, describe(self, pair));
        (*numbers)[pair.location] = self->pairs.count;
    }
    return (*numbers)[pair.location] - 1;
}

static void add_edge(Builder *self, Edge edge, int from, Pair to, const Label *label) {
    edge.from = from;
    edge.to = number_of(self, to);
    ARRAY_PUSH(self->arena, &self->system.edges, edge);
    ARRAY_PUSH(self->arena, &self->labels, label);
}

static void add_moves(Builder *self, int from, const Alphabet *alphabet) {
    Pair pair = self->pairs.items[from];
    ARRAY_EACH (move, self->automaton->states.items[pair.state]) {
        Edge edge = {.guard = alphabet_term(self->arena, alphabet, move->label),
                     .is_accepting = move->is_accepting};
        add_edge(self, edge, from, (Pair){pair.location, move->to, false}, &move->label);
    }
}

static void add_program_edges(Builder *self, int from, Ints numbers, const bool *is_observed) {
    int state = self->pairs.items[from].state;
    bool accepts_all = automaton_accepts_all(self->automaton, state);
    ARRAY_EACH (number, numbers) {
        Edge edge = self->program->edges.items[*number];
        edge.is_accepting = accepts_all && edge.is_step;
        add_edge(self, edge, from, (Pair){edge.to, state, is_observed[*number] && !accepts_all},
                 NULL);
    }
}

Product product_new(Arena *arena, const System *program, const Automaton *automaton,
                    const Alphabet *alphabet, bool ignores_stuttering) {
    const Ints *edges_from = system_edges_from(arena, program);
    const bool *is_observed =
        find_observed(arena, program, edges_from, alphabet, ignores_stuttering);
    Builder builder = {
        .arena = arena,
        .program = program,
        .automaton = automaton,
        .numbers_plus_one = ARENA_NEW(arena, int *, 2 * automaton->states.count),
        .system = {.domain = program->domain,
                   .variables = program->variables,
                   .observations = program->observations,
                   .needs_type_bounds = program->needs_type_bounds,
                   .assumptions = program->assumptions},
    };
    builder.system.start = number_of(&builder, (Pair){.location = program->start});
    for (int from = 0; from < builder.pairs.count; from++) {
        Pair pair = builder.pairs.items[from];
        if (pair.is_reading)
            add_moves(&builder, from, alphabet);
        else
            add_program_edges(&builder, from, edges_from[pair.location], is_observed);
    }
    return (Product){builder.system, builder.labels.items};
}
