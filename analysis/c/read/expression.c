/* Expressions. What has no effects stays one Expr, whatever `&&`, `||` and `?:` it contains. */
#include "c/read/reader.h"

static const Expr *read_node(Reader *self, const Node *node, bool is_used);

static const Type *type_of(Reader *self, const Node *node) {
    return type_read_decayed(self, node_type(node));
}

const Expr *value_small(Reader *self, const Type *type, int value) {
    return type->kind == TYPE_FLOAT ? expr_float(self->arena, type, value)
                                    : expr_integer(self->arena, type, num_of(value));
}

static const Expr *decayed(Reader *self, const Expr *value) {
    if (value->type->kind != TYPE_ARRAY)
        return value;
    return expr_address(self->arena, value, type_pointer_to(self, value->type->target));
}

/* GNU's cast to a union sets the member of the operand's type. */
static const Expr *as_union(Reader *self, const Expr *value, const Type *type) {
    for (int i = 0; i < type->fields.count; i++) {
        const Type *member = type->fields.items[i].type;
        if (member == value->type ||
            (member->kind == TYPE_POINTER && value->type->kind == TYPE_POINTER)) {
            const Expr *object = variable_temporary(self, "tmp", type);
            emit_assignment(self, expr_member(self->arena, object, i), value);
            return object;
        }
    }
    return emit_unknown(self, CONSTRUCT_EXPRESSION, type);
}

/* Whether one is complex, and the other is complex or real. */
static bool have_complex(const Type *a, const Type *b) {
    const Type *other = type_is_complex(a) ? b : a;
    return (type_is_complex(a) || type_is_complex(b)) &&
           (type_is_complex(other) || type_is_integer(other) || other->kind == TYPE_FLOAT);
}

const Expr *value_converted(Reader *self, const Expr *value, const Type *type) {
    if (type->kind == TYPE_VOID)
        return NULL;
    if (!value)
        return emit_unknown(self, CONSTRUCT_EXPRESSION, type);
    if (value->type->kind == TYPE_ARRAY && type->kind == TYPE_POINTER)
        return expr_address(self->arena, value, type);
    value = decayed(self, value);
    if (type_is_scalar(type) && type_is_scalar(value->type))
        return expr_convert(self->arena, value, type);
    if (value->type == type)
        return value;
    if (have_complex(value->type, type))
        return complex_converted(self, value, type);
    if (type->is_union)
        return as_union(self, value, type);
    emit_discarded(self, value);
    return emit_unknown(self, CONSTRUCT_ARITHMETIC, type);
}

static const Expr *advanced(Reader *self, const Expr *pointer, const Expr *count, bool subtracts) {
    Arena *arena = self->arena;
    const Expr *stride = type_size_of(self, pointer->type->target);
    if (subtracts && stride->kind == EXPR_INTEGER)
        stride = expr_integer(arena, &MATHEMATICAL_TYPE, num_negate(stride->integer));
    else if (subtracts)
        stride = expr_make(arena, EXPR_NEGATE, &MATHEMATICAL_TYPE,
                           expr_convert(arena, stride, &MATHEMATICAL_TYPE), NULL, NULL);
    return expr_make(arena, EXPR_ADVANCE, pointer->type, pointer, count, stride);
}

const Expr *value_operation(Reader *self, ExprKind kind, const Type *type, const Expr *a,
                            const Expr *b) {
    if (a && b && have_complex(a->type, b->type))
        return complex_operation(self, kind, a, b);
    if (!a || !b || !type_is_scalar(a->type) || !type_is_scalar(b->type) || !type_is_scalar(type))
        return emit_unknown(self, CONSTRUCT_ARITHMETIC, type);
    bool has_first = a->type->kind == TYPE_POINTER;
    bool has_second = b->type->kind == TYPE_POINTER;
    if (expr_is_comparison(kind)) {
        const Type *common = has_second ? b->type : a->type;
        return expr_make(self->arena, kind, type, expr_convert(self->arena, a, common),
                         expr_convert(self->arena, b, common), NULL);
    }
    if (has_first && has_second)
        return expr_make(self->arena, EXPR_DISTANCE, type, a, b,
                         type_size_of(self, a->type->target));
    if (has_first || has_second)
        return advanced(self, has_first ? a : b, has_first ? b : a, kind == EXPR_SUBTRACT);
    bool is_shift = kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT;
    return expr_make(self->arena, kind, type, expr_convert(self->arena, a, type),
                     is_shift ? b : expr_convert(self->arena, b, type), NULL);
}

