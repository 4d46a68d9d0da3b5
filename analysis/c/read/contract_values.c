#include "c/read/contract_values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_CONSTANT = 120, LONGEST_SHIFT = 64 };

const Expr *logic_integer(Reader *reader, Num value) {
    return expr_integer(reader->arena, &MATHEMATICAL_TYPE, value);
}

const Expr *logic_decayed(Reader *reader, const Expr *value) {
    return value->type->kind == TYPE_ARRAY
               ? expr_address(reader->arena, value, type_pointer_to(reader, value->type->target))
               : value;
}

static bool is_constant(const Expr *value) {
    return value->kind == EXPR_INTEGER && type_is_integer(value->type);
}

/* Whether the type has each value that the integer may have. */
static bool holds(const Type *type, const Expr *value) {
    if (!type->bits)
        return true;
    int digits = type->bits - type->is_signed;
    if (is_constant(value))
        return (type->is_signed || num_sign(value->integer) >= 0) &&
               num_bits(value->integer) <= digits;
    const Type *own = value->type;
    return own->bits && (type->is_signed || !own->is_signed) &&
           own->bits - own->is_signed <= digits;
}

static const Expr *converted(Reader *reader, const Expr *value, const Type *type) {
    return is_constant(value) && holds(type, value)
               ? expr_integer(reader->arena, type, value->integer)
               : expr_convert(reader->arena, value, type);
}

/* One that has the values of both, and if possible is one of C's. */
static const Type *common_type(const Reader *reader, const Expr *a, const Expr *b) {
    const Type *types[] = {reader->int_type, a->type, b->type};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (types[i]->bits && holds(types[i], a) && holds(types[i], b))
            return types[i];
    return &MATHEMATICAL_TYPE;
}

static const Expr *operate_in(Reader *reader, ExprKind kind, const Type *type, const Expr *a,
                              const Expr *b) {
    return expr_make(reader->arena, kind, expr_is_comparison(kind) ? reader->int_type : type,
                     converted(reader, a, type), converted(reader, b, type), NULL);
}

static const Expr *fold(Reader *reader, ExprKind kind, Num a, Num b) {
    int64_t x, y;
    bool are_small = num_to_int64(a, &x) && num_to_int64(b, &y);
    Num quotient = num_is_zero(b) ? b : num_truncate(num_divide(a, b));
    if (kind >= EXPR_BIT_AND && !are_small)
        return NULL;
    Num result = kind == EXPR_MULTIPLY    ? num_multiply(a, b)
                 : kind == EXPR_DIVIDE    ? quotient
                 : kind == EXPR_REMAINDER ? num_subtract(a, num_multiply(b, quotient))
                 : kind == EXPR_ADD       ? num_add(a, b)
                 : kind == EXPR_SUBTRACT  ? num_subtract(a, b)
                 : kind == EXPR_BIT_AND   ? num_of(x & y)
                 : kind == EXPR_BIT_XOR   ? num_of(x ^ y)
                                          : num_of(x | y);
    return num_bits(result) <= WIDEST_CONSTANT ? logic_integer(reader, result) : NULL;
}

/* ACSL leaves a division by 0 open. As in an atom, `x / 0` is 0 and `x % 0` is `x`. */
static const Expr *divide(Reader *reader, ExprKind kind, const Expr *a, const Expr *b) {
    const Type *type = common_type(reader, a, b);
    const Expr *zero = logic_integer(reader, num_of(0));
    const Expr *exact = operate_in(reader, kind, type->is_signed ? &MATHEMATICAL_TYPE : type, a, b);
    return is_constant(b) && !num_is_zero(b->integer)
               ? exact
               : logic_choose(reader, b, exact, kind == EXPR_DIVIDE ? zero : a);
}

static const Expr *shift(Reader *reader, ExprKind kind, const Expr *a, const Expr *b) {
    int64_t count;
    if (!is_constant(b) || !num_to_int64(b->integer, &count) || count < 0 || count > LONGEST_SHIFT)
        return NULL;
    Num factor = num_power_of_two((int)count);
    if (kind == EXPR_SHIFT_LEFT)
        return logic_operate(reader, EXPR_MULTIPLY, a, logic_integer(reader, factor));
    if (is_constant(a))
        return logic_integer(reader, num_floor(num_divide(a->integer, factor)));
    const Type *type = common_type(reader, a, a);
    return count < type->bits ? operate_in(reader, kind, type, a, b) : NULL;
}

