#include "c/abstract/address.h"

#include "c/code/code.h"

enum { MOST_SUMMANDS = 16, LONGEST_OFFSET = 48 };

typedef struct {
    const Term *term;
    Num factor;
} Summand;

typedef struct {
    Summand items[MOST_SUMMANDS];
    int count;
    Num constant;
    bool is_too_long;
} Sum;

/* Keeps the summands ordered by their hashes, and a pointer as its root and offset. */
static void add_summand(const Flat *flat, Sum *sum, const Term *term, Num factor) {
    if (term->kind == TERM_CONSTANT) {
        sum->constant = num_add(sum->constant, num_multiply(factor, term->value));
        return;
    }
    if (term->kind == TERM_SUM) {
        for (int i = 0; i < term->count && !sum->is_too_long; i++)
            add_summand(flat, sum, term->items[i], factor);
        return;
    }
    if (term->kind == TERM_PRODUCT && term->items[0]->kind == TERM_CONSTANT) {
        add_summand(flat, sum, term->items[1], num_multiply(factor, term->items[0]->value));
        return;
    }
    if (term->kind == TERM_VARIABLE && flat->variables.items[term->index].root != term->index) {
        const FlatVariable *pointer = &flat->variables.items[term->index];
        sum->constant = num_add(sum->constant, num_multiply(factor, num_of(pointer->offset)));
        term = term_variable(flat->arena, pointer->root);
    }
    if ((sum->is_too_long |= sum->count == MOST_SUMMANDS))
        return;
    int place = sum->count++;
    for (; place > 0 && sum->items[place - 1].term->hash > term->hash; place--)
        sum->items[place] = sum->items[place - 1];
    sum->items[place] = (Summand){term, factor};
}

Extent extent_of(const Flat *flat, const Access *access, const Term *address, int target,
                 int64_t bits) {
    Arena *arena = flat->arena;
    Extent extent = {.root = NO_INDEX,
                     .bits = bits,
                     .target = target == POINTS_NOWHERE ? POINTS_ANYWHERE : target,
                     .type_class = access->type_class,
                     .field = access->field,
                     .is_storage = access_may_be_storage(access)};
    Sum sum = {.is_too_long = !address || address->size > 16 * MOST_SUMMANDS};
    if (!sum.is_too_long)
        add_summand(flat, &sum, address, num_of(1));
    if (sum.is_too_long || num_bits(sum.constant) > LONGEST_OFFSET)
        return extent;
    const Term *index = term_integer(arena, 0);
    Num stride = num_of(0);
    for (const Summand *summand = sum.items; summand < sum.items + sum.count; summand++) {
        const Term *term = summand->term;
        if (extent.root == NO_INDEX && term->kind == TERM_VARIABLE && num_is(summand->factor, 1) &&
            flat->variables.items[term->index].about.type.is_pointer) {
            extent.root = term->index;
        } else {
            index = term_add(arena, index, term_scale(arena, summand->factor, term));
            stride = num_gcd(stride, summand->factor);
        }
    }
    if (num_bits(stride) > LONGEST_OFFSET)
        return extent;
    extent.index = index;
    extent.stride = 8 * stride.numerator;
    extent.first = 8 * sum.constant.numerator + access->bit_offset;
    return extent;
}

bool extent_has_same_base(const Extent *a, const Extent *b) {
    return a->index && b->index && a->root == b->root && term_same(a->index, b->index);
}

static void add_to_signature(void *signature, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        *(uint64_t *)signature |= UINT64_C(1) << (term->index % 64);
}

bool extent_has_same_variables(const Extent *a, const Extent *b) {
    uint64_t first = 0;
    uint64_t second = 0;
    term_visit(a->index, add_to_signature, &first);
    term_visit(b->index, add_to_signature, &second);
    return a->root == b->root && first == second;
}

const Term *extent_base(const Flat *flat, const Extent *self) {
    return self->root == NO_INDEX
               ? self->index
               : term_add(flat->arena, term_variable(flat->arena, self->root), self->index);
}

