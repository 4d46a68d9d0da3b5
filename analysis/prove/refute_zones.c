/* "Each state has inputs that lead into the set" is decided as in AE-VAL (Fedyukovich, Gurfinkel
 * and Sharygina 2015): take a state that no move serves yet, find inputs for it, and generalise
 * them to terms, which make a new move. */
#include "prove/refute_zones.h"

#include "check/replay.h"
#include "math/point.h"
#include "math/witness.h"

enum { SPARE_MOVES = 16, MOST_SIMPLIFIED_ZONES = 4, SIMPLIFYING_WORK = 12000 };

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

/* Over the variables of the system, or over `state` if that is given. */
static const Term *zone_formula(Arena *arena, const Refuter *refuter, const Zone *zone,
                                const Term *const *state) {
    const Term **variables = ARENA_NEW(arena, const Term *, refuter->variable_count);
    for (int v = 0; v < refuter->variable_count; v++) {
        int number = refuter->graph->system_variables[v];
        variables[v] = state ? state[number] : term_variable(arena, number);
    }
    Terms pieces = {0};
    ARRAY_EACH (piece, zone->pieces) {
        Terms facts = {0};
        ARRAY_EACH (fact, *piece)
            ARRAY_PUSH(arena, &facts, fact_formula(arena, *fact, variables));
        ARRAY_PUSH(arena, &pieces, term_all(arena, facts));
    }
    return term_any(arena, pieces);
}

static const Term *way_succeeds(Arena *arena, const Refuter *refuter, const Zone *target,
                                const Passage *passage) {
    return term_and(arena, passage->enabled, zone_formula(arena, refuter, target, passage->after));
}

/* Adds a move along `way` that serves `state`, a state of the system. */
static SearchOutcome add_move(Arena *arena, Arena *scratch, Refuter *refuter, Zones zones, Way way,
                              const Num *state, Moves *moves) {
    int count = refuter->system->variables.count;
    const Zone *target = &zones.items[way.target];
    const Term **values = ARENA_NEW(scratch, const Term *, count);
    for (int v = 0; v < count; v++)
        values[v] = term_constant(scratch, state[v]);
    Passage passage = refuter_passage(scratch, refuter, way.arcs, values, 0);
    Num *model = ARENA_NEW(scratch, Num, count + passage.input_count);
    SearchOutcome outcome = point_of_formula(refuter->budget, refuter->domain,
                                             way_succeeds(scratch, refuter, target, &passage),
                                             model + count, passage.input_count);
    if (outcome != SEARCH_FOUND)
        return outcome;

    for (int v = 0; v < count; v++)
        model[v] = state[v];
    passage = refuter_passage(scratch, refuter, way.arcs, NULL, count);
    const Term *const *inputs =
        witness_find(arena, refuter->domain, way_succeeds(scratch, refuter, target, &passage),
                     model, count, passage.input_count);
    budget_spend(refuter->budget, 5 + (int64_t)passage.input_count * passage.input_count);
    ARRAY_PUSH(arena, moves,
               (Move){passage_strides(arena, refuter->system, &passage, inputs), way.target});
    return SEARCH_FOUND;
}

static SearchOutcome find_moves(Arena *arena, Arena *scratch, Refuter *refuter, Zones zones,
                                const Zone *zone, Moves *moves, Num *state) {
    const Term *unserved = zone_formula(scratch, refuter, zone, NULL);
    for (int served = 0; served <= SPARE_MOVES + 2 * zone->ways.count;) {
        for (; served < moves->count; served++) {
            const Move *move = &moves->items[served];
            Effect effect = move_effect(scratch, refuter->system, move);
            const Term *succeeds =
                way_succeeds(scratch, refuter, &zones.items[move->target],
                             &(Passage){.enabled = effect.enabled, .after = effect.after});
            unserved = term_and(scratch, unserved, term_not(scratch, succeeds));
        }
        SearchOutcome outcome = point_of_formula(refuter->budget, refuter->domain, unserved, state,
                                                 refuter->system->variables.count);
        if (outcome != SEARCH_FOUND)
            return outcome == SEARCH_NONE ? SEARCH_FOUND : SEARCH_GAVE_UP;
        outcome = SEARCH_NONE;
        for (int w = 0; w < zone->ways.count && outcome == SEARCH_NONE; w++)
            outcome = add_move(arena, scratch, refuter, zones, zone->ways.items[w], state, moves);
        if (outcome != SEARCH_FOUND)
            return outcome;
    }
    return SEARCH_GAVE_UP;
}

SearchOutcome zones_find_moves(Arena *arena, Refuter *refuter, Zones self, int zone, Moves *moves,
                               Num *stuck) {
    Arena *scratch = arena_new();
    Num *state = ARENA_NEW(scratch, Num, refuter->system->variables.count);
    SearchOutcome outcome =
        find_moves(arena, scratch, refuter, self, &self.items[zone], moves, state);
    const bool *live = refuter_live(refuter, self.items[zone].node);
    for (int v = 0; stuck && v < refuter->variable_count; v++)
        stuck[v] = live[v] ? state[refuter->graph->system_variables[v]] : num_of(0);
    arena_delete(scratch);
    return outcome;
}

/* Leaves out each fact without which the zone's states still have moves. A larger zone does not
 * harm those that lead to it. Later facts go first. */
static void simplify(Refuter *refuter, Zones zones, int zone, Moves *moves) {
    Arena *arena = refuter->results;
    ARRAY_EACH (piece, zones.items[zone].pieces)
        for (int i = piece->count - 1; i >= 0 && !budget_is_used_up(refuter->budget); i--) {
            Facts before = *piece;
            *piece = (Facts){0};
            for (int k = 0; k < before.count; k++)
                if (k != i)
                    ARRAY_PUSH(refuter->arena, piece, before.items[k]);
            Moves others = {0};
            if (zones_find_moves(arena, refuter, zones, zone, &others, NULL) == SEARCH_FOUND &&
                others.count <= moves->count)
                *moves = others;
            else
                *piece = before;
        }
}

bool zones_close(Refuter *refuter, Zones self, RecurrentCases *cases) {
    Arena *arena = refuter->results;
    RecurrentCase *found = ARENA_NEW(arena, RecurrentCase, self.count);
    for (int z = 0; z < self.count; z++)
        if (zones_find_moves(arena, refuter, self, z, &found[z].moves, NULL) != SEARCH_FOUND)
            return false;

    Budget *outer = refuter->budget;
    Budget part = budget_part(outer, SIMPLIFYING_WORK);
    refuter->budget = &part;
    for (int z = self.count - 1; z >= 0 && self.count <= MOST_SIMPLIFIED_ZONES; z--)
        simplify(refuter, self, z, &found[z].moves);
    refuter->budget = outer;

    for (int z = 0; z < self.count; z++) {
        found[z].location = refuter->graph->nodes.items[self.items[z].node].location;
        found[z].states = zone_formula(arena, refuter, &self.items[z], NULL);
    }
    *cases = (RecurrentCases){found, self.count, self.count};
    return true;
}
