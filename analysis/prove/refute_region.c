/* A piece starts with all the candidate facts that its sample states meet. While some state of the
 * set can only leave it, that state's successor becomes a sample too, and the facts that it
 * violates are dropped: Houdini's algorithm, with "some move" in place of "every move". */
#include "prove/refute_region.h"

#include "check/replay.h"
#include "prove/descent.h"
#include "prove/refute_zones.h"

enum {
    MOST_PAIRED_VARIABLES = 6,
    MOST_BOUND_BITS = 100,
    MOST_SAMPLES = 400,
    MOST_WIDENINGS = 200,
    DISTANCE_PHASES = 2
};

typedef ARRAY(const Num *) States;

typedef struct {
    int arc; /* which its states take; -1 if the zone has one piece for all */
    States samples;
    Constraints equations; /* the samples' affine hull */
    Constraints bounds;
    Num *moduli; /* for each variable: the gcd of its differences between samples */
} Piece;

typedef struct {
    ARRAY(Piece) pieces;
    bool is_closed;
} Plot;

typedef struct {
    Arena *arena;
    Refuter *refuter;
    Zones zones;
    ARRAY(Plot) plots;    /* for each zone */
    RecurrentCases cases; /* likewise */
    int *zone_of;         /* for each node; -1 for none */
} Haven;

static int find_zone(Haven *self, int node) {
    if (self->zone_of[node] < 0) {
        self->zone_of[node] = self->zones.count;
        ARRAY_PUSH(self->arena, &self->zones, (Zone){.node = node});
        ARRAY_PUSH(self->arena, &self->plots, (Plot){0});
        ARRAY_PUSH(self->arena, &self->cases, (RecurrentCase){0});
    }
    return self->zone_of[node];
}

static void add_way(Haven *self, int *arc) {
    int from = find_zone(self, refuter_arc(self->refuter, *arc)->from);
    int to = find_zone(self, refuter_arc(self->refuter, *arc)->to);
    Zone *zone = &self->zones.items[from];
    ARRAY_EACH (way, zone->ways)
        if (way->arcs.items[0] == *arc)
            return;
    ARRAY_PUSH(self->arena, &zone->ways, (Way){{arc, 1, 1}, to});
}

static Piece *find_piece(Haven *self, int zone, int arc) {
    Plot *plot = &self->plots.items[zone];
    ARRAY_EACH (piece, plot->pieces)
        if (piece->arc == arc)
            return piece;
    ARRAY_PUSH(self->arena, &plot->pieces, (Piece){.arc = arc});
    return &ARRAY_LAST(plot->pieces);
}

static bool cycles_accept(const Haven *self) {
    Ints *targets = ARENA_NEW(self->arena, Ints, self->zones.count);
    for (int z = 0; z < self->zones.count; z++)
        ARRAY_EACH (way, self->zones.items[z].ways)
            if (!refuter_arc(self->refuter, way->arcs.items[0])->is_accepting)
                ARRAY_PUSH(self->arena, &targets[z], way->target);
    return moves_are_acyclic(self->arena, self->zones.count, targets);
}

/* Karr's join: one equation that the state violates is used up to mend the others. */
static Constraints join_equations(Arena *arena, Constraints equations, const Num *state) {
    Constraints kept = {0};
    const Affine *pivot = NULL;
    ARRAY_EACH (equation, equations) {
        Affine form = equation->form;
        Num error = affine_evaluate(form, state);
        if (!num_is_zero(error) && !pivot) {
            pivot = &equation->form;
            continue;
        }
        if (!num_is_zero(error))
            form = affine_add_scaled(
                arena, form, num_negate(num_divide(error, affine_evaluate(*pivot, state))), *pivot);
        ARRAY_PUSH(arena, &kept, (Constraint){form, RELATION_EQUAL});
    }
    return kept;
}