void extent_place_field(const Flat *flat, Extent *self, const Access *access, const Term *address) {
    int64_t size = access->field_size == UNKNOWN_SIZE ? INT64_C(1) << (LONGEST_OFFSET + 1)
                                                      : access->field_size;
    if (8 * size <= self->bits)
        return;
    Extent whole = extent_of(flat, access, address, self->target, 8 * size);
    self->whole = ARENA_COPY(flat->arena, Extent, &whole, 1);
}

void extent_merge(Extent *self, const Extent *other) {
    const Extent *a = self->whole;
    const Extent *b = other->whole;
    self->field *= self->field == other->field;
    self->type_class *= self->type_class == other->type_class;
    self->is_storage |= other->is_storage;
    if (!a || !b || !extent_has_same_base(a, b) || a->first != b->first || a->bits != b->bits)
        self->whole = NULL;
}

const FlatVariable *extent_object(const Flat *flat, const Extent *self) {
    const FlatVariable *target = self->target >= 0 ? &flat->variables.items[self->target] : NULL;
    return target && target->about.is_address ? target : NULL;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* Of two extents of known size whose bases differ by a multiple of `stride`. */
static bool may_meet(const Extent *a, const Extent *b, int64_t stride) {
    int64_t gap = b->first - a->first;
    if (!stride)
        return gap < a->bits && -gap < b->bits;
    gap = (gap % stride + stride) % stride;
    return gap < a->bits || stride - gap < b->bits;
}

static bool is_out_of_reach(const FlatVariable *object) {
    return object && (!object->has_escaped || object->about.is_constant);
}

/* Whether the extent lies in an object that was there before this one was made. */
static bool is_older(const Flat *flat, const Extent *self, const FlatVariable *object) {
    return object && object->about.function != NO_INDEX && self->target >= 0 &&
           flat->variables.items[self->target].is_given;
}

/* By their offsets from one pointer. */
static bool lie_apart(const Extent *a, const Extent *b) {
    if (a->bits == UNKNOWN_SIZE || b->bits == UNKNOWN_SIZE)
        return false;
    if (extent_has_same_base(a, b))
        return !may_meet(a, b, 0);
    return a->index && b->index && a->root == b->root && a->root != NO_INDEX &&
           !may_meet(a, b, common_divisor(a->stride, b->stride));
}

static bool are_different_fields(const Extent *a, const Extent *b) {
    if (!a->field || !b->field || a->field == b->field)
        return false;
    return (!a->is_storage && !b->is_storage) ||
           lie_apart(a->whole ? a->whole : a, b->whole ? b->whole : b);
}

bool extent_may_overlap(Flat *flat, const Extent *a, const Extent *b) {
    if (lie_apart(a, b))
        return false;
    if (a->bits != UNKNOWN_SIZE && b->bits != UNKNOWN_SIZE && extent_has_same_base(a, b))
        return true;
    const FlatVariable *first = extent_object(flat, a);
    const FlatVariable *second = extent_object(flat, b);
    if (first != second && ((first && second) || is_out_of_reach(first) || is_out_of_reach(second)))
        return false;
    if (is_older(flat, a, second) || is_older(flat, b, first))
        return false;
    bool differ = (a->type_class && b->type_class && a->type_class != b->type_class) ||
                  are_different_fields(a, b);
    flat->uses_types_of_accesses |= differ;
    return !differ;
}

static bool may_be_null(const Flat *flat, const Term *address) {
    for (int i = 0; address->kind == TERM_SUM && i < address->count; i++)
        if (may_be_null(flat, address->items[i]))
            return true;
    return address->kind == TERM_VARIABLE && flat->variables.items[address->index].may_be_null;
}

typedef struct {
    const Flat *flat;
    Scalar size_type;
    bool is_found;
} SizeSearch;

static void find_size(void *context, const Term *term) {
    SizeSearch *search = context;
    if (term->kind != TERM_VARIABLE)
        return;
    Scalar type = search->flat->variables.items[term->index].about.type;
    search->is_found |= !type.is_signed && type.bits == search->size_type.bits;
}

/* The address just after an access can be represented, so a `size_t` index does not wrap when 1 is
 * added to it. Of other indices this is true too, but of no use. */
static const Term *index_bound(const Flat *flat, const Extent *self) {
    if (self->root == NO_INDEX || !self->index || self->first < 0)
        return term_truth(true);
    SizeSearch search = {flat, {.bits = flat->variables.items[self->root].about.type.bits}, false};
    term_visit(self->index, find_size, &search);
    const Term *largest = term_constant(flat->arena, scalar_maximum(search.size_type));
    return search.is_found ? term_less(flat->arena, self->index, largest) : term_truth(true);
}

static void find_large(void *context, const Term *term) {
    SizeSearch *search = context;
    find_size(context, term);
    search->is_found |=
        term->kind == TERM_INPUT ||
        (term->kind == TERM_CONSTANT && num_bits(term->value) >= search->size_type.bits);
}

/* A large `size_t` leads backwards. That matters if the place lies before the indexed pointer. */
const Term *extent_lands_at(const Flat *flat, const Extent *self, int64_t first) {
    Arena *arena = flat->arena;
    const Term *wanted = term_integer(arena, (first - self->first) / 8);
    SizeSearch search = {flat, {.bits = flat->program->code->platform.pointer_bits}, false};
    if ((first < self->first || self->index->kind == TERM_SUM) &&
        !flat_assumes(flat, PREMISE_VALID_ACCESSES))
        term_visit(self->index, find_large, &search);
    if (!search.is_found)
        return term_equal(arena, self->index, wanted);
    return term_equal(arena,
                      term_modulo(arena, term_subtract(arena, self->index, wanted),
                                  num_power_of_two(search.size_type.bits)),
                      term_integer(arena, 0));
}

const Term *extent_coincides(const Flat *flat, const Extent *a, const Extent *b) {
    Arena *arena = flat->arena;
    bool has_same_root = a->root == b->root;
    const Term *first = has_same_root ? a->index : extent_base(flat, a);
    const Term *second = term_add(arena, has_same_root ? b->index : extent_base(flat, b),
                                  term_integer(arena, (b->first - a->first) / 8));
    SizeSearch search = {flat, {.bits = flat->program->code->platform.pointer_bits}, false};
    if (!flat_assumes(flat, PREMISE_VALID_ACCESSES)) {
        term_visit(a->index, find_large, &search);
        term_visit(b->index, find_large, &search);
    }
    if (!search.is_found)
        return term_equal(arena, first, second);
    return term_equal(arena,
                      term_modulo(arena, term_subtract(arena, first, second),
                                  num_power_of_two(search.size_type.bits)),
                      term_integer(arena, 0));
}

const Term *extent_validity(const Flat *flat, const Extent *self, const Term *address) {
    Arena *arena = flat->arena;
    const Term *zero = term_integer(arena, 0);
    const Term *end = term_add(arena, address, term_integer(arena, (self->bits + 7) / 8));
    const FlatVariable *object = extent_object(flat, self);
    bool is_fixed = self->index && !self->stride &&
                    (self->root == NO_INDEX || flat->variables.items[self->root].is_stable);
    if (!object || !object->is_stable || !object->about.size) {
        const Term *is_not_null = term_less(arena, zero, address);
        if (is_fixed)
            return is_not_null;
        const Term *is_below = term_at_most(arena, end, term_variable(arena, END_OF_MEMORY));
        return term_and(arena, is_not_null, term_and(arena, is_below, index_bound(flat, self)));
    }
    const Term *base = term_variable(arena, self->target);
    const Term *size = object->about.size;
    if (self->index && self->root == self->target && !may_be_null(flat, address)) {
        int64_t byte = self->first / 8 - (self->first % 8 < 0);
        const Term *offset = term_add(arena, self->index, term_integer(arena, byte));
        end = term_add(arena, offset, term_integer(arena, (self->bits + 7) / 8));
        return term_and(arena, term_at_most(arena, zero, offset), term_at_most(arena, end, size));
    }
    return term_and(arena, term_at_most(arena, base, address),
                    term_at_most(arena, end, term_add(arena, base, size)));
}
