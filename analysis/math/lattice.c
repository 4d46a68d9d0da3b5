#include "math/lattice.h"

Lattice lattice_new(Arena *arena, Constraints constraints, int dimension) {
    Lattice self = {arena, dimension, constraints_concat(arena, constraints, (Constraints){0}),
                    ARENA_NEW(arena, Affine, dimension)};
    for (int v = 0; v < dimension; v++)
        self.old_variables[v] = affine_variable(arena, v);
    return self;
}

void lattice_map_back(const Lattice *self, const Num *new_point, Num *old_point) {
    for (int v = 0; v < self->dimension; v++)
        old_point[v] = affine_evaluate(self->old_variables[v], new_point);
}

static Num nearest_integer(Num value) {
    return num_floor(num_add(value, num_divide(num_of(1), num_of(2))));
}

static void replace(Lattice *self, int variable, Affine value) {
    ARRAY_EACH (row, self->rows)
        row->form = affine_replace(self->arena, row->form, variable, value);
    for (int v = 0; v < self->dimension; v++)
        self->old_variables[v] =
            affine_replace(self->arena, self->old_variables[v], variable, value);
}

/* Reduces the other coefficients of `form` modulo that of `pivot`, by a change of that variable. */
static void reduce_modulo(Lattice *self, Affine form, int pivot) {
    Num modulus = affine_coefficient(form, pivot);
    Monomials value = {0};
    ARRAY_EACH (monomial, form) {
        Num times = nearest_integer(num_divide(monomial->coefficient, modulus));
        if (!num_is_zero(times))
            ARRAY_PUSH(self->arena, &value,
                       (Monomial){monomial->variable,
                                  monomial->variable == pivot ? times : num_negate(times)});
    }
    if (value.count > 1)
        replace(self, pivot, affine_from_monomials(self->arena, value, num_of(0)));
}

/* Euclid's algorithm on the coefficients of a row, until only one variable is left that is not
 * `settled`. Returns it, or -1 if there was none. */
static int isolate(Lattice *self, const Constraint *row, const bool *settled) {
    for (;;) {
        const Monomial *least = NULL;
        int count = 0;
        ARRAY_EACH (monomial, row->form) {
            if (settled[monomial->variable])
                continue;
            if (!least || !num_less(num_abs(least->coefficient), num_abs(monomial->coefficient)))
                least = monomial;
            count++;
        }
        if (!least)
            return -1;
        reduce_modulo(self, row->form, least->variable);
        if (count == 1)
            return least->variable;
    }
}

bool lattice_solve_equations(Lattice *self) {
    const bool *none_settled = ARENA_NEW(self->arena, bool, self->dimension);
    for (bool solved_one = true; solved_one;) {
        if (!constraints_tidy(self->arena, self->rows, DOMAIN_INTEGERS, &self->rows))
            return false;
        solved_one = false;
        ARRAY_EACH (row, self->rows) {
            int variable = row->relation == RELATION_EQUAL ? isolate(self, row, none_settled) : -1;
            if (variable < 0)
                continue;
            Num value = num_negate(num_divide(row->form.constant, row->form.items[0].coefficient));
            if (!num_is_integer(value))
                return false;
            replace(self, variable, affine_constant(value));
            solved_one = true;
        }
    }
    return true;
}

Ints lattice_compress(Lattice *self) {
    bool *settled = ARENA_NEW(self->arena, bool, self->dimension);
    Ints variables = {0};
    ARRAY_EACH (row, self->rows) {
        int variable = isolate(self, row, settled);
        if (variable < 0)
            continue;
        settled[variable] = true;
        ARRAY_PUSH(self->arena, &variables, variable);
    }
    return variables;
}

/* The algorithm of Lenstra, Lenstra and Lovász (1982). The basis vector b[i] is the sum of its
 * orthogonal part b*[i] and of mu[i][j] b*[j] for j < i; `square[i]` is |b*[i]|^2. */
typedef struct {
    int size;
    Num **basis; /* in the coordinates that it had at first */
    Num **mu;
    Num *square;
} Reduction;

static Num **matrix_new(Arena *arena, int size) {
    Num **rows = ARENA_NEW(arena, Num *, size);
    for (int i = 0; i < size; i++)
        rows[i] = ARENA_NEW(arena, Num, size);
    return rows;
}

