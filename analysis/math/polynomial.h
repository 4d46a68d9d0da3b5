/* Polynomials as affine forms, in which each product of variables is a variable of its own.
 * Two terms are the same polynomial exactly if their forms are equal. */
#ifndef DWINDLE_MATH_POLYNOMIAL_H
#define DWINDLE_MATH_POLYNOMIAL_H

#include "math/term.h"

/* The variable `first + i` is the product of factors.items[i]: two or more variables below `first`,
 * in rising order. Start a table with `{.first = ...}`. */
typedef struct {
    int first;
    ARRAY(Ints) factors;
} Products;

/* False if the term divides, chooses, or is too large. Input i is the variable `first_input + i`.
 */
bool polynomial_from_term(Arena *arena, Products *products, const Term *term, int first_input,
                          Affine *result);

/* The product with the number `index` in the table, with values[v] for each variable v. */
const Term *product_term(Arena *arena, const Products *products, int index,
                         const Term *const *values);
Num product_value(const Products *products, int index, const Num *values);

#endif
