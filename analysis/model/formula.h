/* Properties in linear temporal logic, as they were written. */
#ifndef DWINDLE_MODEL_FORMULA_H
#define DWINDLE_MODEL_FORMULA_H

#include "base/diagnostic.h"
#include "math/term.h"

typedef enum {
    FORMULA_ATOM,
    /* One operand, `left`. */
    FORMULA_NOT,
    FORMULA_NEXT,
    FORMULA_ALWAYS,
    FORMULA_EVENTUALLY,
    /* Two operands. */
    FORMULA_AND,
    FORMULA_OR,
    FORMULA_IMPLIES,
    FORMULA_EQUIVALENT,
    FORMULA_UNTIL,
    FORMULA_WEAK_UNTIL,
    FORMULA_RELEASE,
} FormulaKind;

/* Functions on formulas recurse, so readers limit their size. */
typedef struct Formula {
    FormulaKind kind;
    int atom; /* its number in the property */
    const struct Formula *left;
    const struct Formula *right;
    Span span;
} Formula;

/* The C expression inside one `AP(...)`. */
typedef struct {
    /* As many bytes as `span`, with blanks for line breaks, comments and `@`. */
    const char *text;
    Span span;
    const Term *term; /* a formula over the program's variables; NULL until it is resolved */
} Atom;

/* Its spans lie in the text that it was read from, which need not be the program's. */
typedef struct {
    const char *name;
    Span span; /* from `ltl` to `;` */
    Span name_span;
    const Formula *formula; /* NULL if the property has an error */
    ARRAY(Atom) atoms;      /* one for each occurrence, in order */
    Diagnostics diagnostics;
} Property;

typedef ARRAY(Property) Properties;

bool formula_contains(const Formula *self, FormulaKind kind);

/* An infinite word: the letters before `cycle_start` once, then the others for ever.
 * Atom a holds at position i if letters[i][a]. */
typedef struct {
    int length;
    int cycle_start;
    const bool *const *letters;
} Word;

/* For each position below the word's length, whether the formula holds there. */
const bool *formula_evaluate(Arena *arena, const Formula *self, const Word *word);

/* The atom's text on one line, in UTF-8 and without extra blanks: "x > 0". */
const char *atom_string(Arena *arena, const Atom *self);
/* `formula` is the property's or a part of it: "[](AP(x > 0) ==> (<>AP(y == 0)))". */
const char *formula_bracketed(Arena *arena, const Property *property, const Formula *formula);
/* With `backquotes` around code: "whenever `x > 0`, eventually `y == 0`". */
const char *formula_in_english(Arena *arena, const Property *property, const Formula *formula);

#endif
