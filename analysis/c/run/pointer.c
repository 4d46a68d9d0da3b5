/* Operations on pointers, and on the integers that they were converted to. A result is known only
 * if it is the same wherever the objects lie. */
#include "c/run/memory.h"

static Datum exactly(Machine *machine, ExprKind kind, Datum a, Datum b) {
    return integer_operate(machine, kind, &MATHEMATICAL_TYPE, datum_number(a), b);
}

Datum pointer_advance(Machine *machine, Datum pointer, Datum count, Datum stride) {
    if (pointer.kind != DATUM_POINTER)
        return UNKNOWN_DATUM;
    if (pointer.object == SPACE_FOREIGN)
        return pointer;
    Datum bytes = integer_operate(machine, EXPR_MULTIPLY, &MATHEMATICAL_TYPE, count, stride);
    return datum_with_number(pointer, exactly(machine, EXPR_ADD, pointer, bytes));
}

Datum pointer_from_integer(Machine *machine, Datum value) {
    if (value.kind != DATUM_INTEGER)
        return value.kind == DATUM_POINTER ? value : UNKNOWN_DATUM;
    value = integer_wrap(machine, value, machine->world->code->platform.pointer_bits, false);
    Truth is_nonzero = datum_decide(machine, value);
    if (is_nonzero == TRUTH_UNKNOWN)
        return UNKNOWN_DATUM;
    return is_nonzero ? datum_with_number(datum_pointer(SPACE_ABSOLUTE, 0), value)
                      : datum_pointer(SPACE_NULL, 0);
}

static bool is_number(Datum pointer) {
    return pointer.object == SPACE_NULL || pointer.object == SPACE_ABSOLUTE;
}

/* The value of a pointer that dangles is indeterminate. */
static bool have_same_base(Machine *machine, Datum a, Datum b) {
    return (is_number(a) && is_number(b)) ||
           (a.object == b.object &&
            (a.object == SPACE_CODE || (memory_object(machine, a) && memory_object(machine, b))));
}

/* Whether it points at a byte of its object, or with `or_end` just past the last. */
static bool is_inside(Machine *machine, Datum pointer, bool or_end) {
    const Object *object = memory_object(machine, pointer);
    if (pointer.object == SPACE_CODE || (object && object->size.kind == DATUM_ARBITRARY))
        return true;
    return object &&
           datum_decide(machine, exactly(machine, EXPR_AT_LEAST, pointer, datum_of(0))) ==
               TRUTH_TRUE &&
           datum_decide(machine, exactly(machine, or_end ? EXPR_AT_MOST : EXPR_LESS, pointer,
                                         object->size)) == TRUTH_TRUE;
}

/* A compiler may store one string as the end of another, and one object may follow another. */
static bool are_apart(Machine *machine, Datum a, Datum b) {
    if (is_number(a) || is_number(b)) {
        const Object *other = memory_object(machine, is_number(a) ? b : a);
        return other && other->kind == OBJECT_MADE_UP;
    }
    if (!is_inside(machine, a, true) || !is_inside(machine, b, true))
        return false;
    const Object *first = memory_object(machine, a);
    const Object *second = memory_object(machine, b);
    bool are_both_inside = is_inside(machine, a, false) && is_inside(machine, b, false);
    if (first && second && first->bytes && second->bytes)
        return are_both_inside && !a.term && !b.term &&
               first->bytes[a.number] != second->bytes[b.number];
    return are_both_inside || (datum_decide(machine, datum_number(a)) == TRUTH_TRUE &&
                               datum_decide(machine, datum_number(b)) == TRUTH_TRUE);
}

static Datum compare(Machine *machine, ExprKind kind, Datum a, Datum b) {
    if (a.kind != DATUM_POINTER || b.kind != DATUM_POINTER || a.object == SPACE_FOREIGN ||
        b.object == SPACE_FOREIGN)
        return UNKNOWN_DATUM;
    if (have_same_base(machine, a, b))
        return exactly(machine, kind, a, datum_number(b));
    bool is_equality = kind == EXPR_EQUAL || kind == EXPR_UNEQUAL;
    if (datum_is_null(a) || datum_is_null(b))
        return exactly(machine, kind, datum_of(!datum_is_null(a)), datum_of(!datum_is_null(b)));
    return is_equality && are_apart(machine, a, b) ? datum_of(kind == EXPR_UNEQUAL) : UNKNOWN_DATUM;
}

/* An object's address is a multiple of its alignment, so its lowest bits are the offset's. */
static Datum operate_on_low_bits(Machine *machine, ExprKind kind, const Type *type, Datum pointer,
                                 Datum other) {
    const Object *object = memory_object(machine, pointer);
    if (!object || !datum_is_concrete(other))
        return UNKNOWN_DATUM;
    Wide operand = integer_wrap(machine, other, type->bits, true).number;
    bool is_low = operand >= 0 && operand < object->alignment;
    if (kind == EXPR_REMAINDER && operand > 0 && object->alignment % operand == 0)
        return exactly(machine, EXPR_BIT_AND, pointer, datum_of(operand - 1));
    if (kind == EXPR_BIT_AND && is_low)
        return exactly(machine, kind, pointer, other);
    if (kind == EXPR_BIT_AND ? operand < 0 && ~operand < object->alignment
                             : is_low && (kind == EXPR_BIT_OR || kind == EXPR_BIT_XOR))
        return datum_with_number(pointer, exactly(machine, kind, pointer, datum_of(operand)));
    return UNKNOWN_DATUM;
}

Datum pointer_operate(Machine *machine, ExprKind kind, const Type *type, Datum a, Datum b) {
    if (expr_is_comparison(kind))
        return compare(machine, kind, pointer_from_integer(machine, a),
                       pointer_from_integer(machine, b));
    if (a.kind == b.kind && kind == EXPR_SUBTRACT && have_same_base(machine, a, b))
        return integer_operate(machine, kind, type, datum_number(a), datum_number(b));
    bool commutes = kind == EXPR_ADD || (kind >= EXPR_BIT_AND && kind <= EXPR_BIT_OR);
    Datum pointer = a.kind == DATUM_POINTER ? a : b;
    Datum other = a.kind == DATUM_POINTER ? b : a;
    if (other.kind != DATUM_INTEGER || (a.kind != DATUM_POINTER && !commutes) || !type->bits)
        return integer_operate(machine, kind, type, a.kind == DATUM_POINTER ? UNKNOWN_DATUM : a,
                               b.kind == DATUM_POINTER ? UNKNOWN_DATUM : b);
    if (kind == EXPR_ADD || kind == EXPR_SUBTRACT)
        return pointer_advance(machine, pointer, integer_wrap(machine, other, type->bits, true),
                               datum_of(kind == EXPR_ADD ? 1 : -1));
    return operate_on_low_bits(machine, kind, type, pointer, other);
}