static Num inner_product(const Lattice *self, const Num *weights, int u, int v) {
    Num sum = num_of(0);
    for (int i = 0; i < self->rows.count; i++) {
        Affine form = self->rows.items[i].form;
        Num product = num_multiply(affine_coefficient(form, u), affine_coefficient(form, v));
        if (!num_is_zero(product))
            sum = num_add(sum, num_multiply(product, num_multiply(weights[i], weights[i])));
    }
    return sum;
}

static void orthogonalize(Reduction *self, int i, int j, Num product) {
    for (int k = 0; k < j; k++)
        product = num_subtract(
            product, num_multiply(num_multiply(self->mu[i][k], self->mu[j][k]), self->square[k]));
    if (j == i)
        self->square[i] = product;
    else
        self->mu[i][j] = num_divide(product, self->square[j]);
}

static void subtract_multiple(Num *row, Num times, const Num *other, int count) {
    for (int i = 0; i < count; i++)
        row[i] = num_subtract(row[i], num_multiply(times, other[i]));
}

static void shorten(Reduction *self, int k) {
    for (int j = k - 1; j >= 0; j--) {
        Num times = nearest_integer(self->mu[k][j]);
        if (num_is_zero(times))
            continue;
        subtract_multiple(self->basis[k], times, self->basis[j], self->size);
        subtract_multiple(self->mu[k], times, self->mu[j], j);
        self->mu[k][j] = num_subtract(self->mu[k][j], times);
    }
}

static void swap_with_previous(Num **rows, int k) {
    Num *row = rows[k];
    rows[k] = rows[k - 1];
    rows[k - 1] = row;
}

/* Exchanges b[k] and b[k - 1] if that shrinks square[k - 1] by a quarter. */
static bool exchange(Reduction *self, int k) {
    Num mu = self->mu[k][k - 1];
    Num before = self->square[k - 1];
    Num after = num_add(self->square[k], num_multiply(num_multiply(mu, mu), before));
    if (!num_less(num_multiply(num_of(4), after), num_multiply(num_of(3), before)))
        return false;
    swap_with_previous(self->basis, k);
    swap_with_previous(self->mu, k);
    Num ratio = num_divide(before, after);
    self->mu[k][k - 1] = num_multiply(mu, ratio);
    self->square[k] = num_multiply(self->square[k], ratio);
    self->square[k - 1] = after;
    for (int i = k + 1; i < self->size; i++) {
        Num old = self->mu[i][k];
        self->mu[i][k] = num_subtract(self->mu[i][k - 1], num_multiply(mu, old));
        self->mu[i][k - 1] = num_add(old, num_multiply(self->mu[k][k - 1], self->mu[i][k]));
    }
    return true;
}

static void change_basis(Lattice *self, Ints variables, Num *const *basis) {
    Affine *values = ARENA_NEW(self->arena, Affine, self->dimension);
    for (int v = 0; v < self->dimension; v++)
        values[v] = affine_variable(self->arena, v);
    for (int j = 0; j < variables.count; j++) {
        Monomials sum = {0};
        for (int i = 0; i < variables.count; i++)
            ARRAY_PUSH(self->arena, &sum, (Monomial){variables.items[i], basis[i][j]});
        values[variables.items[j]] = affine_from_monomials(self->arena, sum, num_of(0));
    }
    self->rows = constraints_substitute(self->arena, self->rows, values);
    for (int v = 0; v < self->dimension; v++)
        self->old_variables[v] = affine_substitute(self->arena, self->old_variables[v], values);
}

bool lattice_reduce(Lattice *self, Budget *budget, Ints variables, const Num *weights) {
    int size = variables.count;
    Reduction reduction = {size, matrix_new(self->arena, size), matrix_new(self->arena, size),
                           ARENA_NEW(self->arena, Num, size)};
    for (int i = 0; i < size; i++) {
        if (!budget_spend(budget, (int64_t)(i + 1) * (i + self->rows.count) / 2))
            return false;
        reduction.basis[i][i] = num_of(1);
        for (int j = 0; j <= i; j++)
            orthogonalize(&reduction, i, j,
                          inner_product(self, weights, variables.items[i], variables.items[j]));
    }
    for (int k = 1; k < size;) {
        if (!budget_spend(budget, (int64_t)size * (2 + num_bits(reduction.square[k]) / 64)))
            return false;
        shorten(&reduction, k);
        if (!exchange(&reduction, k))
            k++;
        else if (k > 1)
            k--;
    }
    change_basis(self, variables, reduction.basis);
    return true;
}
