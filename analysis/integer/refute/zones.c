/* "Each state has inputs that lead into the set" is decided as in AE-VAL (Fedyukovich, Gurfinkel
 * and Sharygina 2015): take a state that no move serves yet, find inputs for it, and generalise
 * them to terms, which make a new move. */
#include "integer/refute/zones.h"

#include "check/replay.h"
#include "math/witness.h"

enum {
    SPARE_MOVES = 16,
    LIKELY_WORK_PER_ZONE = 10000,
    SHARES_FOR_MOVES = 3,
    MOST_SIMPLIFIED_ZONES = 8,
    SIMPLIFYING_WORK = 12000
};

Facts facts_from_constraints(Arena *arena, Constraints constraints) {
    Facts facts = {0};
    ARRAY_EACH (constraint, constraints)
        ARRAY_PUSH(arena, &facts, (Fact){.constraint = *constraint});
    return facts;
}

/* With p a variable whose stride is least, k = (x_p - s_p) / d_p. */
Facts facts_of_ray(Arena *arena, const Refuter *refuter, int node, const Num *state,
                   const Num *stride, Affine *round) {
    const bool *live = graph_live(refuter->graph, node);
    int pivot = -1;
    for (int v = 0; v < refuter->variable_count; v++)
        if (!num_is_zero(stride[v]) &&
            (pivot < 0 || num_less(num_abs(stride[v]), num_abs(stride[pivot]))))
            pivot = v;
    const Constraint *offsets = constraints_of_point(arena, state, refuter->variable_count).items;
    Facts facts = {0};
    Affine rounds = {0};
    if (pivot >= 0) {
        rounds = affine_scale(arena, offsets[pivot].form, num_divide(num_of(1), stride[pivot]));
        ARRAY_PUSH(arena, &facts, (Fact){.constraint = {rounds, RELATION_AT_LEAST}});
        if (refuter->domain == DOMAIN_INTEGERS && !num_is(num_abs(stride[pivot]), 1))
            ARRAY_PUSH(arena, &facts, (Fact){offsets[pivot], num_abs(stride[pivot])});
    }
    for (int v = 0; v < refuter->variable_count; v++) {
        Affine form = affine_add_scaled(arena, offsets[v].form, num_negate(stride[v]), rounds);
        if (live[v] && v != pivot)
            ARRAY_PUSH(arena, &facts, (Fact){.constraint = {form, RELATION_EQUAL}});
    }
    *round = rounds;
    return facts;
}

void zones_add(Arena *arena, const Refuter *refuter, Zones *self, Facts piece, Way way) {
    Zone zone = {.node = refuter_arc(refuter, way.arcs.items[0])->from};
    ARRAY_PUSH(arena, &zone.pieces, piece);
    ARRAY_PUSH(arena, &zone.ways, way);
    ARRAY_PUSH(arena, self, zone);
}

/* By the number of variables, then by the first of them, with lower bounds before upper ones. */
static bool is_read_before(Affine a, Affine b) {
    if (a.count != b.count || a.count == 0)
        return a.count < b.count;
    if (a.items[0].variable != b.items[0].variable)
        return a.items[0].variable < b.items[0].variable;
    return num_sign(a.items[0].coefficient) > num_sign(b.items[0].coefficient);
}

Facts facts_in_reading_order(Arena *arena, Facts self) {
    self.items = ARENA_COPY(arena, Fact, self.items, self.count);
    self.capacity = self.count;
    for (int i = 1; i < self.count; i++) {
        Fact fact = self.items[i];
        int at = i;
        for (; at > 0 && is_read_before(fact.constraint.form, self.items[at - 1].constraint.form);
             at--)
            self.items[at] = self.items[at - 1];
        self.items[at] = fact;
    }
    return self;
}

static const Term *fact_formula(Arena *arena, Fact fact, const Term *const *variables) {
    if (num_is_zero(fact.modulus))
        return term_from_constraint(arena, fact.constraint, variables);
    Affine form = fact.constraint.form;
    const Term *residue = term_constant(arena, num_negate(form.constant));
    form.constant = num_of(0);
    return term_equal(arena,
                      term_modulo(arena, term_from_affine(arena, form, variables), fact.modulus),
                      term_modulo(arena, residue, fact.modulus));
}

RecurrentCase zone_case(Arena *arena, const Refuter *refuter, const Zone *self) {
    const Term **variables =
        ARENA_NEW(arena, const Term *, refuter->variable_count + self->products.factors.count);
    for (int v = 0; v < refuter->variable_count; v++)
        variables[v] = term_variable(arena, refuter->graph->system_variables[v]);
    for (int p = 0; p < self->products.factors.count; p++)
        variables[refuter->variable_count + p] = product_term(arena, &self->products, p, variables);
    Terms pieces = {0};
    ARRAY_EACH (piece, self->pieces) {
        Terms facts = {0};
        Facts ordered = facts_in_reading_order(arena, *piece);
        ARRAY_EACH (fact, ordered)
            ARRAY_PUSH(arena, &facts, fact_formula(arena, *fact, variables));
        ARRAY_PUSH(arena, &pieces, term_all(arena, facts));
    }
    RecurrentCase result = {.location = refuter->graph->nodes.items[self->node].location,
                            .states = term_any(arena, pieces)};
    ARRAY_EACH (component, self->distance)
        ARRAY_PUSH(arena, &result.distance, term_from_affine(arena, *component, variables));
    return result;
}

