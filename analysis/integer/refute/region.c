/* A piece starts with all the candidate facts that its sample states meet. While some state of the
 * set can only leave it, that state's successor becomes a sample too, and the facts that it
 * violates are dropped: Houdini's algorithm, with "some move" in place of "every move". Arcs that
 * the run did not take join in where a state needs them. */
#include "integer/refute/region.h"

#include "check/replay.h"
#include "integer/graph/descent.h"
#include "integer/refute/facts.h"

enum { MOST_SAMPLES = 400, MOST_WIDENINGS = 200, DISTANCE_PHASES = 2 };

typedef struct {
    int arc; /* which its first sample takes */
    States samples;
    Summary summary;
} Piece;

typedef struct {
    ARRAY(Piece) pieces;
    bool is_closed;
} Plot;

typedef enum {
    STYLE_EQUATIONS, /* no bounds, which are hard to decide for polynomials */
    STYLE_BOX,       /* facts about single variables */
    STYLE_CONVEX,    /* all facts, in one piece for each zone */
    STYLE_SPLIT,     /* one piece for each arc */
    STYLE_COUNT,
} Style;

typedef struct {
    Arena *arena;
    Refuter *refuter;
    Style style;
    Vocabulary vocabulary;
    Zones zones;
    ARRAY(Plot) plots;    /* for each zone */
    RecurrentCases cases; /* likewise */
    int *zone_of;         /* for each node; -1 for none */
} Haven;

static int find_zone(Haven *self, int node) {
    if (self->zone_of[node] < 0) {
        self->zone_of[node] = self->zones.count;
        ARRAY_PUSH(self->arena, &self->zones, (Zone){.node = node});
        ARRAY_PUSH(self->arena, &self->plots, (Plot){.is_closed = true});
        ARRAY_PUSH(self->arena, &self->cases,
                   zone_case(self->arena, self->refuter, &ARRAY_LAST(self->zones)));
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
        if (piece->arc == arc || self->style != STYLE_SPLIT)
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

static Facts piece_facts(const Haven *self, const Piece *piece) {
    Facts facts = summary_facts(self->arena, self->refuter, &piece->summary);
    Facts kept = {0};
    ARRAY_EACH (fact, facts)
        if (self->style != STYLE_BOX || fact->constraint.form.count == 1)
            ARRAY_PUSH(self->arena, &kept, *fact);
    return kept;
}

static void update_zone(Haven *self, int zone) {
    self->zones.items[zone].pieces.count = 0;
    self->zones.items[zone].products = self->vocabulary.products;
    ARRAY_EACH (piece, self->plots.items[zone].pieces)
        ARRAY_PUSH(self->arena, &self->zones.items[zone].pieces, piece_facts(self, piece));
    Moves moves = self->cases.items[zone].moves;
    self->cases.items[zone] = zone_case(self->arena, self->refuter, &self->zones.items[zone]);
    self->cases.items[zone].moves = moves;
    self->plots.items[zone].is_closed = false;
}

/* The zone's arcs, and then the other recurrent ones of its node. */
static Ints arcs_to_try(Haven *self, int zone) {
    Ints arcs = {0};
    ARRAY_EACH (way, self->zones.items[zone].ways)
        ARRAY_PUSH(self->arena, &arcs, way->arcs.items[0]);
    for (int accepts = 1; accepts >= 0; accepts--)
        ARRAY_EACH (arc, self->refuter->leaving[self->zones.items[zone].node])
            if (self->refuter->is_recurrent[*arc] &&
                refuter_arc(self->refuter, *arc)->is_accepting == accepts &&
                ints_find(arcs, *arc) < 0)
                ARRAY_PUSH(self->arena, &arcs, *arc);
    return arcs;
}

static void summarize(Haven *self, int zone, Piece *piece) {
    piece->summary = summary_new(self->arena, self->refuter, &self->vocabulary, self->zones, zone,
                                 piece->samples);
    if (self->style == STYLE_EQUATIONS)
        piece->summary.bounds.count = 0;
}

/* Makes the state one of the zone's; false if it has no arc to go on by. */
static bool admit(Haven *self, int zone, const Num *state) {
    Ints arcs = arcs_to_try(self, zone);
    ARRAY_EACH (arc, arcs) {
        if (!refuter_take(self->arena, self->refuter, *arc, state, SEED_SMALL))
            continue;
        add_way(self, arc);
        Piece *piece = find_piece(self, zone, *arc);
        ARRAY_PUSH(self->arena, &piece->samples, state);
        if (piece->samples.count == 1)
            summarize(self, zone, piece);
        else
            summary_absorb(self->arena, self->refuter, &self->vocabulary, &piece->summary, state);
        update_zone(self, zone);
        return true;
    }
    return false;
}

static bool widen(Haven *self, int zone, const Num *stuck) {
    Ints arcs = arcs_to_try(self, zone);
    ARRAY_EACH (arc, arcs) {
        const Num *next = refuter_take(self->arena, self->refuter, *arc, stuck, SEED_SMALL);
        if (next && admit(self, find_zone(self, refuter_arc(self->refuter, *arc)->to), next)) {
            add_way(self, arc);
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
        Constraints states = {0};
        Facts facts = piece_facts(self, piece);
        ARRAY_EACH (fact, facts)
            if (num_is_zero(fact->modulus) &&
                affine_dimension(fact->constraint.form) <= step->variable_count)
                ARRAY_PUSH(self->arena, &states, fact->constraint);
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

/* False if the style does not suit the tail. */
static bool start_region(Haven *self, Hops tail) {
    Refuter *refuter = self->refuter;
    self->zone_of = ARENA_NEW(self->arena, int, refuter->graph->nodes.count);
    for (int node = 0; node < refuter->graph->nodes.count; node++)
        self->zone_of[node] = -1;
    for (int i = 1; i < tail.count; i++) {
        Ints arcs = tail.items[i].arcs;
        ARRAY_EACH (arc, arcs)
            add_way(self, arc);
        int zone = find_zone(self, refuter_arc(refuter, arcs.items[0])->from);
        Piece *piece = find_piece(self, zone, arcs.items[0]);
        ARRAY_PUSH(self->arena, &piece->samples, tail.items[i - 1].after);
    }
    self->vocabulary = vocabulary_new(self->arena, refuter, self->zones);
    bool suits = self->style == STYLE_BOX || self->style == STYLE_CONVEX ||
                 (self->style == STYLE_EQUATIONS && self->vocabulary.products.factors.count > 0);
    ARRAY_EACH (plot, self->plots)
        suits |= plot->pieces.count > 1;
    for (int z = 0; suits && z < self->zones.count && !budget_is_used_up(refuter->budget); z++) {
        ARRAY_EACH (piece, self->plots.items[z].pieces)
            summarize(self, z, piece);
        update_zone(self, z);
    }
    return suits && !budget_is_used_up(refuter->budget);
}

bool region_enclose(Refuter *refuter, Hops tail, RecurrentCases *cases) {
    if (tail.count > MOST_SAMPLES)
        tail = (Hops){tail.items + tail.count - MOST_SAMPLES, MOST_SAMPLES, MOST_SAMPLES};
    bool is_found = false;
    for (Style style = 0; style < STYLE_COUNT && !is_found && tail.count > 1; style++) {
        Haven region = {.arena = arena_new(), .refuter = refuter, .style = style};
        is_found = start_region(&region, tail) && close_region(&region) &&
                   (cycles_accept(&region) || find_distances(&region)) &&
                   zones_close(refuter, region.zones, true, cases);
        arena_delete(region.arena);
    }
    return is_found;
}