Exprs read_operands(Reader *self, const Node *node, int first) {
    Exprs operands = {0};
    int start = self->body.code.count;
    for (int i = first; i < node->children.count; i++) {
        Instructions earlier = emit_divert(self);
        const Expr *value = read_value(self, node_child(node, i));
        ARRAY_PUSH(self->arena, &operands,
                   value ? decayed(self, value) : value_small(self, self->int_type, 0));
        emit_after(self, start, operands.items, i - first, emit_restore(self, earlier));
    }
    return operands;
}

static bool is_logical(const Node *node) {
    return node_is_binary(node, CXBinaryOperator_LAnd) ||
           node_is_binary(node, CXBinaryOperator_LOr);
}

static const Expr *as_condition(Reader *self, const Expr *value) {
    value = value ? decayed(self, value) : NULL;
    if (value && type_is_complex(value->type))
        return complex_operation(self, EXPR_UNEQUAL, value, value_small(self, self->int_type, 0));
    return value && type_is_scalar(value->type)
               ? value
               : emit_unknown(self, CONSTRUCT_ARITHMETIC, self->int_type);
}

/* Returns the condition's value, or NULL if its effects have made it take the jumps itself. */
static const Expr *test(Reader *self, const Node *node, Jump yes, Jump no) {
    node = node_selected(self, node);
    if (!node->is_too_deep && node_is_unary(node, CXUnaryOperator_LNot)) {
        const Expr *operand = test(self, node_child(node, 0), no, yes);
        return operand ? expr_make(self->arena, EXPR_NOT, self->int_type, operand, NULL, NULL)
                       : NULL;
    }
    if (node->is_too_deep || !is_logical(node))
        return as_condition(self, read_value(self, node));
    bool is_and = node->operation == CXBinaryOperator_LAnd;
    Jump next = {label_new(self), false};
    const Expr *first = test(self, node_child(node, 0), is_and ? next : yes, is_and ? no : next);
    Instructions earlier = emit_divert(self);
    const Expr *second = test(self, node_child(node, 1), yes, no);
    Instructions effects = emit_restore(self, earlier);
    if (first && !effects.count)
        return expr_make(self->arena, is_and ? EXPR_AND : EXPR_OR, self->int_type, first, second,
                         NULL);
    if (first)
        emit_branch(self, first, is_and ? next : yes, is_and ? no : next);
    emit_label(self, next.label);
    ARRAY_EXTEND(self->arena, &self->body.code, effects);
    if (second)
        emit_branch(self, second, yes, no);
    return NULL;
}

void read_condition(Reader *self, const Node *node, Jump yes, Jump no) {
    const Expr *value = test(self, node, yes, no);
    if (value)
        emit_branch(self, value, yes, no);
}

/* One of the two ways to a value. */
typedef struct {
    Jump start;
    Instructions effects;
    const Expr *value;
} Arm;

static const Expr *join_arms(Reader *self, const Arm *arms, const Type *type) {
    const Expr *result = type->kind == TYPE_VOID ? NULL : variable_temporary(self, "tmp", type);
    int end = label_new(self);
    for (int i = 0; i < 2; i++) {
        emit_label(self, arms[i].start.label);
        ARRAY_EXTEND(self->arena, &self->body.code, arms[i].effects);
        if (result)
            emit_assignment(self, result, arms[i].value);
        if (i == 0)
            emit_jump(self, (Jump){end, false});
    }
    emit_label(self, end);
    return result;
}

