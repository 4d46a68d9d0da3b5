#include "math/grid.h"

Grid grid_point(Arena *arena, int dimension, Num *origin) {
    return (Grid){dimension, origin, ARENA_NEW(arena, Affine, dimension)};
}

Grid grid_extend(Arena *arena, const Grid *self, int dimension) {
    Grid wider = grid_point(arena, dimension, ARENA_NEW(arena, Num, dimension));
    for (int v = 0; v < dimension; v++) {
        wider.basis[v] = v < self->dimension ? self->basis[v] : affine_variable(arena, v);
        wider.origin[v] = v < self->dimension ? self->origin[v] : num_of(0);
    }
    return wider;
}

/* Euclid's algorithm on two vectors, steered by a linear function whose values on them are p and q.
 * They span the same points afterwards, and the function is 0 on `b`. Returns its value on `a`. */
static Num reduce_pair(Arena *arena, Affine *a, Num p, Affine *b, Num q) {
    while (!num_is_zero(q)) {
        Num times = num_negate(num_floor(num_divide(p, q)));
        Affine rest = affine_add_scaled(arena, *a, times, *b);
        Num value = num_add(p, num_multiply(times, q));
        *a = *b;
        *b = rest;
        p = q;
        q = value;
    }
    return p;
}

bool grid_add_vector(Arena *arena, Grid *self, Affine vector) {
    bool has_grown = false;
    while (vector.count) {
        Affine *row = &self->basis[vector.items[0].variable];
        Num lead = row->count ? row->items[0].coefficient : num_of(0);
        Num times = row->count ? num_divide(vector.items[0].coefficient, lead) : lead;
        if (row->count && num_is_integer(times)) {
            vector = affine_add_scaled(arena, vector, num_negate(times), *row);
        } else {
            reduce_pair(arena, row, lead, &vector, vector.items[0].coefficient);
            has_grown = true;
        }
    }
    return has_grown;
}

/* Makes each entry smaller than the lead of the row that starts there, so that numbers stay small.
 */
static void reduce_rows(Arena *arena, Grid *self) {
    for (int v = self->dimension - 1; v >= 0; v--) {
        Affine *row = &self->basis[v];
        for (int i = 1; i < row->count;) {
            Affine later = self->basis[row->items[i].variable];
            Num times = later.count ? num_truncate(num_divide(row->items[i].coefficient,
                                                              later.items[0].coefficient))
                                    : num_of(0);
            *row = affine_add_scaled(arena, *row, num_negate(times), later);
            i += num_is_zero(times);
        }
    }
}

bool grid_join(Arena *arena, Grid *self, const Grid *other) {
    bool has_grown = false;
    Num *offset = ARENA_NEW(arena, Num, self->dimension);
    for (int v = self->dimension - 1; v >= 0; v--) {
        has_grown |= grid_add_vector(arena, self, other->basis[v]);
        offset[v] = num_subtract(other->origin[v], self->origin[v]);
    }
    has_grown |=
        grid_add_vector(arena, self, affine_from_dense(arena, offset, self->dimension, num_of(0)));
    if (has_grown)
        reduce_rows(arena, self);
    return has_grown;
}

static Num dot(Affine form, Affine vector) {
    Num sum = num_of(0);
    ARRAY_EACH (entry, vector)
        sum = num_add(sum,
                      num_multiply(entry->coefficient, affine_coefficient(form, entry->variable)));
    return sum;
}

/* Change the basis until the form is 0 on all vectors but one. That one moves the origin onto the
 * hyperplane, if any multiple of it does, and the others stay within it. */
bool grid_intersect(Arena *arena, Grid *self, Affine form) {
    Grid within =
        grid_point(arena, self->dimension, ARENA_COPY(arena, Num, self->origin, self->dimension));
    Affine crossing = {0};
    Num stride = num_of(0);
    for (int v = self->dimension - 1; v >= 0; v--) {
        Affine vector = self->basis[v];
        stride = reduce_pair(arena, &crossing, stride, &vector, dot(form, vector));
        grid_add_vector(arena, &within, vector);
    }
    Num value = affine_evaluate(form, self->origin);
    if (num_is_zero(stride))
        return num_is_zero(value);
    Num times = num_divide(num_negate(value), stride);
    ARRAY_EACH (entry, crossing)
        within.origin[entry->variable] =
            num_add(within.origin[entry->variable], num_multiply(times, entry->coefficient));
    *self = within;
    return num_is_integer(times);
}

Grid grid_image(Arena *arena, const Grid *self, const Affine *forms, int count) {
    Grid image = grid_point(arena, count, ARENA_NEW(arena, Num, count));
    Num *vector = ARENA_NEW(arena, Num, count);
    for (int i = 0; i < count; i++)
        image.origin[i] = affine_evaluate(forms[i], self->origin);
    for (int v = self->dimension - 1; v >= 0; v--) {
        for (int i = 0; i < count && self->basis[v].count; i++)
            vector[i] = dot(forms[i], self->basis[v]);
        if (self->basis[v].count)
            grid_add_vector(arena, &image, affine_from_dense(arena, vector, count, num_of(0)));
    }
    return image;
}

Num grid_stride(const Grid *self, Affine form) {
    Num stride = num_of(0);
    for (int v = 0; v < self->dimension && !num_is(stride, 1); v++)
        stride = num_gcd(stride, dot(form, self->basis[v]));
    return stride;
}

/* Solve x - origin = sum of k_v * basis[v] from the first coordinate on. What is left of a
 * coordinate must be 0 if no row starts there; otherwise it gives k_v, which must be an integer. */
void grid_describe(Arena *arena, const Grid *self, Constraints *equations,
                   Congruences *congruences) {
    Affine *left = ARENA_NEW(arena, Affine, self->dimension);
    for (int v = 0; v < self->dimension; v++)
        left[v] = affine_plus(affine_variable(arena, v), num_negate(self->origin[v]));
    for (int v = 0; v < self->dimension; v++) {
        Affine row = self->basis[v];
        if (row.count == 0) {
            ARRAY_PUSH(arena, equations, (Constraint){left[v], RELATION_EQUAL});
            continue;
        }
        Affine k =
            affine_scale(arena, left[v], num_divide(num_of(1), num_abs(row.items[0].coefficient)));
        for (int i = 1; i < row.count; i++) {
            Num entry =
                num_multiply(row.items[i].coefficient, num_of(-num_sign(row.items[0].coefficient)));
            left[row.items[i].variable] =
                affine_add_scaled(arena, left[row.items[i].variable], entry, k);
        }
        Num modulus = affine_denominator(k);
        k.constant = num_subtract(k.constant, num_ceiling(k.constant));
        if (!num_is(modulus, 1))
            ARRAY_PUSH(arena, congruences, (Congruence){affine_scale(arena, k, modulus), modulus});
    }
}
