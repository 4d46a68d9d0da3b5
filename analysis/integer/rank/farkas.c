/* Farkas's lemma: g.v + g0 >= 0 on a non-empty { v | a_i.v + b_i >= 0 } exactly when some
 * multipliers m_i >= 0 have g = sum m_i a_i and g0 >= sum m_i b_i. An equation's multiplier is
 * free. Two things keep the program small:
 *
 *  - Constraints that share no variable with g, even through others, cannot help and are left out.
 *  - A bound a v_j + b >= 0 has its multiplier in the row of v_j alone. So that row is solved for
 *    it, and becomes an inequality. */
#include "integer/rank/farkas.h"

Template template_new(Arena *arena, Lp *lp, int variable_count, const bool *used) {
    int *unknowns = ARENA_NEW(arena, int, variable_count + 1);
    for (int v = 0; v <= variable_count; v++)
        unknowns[v] = v == variable_count || !used || used[v] ? lp_add_variable(lp, false) : -1;
    return (Template){variable_count, unknowns};
}

Affine template_value(Arena *arena, const Lp *lp, Template self) {
    Num *values = ARENA_NEW(arena, Num, self.variable_count + 1);
    for (int v = 0; v <= self.variable_count; v++)
        if (self.unknowns[v] >= 0)
            values[v] = lp_value(lp, self.unknowns[v]);
    return affine_from_dense(arena, values, self.variable_count, values[self.variable_count]);
}

/* With p >= 0 and p >= c, the least 2p - c is |c|. */
Affine template_size(Arena *arena, Lp *lp, Template self) {
    Monomials size = {0};
    for (int v = 0; v < self.variable_count; v++) {
        if (self.unknowns[v] < 0)
            continue;
        int positive_part = lp_add_variable(lp, true);
        Monomial gap[] = {{self.unknowns[v], num_of(-1)}, {positive_part, num_of(1)}};
        lp_add(lp, (Constraint){{.items = gap, .count = 2}, RELATION_AT_LEAST});
        ARRAY_PUSH(arena, &size, gap[0]);
        ARRAY_PUSH(arena, &size, (Monomial){positive_part, num_of(2)});
    }
    return affine_from_monomials(arena, size, num_of(0));
}

Condition condition_new(Arena *arena, int dimension) {
    return (Condition){.dimension = dimension,
                       .coefficients = ARENA_NEW(arena, Monomials, dimension + 1)};
}

static void add_term(Arena *arena, Condition *self, int coordinate, Num factor, int unknown) {
    if (unknown >= 0 && !num_is_zero(factor))
        ARRAY_PUSH(arena, &self->coefficients[coordinate], (Monomial){unknown, factor});
}

void condition_add(Arena *arena, Condition *self, Num factor, Template f, const Affine *arguments) {
    for (int v = 0; v < f.variable_count; v++) {
        if (f.unknowns[v] < 0)
            continue;
        if (!arguments) {
            add_term(arena, self, v, factor, f.unknowns[v]);
            continue;
        }
        Affine argument = arguments[v];
        for (int k = 0; k < argument.count; k++)
            add_term(arena, self, argument.items[k].variable,
                     num_multiply(factor, argument.items[k].coefficient), f.unknowns[v]);
        condition_add_unknown(arena, self, num_multiply(factor, argument.constant), f.unknowns[v]);
    }
    condition_add_unknown(arena, self, factor, f.unknowns[f.variable_count]);
}

void condition_add_unknown(Arena *arena, Condition *self, Num factor, int unknown) {
    add_term(arena, self, self->dimension, factor, unknown);
}

/* What is left of g_j, or of g0, once the multiples of the constraints are taken away. */
typedef struct {
    Monomials terms;
    const Constraint *bound; /* on this coordinate, with no multiplier of its own */
    int group;               /* towards the root of the coordinates that constraints connect */
    bool is_relevant;        /* for a root: g mentions its group */
} Remainder;

static int find_root(Remainder *remainders, int coordinate) {
    while (remainders[coordinate].group != coordinate)
        coordinate = remainders[coordinate].group = remainders[remainders[coordinate].group].group;
    return coordinate;
}

static Remainder *start_remainders(Arena *arena, Constraints polyhedron, const Condition *condition,
                                   int dimension) {
    Remainder *remainders = ARENA_NEW(arena, Remainder, dimension + 1);
    for (int j = 0; j < dimension; j++)
        remainders[j].group = j;
    ARRAY_EACH (constraint, polyhedron) {
        for (int k = 1; k < constraint->form.count; k++) {
            int root = find_root(remainders, constraint->form.items[0].variable);
            remainders[find_root(remainders, constraint->form.items[k].variable)].group = root;
        }
    }
    for (int j = 0; j < condition->dimension; j++) {
        Affine sum = affine_from_monomials(arena, condition->coefficients[j], num_of(0));
        ARRAY_EXTEND(arena, &remainders[j].terms, sum);
        remainders[find_root(remainders, j)].is_relevant |= sum.count > 0;
    }
    ARRAY_EXTEND(arena, &remainders[dimension].terms,
                 condition->coefficients[condition->dimension]);
    return remainders;
}

static void subtract_multiple(Arena *arena, Lp *lp, const Constraint *constraint,
                              Remainder *remainders, int dimension) {
    Affine form = constraint->form;
    Remainder *first = &remainders[form.items[0].variable];
    if (form.count == 1 && !first->bound) {
        first->bound = constraint;
        return;
    }
    int multiplier = lp_add_variable(lp, constraint->relation != RELATION_EQUAL);
    for (int k = 0; k < form.count; k++)
        ARRAY_PUSH(arena, &remainders[form.items[k].variable].terms,
                   (Monomial){multiplier, num_negate(form.items[k].coefficient)});
    ARRAY_PUSH(arena, &remainders[dimension].terms,
               (Monomial){multiplier, num_negate(form.constant)});
}

static void require_coordinate(Arena *arena, Lp *lp, const Remainder *self, Remainder *constant) {
    Affine rest = affine_from_monomials(arena, self->terms, num_of(0));
    if (!self->bound) {
        lp_add(lp, (Constraint){rest, RELATION_EQUAL});
        return;
    }
    Affine bound = self->bound->form;
    Affine multiplier =
        affine_scale(arena, rest, num_divide(num_of(1), bound.items[0].coefficient));
    if (self->bound->relation != RELATION_EQUAL)
        lp_add(lp, (Constraint){multiplier, RELATION_AT_LEAST});
    ARRAY_EXTEND(arena, &constant->terms,
                 affine_scale(arena, multiplier, num_negate(bound.constant)));
}

void farkas_require(Arena *arena, Lp *lp, Constraints polyhedron, const Condition *condition) {
    ARRAY_EACH (constraint, polyhedron)
        if (constraint_is_false(*constraint))
            return;
    int dimension = constraints_dimension(polyhedron);
    if (dimension < condition->dimension)
        dimension = condition->dimension;
    Remainder *remainders = start_remainders(arena, polyhedron, condition, dimension);
    ARRAY_EACH (constraint, polyhedron)
        if (constraint->form.count &&
            remainders[find_root(remainders, constraint->form.items[0].variable)].is_relevant)
            subtract_multiple(arena, lp, constraint, remainders, dimension);
    for (int j = 0; j < dimension; j++)
        if (remainders[j].terms.count)
            require_coordinate(arena, lp, &remainders[j], &remainders[dimension]);
    Affine constant = affine_from_monomials(arena, remainders[dimension].terms, condition->offset);
    lp_add(lp, (Constraint){constant, RELATION_AT_LEAST});
}