static const Expr *read_logical(Reader *self, const Node *node) {
    Arm arms[] = {{.start.label = label_new(self), .value = value_small(self, self->int_type, 1)},
                  {.start.label = label_new(self), .value = value_small(self, self->int_type, 0)}};
    const Expr *value = test(self, node, arms[0].start, arms[1].start);
    return value ? value : join_arms(self, arms, self->int_type);
}

static void read_arm(Reader *self, Arm *arm, const Node *node, const Type *type) {
    Instructions earlier = emit_divert(self);
    arm->value = value_converted(self, read_node(self, node, type->kind != TYPE_VOID), type);
    arm->effects = emit_restore(self, earlier);
}

static const Expr *choose(Reader *self, const Expr *condition, const Arm *arms, const Type *type) {
    if (condition && type_is_scalar(type) && !arms[0].effects.count && !arms[1].effects.count)
        return expr_make(self->arena, EXPR_CHOOSE, type, condition, arms[0].value, arms[1].value);
    if (condition)
        emit_branch(self, condition, arms[0].start, arms[1].start);
    return join_arms(self, arms, type);
}

static const Expr *read_conditional(Reader *self, const Node *node) {
    const Type *type = type_of(self, node);
    Arm arms[] = {{.start.label = label_new(self)}, {.start.label = label_new(self)}};
    const Expr *condition = test(self, node_child(node, 0), arms[0].start, arms[1].start);
    read_arm(self, &arms[0], node_child(node, 1), type);
    read_arm(self, &arms[1], node_child(node, 2), type);
    return choose(self, condition, arms, type);
}

static const Expr *read_default(Reader *self, const Node *node) {
    const Type *type = type_of(self, node);
    Arm arms[] = {{.start.label = label_new(self)}, {.start.label = label_new(self)}};
    const Expr *first = read_value(self, node_child(node, 0));
    first = first ? emit_saved(self, decayed(self, first)) : NULL;
    const Expr *condition = as_condition(self, first);
    arms[0].value = value_converted(self, first, type);
    read_arm(self, &arms[1], ARRAY_LAST(node->children), type);
    return choose(self, condition, arms, type);
}

static const Expr *read_binary(Reader *self, const Node *node, bool is_used) {
    static const ExprKind kinds[] = {
        [CXBinaryOperator_Mul] = EXPR_MULTIPLY,    [CXBinaryOperator_Div] = EXPR_DIVIDE,
        [CXBinaryOperator_Rem] = EXPR_REMAINDER,   [CXBinaryOperator_Add] = EXPR_ADD,
        [CXBinaryOperator_Sub] = EXPR_SUBTRACT,    [CXBinaryOperator_Shl] = EXPR_SHIFT_LEFT,
        [CXBinaryOperator_Shr] = EXPR_SHIFT_RIGHT, [CXBinaryOperator_LT] = EXPR_LESS,
        [CXBinaryOperator_GT] = EXPR_GREATER,      [CXBinaryOperator_LE] = EXPR_AT_MOST,
        [CXBinaryOperator_GE] = EXPR_AT_LEAST,     [CXBinaryOperator_EQ] = EXPR_EQUAL,
        [CXBinaryOperator_NE] = EXPR_UNEQUAL,      [CXBinaryOperator_And] = EXPR_BIT_AND,
        [CXBinaryOperator_Xor] = EXPR_BIT_XOR,     [CXBinaryOperator_Or] = EXPR_BIT_OR};
    if (node->operation == CXBinaryOperator_Comma) {
        read_effects(self, node_child(node, 0));
        return read_node(self, node_child(node, 1), is_used);
    }
    if (is_logical(node))
        return read_logical(self, node);
    if (node->operation >= CXBinaryOperator_Assign)
        return read_assignment(self, node, is_used);
    Exprs operands = read_operands(self, node, 0);
    return value_operation(self, kinds[node->operation], type_of(self, node), operands.items[0],
                           operands.items[1]);
}

