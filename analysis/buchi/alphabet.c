#include "buchi/alphabet.h"

static Literal literal_of(Arena *arena, Terms *propositions, const Term *term) {
    if (term->kind == TERM_TRUE || term->kind == TERM_FALSE)
        return (Literal){-1, term->kind == TERM_FALSE};
    const Term *negation = term_not(arena, term);
    for (int i = 0; i < propositions->count; i++) {
        if (term_same(propositions->items[i], term))
            return (Literal){i, false};
        if (term_same(propositions->items[i], negation))
            return (Literal){i, true};
    }
    ARRAY_PUSH(arena, propositions, term);
    return (Literal){propositions->count - 1, false};
}

Alphabet alphabet_new(Arena *arena, Terms atoms) {
    Literal *literals = ARENA_NEW(arena, Literal, atoms.count);
    Alphabet alphabet = {.literals = literals};
    for (int i = 0; i < atoms.count; i++)
        literals[i] = literal_of(arena, &alphabet.propositions, atoms.items[i]);
    return alphabet;
}

const Term *alphabet_term(Arena *arena, const Alphabet *self, Label label) {
    Terms conjuncts = {0};
    for (int i = bits_take(&label.holding); i >= 0; i = bits_take(&label.holding))
        ARRAY_PUSH(arena, &conjuncts, self->propositions.items[i]);
    for (int i = bits_take(&label.failing); i >= 0; i = bits_take(&label.failing))
        ARRAY_PUSH(arena, &conjuncts, term_not(arena, self->propositions.items[i]));
    return term_all(arena, conjuncts);
}
