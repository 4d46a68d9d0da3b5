/* The constraints of math/affine.h. */
#include "math/affine.h"

#include "base/map.h"

#include <assert.h>

Constraint constraint_false(void) {
    return (Constraint){affine_constant(num_of(-1)), RELATION_AT_LEAST};
}

static bool relation_holds(Relation relation, int sign) {
    if (relation == RELATION_EQUAL)
        return sign == 0;
    return relation == RELATION_GREATER ? sign > 0 : sign >= 0;
}

bool constraint_holds(Constraint self, const Num *values) {
    return relation_holds(self.relation, num_sign(affine_evaluate(self.form, values)));
}

bool constraint_is_true(Constraint self) {
    return self.form.count == 0 && relation_holds(self.relation, num_sign(self.form.constant));
}

bool constraint_is_false(Constraint self) {
    return self.form.count == 0 && !constraint_is_true(self);
}

bool constraint_equal(Constraint a, Constraint b) {
    return a.relation == b.relation && affine_equal(a.form, b.form);
}

/* With coprime integer coefficients, a.x takes integer values only. So a.x + c >= 0 means
 * a.x + floor(c) >= 0, a.x + c > 0 means a.x + ceiling(c) - 1 >= 0, and an equation needs an
 * integer c. */
Constraint constraint_normalize(Arena *arena, Constraint self, Domain domain) {
    if (self.form.count == 0)
        return constraint_is_true(self) ? (Constraint){0} : constraint_false();
    Num content = affine_content(self.form);
    if (self.relation == RELATION_EQUAL && num_sign(self.form.items[0].coefficient) < 0)
        content = num_negate(content);
    if (!num_is(content, 1))
        self.form = affine_scale(arena, self.form, num_divide(num_of(1), content));
    if (domain == DOMAIN_RATIONALS)
        return self;
    if (self.relation == RELATION_EQUAL)
        return num_is_integer(self.form.constant) ? self : constraint_false();
    self.form.constant = self.relation == RELATION_GREATER
                             ? num_subtract(num_ceiling(self.form.constant), num_of(1))
                             : num_floor(self.form.constant);
    return (Constraint){self.form, RELATION_AT_LEAST};
}

Constraint constraint_negate(Arena *arena, Constraint self, Domain domain) {
    assert(self.relation != RELATION_EQUAL);
    Relation relation = self.relation == RELATION_GREATER ? RELATION_AT_LEAST : RELATION_GREATER;
    return constraint_normalize(arena, (Constraint){affine_negate(arena, self.form), relation},
                                domain);
}

Constraint constraint_cancel(Arena *arena, Constraint self, Affine equation, int variable,
                             Domain domain) {
    Num coefficient = affine_coefficient(self.form, variable);
    if (num_is_zero(coefficient))
        return self;
    Num factor = num_negate(num_divide(coefficient, affine_coefficient(equation, variable)));
    self.form = affine_add_scaled(arena, self.form, factor, equation);
    return constraint_normalize(arena, self, domain);
}

const char *constraint_string(Arena *arena, Constraint self, const char *const *names,
                              const char *equals) {
    Monomials positive = {0};
    ARRAY_EACH (monomial, self.form)
        if (num_sign(monomial->coefficient) > 0)
            ARRAY_PUSH(arena, &positive, *monomial);
    const char *const signs[2][3] = {{">=", ">", equals}, {"<=", "<", equals}};
    bool is_mirrored = positive.count == 0;
    Affine form = is_mirrored ? affine_negate(arena, self.form) : self.form;
    Affine left = is_mirrored ? (Affine){.items = form.items, .count = form.count}
                              : (Affine){.items = positive.items, .count = positive.count};
    return arena_format(arena, "%s %s %s", affine_string(arena, left, names),
                        signs[is_mirrored][self.relation],
                        affine_string(arena, affine_subtract(arena, left, form), names));
}

static Constraints with_room(Arena *arena, int capacity) {
    return (Constraints){ARENA_NEW(arena, Constraint, capacity), 0, capacity};
}

Constraints constraints_of_point(Arena *arena, const Num *point, int dimension) {
    Constraints result = {0};
    for (int v = 0; v < dimension; v++)
        ARRAY_PUSH(arena, &result,
                   (Constraint){affine_plus(affine_variable(arena, v), num_negate(point[v])),
                                RELATION_EQUAL});
    return result;
}

Constraints constraints_concat(Arena *arena, Constraints a, Constraints b) {
    Constraints result = with_room(arena, a.count + b.count);
    ARRAY_EXTEND(arena, &result, a);
    ARRAY_EXTEND(arena, &result, b);
    return result;
}

Constraints constraints_with(Arena *arena, Constraints self, Constraint extra) {
    return constraints_concat(arena, self, (Constraints){&extra, 1, 1});
}

