/* On seeded systems with few states, the prover must agree with exhaustive search,
 * and the checker must never accept a proof for a system that has an accepting run. */
#include "base/components.h"
#include "check/proof.h"
#include "prove/prove.h"
#include "report/reason.h"
#include "support/expect.h"
#include "support/random_term.h"
#include "support/reasons.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOCATIONS = 4, VARIABLES = 2, LIMIT = 4, VALUES = 2 * LIMIT + 1 };
enum { STATES = LOCATIONS * VALUES * VALUES };

static const Term *is_in_range(Arena *arena, const Term *value) {
    return term_and(arena, term_at_most(arena, term_integer(arena, -LIMIT), value),
                    term_at_most(arena, value, term_integer(arena, LIMIT)));
}

/* Mostly a step up or down, since other updates soon reach a fixed point. */
static const Term *random_value(Arena *arena, Random *random, int variable, int input_count) {
    int style = random_between(random, 0, 5);
    if (style == 0 && input_count)
        return term_input(arena, 0);
    if (style == 1)
        return random_number_term(arena, random, VARIABLES, 2);
    const Term *step = style == 2 ? term_variable(arena, 1 - variable)
                                  : term_integer(arena, random_between(random, -2, 1));
    return term_add(arena, term_variable(arena, variable), step);
}

/* The guard keeps every value in range, before and after. */
static Edge random_edge(Arena *arena, Random *random, int from) {
    Edge edge = {.from = from};
    edge.to = random_between(random, 1, LOCATIONS - 1);
    edge.input_count = random_between(random, 0, 1);
    edge.is_accepting = random_between(random, 0, 3) > 0;
    edge.guard = random_formula_term(arena, random, VARIABLES, random_between(random, 0, 2));
    if (edge.input_count)
        edge.guard = term_and(arena, edge.guard, is_in_range(arena, term_input(arena, 0)));
    for (int v = 0; v < VARIABLES; v++) {
        const Term *value = random_value(arena, random, v, edge.input_count);
        ARRAY_PUSH(arena, &edge.updates, (Update){v, value});
        edge.guard = term_and(arena, edge.guard, is_in_range(arena, value));
        if (from == 0)
            edge.guard = term_and(arena, edge.guard, is_in_range(arena, term_variable(arena, v)));
    }
    return edge;
}

static System random_system(Arena *arena, Random *random) {
    System system = {.domain = DOMAIN_INTEGERS};
    ARRAY_PUSH(arena, &system.variables, (Variable){.name = "x"});
    ARRAY_PUSH(arena, &system.variables, (Variable){.name = "y"});
    for (int from = 0; from < LOCATIONS; from++) {
        ARRAY_PUSH(arena, &system.locations, (Location){0});
        for (int count = random_between(random, 1, 2); count > 0; count--)
            ARRAY_PUSH(arena, &system.edges, random_edge(arena, random, from));
    }
    return system;
}

static int state_number(int location, const Num *values) {
    return (int)((location * VALUES + values[0].numerator + LIMIT) * VALUES + values[1].numerator +
                 LIMIT);
}

static bool has_accepting_run(Arena *arena, const System *system) {
    Ints successors[STATES] = {0};
    Ints accepting[STATES] = {0};
    bool is_reached[STATES] = {0};
    Ints queue = {0};
    for (int state = 0; state < VALUES * VALUES; state++)
        ARRAY_PUSH(arena, &queue, state);
    for (int i = 0; i < queue.count; i++) {
        int state = queue.items[i];
        ARRAY_EACH (edge, system->edges)
            for (int input = -LIMIT; input <= LIMIT && edge->from == state / VALUES / VALUES;
                 input++) {
                Num values[] = {num_of(state / VALUES % VALUES - LIMIT),
                                num_of(state % VALUES - LIMIT)};
                if (!edge_take(edge, values, (Num[]){num_of(input)}))
                    continue;
                int next = state_number(edge->to, values);
                ARRAY_PUSH(arena, &successors[state], next);
                if (edge->is_accepting)
                    ARRAY_PUSH(arena, &accepting[state], next);
                if (!is_reached[next])
                    ARRAY_PUSH(arena, &queue, next);
                is_reached[next] = true;
            }
    }
    Components components = components_find(arena, STATES, successors);
    for (int state = 0; state < STATES; state++)
        ARRAY_EACH (next, accepting[state])
            if (components.of[state] == components.of[*next])
                return true;
    return false;
}

/* Changes one edge at a time; the old proof must fail whenever that lets a run accept. */
static int try_old_proof(Arena *arena, Random *random, System system, const Proof *proof) {
    int rejections = 0;
    for (int e = 0; e < system.edges.count; e++) {
        System changed = system;
        changed.edges.items = ARENA_COPY(arena, Edge, system.edges.items, system.edges.count);
        changed.edges.items[e] = random_edge(arena, random, system.edges.items[e].from);
        if (random_between(random, 0, 3))
            changed.edges.items[e].to = system.edges.items[e].to;
        Budget budget = budget_new(0);
        if (has_accepting_run(arena, &changed))
            rejections += EXPECT(check_proof(&budget, &changed, proof).outcome != CHECK_PASSED);
    }
    return rejections;
}

int main(int argc, char **argv) {
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 300;
    int verdicts[VERDICT_NO_FUNCTION] = {0};
    int rejections = 0;
    Options options = options_default();
    for (int seed = 0; seed < count; seed++) {
        Arena *arena = arena_new();
        Random random = {(uint64_t)seed};
        System system = random_system(arena, &random);
        Budget whole = budget_new(0);
        Budget budget = budget_part(&whole, 500 * WORK_PER_MILLISECOND);
        Result result = prove_system(arena, &budget, NULL, &options, &system);
        Verdict truth = has_accepting_run(arena, &system) ? VERDICT_REFUTED : VERDICT_PROVED;
        verdicts[result.verdict]++;
        if (!EXPECT(result.verdict == VERDICT_UNKNOWN ? !reason_is_bug(&result.reason)
                                                      : result.verdict == truth))
            printf("    seed %d: %s\n", seed,
                   result.reason.kind ? reason_words(arena, &result.reason) : "wrong verdict");
        if (result.proof)
            rejections += try_old_proof(arena, &random, system, result.proof);
        arena_delete(arena);
    }
    printf("%d proved, %d refuted, %d unknown; %d stale proofs rejected\n",
           verdicts[VERDICT_PROVED], verdicts[VERDICT_REFUTED], verdicts[VERDICT_UNKNOWN],
           rejections);
    EXPECT(verdicts[VERDICT_PROVED] > count / 5 && verdicts[VERDICT_REFUTED] > count / 10);
    EXPECT(verdicts[VERDICT_UNKNOWN] < count / 20 && rejections > count / 20);
    return expect_summary();
}