static const Expr *read_address(Reader *self, const Node *node) {
    const Node *operand = node_child(node, 0);
    if (!node_is_lvalue(self, operand)) /* a function */
        return read_value(self, operand);
    const Expr *lvalue = read_lvalue(self, operand);
    const Type *type = type_of(self, node);
    return type->target == lvalue->type ? expr_address(self->arena, lvalue, type)
                                        : lvalue_address(self, lvalue);
}

static const Expr *read_unary(Reader *self, const Node *node, bool is_used) {
    if (node->operation >= CXUnaryOperator_PostInc && node->operation <= CXUnaryOperator_PreDec)
        return read_increment(self, node, is_used);
    if (node->operation == CXUnaryOperator_AddrOf)
        return read_address(self, node);
    if (node->operation == CXUnaryOperator_LNot)
        return read_logical(self, node);
    const Type *type = type_of(self, node);
    const Expr *operand = value_converted(self, read_value(self, node_child(node, 0)), type);
    if (type_is_complex(type))
        return node->operation == CXUnaryOperator_Plus
                   ? operand
                   : complex_negated(self, operand, node->operation == CXUnaryOperator_Not);
    if (!type_is_scalar(type))
        return emit_unknown(self, CONSTRUCT_ARITHMETIC, type);
    if (node->operation == CXUnaryOperator_Imag)
        return value_small(self, type, 0);
    if (node->operation != CXUnaryOperator_Minus && node->operation != CXUnaryOperator_Not)
        return operand;
    if (node->operation == CXUnaryOperator_Minus && operand->kind == EXPR_INTEGER &&
        type->is_signed && num_sign(operand->integer) >= 0)
        return expr_integer(self->arena, type, num_negate(operand->integer));
    return expr_make(self->arena,
                     node->operation == CXUnaryOperator_Minus ? EXPR_NEGATE : EXPR_COMPLEMENT, type,
                     operand, NULL, NULL);
}

static const Expr *read_cast(Reader *self, const Node *node, bool is_used) {
    const Type *type = type_of(self, node);
    type_read_lengths(self, node, node->children.count - 1, clang_getCursorType(node->cursor));
    const Expr *value =
        read_node(self, ARRAY_LAST(node->children), is_used && type->kind != TYPE_VOID);
    if (!is_used)
        return NULL;
    const Expr *folded = value && value->type->kind == TYPE_FLOAT && type_is_integer(type)
                             ? read_constant(self, node)
                             : NULL;
    if (folded)
        return folded;
    /* The compiler reads a pointer where has_decayed saw an array. */
    if (value && value->type->kind == TYPE_ARRAY &&
        type_read(self, node_type(node))->kind == TYPE_ARRAY)
        return emit_unsupported(self, node, CONSTRUCT_EXPRESSION, type);
    return value_converted(self, value, type);
}

static const Expr *read_name(Reader *self, const Node *node) {
    if (!entity_is_function(node->entity))
        return read_constant(self, node);
    const Type *type = self->code->functions.items[node->entity->index].type;
    return expr_leaf(self->arena, EXPR_FUNCTION, type_pointer_to(self, type), node->entity->index);
}

/* The value of a static constant; NULL for any other name. clang lets the initialiser of a static
 * variable read a local one too. */
static const Expr *read_fixed(Reader *self, const Node *name) {
    if (!node_is_lvalue(self, name) || !cx_type_is_constant(node_type(name)))
        return NULL;
    bool is_foreign = !name->entity->is_reached && self->body.index == self->code->initialiser;
    const Expr *constant =
        name->entity->is_reached || is_foreign ? read_constant(self, name) : NULL;
    if (constant && constant->kind != EXPR_UNSUPPORTED)
        return constant;
    return is_foreign ? emit_unknown(self, CONSTRUCT_INITIALISER, type_of(self, name)) : NULL;
}