static void absorb(Haven *self, Piece *piece, const Num *state) {
    if (!constraints_hold(piece->equations, state))
        piece->equations = join_equations(self->arena, piece->equations, state);
    int kept = 0;
    ARRAY_EACH (bound, piece->bounds)
        if (constraint_holds(*bound, state))
            piece->bounds.items[kept++] = *bound;
    budget_spend(self->refuter->budget, 1 + piece->bounds.count / 32);
    piece->bounds.count = kept;
    for (int v = 0; v < self->refuter->variable_count; v++)
        piece->moduli[v] =
            num_gcd(piece->moduli[v], num_subtract(state[v], piece->samples.items[0][v]));
}

/* Bounds of `form` from below: 0, its neighbours, and the least sample unless they keep falling. */
static void propose_lower_bounds(Haven *self, Piece *piece, Affine form) {
    Num least[2] = {0}; /* in the first and in the second half */
    int half = piece->samples.count / 2;
    for (int i = 0; i < piece->samples.count; i++) {
        Num value = affine_evaluate(form, piece->samples.items[i]);
        least[i >= half] = i == 0 || i == half ? value : num_min(least[i >= half], value);
    }
    Num lowest = half > 0 ? num_min(least[0], least[1]) : least[1];
    bool falls = half > 0 && num_less(least[1], least[0]);
    budget_spend(self->refuter->budget, 1 + piece->samples.count / 32);
    if (!falls && num_bits(lowest) <= MOST_BOUND_BITS)
        ARRAY_PUSH(
            self->arena, &piece->bounds,
            (Constraint){affine_plus(form, num_negate(num_floor(lowest))), RELATION_AT_LEAST});
    for (int bound = -1; bound <= 2 && !num_less(lowest, num_of(bound)); bound++)
        ARRAY_PUSH(self->arena, &piece->bounds,
                   (Constraint){affine_plus(form, num_of(-bound)), RELATION_AT_LEAST});
    if (self->refuter->domain == DOMAIN_RATIONALS)
        ARRAY_PUSH(self->arena, &piece->bounds, (Constraint){form, RELATION_GREATER});
}

static void propose(Haven *self, Piece *piece, const bool *live, Affine form) {
    ARRAY_EACH (monomial, form)
        if (monomial->variable >= self->refuter->variable_count || !live[monomial->variable])
            return;
    if (form.count == 0)
        return;
    propose_lower_bounds(self, piece, form);
    propose_lower_bounds(self, piece, affine_negate(self->arena, form));
}

/* The guards of the zone's ways, the guards that follow them, and how those change. */
static void propose_guards(Haven *self, const Zone *zone, Piece *piece, const bool *live) {
    Arena *arena = self->arena;
    ARRAY_EACH (way, zone->ways) {
        const Transition *step = refuter_step(self->refuter, way->arcs.items[0]);
        ARRAY_EACH (constraint, step->guard)
            propose(self, piece, live, constraint->form);
        ARRAY_EACH (later, self->zones.items[way->target].ways)
            ARRAY_EACH (constraint, refuter_step(self->refuter, later->arcs.items[0])->guard) {
                if (affine_dimension(constraint->form) > step->variable_count)
                    continue;
                Affine before = transition_after(arena, step, constraint->form);
                if (affine_same_direction(before, constraint->form))
                    continue;
                propose(self, piece, live, before);
                propose(self, piece, live, affine_subtract(arena, before, constraint->form));
            }
    }
}

static void start_piece(Haven *self, const Zone *zone, Piece *piece) {
    Arena *arena = self->arena;
    int n = self->refuter->variable_count;
    const bool *live = graph_live(self->refuter->graph, zone->node);
    const Constraint *values = constraints_of_point(arena, piece->samples.items[0], n).items;
    for (int v = 0; v < n; v++)
        if (live[v])
            ARRAY_PUSH(arena, &piece->equations, values[v]);
    piece->moduli = ARENA_NEW(arena, Num, n);
    ARRAY_EACH (sample, piece->samples)
        absorb(self, piece, *sample);

    piece->bounds =
        constraints_as_inequalities(arena, refuter_invariant(arena, self->refuter, zone->node));
    propose_guards(self, zone, piece, live);
    Affines varying = {0};
    for (int v = 0; v < n; v++) {
        Affine variable = affine_variable(arena, v);
        propose(self, piece, live, variable);
        if (num_is_zero(piece->moduli[v]) || varying.count == MOST_PAIRED_VARIABLES)
            continue;
        ARRAY_EACH (other, varying) {
            propose(self, piece, live, affine_add(arena, *other, variable));
            propose(self, piece, live, affine_subtract(arena, *other, variable));
        }
        ARRAY_PUSH(arena, &varying, variable);
    }
    ARRAY_EACH (sample, piece->samples)
        absorb(self, piece, *sample);
}

