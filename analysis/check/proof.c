#include "check/proof.h"

#include "check/blocks.h"

static void note_stray_leaf(void *variable_count, const Term *term) {
    int *count = variable_count;
    if (term->kind == TERM_INPUT || (term->kind == TERM_VARIABLE && term->index >= *count))
        *count = -1;
}

static bool is_well_formed(const System *system, const Proof *proof) {
    if (proof->cases.count == 0 || proof->cases.items[0].location != system->start)
        return false;
    ARRAY_EACH (entry, proof->cases) {
        int variable_count = system->variables.count;
        term_visit(entry->invariant, note_stray_leaf, &variable_count);
        if (variable_count < 0 || entry->location < 0 || entry->location >= system->locations.count)
            return false;
        ARRAY_EACH (component, entry->tuple)
            if (affine_dimension(*component) > variable_count)
                return false;
        ARRAY_EACH (successor, entry->successors)
            if (*successor < 0 || *successor >= proof->cases.count)
                return false;
    }
    return true;
}

/* form >= 0, where `states` has the `n` values before a block and then those after it. */
static const Term *is_not_negative(Arena *arena, Affine form, const Term *const *states) {
    return term_from_constraint(arena, (Constraint){form, RELATION_AT_LEAST}, states);
}

/* Built from the last component backwards:
 *     fine(i) = (f_i >= 0 and f_i - g_i' >= 1) or (f_i - g_i' >= 0 and fine(i + 1)),
 * and past the end the tuple has stayed, which is fine without an accepting edge. */
static const Term *falls_or_stays(Arena *arena, Affines f, Affines g, const Term *const *states,
                                  int n, const Term *accepted) {
    const Term *fine = term_not(arena, accepted);
    for (int i = (f.count > g.count ? f.count : g.count) - 1; i >= 0; i--) {
        Affine before = i < f.count ? f.items[i] : (Affine){0};
        Affine after = i < g.count ? affine_shift(arena, g.items[i], 0, n) : (Affine){0};
        Affine loss = affine_subtract(arena, before, after);
        const Term *falls = term_and(arena, is_not_negative(arena, before, states),
                                     is_not_negative(arena, affine_plus(loss, num_of(-1)), states));
        fine = term_or(arena, falls, term_and(arena, is_not_negative(arena, loss, states), fine));
    }
    return fine;
}

static const Term *violation(Arena *arena, const System *system, const Proof *proof,
                             const ProofCase *from, const Arrival *end) {
    int n = system->variables.count;
    const Term **states = ARENA_NEW(arena, const Term *, 2 * n);
    for (int v = 0; v < n; v++) {
        states[v] = term_variable(arena, v);
        states[n + v] = end->state[v];
    }
    Terms ways_on = {0};
    ARRAY_EACH (successor, from->successors) {
        const ProofCase *to = &proof->cases.items[*successor];
        if (to->location != end->location)
            continue;
        const Term *invariant =
            ranges_simplify(arena, &(Ranges){system->domain, end->ranges, NULL}, to->invariant);
        if (invariant->kind != TERM_FALSE)
            ARRAY_PUSH(
                arena, &ways_on,
                term_and(arena, term_substitute(arena, invariant, end->state, NULL),
                         falls_or_stays(arena, from->tuple, to->tuple, states, n, end->accepted)));
    }
    return term_and(arena, term_and(arena, from->invariant, end->condition),
                    term_not(arena, term_any(arena, ways_on)));
}

static void add_obligations(Arena *arena, Budget *budget, const System *system, const Proof *proof,
                            Blocks *blocks, int number, Obligations *obligations) {
    const ProofCase *from = &proof->cases.items[number];
    int n = system->variables.count;
    Strings names = {(const char **)system_variable_names(arena, system), n, n};
    if (number == 0)
        ARRAY_PUSH(arena, obligations,
                   (Obligation){"case 1 covers every start state", system->domain,
                                term_not(arena, from->invariant), names});
    const char *claim =
        arena_format(arena,
                     "a block from case %d reaches the invariant of a successor, and the tuple "
                     "falls, or stays where no edge accepts",
                     number + 1);
    Arrivals ends = blocks_follow(arena, budget, blocks, from->location, from->invariant);
    ARRAY_EACH (end, ends) {
        const Term *formula = violation(arena, system, proof, from, end);
        if (formula->kind != TERM_FALSE)
            ARRAY_PUSH(arena, obligations, (Obligation){claim, system->domain, formula, names});
    }
}

/* A proof of one case says that no run gets far, and has all its work in one block. */
static Blocks *blocks_of(Arena *arena, const System *system, const Proof *proof,
                         bool uses_intervals) {
    Blocks *blocks = blocks_new(arena, system, proof->is_cut, uses_intervals);
    if (blocks && proof->cases.count == 1)
        blocks_merge_at_once(blocks);
    return blocks;
}

Check check_proof(Budget *budget, const System *system, const Proof *proof) {
    if (!is_well_formed(system, proof))
        return (Check){CHECK_FAILED, "the cases fit the system"};
    Arena *arena = arena_new();
    Blocks *blocks = blocks_of(arena, system, proof, true);
    Check check = {blocks ? CHECK_PASSED : CHECK_FAILED, "the cases cut every cycle"};
    for (int number = 0; number < proof->cases.count && check.outcome == CHECK_PASSED; number++) {
        Arena *scratch = arena_new();
        Obligations obligations = {0};
        add_obligations(scratch, budget, system, proof, blocks, number, &obligations);
        check = check_obligations(budget, obligations);
        check.claim = "each block keeps the invariants and lowers the tuple";
        arena_delete(scratch);
    }
    arena_delete(arena);
    return check;
}

Obligations proof_obligations(Arena *arena, const System *system, const Proof *proof) {
    Budget budget = budget_new(0);
    Blocks *blocks = blocks_of(arena, system, proof, false);
    Obligations obligations = {0};
    for (int number = 0; number < proof->cases.count; number++)
        add_obligations(arena, &budget, system, proof, blocks, number, &obligations);
    return obligations;
}
