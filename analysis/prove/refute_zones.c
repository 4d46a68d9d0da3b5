/* "Each state has inputs that lead into the set" is decided as in AE-VAL (Fedyukovich, Gurfinkel
 * and Sharygina 2015): take a state that no move serves yet, find inputs for it, and generalise
 * them to terms, which make a new move. */
#include "prove/refute_zones.h"

#include "check/replay.h"
#include "math/witness.h"

enum {
    SPARE_MOVES = 16,
    SHARES_FOR_MOVES = 3,
    MOST_SIMPLIFIED_ZONES = 4,
    SIMPLIFYING_WORK = 12000
};

Facts facts_from_constraints(Arena *arena, Constraints constraints) {
    Facts facts = {0};
    ARRAY_EACH (constraint, constraints)
        ARRAY_PUSH(arena, &facts, (Fact){.constraint = *constraint});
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

/* Puts `weaker` in the place of a fact, or nothing if that is NULL, provided that the zone then
 * needs no more moves. A larger zone does not harm those that lead to it. */
static bool try_weakening(Refuter *refuter, const Zone *zone, RecurrentCases cases, int number,
                          Facts *piece, int index, const Fact *weaker) {
    Facts facts = *piece;
    RecurrentCase before = cases.items[number];
    *piece = (Facts){0};
    for (int i = 0; i < facts.count; i++)
        if (i != index || weaker)
            ARRAY_PUSH(refuter->arena, piece, i == index ? *weaker : facts.items[i]);
    cases.items[number] = zone_case(refuter->results, refuter, zone);
    if (cases_find_moves(refuter->results, refuter, cases, number, zone->ways, NULL) ==
            SEARCH_FOUND &&
        cases.items[number].moves.count <= before.moves.count)
        return true;
    *piece = facts;
    cases.items[number] = before;
    return false;
}

/* If a lower bound can be halved, tries 0 and then the powers of two for it. */
static void lower_bound(Refuter *refuter, const Zone *zone, RecurrentCases cases, int number,
                        Facts *piece, int index) {
    Fact fact = piece->items[index];
    Num half = num_floor(num_divide(fact.constraint.form.constant, num_of(-2)));
    fact.constraint.form.constant = num_negate(half);
    if (fact.constraint.relation == RELATION_EQUAL || num_sign(half) <= 0 ||
        !try_weakening(refuter, zone, cases, number, piece, index, &fact))
        return;
    for (Num bound = num_of(0); num_less(bound, half);
         bound = num_max(num_of(1), num_add(bound, bound))) {
        fact.constraint.form.constant = num_negate(bound);
        if (try_weakening(refuter, zone, cases, number, piece, index, &fact))
            return;
    }
}

/* Leaves out needless facts, later ones first, and loosens the bounds that stay. */
static void simplify(Refuter *refuter, const Zone *zone, RecurrentCases cases, int number) {
    ARRAY_EACH (piece, zone->pieces)
        for (int i = piece->count - 1; i >= 0 && !budget_is_used_up(refuter->budget); i--)
            if (!try_weakening(refuter, zone, cases, number, piece, i, NULL))
                lower_bound(refuter, zone, cases, number, piece, i);
}

bool zones_close(Refuter *refuter, Zones self, RecurrentCases *result) {
    Arena *arena = refuter->results;
    RecurrentCases cases = {0};
    ARRAY_EACH (zone, self)
        ARRAY_PUSH(arena, &cases, zone_case(arena, refuter, zone));
    Budget *outer = refuter->budget;
    Budget part = refuter_share(refuter);
    part.left *= SHARES_FOR_MOVES + self.count;
    refuter->budget = &part;
    bool is_closed = true;
    for (int z = 0; z < self.count && is_closed; z++)
        is_closed =
            cases_find_moves(arena, refuter, cases, z, self.items[z].ways, NULL) == SEARCH_FOUND;

    part = refuter_extra_budget(refuter, SIMPLIFYING_WORK);
    for (int z = self.count - 1; z >= 0 && is_closed && self.count <= MOST_SIMPLIFIED_ZONES; z--)
        simplify(refuter, &self.items[z], cases, z);
    refuter->budget = outer;
    *result = cases;
    return is_closed;
}