Constraints constraints_copy(Arena *arena, Constraints self) {
    Constraints result = constraints_concat(arena, self, (Constraints){0});
    ARRAY_EACH (constraint, result)
        constraint->form = affine_copy(arena, constraint->form);
    return result;
}

Constraints constraints_as_inequalities(Arena *arena, Constraints self) {
    Constraints result = {0};
    ARRAY_EACH (constraint, self) {
        if (constraint->relation != RELATION_EQUAL) {
            ARRAY_PUSH(arena, &result, *constraint);
            continue;
        }
        ARRAY_PUSH(arena, &result, (Constraint){.form = constraint->form});
        ARRAY_PUSH(arena, &result, (Constraint){.form = affine_negate(arena, constraint->form)});
    }
    return result;
}

Constraints constraints_substitute(Arena *arena, Constraints self, const Affine *values) {
    Constraints result = constraints_concat(arena, self, (Constraints){0});
    ARRAY_EACH (constraint, result)
        constraint->form = affine_substitute(arena, constraint->form, values);
    return result;
}

bool constraints_hold(Constraints self, const Num *values) {
    ARRAY_EACH (constraint, self)
        if (!constraint_holds(*constraint, values))
            return false;
    return true;
}

bool constraints_contain(Constraints self, Constraint constraint) {
    ARRAY_EACH (other, self)
        if (constraint_equal(*other, constraint))
            return true;
    return false;
}

int constraints_dimension(Constraints self) {
    int dimension = 0;
    ARRAY_EACH (constraint, self)
        if (affine_dimension(constraint->form) > dimension)
            dimension = affine_dimension(constraint->form);
    return dimension;
}

/* The tightest constraints along one direction: sides[0] has a positive first coefficient,
 * and sides[1] the opposite linear part. A side that is absent has no monomials. */
typedef struct {
    uint64_t hash;
    Constraint sides[2];
} Slab;

static uint64_t direction_hash(Affine form) {
    uint64_t hash = 0;
    int first_sign = num_sign(form.items[0].coefficient);
    ARRAY_EACH (monomial, form)
        hash = hash_combine(hash, (uint64_t)monomial->variable * 2 +
                                      (num_sign(monomial->coefficient) == first_sign));
    return hash;
}

static bool is_opposite(Affine a, Affine b) {
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (a.items[i].variable != b.items[i].variable ||
            !num_equal(a.items[i].coefficient, num_negate(b.items[i].coefficient)))
            return false;
    return true;
}

static void tighten(Slab *slabs, int *count, Constraint inequality) {
    int side = num_sign(inequality.form.items[0].coefficient) < 0;
    uint64_t hash = direction_hash(inequality.form);
    Slab *slab = slabs;
    while (
        slab < slabs + *count &&
        (slab->hash != hash || (!affine_same_direction(slab->sides[side].form, inequality.form) &&
                                !is_opposite(slab->sides[!side].form, inequality.form))))
        slab++;
    if (slab == slabs + *count)
        slabs[(*count)++].hash = hash;
    Constraint *known = &slab->sides[side];
    int order = num_compare(inequality.form.constant, known->form.constant);
    if (!known->form.count || order < 0 || (order == 0 && inequality.relation == RELATION_GREATER))
        *known = inequality;
}

static bool contradiction(Arena *arena, Constraints *result) {
    *result = constraints_with(arena, (Constraints){0}, constraint_false());
    return false;
}

bool constraints_tidy(Arena *arena, Constraints self, Domain domain, Constraints *result) {
    Slab *slabs = ARENA_NEW(arena, Slab, self.count);
    int count = 0;
    ARRAY_EACH (written, self) {
        Constraint constraint = constraint_normalize(arena, *written, domain);
        if (constraint_is_false(constraint))
            return contradiction(arena, result);
        if (constraint.form.count == 0)
            continue;
        if (constraint.relation == RELATION_EQUAL) {
            constraint.relation = RELATION_AT_LEAST;
            tighten(slabs, &count, (Constraint){.form = affine_negate(arena, constraint.form)});
        }
        tighten(slabs, &count, constraint);
    }
    Constraints tidy = with_room(arena, self.count);
    for (int i = 0; i < count; i++) {
        const Constraint *sides = slabs[i].sides;
        int width = sides[0].form.count && sides[1].form.count
                        ? num_sign(num_add(sides[0].form.constant, sides[1].form.constant))
                        : 1;
        if (!relation_holds(sides[0].relation, width) || !relation_holds(sides[1].relation, width))
            return contradiction(arena, result);
        if (width == 0)
            ARRAY_PUSH(arena, &tidy, (Constraint){sides[0].form, RELATION_EQUAL});
        for (int side = 0; side < 2 && width > 0; side++)
            if (sides[side].form.count)
                ARRAY_PUSH(arena, &tidy, sides[side]);
    }
    *result = tidy;
    return true;
}