/* Where one operand of `&` is natural, only the low bits of the other count. */
static const Expr *combine_bits(Reader *reader, ExprKind kind, const Expr *a, const Expr *b) {
    const Type *type = common_type(reader, a, b);
    for (int bits = reader->int_type->bits; !type->bits && kind == EXPR_BIT_AND && bits <= 64;
         bits *= 2) {
        const Type *natural = type_integer(reader->arena, bits, false);
        type = holds(natural, a) || holds(natural, b) ? natural : type;
    }
    return type->bits ? operate_in(reader, kind, type, a, b) : NULL;
}

static bool is_null(const Expr *value) {
    return value->kind == EXPR_INTEGER && num_is_zero(value->integer);
}

static bool are_pointers(const Expr *a, const Expr *b) {
    return (a->type->kind == TYPE_POINTER || is_null(a)) &&
           (b->type->kind == TYPE_POINTER || is_null(b));
}

static const Expr *operate_on_pointers(Reader *reader, ExprKind kind, const Expr *a,
                                       const Expr *b) {
    if (expr_is_comparison(kind))
        return are_pointers(a, b) ? value_operation(reader, kind, reader->int_type, a, b) : NULL;
    const Expr *pointer = a->type->kind == TYPE_POINTER ? a : b;
    const Expr *other = pointer == a ? b : a;
    bool is_offset = type_is_integer(other->type);
    if (pointer->type->target->size <= 0 ||
        !(kind == EXPR_ADD ? is_offset : kind == EXPR_SUBTRACT && pointer == a))
        return NULL;
    const Type *distance = type_integer(reader->arena, reader->size_type->bits, true);
    return value_operation(reader, kind, is_offset ? pointer->type : distance, a, b);
}

const Expr *logic_operate(Reader *reader, ExprKind kind, const Expr *a, const Expr *b) {
    if (!type_is_integer(a->type) || !type_is_integer(b->type))
        return operate_on_pointers(reader, kind, a, b);
    if (expr_is_comparison(kind))
        return operate_in(reader, kind, common_type(reader, a, b), a, b);
    if (kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT)
        return shift(reader, kind, a, b);
    if (is_constant(a) && is_constant(b))
        return fold(reader, kind, a->integer, b->integer);
    if (kind == EXPR_DIVIDE || kind == EXPR_REMAINDER)
        return divide(reader, kind, a, b);
    return kind >= EXPR_BIT_AND ? combine_bits(reader, kind, a, b)
                                : operate_in(reader, kind, &MATHEMATICAL_TYPE, a, b);
}

const Expr *logic_choose(Reader *reader, const Expr *condition, const Expr *a, const Expr *b) {
    bool are_integers = type_is_integer(a->type) && type_is_integer(b->type);
    if (!are_integers && !are_pointers(a, b))
        return NULL;
    const Type *type = are_integers               ? common_type(reader, a, b)
                       : type_is_integer(a->type) ? b->type
                                                  : a->type;
    return expr_make(reader->arena, EXPR_CHOOSE, type, condition, converted(reader, a, type),
                     converted(reader, b, type));
}

static bool read_character(const char *text, Num *result) {
    static const char letters[] = "0abtnvfr\\'\"";
    static const char meanings[] = "\0\a\b\t\n\v\f\r\\'\"";
    size_t length = strlen(text);
    const char *escape = length == 4 && text[1] == '\\' ? strchr(letters, text[2]) : NULL;
    *result = num_of(escape ? meanings[escape - letters] : text[1]);
    return escape || length == 3;
}

bool logic_read_constant(const char *text, Num *result) {
    if (*text == '\'')
        return read_character(text, result);
    bool is_binary = text[0] == '0' && (text[1] == 'b' || text[1] == 'B') && text[2];
    char *end;
    errno = 0;
    unsigned long long value = strtoull(text + (is_binary ? 2 : 0), &end, is_binary ? 2 : 0);
    *result = num_add(num_multiply(num_of((int64_t)(value / 2)), num_of(2)),
                      num_of((int64_t)(value % 2)));
    return !errno && !end[strspn(end, "uUlL")];
}
