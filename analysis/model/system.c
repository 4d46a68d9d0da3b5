#include "model/system.h"

#include "base/components.h"
#include "base/map.h"

static Edge edge_from_path(Arena *arena, const Loop *loop, const LoopPath *path) {
    int n = loop->variable_count;
    const Term **values = ARENA_NEW(arena, const Term *, 2 * n);
    Edge edge = {.input_count = n,
                 .input_names = loop->names + n,
                 .is_accepting = true,
                 .is_step = true,
                 .span = path->span};
    for (int v = 0; v < n; v++) {
        values[v] = term_variable(arena, v);
        values[n + v] = term_input(arena, v);
        ARRAY_PUSH(arena, &edge.updates, (Update){v, values[n + v]});
    }
    edge.guard = term_from_constraints(arena, path->constraints, values);
    return edge;
}

System system_from_loop(Arena *arena, const Loop *loop, Domain domain) {
    System self = {.domain = domain};
    assumptions_add_kind(arena, &self.assumptions,
                         domain == DOMAIN_INTEGERS ? ASSUMPTION_INTEGERS : ASSUMPTION_RATIONALS);
    for (int v = 0; v < loop->variable_count; v++)
        ARRAY_PUSH(arena, &self.variables, (Variable){.name = loop->names[v]});
    ARRAY_PUSH(arena, &self.locations, (Location){.span = loop->span, .is_loop_head = true});
    ARRAY_EACH (path, loop->paths)
        ARRAY_PUSH(arena, &self.edges, edge_from_path(arena, loop, path));
    return self;
}

const Ints *system_edges_from(Arena *arena, const System *self) {
    Ints *lists = ARENA_NEW(arena, Ints, self->locations.count);
    for (int e = 0; e < self->edges.count; e++)
        ARRAY_PUSH(arena, &lists[self->edges.items[e].from], e);
    return lists;
}

/* Marks all that the marked locations lead to. */
static void spread(Arena *arena, int count, const Ints *neighbours, bool *marks) {
    Ints queue = {0};
    for (int location = 0; location < count; location++)
        if (marks[location])
            ARRAY_PUSH(arena, &queue, location);
    for (int i = 0; i < queue.count; i++)
        ARRAY_EACH (next, neighbours[queue.items[i]])
            if (!marks[*next]) {
                marks[*next] = true;
                ARRAY_PUSH(arena, &queue, *next);
            }
}

const Ints *system_useful_edges_from(Arena *arena, const System *self) {
    Arena *scratch = arena_new();
    int count = self->locations.count;
    Ints *successors = ARENA_NEW(scratch, Ints, count);
    Ints *predecessors = ARENA_NEW(scratch, Ints, count);
    ARRAY_EACH (edge, self->edges) {
        ARRAY_PUSH(scratch, &successors[edge->from], edge->to);
        ARRAY_PUSH(scratch, &predecessors[edge->to], edge->from);
    }
    Components components = components_find(scratch, count, successors);
    bool *is_reached = ARENA_NEW(scratch, bool, count);
    bool *can_accept = ARENA_NEW(scratch, bool, count);
    is_reached[self->start] = true;
    ARRAY_EACH (edge, self->edges)
        if (edge->is_accepting && components.of[edge->from] == components.of[edge->to])
            can_accept[edge->from] = true;
    spread(scratch, count, successors, is_reached);
    spread(scratch, count, predecessors, can_accept);
    Ints *lists = ARENA_NEW(arena, Ints, count);
    for (int e = 0; e < self->edges.count; e++)
        if (is_reached[self->edges.items[e].from] && can_accept[self->edges.items[e].to])
            ARRAY_PUSH(arena, &lists[self->edges.items[e].from], e);
    arena_delete(scratch);
    return lists;
}

const Sieve *system_guard_sieves(Arena *arena, const System *self) {
    Sieve *sieves = ARENA_NEW(arena, Sieve, self->edges.count);
    Map known = {0};
    for (int e = 0; e < self->edges.count; e++) {
        const Term *guard = self->edges.items[e].guard;
        const Sieve *shared = map_get(&known, map_key(guard));
        sieves[e] = shared ? *shared : sieve_new(arena, guard);
        map_put(arena, &known, map_key(guard), &sieves[e]);
    }
    return sieves;
}

const char *const *system_variable_names(Arena *arena, const System *self) {
    const char **names = ARENA_NEW(arena, const char *, self->variables.count);
    for (int v = 0; v < self->variables.count; v++)
        names[v] = self->variables.items[v].name;
    return names;
}

bool edge_take(const Edge *self, Num *state, const Num *inputs) {
    if (!term_holds(self->guard, state, inputs))
        return false;
    enum { FEW = 32 };
    Num few[FEW];
    Arena *scratch = self->updates.count > FEW ? arena_new() : NULL;
    Num *values = scratch ? ARENA_NEW(scratch, Num, self->updates.count) : few;
    for (int i = 0; i < self->updates.count; i++)
        values[i] = term_evaluate(self->updates.items[i].value, state, inputs);
    for (int i = 0; i < self->updates.count; i++)
        state[self->updates.items[i].variable] = values[i];
    arena_delete(scratch);
    return true;
}

const Term *edge_take_symbolically(Arena *arena, const Edge *self, const Term **state,
                                   const Term *const *inputs) {
    const Term *guard = term_substitute(arena, self->guard, state, inputs);
    const Term **values = ARENA_NEW(arena, const Term *, self->updates.count);
    for (int i = 0; i < self->updates.count; i++)
        values[i] = term_substitute(arena, self->updates.items[i].value, state, inputs);
    for (int i = 0; i < self->updates.count; i++)
        state[self->updates.items[i].variable] = values[i];
    return guard;
}
