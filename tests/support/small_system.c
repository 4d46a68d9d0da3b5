#include "support/small_system.h"

enum { VALUES = 3, VALUATIONS = VALUES * VALUES };

static const Term *random_test(Arena *arena, Random *random, int last_variable) {
    const Term *variable = term_variable(arena, random_between(random, 0, last_variable));
    const Term *value = term_integer(arena, random_between(random, 0, VALUES - 1));
    const Term *test = random_between(random, 0, 1) ? term_equal(arena, variable, value)
                                                    : term_at_most(arena, variable, value);
    return random_between(random, 0, 1) ? test : term_not(arena, test);
}

static Edge random_edge(Arena *arena, Random *random, int from, int location_count) {
    Edge edge = {.from = from,
                 .to = random_between(random, 1, location_count - 1),
                 .guard = random_between(random, 0, 2) ? term_truth(true)
                                                       : random_test(arena, random, 1),
                 .is_step = random_between(random, 0, 3) > 0,
                 .span = {from, from + 1}};
    if (random_between(random, 0, 1))
        return edge;
    int variable = random_between(random, 0, 1);
    const Term *value = term_integer(arena, random_between(random, 0, VALUES - 1));
    if (random_between(random, 0, 3) == 0) {
        const Term *old = term_variable(arena, random_between(random, 0, 1));
        value = term_add(arena, old, term_integer(arena, 1));
        edge.guard = term_less(arena, value, term_integer(arena, VALUES));
    }
    ARRAY_PUSH(arena, &edge.updates, (Update){variable, value});
    return edge;
}

System small_system(Arena *arena, Random *random) {
    System system = {0};
    Edge first = {.to = 1, .guard = term_truth(true)};
    for (int variable = 0; variable < 2; variable++) {
        ARRAY_PUSH(arena, &system.variables, (Variable){.name = variable ? "y" : "x"});
        ARRAY_PUSH(arena, &first.updates, (Update){variable, term_integer(arena, 0)});
    }
    ARRAY_PUSH(arena, &system.edges, first);
    int location_count = random_between(random, 2, 7);
    for (int location = 0; location < location_count; location++) {
        ARRAY_PUSH(arena, &system.locations,
                   (Location){.is_loop_head = random_between(random, 0, 2) == 0});
        for (int count = location ? random_between(random, 1, 2) : 0; count > 0; count--)
            ARRAY_PUSH(arena, &system.edges, random_edge(arena, random, location, location_count));
    }
    return system;
}

Terms small_atoms(Arena *arena, Random *random) {
    Terms atoms = {0};
    int last_variable = random_between(random, 0, 1);
    for (int i = 0; i < SMALL_ATOM_COUNT; i++)
        ARRAY_PUSH(arena, &atoms, random_test(arena, random, last_variable));
    return atoms;
}

static int vertex_of(const System *system, int state, int location, const Num *values) {
    return (state * system->locations.count + location) * VALUATIONS +
           (int)(values[0].numerator * VALUES + values[1].numerator);
}

static void add_arcs(Arena *arena, const System *system, const Automaton *automaton,
                     const Alphabet *alphabet, int state, const Edge *edge, int valuation,
                     Automaton *graph) {
    Num values[] = {num_of(valuation / VALUES), num_of(valuation % VALUES)};
    BuchiEdges *arcs = &graph->states.items[vertex_of(system, state, edge->from, values)];
    if (!edge_take(edge, values, NULL))
        return;
    if (!automaton || !edge->is_step) {
        ARRAY_PUSH(arena, arcs,
                   (BuchiEdge){.to = vertex_of(system, state, edge->to, values),
                               .is_accepting = !automaton && edge->is_accepting});
        return;
    }
    ARRAY_EACH (move, automaton->states.items[state])
        if (term_holds(alphabet_term(arena, alphabet, move->label), values, NULL))
            ARRAY_PUSH(arena, arcs,
                       (BuchiEdge){.to = vertex_of(system, move->to, edge->to, values),
                                   .is_accepting = move->is_accepting});
}

bool small_system_is_accepted(Arena *arena, const System *system, const Automaton *automaton,
                              const Alphabet *alphabet) {
    int state_count = automaton ? automaton->states.count : 1;
    Automaton graph = {0};
    for (int i = 0; i < state_count * system->locations.count * VALUATIONS; i++)
        ARRAY_PUSH(arena, &graph.states, (BuchiEdges){0});
    for (int state = 0; state < state_count; state++)
        ARRAY_EACH (edge, system->edges)
            for (int valuation = 0; valuation < VALUATIONS; valuation++)
                add_arcs(arena, system, automaton, alphabet, state, edge, valuation, &graph);
    return automaton_trim(arena, &graph).states.items[0].count > 0;
}
