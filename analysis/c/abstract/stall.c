/* Where only calls of `__VERIFIER_ltl_step` are steps, an endless run may stop reaching them. It
 * then repeats its last observed state.
 *
 * So the System gets a copy of what lies between steps. A run may enter it with any step, or at the
 * start, and never leaves it. In the copy, each round of a loop is a step, and the atoms keep the
 * values that they had on the way in. */
#include "c/abstract/flat.h"

typedef struct {
    Arena *arena;
    System *system;
    int location_count; /* of the original */
    Updates freezes;    /* over the state after the edge that makes them */
} Staller;

static int add_variable(Staller *self, const Term *value) {
    int number = self->system->variables.count;
    ARRAY_PUSH(
        self->arena, &self->system->variables,
        (Variable){.name = arena_format(self->arena, "observed#%d", number), .is_temporary = true});
    ARRAY_PUSH(self->arena, &self->freezes, (Update){number, value});
    return number;
}

static Edge entering(const Staller *self, Edge edge) {
    const Term **after = ARENA_NEW(self->arena, const Term *, self->system->variables.count);
    ARRAY_EACH (update, edge.updates)
        after[update->variable] = update->value;
    ARRAY_UNSHARE(self->arena, edge.updates);
    ARRAY_EACH (freeze, self->freezes)
        ARRAY_PUSH(
            self->arena, &edge.updates,
            (Update){freeze->variable, term_substitute(self->arena, freeze->value, after, NULL)});
    edge.to += self->location_count;
    edge.is_step = true;
    return edge;
}

/* For each location, whether a run from there can go on for ever without a step. */
static const bool *find_stalling(Arena *arena, const System *system) {
    bool *may_stall = ARENA_NEW(arena, bool, system->locations.count);
    for (int i = 0; i < system->locations.count; i++)
        may_stall[i] = true;
    const Ints *leaving = system_edges_from(arena, system);
    for (bool shrinks = true; shrinks;) {
        shrinks = false;
        for (int i = system->locations.count - 1; i >= 0; i--) {
            bool goes_on = false;
            ARRAY_EACH (number, leaving[i])
                goes_on |= !system->edges.items[*number].is_step &&
                           may_stall[system->edges.items[*number].to];
            shrinks |= may_stall[i] && !goes_on;
            may_stall[i] &= goes_on;
        }
    }
    return may_stall;
}

/* The initialiser's locations stand for no point of the Code. */
static bool ends_initialisation(const System *system, const Edge *edge, int entry) {
    CodePoint point = system->locations.items[edge->to].point;
    return point.kind == POINT_BEFORE_INSTRUCTION && !point.instruction &&
           point.activation->function == entry && !point.activation->caller &&
           system->locations.items[edge->from].point.kind == POINT_NONE;
}

void flat_add_stalls(Flat *flat, System *system) {
    Arena *arena = flat->arena;
    const bool *may_stall = find_stalling(arena, system);
    Staller self = {arena, system, system->locations.count, {0}};
    bool has_any = false;
    for (int i = 0; i < self.location_count; i++)
        has_any |= may_stall[i];
    if (!has_any)
        return;
    const Term *one = term_integer(arena, 1);
    const Term *zero = term_integer(arena, 0);
    int stalled = add_variable(&self, one);
    const Term **atoms = ARENA_COPY(arena, const Term *, flat->result.atoms, flat->atoms.count);
    for (int i = 0; i < flat->atoms.count; i++) {
        if (!atoms[i])
            continue;
        const Term *frozen =
            term_variable(arena, add_variable(&self, term_if(arena, atoms[i], one, zero)));
        const Term *is_stalled = term_less(arena, zero, term_variable(arena, stalled));
        atoms[i] = term_or(arena, term_and(arena, is_stalled, term_less(arena, zero, frozen)),
                           term_and(arena, term_not(arena, is_stalled), atoms[i]));
    }
    flat->result.atoms = atoms;
    for (int i = 0; i < self.location_count; i++) {
        Location copy = system->locations.items[i];
        copy.is_unobserved = true;
        ARRAY_PUSH(arena, &system->locations, copy);
    }
    for (int i = 0, count = system->edges.count; i < count; i++) {
        Edge edge = system->edges.items[i];
        if (may_stall[edge.to] && (edge.is_step || ends_initialisation(system, &edge, flat->entry)))
            ARRAY_PUSH(arena, &system->edges, entering(&self, edge));
        if (edge.from == system->start) {
            Updates *updates = &system->edges.items[i].updates;
            ARRAY_UNSHARE(arena, *updates);
            ARRAY_PUSH(arena, updates, (Update){stalled, zero});
        }
        if (edge.is_step || !may_stall[edge.to])
            continue;
        edge.is_step = system->locations.items[edge.to].is_loop_head || edge.to == edge.from;
        edge.from += self.location_count;
        edge.to += self.location_count;
        ARRAY_PUSH(arena, &system->edges, edge);
    }
}
