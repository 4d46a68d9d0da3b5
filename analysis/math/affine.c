#include "math/affine.h"

#include "base/map.h"
#include "base/text.h"

#include <stdlib.h>

Affine affine_constant(Num value) {
    return (Affine){.constant = value};
}

Affine affine_monomial(Arena *arena, Num coefficient, int variable) {
    if (num_is_zero(coefficient))
        return (Affine){0};
    Monomial *monomial = ARENA_NEW(arena, Monomial, 1);
    *monomial = (Monomial){variable, coefficient};
    return (Affine){.items = monomial, .count = 1};
}

Affine affine_variable(Arena *arena, int variable) {
    return affine_monomial(arena, num_of(1), variable);
}

static int compare_monomials(const void *a, const void *b) {
    return ((const Monomial *)a)->variable - ((const Monomial *)b)->variable;
}

/* Sorts and merges in place. */
static Affine collect(Monomial *items, int count, Num constant) {
    for (int i = 1; i < count; i++)
        if (items[i - 1].variable > items[i].variable) {
            qsort(items, (size_t)count, sizeof *items, compare_monomials);
            break;
        }
    int kept = 0;
    for (int i = 0; i < count;) {
        Monomial sum = items[i++];
        while (i < count && items[i].variable == sum.variable)
            sum.coefficient = num_add(sum.coefficient, items[i++].coefficient);
        if (!num_is_zero(sum.coefficient))
            items[kept++] = sum;
    }
    return (Affine){items, kept, constant};
}

Affine affine_from_monomials(Arena *arena, Monomials monomials, Num constant) {
    return collect(ARENA_COPY(arena, Monomial, monomials.items, monomials.count), monomials.count,
                   constant);
}

Affine affine_from_dense(Arena *arena, const Num *coefficients, int count, Num constant) {
    int used = 0;
    for (int v = 0; v < count; v++)
        used += !num_is_zero(coefficients[v]);
    Monomial *items = ARENA_NEW(arena, Monomial, used);
    for (int v = 0, at = 0; v < count; v++)
        if (!num_is_zero(coefficients[v]))
            items[at++] = (Monomial){v, coefficients[v]};
    return (Affine){items, used, constant};
}

Affine affine_copy(Arena *arena, Affine self) {
    self.items = ARENA_COPY(arena, Monomial, self.items, self.count);
    return self;
}

Affine affine_add_scaled(Arena *arena, Affine a, Num factor, Affine b) {
    a.constant = num_add(a.constant, num_multiply(factor, b.constant));
    if (b.count == 0 || num_is_zero(factor))
        return a;
    if (a.count == 0 && num_is(factor, 1))
        return (Affine){b.items, b.count, a.constant};
    Monomial *items = ARENA_NEW(arena, Monomial, a.count + b.count);
    int count = 0;
    int i = 0;
    for (int j = 0; j < b.count; j++) {
        Monomial sum = {b.items[j].variable, num_multiply(factor, b.items[j].coefficient)};
        while (i < a.count && a.items[i].variable < sum.variable)
            items[count++] = a.items[i++];
        if (i < a.count && a.items[i].variable == sum.variable)
            sum.coefficient = num_add(sum.coefficient, a.items[i++].coefficient);
        if (!num_is_zero(sum.coefficient))
            items[count++] = sum;
    }
    while (i < a.count)
        items[count++] = a.items[i++];
    return (Affine){items, count, a.constant};
}

Affine affine_add(Arena *arena, Affine a, Affine b) {
    return affine_add_scaled(arena, a, num_of(1), b);
}

Affine affine_subtract(Arena *arena, Affine a, Affine b) {
    return affine_add_scaled(arena, a, num_of(-1), b);
}

Affine affine_scale(Arena *arena, Affine self, Num factor) {
    return affine_add_scaled(arena, (Affine){0}, factor, self);
}

Affine affine_negate(Arena *arena, Affine self) {
    return affine_scale(arena, self, num_of(-1));
}

Affine affine_plus(Affine self, Num constant) {
    self.constant = num_add(self.constant, constant);
    return self;
}

Affine affine_substitute(Arena *arena, Affine self, const Affine *values) {
    if (self.count == 1)
        return affine_add_scaled(arena, affine_constant(self.constant), self.items->coefficient,
                                 values[self.items->variable]);
    int count = 0;
    ARRAY_EACH (outer, self)
        count += values[outer->variable].count;
    Monomial *items = ARENA_NEW(arena, Monomial, count);
    Num constant = self.constant;
    count = 0;
    ARRAY_EACH (outer, self) {
        Affine value = values[outer->variable];
        constant = num_add(constant, num_multiply(outer->coefficient, value.constant));
        ARRAY_EACH (inner, value)
            items[count++] =
                (Monomial){inner->variable, num_multiply(outer->coefficient, inner->coefficient)};
    }
    return collect(items, count, constant);
}

