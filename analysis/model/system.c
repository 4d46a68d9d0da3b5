#include "model/system.h"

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
