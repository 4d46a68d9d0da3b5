/* The product against exhaustive search: on small systems with finitely many states, it has an
 * accepting run exactly if the graph of all states has one when the automaton reads every step. */
#include "buchi/product.h"
#include "support/expect.h"
#include "support/random_formula.h"
#include "support/small_system.h"

#include <stdio.h>

static void test_random_product(int seed, int *accepting_count, int *saving_count) {
    Arena *arena = arena_new();
    Random random = {(uint64_t)seed};
    System program = small_system(arena, &random);
    Alphabet alphabet = alphabet_new(arena, small_atoms(arena, &random));
    const Formula *formula =
        random_formula(arena, &random, 1 + seed % 5, SMALL_ATOM_COUNT, seed % 4 == 0);
    Budget budget = budget_new(0);
    Automaton plain;
    EXPECT(automaton_from_formula(arena, &budget, formula, false, alphabet.literals, &plain));
    Automaton reduced = automaton_reduce(arena, &budget, &plain);

    Product product =
        product_new(arena, &program, &reduced, &alphabet, !formula_contains(formula, FORMULA_NEXT));
    bool expected = small_system_is_accepted(arena, &program, &plain, &alphabet);
    if (!EXPECT(small_system_is_accepted(arena, &product.system, NULL, NULL) == expected))
        fprintf(stderr, "seed %d\n", seed);
    *accepting_count += expected;
    *saving_count += product.system.edges.count <
                     product_new(arena, &program, &reduced, &alphabet, false).system.edges.count;
    arena_delete(arena);
}

int main(void) {
    enum { COUNT = 20000 };
    int accepting_count = 0;
    int saving_count = 0;
    for (int seed = 0; seed < COUNT; seed++)
        test_random_product(seed, &accepting_count, &saving_count);
    EXPECT(accepting_count > COUNT / 5 && accepting_count < COUNT * 4 / 5);
    EXPECT(saving_count > COUNT / 10);
    return expect_summary();
}