Affine affine_replace(Arena *arena, Affine self, int variable, Affine value) {
    Num factor = affine_coefficient(self, variable);
    if (num_is_zero(factor))
        return self;
    Monomial removed = {variable, num_of(-1)};
    Affine change = affine_add(arena, value, (Affine){.items = &removed, .count = 1});
    return affine_add_scaled(arena, self, factor, change);
}

Affine affine_rename(Arena *arena, Affine self, const int *numbers) {
    Monomial *items = ARENA_COPY(arena, Monomial, self.items, self.count);
    for (int i = 0; i < self.count; i++)
        items[i].variable = numbers[items[i].variable];
    return collect(items, self.count, self.constant);
}

Affine affine_shift(Arena *arena, Affine self, int first, int offset) {
    if (offset == 0 || affine_dimension(self) <= first)
        return self;
    Monomial *items = ARENA_COPY(arena, Monomial, self.items, self.count);
    for (int i = 0; i < self.count; i++)
        if (items[i].variable >= first)
            items[i].variable += offset;
    return (Affine){items, self.count, self.constant};
}

Num affine_coefficient(Affine self, int variable) {
    int low = 0;
    int high = self.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (self.items[middle].variable == variable)
            return self.items[middle].coefficient;
        if (self.items[middle].variable < variable)
            low = middle + 1;
        else
            high = middle;
    }
    return num_of(0);
}

Num affine_evaluate(Affine self, const Num *values) {
    Num sum = self.constant;
    ARRAY_EACH (monomial, self)
        sum = num_add(sum, num_multiply(monomial->coefficient, values[monomial->variable]));
    return sum;
}

Num affine_content(Affine self) {
    Num content = num_of(0);
    ARRAY_EACH (monomial, self)
        content = num_gcd(content, monomial->coefficient);
    return content;
}

Num affine_denominator(Affine self) {
    return num_denominator(num_gcd(affine_content(self), self.constant));
}

int affine_bits(Affine self) {
    int bits = num_bits(self.constant);
    ARRAY_EACH (monomial, self)
        if (num_bits(monomial->coefficient) > bits)
            bits = num_bits(monomial->coefficient);
    return bits;
}

int affine_dimension(Affine self) {
    return self.count ? ARRAY_LAST(self).variable + 1 : 0;
}

bool affine_same_direction(Affine a, Affine b) {
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (a.items[i].variable != b.items[i].variable ||
            !num_equal(a.items[i].coefficient, b.items[i].coefficient))
            return false;
    return true;
}

bool affine_equal(Affine a, Affine b) {
    return num_equal(a.constant, b.constant) && affine_same_direction(a, b);
}

uint64_t affine_hash(Affine self) {
    uint64_t hash = num_hash(self.constant);
    ARRAY_EACH (monomial, self)
        hash = hash_combine(hash_combine(hash, (uint64_t)monomial->variable),
                            num_hash(monomial->coefficient));
    return hash;
}

static void add_summand(Text *text, Num factor, const char *name) {
    bool is_negative = num_sign(factor) < 0;
    if (text->length)
        text_add(text, is_negative ? " - " : " + ");
    else if (is_negative)
        text_add(text, "-");
    if (!name || !num_is(num_abs(factor), 1))
        text_format(text, name ? "%s*" : "%s", num_string(text->arena, num_abs(factor)));
    if (name)
        text_add(text, name);
}

static void add_monomials(Text *text, Affine self, int sign, const char *const *names) {
    ARRAY_EACH (monomial, self)
        if (num_sign(monomial->coefficient) == sign)
            add_summand(text, monomial->coefficient,
                        names ? names[monomial->variable]
                              : arena_format(text->arena, "v%d", monomial->variable));
}

/* Positive summands come first: "n - i" and "10 - i". */
const char *affine_string(Arena *arena, Affine self, const char *const *names) {
    Text text = {.arena = arena};
    add_monomials(&text, self, 1, names);
    bool constant_leads = !text.length && (num_sign(self.constant) > 0 || self.count == 0);
    if (constant_leads)
        add_summand(&text, self.constant, NULL);
    add_monomials(&text, self, -1, names);
    if (!constant_leads && !num_is_zero(self.constant))
        add_summand(&text, self.constant, NULL);
    return text_string(&text);
}