static Facts piece_facts(const Haven *self, const Piece *piece) {
    Arena *arena = self->arena;
    const Refuter *refuter = self->refuter;
    Constraints constraints = constraints_concat(arena, piece->bounds, piece->equations);
    constraints_tidy(arena, constraints, refuter->domain, &constraints);
    Facts facts = facts_in_reading_order(arena, facts_from_constraints(arena, constraints));
    const Constraint *values =
        constraints_of_point(arena, piece->samples.items[0], refuter->variable_count).items;
    for (int v = 0; v < refuter->variable_count && refuter->domain == DOMAIN_INTEGERS; v++)
        if (num_less(num_of(1), piece->moduli[v]) && num_bits(piece->moduli[v]) < MOST_BOUND_BITS)
            ARRAY_PUSH(arena, &facts, (Fact){values[v], piece->moduli[v]});
    return facts;
}

static void update_zone(Haven *self, int zone) {
    self->zones.items[zone].pieces.count = 0;
    ARRAY_EACH (piece, self->plots.items[zone].pieces)
        ARRAY_PUSH(self->arena, &self->zones.items[zone].pieces, piece_facts(self, piece));
    Moves moves = self->cases.items[zone].moves;
    self->cases.items[zone] = zone_case(self->arena, self->refuter, &self->zones.items[zone]);
    self->cases.items[zone].moves = moves;
    self->plots.items[zone].is_closed = false;
}

/* The piece that `state` belongs in, or NULL if the state has no way to go on. */
static Piece *piece_for(Haven *self, int zone, const Num *state) {
    ARRAY_EACH (way, self->zones.items[zone].ways) {
        int arc = way->arcs.items[0];
        ARRAY_EACH (piece, self->plots.items[zone].pieces)
            if ((piece->arc < 0 || piece->arc == arc) &&
                refuter_take(self->arena, self->refuter, arc, state, 0))
                return piece;
    }
    return NULL;
}

static bool widen(Haven *self, int zone, const Num *stuck) {
    ARRAY_EACH (way, self->zones.items[zone].ways) {
        const Num *next = refuter_take(self->arena, self->refuter, way->arcs.items[0], stuck, 0);
        Piece *piece = next ? piece_for(self, way->target, next) : NULL;
        if (piece) {
            absorb(self, piece, next);
            update_zone(self, way->target);
            return true;
        }
    }
    return false;
}

static bool close_region(Haven *self) {
    Num *stuck = ARENA_NEW(self->arena, Num, self->refuter->variable_count);
    int widenings = 0;
    for (int z = 0; z < self->zones.count;) {
        Plot *plot = &self->plots.items[z];
        if (plot->is_closed) {
            z++;
            continue;
        }
        SearchOutcome outcome = cases_find_moves(self->arena, self->refuter, self->cases, z,
                                                 self->zones.items[z].ways, stuck);
        plot->is_closed = outcome == SEARCH_FOUND;
        if (plot->is_closed)
            continue;
        if (outcome == SEARCH_GAVE_UP || ++widenings > MOST_WIDENINGS || !widen(self, z, stuck))
            return false;
        z = 0;
    }
    return true;
}

/* Adds the way from each piece of its zone, as an arc that has to be ranked. */
static void add_arcs_to_rank(Haven *self, Graph *graph, int zone, Way way) {
    const Transition *step = refuter_step(self->refuter, way.arcs.items[0]);
    ARRAY_EACH (piece, self->plots.items[zone].pieces) {
        Constraints states = constraints_concat(self->arena, piece->bounds, piece->equations);
        Arc arc = {.from = zone, .to = way.target, .is_accepting = true, .is_open = true};
        arc.relaxed = transition_restrict(self->arena, step, states, (Constraints){0});
        arc.transition = arc.relaxed =
            transition_simplify(self->arena, self->refuter->domain, &arc.relaxed);
        if (!transition_is_empty(self->refuter->budget, self->refuter->domain, &arc.relaxed))
            ARRAY_PUSH(self->arena, &graph->arcs, arc);
    }
}