/* NULL if it is not known. */
static const Expr *read_keyword(Reader *self, const Node *node) {
    if (node_has_keyword(node, "__builtin_offsetof"))
        return read_offset(self, node);
    if (node_has_keyword(node, "__builtin_va_arg"))
        return read_va_arg(self, node);
    if (node_has_keyword(node, "__builtin_types_compatible_p") ||
        node_has_keyword(node, "__builtin_LINE") || node_has_keyword(node, "__builtin_COLUMN"))
        return read_constant(self, node);
    if (node_has_keyword(node, "__builtin_FUNCTION") && self->body.entity)
        return value_converted(self, string_of(self, self->body.entity->name), type_of(self, node));
    if (!node_has_keyword(node, "__builtin_FILE") &&
        !node_has_keyword(node, "__builtin_shufflevector") &&
        !node_has_keyword(node, "__builtin_convertvector"))
        return NULL;
    read_operands(self, node, 0);
    return emit_unknown(self, CONSTRUCT_ARITHMETIC, type_of(self, node));
}

static const Expr *read_imaginary(Reader *self, const Node *node) {
    const Type *type = type_of(self, node);
    if (!type->target || !node->children.count)
        return emit_unknown(self, CONSTRUCT_ARITHMETIC, type);
    return complex_of(self, type, value_small(self, type->target, 0),
                      read_value(self, node_child(node, 0)));
}

static const Expr *or_unsupported(Reader *self, const Node *node, const Expr *value) {
    return value ? value : emit_unsupported(self, node, CONSTRUCT_EXPRESSION, type_of(self, node));
}

static const Expr *read_unexposed(Reader *self, const Node *node, bool is_used) {
    if (node->unexposed == UNEXPOSED_CAST)
        return read_cast(self, node, is_used);
    if (node->unexposed == UNEXPOSED_DEFAULT)
        return read_default(self, node);
    if (node->keyword && node->children.count &&
        (starts_with(node->keyword, "__atomic_") || starts_with(node->keyword, "__c11_atomic_")))
        return read_atomic(self, node, node->keyword);
    return or_unsupported(self, node, read_keyword(self, node));
}

/* A value that is not used may be NULL. */
static const Expr *read_node(Reader *self, const Node *node, bool is_used) {
    node = node_selected(self, node);
    if (node->is_too_deep)
        return emit_unsupported(self, node, CONSTRUCT_DEEP_EXPRESSION, type_of(self, node));
    const Expr *fixed = node->kind == CXCursor_DeclRefExpr ? read_fixed(self, node) : NULL;
    if (fixed)
        return fixed;
    if (node_is_lvalue(self, node))
        return lvalue_load(self, node, read_lvalue(self, node));
    switch (node->kind) {
    case CXCursor_DeclRefExpr:
        return or_unsupported(self, node, read_name(self, node));
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_FloatingLiteral:
    case CXCursor_FixedPointLiteral: {
        const Expr *constant = read_constant(self, node);
        return constant ? constant : emit_unknown(self, CONSTRUCT_ARITHMETIC, type_of(self, node));
    }
    case CXCursor_ImaginaryLiteral:
        return read_imaginary(self, node);
    case CXCursor_CXXNullPtrLiteralExpr:
        return value_small(self, self->byte_pointer, 0);
    case CXCursor_UnaryExpr:
        return read_size(self, node);
    case CXCursor_UnaryOperator:
        return read_unary(self, node, is_used);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return read_binary(self, node, is_used);
    case CXCursor_ConditionalOperator:
        return read_conditional(self, node);
    case CXCursor_CStyleCastExpr:
        return read_cast(self, node, is_used);
    case CXCursor_CallExpr:
        return read_call(self, node);
    case CXCursor_StmtExpr:
        return value_converted(self, read_block(self, node_child(node, 0), true),
                               type_of(self, node));
    case CXCursor_AddrLabelExpr:
        return read_label_address(self, node);
    case CXCursor_UnexposedExpr:
        return read_unexposed(self, node, is_used);
    default:
        return or_unsupported(self, node, NULL);
    }
}

const Expr *read_value(Reader *self, const Node *node) {
    return read_node(self, node, true);
}

void read_effects(Reader *self, const Node *node) {
    read_node(self, node, false);
}