typedef struct {
    Arena *arena; /* for the moves */
    Arena *scratch;
    Refuter *refuter;
    RecurrentCases cases;
    int from;
    Num *state; /* of the system, and not served by any move */
} MoveSearch;

static SearchOutcome add_move(MoveSearch *self, Way way) {
    Arena *scratch = self->scratch;
    Refuter *refuter = self->refuter;
    const System *system = refuter->system;
    int count = system->variables.count;
    Passage passage = refuter_passage(scratch, refuter, way.arcs, NULL, count);
    const Term **values = ARENA_NEW(scratch, const Term *, count + passage.input_count);
    for (int v = 0; v < count + passage.input_count; v++)
        values[v] =
            v < count ? term_constant(scratch, self->state[v]) : term_variable(scratch, v - count);
    Move move = {passage_strides(scratch, system, &passage, values + count), way.target};
    const Term *succeeds =
        move_succeeds(scratch, system, self->cases, self->from, &move,
                      (Effect){.enabled = passage.enabled, .after = passage.after});

    Num *model = ARENA_NEW(scratch, Num, count + passage.input_count);
    SearchOutcome outcome =
        refuter_satisfy(refuter, term_substitute(scratch, succeeds, values, NULL), model + count,
                        passage.input_count);
    if (outcome != SEARCH_FOUND)
        return outcome;
    for (int v = 0; v < count; v++)
        model[v] = self->state[v];
    budget_spend(refuter->budget, 5 + (int64_t)passage.input_count * passage.input_count);
    move.path = passage_strides(
        self->arena, system, &passage,
        witness_find(self->arena, refuter->domain, succeeds, model, count, passage.input_count));
    ARRAY_PUSH(self->arena, &self->cases.items[self->from].moves, move);
    return SEARCH_FOUND;
}

static SearchOutcome find_moves(MoveSearch *self, Ways ways) {
    Arena *scratch = self->scratch;
    Refuter *refuter = self->refuter;
    const System *system = refuter->system;
    const RecurrentCase *from = &self->cases.items[self->from];
    const Term *unserved = from->states;
    for (int served = 0; served <= SPARE_MOVES + 2 * ways.count;) {
        for (; served < from->moves.count; served++) {
            const Move *move = &from->moves.items[served];
            const Term *succeeds = move_succeeds(scratch, system, self->cases, self->from, move,
                                                 move_effect(scratch, system, move));
            unserved = term_and(scratch, unserved, term_not(scratch, succeeds));
        }
        SearchOutcome outcome =
            refuter_satisfy(refuter, unserved, self->state, system->variables.count);
        if (outcome != SEARCH_FOUND)
            return outcome == SEARCH_NONE ? SEARCH_FOUND : SEARCH_GAVE_UP;
        outcome = SEARCH_NONE;
        for (int w = 0; w < ways.count && outcome == SEARCH_NONE; w++)
            outcome = add_move(self, ways.items[w]);
        if (outcome != SEARCH_FOUND)
            return outcome;
    }
    return SEARCH_GAVE_UP;
}

SearchOutcome cases_find_moves(Arena *arena, Refuter *refuter, RecurrentCases cases, int from,
                               Ways ways, Num *stuck) {
    Arena *scratch = arena_new();
    MoveSearch search = {arena, scratch, refuter,
                         cases, from,    ARENA_NEW(scratch, Num, refuter->system->variables.count)};
    SearchOutcome outcome = find_moves(&search, ways);
    const bool *live = refuter->graph->live[cases.items[from].location];
    for (int v = 0; stuck && v < refuter->variable_count; v++)
        stuck[v] = live[v] ? search.state[refuter->graph->system_variables[v]] : num_of(0);
    arena_delete(scratch);
    return outcome;
}

static bool find_all_moves(Refuter *refuter, Zones zones, RecurrentCases cases) {
    for (int z = 0; z < zones.count; z++)
        if (cases.items[z].moves.count == 0 &&
            cases_find_moves(refuter->results, refuter, cases, z, zones.items[z].ways, NULL) !=
                SEARCH_FOUND)
            return false;
    return true;
}

typedef struct {
    Refuter *refuter;
    Zones zones;
    RecurrentCases cases;
    const Facts *only; /* the piece to change; NULL for all */
} Simplifier;