/* One factor for all keeps their order. False if there is no component. */
static bool make_distances_whole(Haven *self) {
    Num factor = num_of(1);
    ARRAY_EACH (zone, self->zones)
        ARRAY_EACH (component, zone->distance)
            factor = num_lcm(factor, affine_denominator(*component));
    bool has_distance = false;
    ARRAY_EACH (zone, self->zones)
        ARRAY_EACH (component, zone->distance) {
            *component = affine_scale(self->arena, *component, factor);
            has_distance = true;
        }
    return has_distance;
}

/* The distances are a ranking function of the ways that do not accept. */
static bool find_distances(Haven *self) {
    Refuter *refuter = self->refuter;
    Graph graph = *refuter->graph;
    graph.nodes.count = graph.nodes.capacity = graph.arcs.count = graph.arcs.capacity = 0;
    for (int z = 0; z < self->zones.count; z++) {
        ARRAY_PUSH(self->arena, &graph.nodes, (Node){.location = self->cases.items[z].location});
        ARRAY_EACH (way, self->zones.items[z].ways)
            if (!refuter_arc(refuter, way->arcs.items[0])->is_accepting)
                add_arcs_to_rank(self, &graph, z, *way);
    }
    if (!descend(self->arena, refuter->budget, refuter->options, &graph, 0, DISTANCE_PHASES))
        return false;
    for (int z = 0; z < self->zones.count; z++)
        self->zones.items[z].distance = graph.nodes.items[z].tuple;
    return make_distances_whole(self);
}

/* False if the tail does not suit. With `splits`, each arc has a piece of its own. */
static bool start_region(Haven *self, Hops tail, bool splits) {
    const Refuter *refuter = self->refuter;
    self->zone_of = ARENA_NEW(self->arena, int, refuter->graph->nodes.count);
    for (int node = 0; node < refuter->graph->nodes.count; node++)
        self->zone_of[node] = -1;
    for (int i = 1; i < tail.count; i++) {
        Ints arcs = tail.items[i].arcs;
        ARRAY_EACH (arc, arcs)
            add_way(self, arc);
        int zone = find_zone(self, refuter_arc(refuter, arcs.items[0])->from);
        Piece *piece = find_piece(self, zone, splits ? arcs.items[0] : -1);
        ARRAY_PUSH(self->arena, &piece->samples, tail.items[i - 1].after);
    }
    bool has_choice = false;
    for (int z = 0; z < self->zones.count; z++) {
        if (self->plots.items[z].pieces.count == 0)
            return false;
        has_choice |= self->plots.items[z].pieces.count > 1;
    }
    if (has_choice != splits)
        return false;
    for (int z = 0; z < self->zones.count && !budget_is_used_up(refuter->budget); z++) {
        ARRAY_EACH (piece, self->plots.items[z].pieces)
            start_piece(self, &self->zones.items[z], piece);
        update_zone(self, z);
    }
    return !budget_is_used_up(refuter->budget);
}

bool region_enclose(Refuter *refuter, Hops tail, RecurrentCases *cases) {
    if (tail.count > MOST_SAMPLES)
        tail = (Hops){tail.items + tail.count - MOST_SAMPLES, MOST_SAMPLES, MOST_SAMPLES};
    bool is_found = false;
    for (int splits = 0; splits <= 1 && !is_found && tail.count > 1; splits++) {
        Haven region = {.arena = arena_new(), .refuter = refuter};
        is_found = start_region(&region, tail, splits) && close_region(&region) &&
                   (cycles_accept(&region) || find_distances(&region)) &&
                   zones_close(refuter, region.zones, cases);
        arena_delete(region.arena);
    }
    return is_found;
}
