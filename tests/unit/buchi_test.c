/* The automata against the meaning of their formulas on random lassos, and their sizes. */
#include "buchi/automaton.h"
#include "read/ltl/ltl.h"
#include "support/expect.h"
#include "support/random_formula.h"

#include <stdio.h>
#include <string.h>

enum { ATOM_COUNT = 5 };

/* Three propositions, the negation of the first, and `true`. */
static const Literal literals[ATOM_COUNT] = {
    {0, false}, {1, false}, {2, false}, {0, true}, {-1, false}};

static Word random_word(Arena *arena, Random *random) {
    int length = random_between(random, 1, 6);
    const Truth **letters = ARENA_NEW(arena, const Truth *, length);
    for (int i = 0; i < length; i++) {
        Truth *letter = ARENA_NEW(arena, Truth, ATOM_COUNT);
        for (int atom = 0; atom < 3; atom++)
            letter[atom] = truth_of(random_between(random, 0, 1));
        letter[3] = truth_not(letter[0]);
        letter[4] = TRUTH_TRUE;
        letters[i] = letter;
    }
    return (Word){length, random_between(random, 0, length - 1), letters};
}

static bool label_holds(Label label, const Truth *letter) {
    for (int i = 0; i < 3; i++)
        if (bits_has(letter[i] == TRUTH_TRUE ? label.failing : label.holding, i))
            return false;
    return true;
}

/* Pairs each state with each position, and looks for an accepting cycle. */
static bool accepts(Arena *arena, const Automaton *automaton, const Word *word) {
    Automaton runs = {0};
    ARRAY_EACH (edges, automaton->states)
        for (int i = 0; i < word->length; i++) {
            BuchiEdges taken = {0};
            ARRAY_EACH (edge, *edges)
                if (label_holds(edge->label, word->letters[i]))
                    ARRAY_PUSH(arena, &taken,
                               (BuchiEdge){.to = edge->to * word->length + word_next(word, i),
                                           .is_accepting = edge->is_accepting});
            ARRAY_PUSH(arena, &runs.states, taken);
        }
    return automaton_trim(arena, &runs).states.items[0].count > 0;
}

static void test_random_formula(int seed) {
    Arena *arena = arena_new();
    Random random = {(uint64_t)seed};
    const Formula *formula = random_formula(arena, &random, 1 + seed % 9, ATOM_COUNT, seed % 3);
    bool is_negated = seed % 2;
    Budget budget = budget_new(0);
    Automaton plain;
    EXPECT(automaton_from_formula(arena, &budget, formula, is_negated, literals, &plain));
    /* A reduction that is cut short must still be right. */
    Budget part = budget_part(&budget, seed % 5 ? 1000000 : random_between(&random, 1, 300));
    Automaton reduced = automaton_reduce(arena, &part, &plain);
    for (int i = 0; i < 25; i++) {
        Word word = random_word(arena, &random);
        bool expected = formula_evaluate(arena, formula, &word)[0] == truth_of(!is_negated);
        if (!EXPECT(accepts(arena, &plain, &word) == expected &&
                    accepts(arena, &reduced, &word) == expected))
            fprintf(stderr, "seed %d\n", seed);
    }
    arena_delete(arena);
}

/* Atoms are told apart by their first letter. -1 if the translation gives up. */
static int count_states(const char *text, int64_t work) {
    Arena *arena = arena_new();
    Source source = source_new(arena, text, (int)strlen(text));
    const Property *property = ltl_read_formula(arena, &source).items;
    Literal *letters = ARENA_NEW(arena, Literal, property->atoms.count);
    for (int i = 0; i < property->atoms.count; i++)
        letters[i].proposition = *property->atoms.items[i].text - 'a';
    Budget unlimited = budget_new(0);
    Budget budget = budget_part(&unlimited, work);
    Automaton automaton;
    int count = -1;
    if (automaton_from_formula(arena, &budget, property->formula, true, letters, &automaton))
        count = automaton_reduce(arena, &budget, &automaton).states.count;
    arena_delete(arena);
    return count;
}

static void test_sizes(void) {
    static const struct {
        const char *formula;
        int states;
    } cases[] = {
        {"G\"a\"", 2},
        {"F\"a\"", 1},
        {"FG\"a\"", 1},
        {"GF\"a\"", 2},
        {"G(\"a\" ==> F\"b\")", 2},
        {"!\"a\" WU \"b\"", 2},
        {"G(\"a\" ==> X\"b\")", 3},
        {"GF\"c\" ==> G(\"a\" ==> F\"b\")", 2},
        {"GF\"c\" && GF\"d\" && GF\"e\" && GF\"f\" ==> G(\"a\" ==> F\"b\")", 5},
        {"G(\"a\" && !\"c\" && F\"c\" ==> !\"b\" U \"c\")", 4},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int states = count_states(cases[i].formula, 1000000);
        if (!EXPECT(states > 0 && states <= cases[i].states))
            fprintf(stderr, "%s has %d states\n", cases[i].formula, states);
    }
    EXPECT(count_states("G\"a\" || G\"b\" || G\"c\" || G\"d\" || G\"e\" || G\"f\"", 100) == -1);
}

int main(void) {
    for (int seed = 0; seed < 4000; seed++)
        test_random_formula(seed);
    test_sizes();
    return expect_summary();
}
