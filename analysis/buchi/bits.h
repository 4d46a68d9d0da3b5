/* Small sets of numbers, and the conjunctions of literals that label an automaton's edges. */
#ifndef DWINDLE_BUCHI_BITS_H
#define DWINDLE_BUCHI_BITS_H

#include <stdbool.h>
#include <stdint.h>

enum { BITS_WORDS = 4, BITS_CAPACITY = 64 * BITS_WORDS };

/* All zeroes is the empty set. */
typedef struct {
    uint64_t words[BITS_WORDS];
} Bits;

static inline Bits bits_of(int member) {
    Bits result = {0};
    result.words[member / 64] = UINT64_C(1) << (member % 64);
    return result;
}

static inline bool bits_has(Bits self, int member) {
    return (self.words[member / 64] >> (member % 64)) & 1;
}

static inline Bits bits_union(Bits a, Bits b) {
    for (int i = 0; i < BITS_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

static inline Bits bits_without(Bits a, Bits b) {
    for (int i = 0; i < BITS_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

static inline Bits bits_common(Bits a, Bits b) {
    return bits_without(a, bits_without(a, b));
}

/* The least member, or -1. */
static inline int bits_first(Bits self) {
    for (int i = 0; i < BITS_WORDS; i++)
        if (self.words[i])
            return 64 * i + __builtin_ctzll(self.words[i]);
    return -1;
}

/* Removes and returns the least member, or returns -1. */
static inline int bits_take(Bits *self) {
    int member = bits_first(*self);
    if (member >= 0)
        *self = bits_without(*self, bits_of(member));
    return member;
}

static inline bool bits_is_empty(Bits self) {
    return bits_first(self) < 0;
}

static inline bool bits_within(Bits part, Bits whole) {
    return bits_is_empty(bits_without(part, whole));
}

/* The letters in which all propositions of `holding` are true and all of `failing` false. */
typedef struct {
    Bits holding;
    Bits failing;
} Label;

static inline Label label_and(Label a, Label b) {
    return (Label){bits_union(a.holding, b.holding), bits_union(a.failing, b.failing)};
}

static inline bool label_is_false(Label self) {
    return !bits_is_empty(bits_common(self.holding, self.failing));
}

static inline bool label_implies(Label a, Label b) {
    return bits_within(b.holding, a.holding) && bits_within(b.failing, a.failing);
}

static inline bool label_is_true(Label self) {
    return label_implies((Label){0}, self);
}

#endif