static bool is_alike(Fact a, Fact b) {
    return a.constraint.relation == b.constraint.relation && num_equal(a.modulus, b.modulus) &&
           affine_same_direction(a.constraint.form, b.constraint.form);
}

/* Without the facts like `model`; or with them weakened to it, if `keeps` is set. */
static Facts weaken(Arena *arena, Facts facts, Fact model, bool keeps, bool *has_changed) {
    Facts result = {0};
    ARRAY_EACH (fact, facts) {
        bool changes =
            is_alike(*fact, model) &&
            (!keeps || num_less(fact->constraint.form.constant, model.constraint.form.constant));
        *has_changed |= changes;
        if (!changes || keeps)
            ARRAY_PUSH(arena, &result, changes ? model : *fact);
    }
    return result;
}

/* Makes the change if no zone then needs more moves. A larger zone does not harm those that lead to
 * it. */
static bool try_weakening(Simplifier *self, Fact model, bool keeps) {
    Refuter *refuter = self->refuter;
    int count = self->zones.count;
    Zones zones = {ARENA_COPY(refuter->arena, Zone, self->zones.items, count), count, count};
    RecurrentCases cases = {ARENA_COPY(refuter->arena, RecurrentCase, self->cases.items, count),
                            count, count};
    for (int z = 0; z < count; z++) {
        Zone *zone = &zones.items[z];
        const Facts *before = zone->pieces.items;
        bool has_changed = false;
        zone->pieces.items = ARENA_COPY(refuter->arena, Facts, before, zone->pieces.count);
        for (int p = 0; p < zone->pieces.count; p++)
            if (!self->only || self->only == &before[p])
                zone->pieces.items[p] =
                    weaken(refuter->arena, before[p], model, keeps, &has_changed);
        if (has_changed)
            cases.items[z] = zone_case(refuter->results, refuter, zone);
    }
    if (!find_all_moves(refuter, zones, cases))
        return false;
    for (int z = 0; z < count; z++)
        if (cases.items[z].moves.count > self->cases.items[z].moves.count)
            return false;
    for (int z = 0; z < count; z++) {
        self->cases.items[z] = cases.items[z];
        for (int p = 0; p < zones.items[z].pieces.count; p++)
            self->zones.items[z].pieces.items[p] = zones.items[z].pieces.items[p];
    }
    return true;
}

/* If a lower bound can be halved, tries 0 and then the powers of two for it. */
static void lower_bound(Simplifier *self, Fact fact) {
    Num half = num_floor(num_divide(fact.constraint.form.constant, num_of(-2)));
    fact.constraint.form.constant = num_negate(half);
    if (fact.constraint.relation == RELATION_EQUAL || num_sign(half) <= 0 ||
        !try_weakening(self, fact, true))
        return;
    for (Num bound = num_of(0); num_less(bound, half);
         bound = num_max(num_of(1), num_add(bound, bound))) {
        fact.constraint.form.constant = num_negate(bound);
        if (try_weakening(self, fact, true))
            return;
    }
}

/* Leaves out needless facts, later ones first, and loosens the bounds that stay. */
static void simplify_facts(Simplifier *self, Facts facts) {
    for (int i = facts.count - 1; i >= 0 && !budget_is_used_up(self->refuter->budget); i--)
        if (!try_weakening(self, facts.items[i], false))
            lower_bound(self, facts.items[i]);
}

/* Zones often need a fact only because the next one has it, so each goes from all at once first. */
static void simplify(Simplifier *self) {
    if (self->zones.count > 1 || self->zones.items[0].pieces.count > 1)
        simplify_facts(self, self->zones.items[0].pieces.items[0]);
    ARRAY_EACH (zone, self->zones)
        ARRAY_EACH (piece, zone->pieces) {
            self->only = piece;
            simplify_facts(self, *piece);
        }
}

bool zones_close(Refuter *refuter, Zones self, bool is_likely, RecurrentCases *result) {
    Arena *arena = refuter->results;
    RecurrentCases cases = {0};
    ARRAY_EACH (zone, self)
        ARRAY_PUSH(arena, &cases, zone_case(arena, refuter, zone));
    Budget *outer = refuter->budget;
    Budget part = refuter_share(refuter);
    part.left *= SHARES_FOR_MOVES + self.count;
    if (is_likely)
        part =
            refuter_extra_budget(refuter, part.left + LIKELY_WORK_PER_ZONE * (int64_t)self.count);
    refuter->budget = &part;
    bool is_closed = find_all_moves(refuter, self, cases);
    if (is_likely)
        budget_spend(outer, part.spent);
    part = refuter_extra_budget(refuter, SIMPLIFYING_WORK);
    if (is_closed && self.count <= MOST_SIMPLIFIED_ZONES)
        simplify(&(Simplifier){refuter, self, cases, NULL});
    refuter->budget = outer;
    *result = cases;
    return is_closed;
}
