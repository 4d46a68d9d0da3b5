/* Complex numbers with floating parts, by C11 6.3.1.7 and Annex G. Such a value is always an
 * lvalue, whose bytes are those of an array of two. */
#include "c/read/reader.h"

typedef struct {
    const Expr *real;
    const Expr *imaginary; /* NULL for a real number, which is not the same as a zero */
} Parts;

bool type_is_complex(const Type *type) {
    return type->kind == TYPE_OPAQUE && type->target && type->target->kind == TYPE_FLOAT;
}

const Expr *complex_part(Reader *self, const Expr *whole, bool is_imaginary) {
    const Type *pointer = type_pointer_to(self, whole->type->target);
    return expr_dereference(self->arena,
                            value_operation(self, EXPR_ADD, pointer,
                                            expr_address(self->arena, whole, pointer),
                                            value_small(self, self->int_type, is_imaginary)));
}

const Expr *complex_of(Reader *self, const Type *type, const Expr *real, const Expr *imaginary) {
    const Expr *whole = variable_temporary(self, "tmp", type);
    emit_assignment(self, complex_part(self, whole, false), real);
    emit_assignment(self, complex_part(self, whole, true),
                    imaginary ? imaginary : value_small(self, type->target, 0));
    return whole;
}

static Parts parts_of(Reader *self, const Expr *value, const Type *element) {
    if (!type_is_complex(value->type))
        return (Parts){value_converted(self, value, element), NULL};
    return (Parts){value_converted(self, complex_part(self, value, false), element),
                   value_converted(self, complex_part(self, value, true), element)};
}

static const Expr *negated(Reader *self, const Expr *value) {
    return expr_make(self->arena, EXPR_NEGATE, value->type, value, NULL, NULL);
}

static const Expr *logical(Reader *self, ExprKind kind, const Expr *a, const Expr *b) {
    return expr_make(self->arena, kind, self->int_type, a, b, NULL);
}

const Expr *complex_converted(Reader *self, const Expr *value, const Type *type) {
    if (type_is_complex(type)) {
        Parts parts = parts_of(self, value, type->target);
        return complex_of(self, type, parts.real, parts.imaginary);
    }
    const Expr *real = complex_part(self, value, false);
    return value_converted(self,
                           type->kind == TYPE_BOOL
                               ? logical(self, EXPR_OR, real, complex_part(self, value, true))
                               : real,
                           type);
}

const Expr *complex_negated(Reader *self, const Expr *value, bool keeps_real) {
    Parts parts = parts_of(self, value, value->type->target);
    return complex_of(self, value->type, keeps_real ? parts.real : negated(self, parts.real),
                      negated(self, parts.imaginary));
}

static const Expr *combined(Reader *self, ExprKind kind, const Expr *a, const Expr *b) {
    return value_operation(self, kind, expr_is_comparison(kind) ? self->int_type : a->type, a, b);
}

/* It is saved, since compilers do not fuse it with the sum that it is a part of. */
static const Expr *rounded_product(Reader *self, const Expr *a, const Expr *b) {
    return emit_saved(self, combined(self, EXPR_MULTIPLY, a, b));
}

/* Where both parts come out as NaN, compilers try to recover an infinity. */
static Parts product(Reader *self, Parts a, Parts b) {
    const Expr *real =
        emit_saved(self, combined(self, EXPR_SUBTRACT, rounded_product(self, a.real, b.real),
                                  rounded_product(self, a.imaginary, b.imaginary)));
    const Expr *imaginary =
        emit_saved(self, combined(self, EXPR_ADD, rounded_product(self, a.real, b.imaginary),
                                  rounded_product(self, a.imaginary, b.real)));
    const Expr *is_plain = logical(self, EXPR_OR, combined(self, EXPR_EQUAL, real, real),
                                   combined(self, EXPR_EQUAL, imaginary, imaginary));
    const Expr *unknown = emit_unknown(self, CONSTRUCT_ARITHMETIC, real->type);
    return (Parts){expr_make(self->arena, EXPR_CHOOSE, real->type, is_plain, real, unknown),
                   expr_make(self->arena, EXPR_CHOOSE, real->type, is_plain, imaginary, unknown)};
}

/* Compilers round a division by a complex number in different ways, so that has no parts. */
static Parts operate(Reader *self, ExprKind kind, Parts a, Parts b) {
    if (kind == EXPR_MULTIPLY && a.imaginary && b.imaginary)
        return product(self, a, b);
    const Expr *real = combined(self, kind, a.real, b.real);
    if (kind == EXPR_MULTIPLY || (kind == EXPR_DIVIDE && !b.imaginary))
        return (Parts){real, a.imaginary ? combined(self, kind, a.imaginary, b.real)
                                         : combined(self, kind, a.real, b.imaginary)};
    if (kind != EXPR_ADD && kind != EXPR_SUBTRACT)
        return (Parts){0};
    if (!a.imaginary)
        return (Parts){real, kind == EXPR_ADD ? b.imaginary : negated(self, b.imaginary)};
    return (Parts){real,
                   b.imaginary ? combined(self, kind, a.imaginary, b.imaginary) : a.imaginary};
}

static const Type *element_of(const Expr *value) {
    return type_is_complex(value->type) ? value->type->target : value->type;
}

const Expr *complex_operation(Reader *self, ExprKind kind, const Expr *a, const Expr *b) {
    const Type *first = element_of(a);
    const Type *second = element_of(b);
    bool takes_second =
        first->kind != TYPE_FLOAT || (second->kind == TYPE_FLOAT && second->size > first->size);
    const Type *element = takes_second ? second : first;
    Parts left = parts_of(self, a, element);
    Parts right = parts_of(self, b, element);
    if (expr_is_comparison(kind)) {
        const Expr *zero = value_small(self, element, 0);
        return logical(self, kind == EXPR_EQUAL ? EXPR_AND : EXPR_OR,
                       combined(self, kind, left.real, right.real),
                       combined(self, kind, left.imaginary ? left.imaginary : zero,
                                right.imaginary ? right.imaginary : zero));
    }
    Type *type = ARENA_NEW(self->arena, Type, 1);
    *type = (Type){.kind = TYPE_OPAQUE,
                   .size = 2 * element->size,
                   .alignment = element->alignment,
                   .target = element};
    Parts result = operate(self, kind, left, right);
    return result.real ? complex_of(self, type, result.real, result.imaginary)
                       : emit_unknown(self, CONSTRUCT_ARITHMETIC, type);
}
