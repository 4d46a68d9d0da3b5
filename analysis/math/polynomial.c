#include "math/polynomial.h"

#include <string.h>

enum { LARGEST_TERM = 20000, MOST_PRODUCTS = 400, HIGHEST_DEGREE = 16, MOST_PAIRS = 2000 };

static void append_factors(const Products *products, int variable, int *factors, int *count) {
    if (variable < products->first) {
        factors[(*count)++] = variable;
        return;
    }
    ARRAY_EACH (factor, products->factors.items[variable - products->first])
        factors[(*count)++] = *factor;
}

/* The variable for a * b, or -1. */
static int multiply_variables(Arena *arena, Products *products, int a, int b) {
    int factors[2 * HIGHEST_DEGREE];
    int count = 0;
    append_factors(products, a, factors, &count);
    append_factors(products, b, factors, &count);
    for (int i = 1; i < count; i++)
        for (int k = i; k > 0 && factors[k] < factors[k - 1]; k--) {
            int larger = factors[k - 1];
            factors[k - 1] = factors[k];
            factors[k] = larger;
        }
    for (int i = 0; i < products->factors.count; i++) {
        Ints known = products->factors.items[i];
        if (known.count == count && memcmp(known.items, factors, count * sizeof(int)) == 0)
            return products->first + i;
    }
    if (count > HIGHEST_DEGREE || products->factors.count == MOST_PRODUCTS)
        return -1;
    ARRAY_PUSH(arena, &products->factors,
               (Ints){ARENA_COPY(arena, int, factors, count), count, count});
    return products->first + products->factors.count - 1;
}

static bool multiply(Arena *arena, Products *products, Affine a, Affine b, Affine *result) {
    if (a.count * b.count > MOST_PAIRS)
        return false;
    Monomials monomials = {0};
    ARRAY_EACH (right, b)
        ARRAY_PUSH(arena, &monomials,
                   (Monomial){right->variable, num_multiply(a.constant, right->coefficient)});
    ARRAY_EACH (left, a) {
        ARRAY_PUSH(arena, &monomials,
                   (Monomial){left->variable, num_multiply(left->coefficient, b.constant)});
        ARRAY_EACH (right, b) {
            int variable = multiply_variables(arena, products, left->variable, right->variable);
            if (variable < 0)
                return false;
            ARRAY_PUSH(arena, &monomials,
                       (Monomial){variable, num_multiply(left->coefficient, right->coefficient)});
        }
    }
    *result = affine_from_monomials(arena, monomials, num_multiply(a.constant, b.constant));
    return true;
}

bool polynomial_from_term(Arena *arena, Products *products, const Term *term, int first_input,
                          Affine *result) {
    if (term->count == 0)
        return term_to_affine(arena, term, first_input, result);
    if (term->size > LARGEST_TERM || (term->kind != TERM_SUM && term->kind != TERM_PRODUCT) ||
        !polynomial_from_term(arena, products, term->items[0], first_input, result))
        return false;
    for (int i = 1; i < term->count; i++) {
        Affine operand;
        if (!polynomial_from_term(arena, products, term->items[i], first_input, &operand))
            return false;
        if (term->kind == TERM_SUM)
            *result = affine_add(arena, *result, operand);
        else if (!multiply(arena, products, *result, operand, result))
            return false;
    }
    return true;
}

const Term *product_term(Arena *arena, const Products *products, int index,
                         const Term *const *values) {
    const Term *product = term_integer(arena, 1);
    ARRAY_EACH (factor, products->factors.items[index])
        product = term_multiply(arena, product, values[*factor]);
    return product;
}

Num product_value(const Products *products, int index, const Num *values) {
    Num product = num_of(1);
    ARRAY_EACH (factor, products->factors.items[index])
        product = num_multiply(product, values[*factor]);
    return product;
}
