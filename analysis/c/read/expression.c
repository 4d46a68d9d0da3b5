/* Expressions. Operands are evaluated from left to right, and the right side of an assignment
 * first. What has no effects stays one term, whatever `&&`, `||` and `?:` it contains. */
#include "c/read/translator.h"

#include <string.h>

static Scalar scalar_of(const Translator *self, const Node *node) {
    CXType type = node_type(node);
    return type_is_aggregate(type) ? self->pointer_type : type_scalar(self, type);
}

static Value unsupported(Translator *self, const Node *node, Construct construct) {
    emit_unsupported(self, node, construct);
    return value_approximate(self, scalar_of(self, node), REASON_UNSUPPORTED, NULL);
}

static bool evaluate_constant(Translator *self, const Node *node, Value *result) {
    Num constant;
    Scalar type = type_scalar(self, node_type(node));
    if (!type.bits || !cursor_constant(node->cursor, &constant))
        return false;
    *result = value_constant(self, constant, type);
    return true;
}

/* Evaluates an operand without effects that C evaluates only if `condition` holds. */
static Value evaluate_if(Translator *self, const Term *condition, const Node *node) {
    const Term *outer = self->body.path;
    self->body.path = term_and(self->arena, outer, condition);
    Value value = evaluate(self, node);
    self->body.path = outer;
    return value;
}

/* The truth of `node`, after which no read has to emit the pending edge. */
static const Term *evaluate_selector(Translator *self, const Node *node) {
    Value value = evaluate(self, node);
    if (self->body.pending.stores.count) {
        emit_hold(self, &value);
        emit_flush(self, false);
        emit_release(self, 1);
    }
    return value_truth(self, value);
}

static bool is_logical(const Node *node) {
    return node->children.count == 2 && (node_is_binary(node, CXBinaryOperator_LAnd) ||
                                         node_is_binary(node, CXBinaryOperator_LOr));
}

void evaluate_condition(Translator *self, const Node *node, Target yes, Target no) {
    node = node_without_parentheses(node);
    if (node_is_unary(node, CXUnaryOperator_LNot) && node->has_effects) {
        evaluate_condition(self, node_child(node, 0), no, yes);
    } else if (is_logical(node) && node_child(node, 1)->has_effects) {
        Target second = {emit_location(self), false};
        bool is_and = node->operation == CXBinaryOperator_LAnd;
        evaluate_condition(self, node_child(node, 0), is_and ? second : yes, is_and ? no : second);
        emit_resume(self, second.location);
        evaluate_condition(self, node_child(node, 1), yes, no);
    } else {
        const Term *holds = value_truth(self, evaluate(self, node));
        emit_case(self, holds, yes);
        emit_case(self, term_not(self->arena, holds), no);
        emit_end_cases(self);
    }
}

/* A value that is computed on either of two branches. */
typedef struct {
    Scalar type;
    int variable;
    Target yes;
    Target no;
    int end;
} Fork;

static Fork fork_on(Translator *self, const Node *node) {
    emit_settle(self);
    Fork fork = {.type = scalar_of(self, node)};
    fork.variable = fork.type.bits ? variable_temporary(self, fork.type) : NO_INDEX;
    fork.yes.location = emit_location(self);
    fork.no.location = emit_location(self);
    fork.end = emit_location(self);
    return fork;
}

static void fork_deliver(Translator *self, const Fork *fork, Value value) {
    if (fork->variable != NO_INDEX)
        emit_assignment(self, fork->variable,
                        value_number(self, value_convert(self, value, fork->type)));
    emit_join(self, fork->end);
}

static Value fork_join(Translator *self, const Fork *fork) {
    emit_resume(self, fork->end);
    if (fork->variable == NO_INDEX)
        return (Value){0};
    return value_of(term_variable(self->arena, fork->variable), fork->type);
}

static Value evaluate_logical(Translator *self, const Node *node) {
    Arena *arena = self->arena;
    if (node_child(node, 1)->has_effects) {
        Fork fork = fork_on(self, node);
        evaluate_condition(self, node, fork.yes, fork.no);
        for (int truth = 1; truth >= 0; truth--) {
            emit_resume(self, truth ? fork.yes.location : fork.no.location);
            fork_deliver(self, &fork, value_constant(self, num_of(truth), fork.type));
        }
        return fork_join(self, &fork);
    }
    bool is_and = node->operation == CXBinaryOperator_LAnd;
    const Term *first = evaluate_selector(self, node_child(node, 0));
    const Term *goes_on = is_and ? first : term_not(arena, first);
    const Term *second = value_truth(self, evaluate_if(self, goes_on, node_child(node, 1)));
    return value_from_formula(self, (is_and ? term_and : term_or)(arena, first, second));
}

static Value evaluate_conditional(Translator *self, const Node *node) {
    const Node *then = node_child(node, 1);
    const Node *otherwise = node_child(node, 2);
    if (then->has_effects || otherwise->has_effects) {
        Fork fork = fork_on(self, node);
        evaluate_condition(self, node_child(node, 0), fork.yes, fork.no);
        emit_resume(self, fork.yes.location);
        fork_deliver(self, &fork, evaluate(self, then));
        emit_resume(self, fork.no.location);
        fork_deliver(self, &fork, evaluate(self, otherwise));
        return fork_join(self, &fork);
    }
    Scalar type = scalar_of(self, node);
    const Term *holds = evaluate_selector(self, node_child(node, 0));
    Value first = value_convert(self, evaluate_if(self, holds, then), type);
    Value second = evaluate_if(self, term_not(self->arena, holds), otherwise);
    return value_select(self, holds, first, value_convert(self, second, type));
}

/* GNU's `a ?: b`, whose children are a, a again twice, and b. */
static Value evaluate_default(Translator *self, const Node *node) {
    Fork fork = fork_on(self, node);
    Value first = evaluate(self, node_child(node, 0));
    emit_hold(self, &first);
    emit_settle(self);
    emit_release(self, 1);
    const Term *holds = value_truth(self, first);
    emit_case(self, holds, fork.yes);
    emit_case(self, term_not(self->arena, holds), fork.no);
    emit_end_cases(self);
    emit_resume(self, fork.yes.location);
    fork_deliver(self, &fork, first);
    emit_resume(self, fork.no.location);
    fork_deliver(self, &fork, evaluate(self, node_child(node, 3)));
    return fork_join(self, &fork);
}

static bool is_null(Value value) {
    return value_is_constant(value) && num_is_zero(value.low);
}

/* A difference of two pointers, or a comparison. */
static Value relate_pointers(Translator *self, const Node *node, Value a, Value b) {
    CXType element = type_element(node_type(node_child(node, 0)));
    a = value_convert(self, a, self->pointer_type);
    b = value_convert(self, b, self->pointer_type);
    bool is_difference = node->operation == CXBinaryOperator_Sub;
    if (!is_difference && (is_null(a) || is_null(b) || type_is_function(element)))
        return value_operate(self, node->operation, a, b);
    Input input = {.kind = INPUT_DISTANCE,
                   .type = UNLIMITED_INTEGER,
                   .value = a.term,
                   .origin = b.term,
                   .tests_equality = node->operation == CXBinaryOperator_EQ ||
                                     node->operation == CXBinaryOperator_NE};
    const Term *bytes = emit_input(self, input);
    if (!is_difference)
        return value_operate(self, node->operation, value_of(bytes, UNLIMITED_INTEGER),
                             value_constant(self, num_of(0), UNLIMITED_INTEGER));
    int64_t size = type_size(element);
    if (size <= 0)
        return unsupported(self, node, CONSTRUCT_ARITHMETIC);
    return value_of(term_floor_quotient(self->arena, bytes, num_of(size)), scalar_of(self, node));
}

static Value offset_pointer(Translator *self, CXType type, Value pointer, Value count,
                            bool subtracts) {
    const Term *number = value_number(self, count);
    return pointer_advance(self, pointer, type_element(type),
                           subtracts ? term_negate(self->arena, number) : number);
}

void evaluate_check_order(Translator *self, const Node *node) {
    int calling = 0;
    int sharing = 0;
    ARRAY_EACH (operand, node->children) {
        calling += (*operand)->has_call;
        sharing += (*operand)->is_shared;
    }
    self->body.function.depends_on_order |= calling > 0 && sharing > 1;
}

static Value evaluate_operator(Translator *self, const Node *node) {
    evaluate_check_order(self, node);
    Value a = evaluate(self, node_child(node, 0));
    emit_hold(self, &a);
    Value b = evaluate(self, node_child(node, 1));
    emit_release(self, 1);
    if (!a.type.is_pointer && !b.type.is_pointer) {
        Value result = value_operate(self, node->operation, a, b);
        return result.term ? result : value_convert(self, result, scalar_of(self, node));
    }
    CXType type = node_type(node);
    if (!type_is_pointer(type))
        return relate_pointers(self, node, a, b);
    if (b.type.is_pointer)
        return offset_pointer(self, type, b, a, false);
    return offset_pointer(self, type, a, b, node->operation == CXBinaryOperator_Sub);
}

/* The usual arithmetic conversions. */
static Scalar common_type(const Translator *self, Scalar a, Scalar b) {
    if (!a.bits || !b.bits)
        return (Scalar){0};
    a = type_promoted(self, a);
    b = type_promoted(self, b);
    if (a.bits != b.bits)
        return a.bits > b.bits ? a : b;
    return a.is_signed ? b : a;
}

/* What `old op= operand` stores, before it is converted back. */
static Value combine(Translator *self, const Lvalue *place, enum CXBinaryOperatorKind operation,
                     Value old, Value operand) {
    if (old.type.is_pointer)
        return offset_pointer(self, place->type, old, operand, operation == CXBinaryOperator_Sub);
    Scalar own = old.type.bits <= self->int_type.bits ? old.type : type_scalar(self, place->type);
    if (operation == CXBinaryOperator_Shl || operation == CXBinaryOperator_Shr)
        return value_operate(self, operation, value_convert(self, old, type_promoted(self, own)),
                             operand);
    Scalar type = common_type(self, own, operand.type);
    old = value_convert(self, old, type);
    return value_operate(self, operation, old, value_convert(self, operand, type));
}

static enum CXBinaryOperatorKind without_assignment(int operation) {
    if (operation >= CXBinaryOperator_AndAssign)
        return CXBinaryOperator_And + (operation - CXBinaryOperator_AndAssign);
    return CXBinaryOperator_Mul + (operation - CXBinaryOperator_MulAssign);
}

static Value evaluate_assignment(Translator *self, const Node *node) {
    if (node_without_parentheses(node_child(node, 0))->kind != CXCursor_DeclRefExpr)
        ARRAY_EACH (part, node_child(node, 0)->children)
            self->body.function.depends_on_order |=
                ((*part)->is_shared && node_child(node, 1)->has_call) ||
                ((*part)->has_call && node_child(node, 1)->is_shared);
    Value value = evaluate(self, node_child(node, 1));
    emit_hold(self, &value);
    Lvalue place = place_of(self, node_child(node, 0));
    if (node->operation != CXBinaryOperator_Assign) {
        Value old = place_read(self, &place);
        value = combine(self, &place, without_assignment(node->operation), old, value);
    }
    emit_release(self, 1);
    return place_write(self, place, value);
}

static Value evaluate_increment(Translator *self, const Node *node) {
    int operation = node->operation;
    bool adds = operation == CXUnaryOperator_PostInc || operation == CXUnaryOperator_PreInc;
    Lvalue place = place_of(self, node_child(node, 0));
    Value old = place_read(self, &place);
    emit_hold(self, &old);
    Value changed = combine(self, &place, adds ? CXBinaryOperator_Add : CXBinaryOperator_Sub, old,
                            value_constant(self, num_of(1), self->int_type));
    changed = place_write(self, place, changed);
    emit_release(self, 1);
    return operation <= CXUnaryOperator_PostDec ? old : changed;
}

static Value evaluate_unary(Translator *self, const Node *node) {
    const Node *operand = node_child(node, 0);
    if (node->operation >= CXUnaryOperator_PostInc && node->operation <= CXUnaryOperator_PreDec)
        return evaluate_increment(self, node);
    if (node->operation == CXUnaryOperator_AddrOf && !type_is_function(node_type(operand)))
        return place_address(self, place_of(self, operand));
    Value value = evaluate(self, operand);
    if (node->operation == CXUnaryOperator_LNot)
        return value_from_formula(self, term_not(self->arena, value_truth(self, value)));
    if (!value.term)
        return value_convert(self, value, scalar_of(self, node));
    Num minuend = num_of(0);
    switch (node->operation) {
    case CXUnaryOperator_Not:
        minuend = value.type.is_signed ? num_of(-1) : scalar_maximum(value.type);
        __attribute__((fallthrough));
    case CXUnaryOperator_Minus:
        return value_operate(self, CXBinaryOperator_Sub, value_constant(self, minuend, value.type),
                             value);
    case CXUnaryOperator_Imag:
        return unsupported(self, node, CONSTRUCT_ARITHMETIC);
    default:
        return value;
    }
}

static Value evaluate_name(Translator *self, const Node *node) {
    Entity *entity = node->entity;
    Value value;
    if (entity_is_function(entity)) {
        self->program.functions.items[entity->index].is_address_taken = true;
        return value_constant(self, num_of(function_address(entity->index)), self->pointer_type);
    }
    bool is_variable = place_is_designated(node);
    bool is_fixed = !is_variable || (entity->is_reached && type_is_constant(node_type(node)));
    if (is_fixed && evaluate_constant(self, node, &value))
        return value;
    if (!is_variable)
        return unsupported(self, node, CONSTRUCT_EXPRESSION);
    Lvalue place = place_of(self, node);
    return place_read(self, &place);
}

/* Of a function, or of what leads to one through pointers and arrays; otherwise NULL. */
static const char *signature_behind(Translator *self, CXType type) {
    while (!type_is_function(type) && type_is_pointer(type))
        type = type_element(type);
    return type_is_function(type) ? signature_of(self, type) : NULL;
}

static void note_function_cast(Translator *self, CXType from, CXType to) {
    const char *before = signature_behind(self, from);
    if (!before || to.kind == CXType_Void || to.kind == CXType_Bool)
        return;
    const char *after = signature_behind(self, to);
    self->program.casts_functions |= !after || strcmp(before, after) != 0;
}

static Value evaluate_cast(Translator *self, const Node *node) {
    const Node *operand = ARRAY_LAST(node->children);
    CXType type = node_type(node);
    note_function_cast(self, node_type(operand), type);
    hidden_refuse_lengths(self, node, node->children.count - 1, type);
    if (type.kind == CXType_Record && node_type(operand).kind != CXType_Record)
        return unsupported(self, node, CONSTRUCT_EXPRESSION);
    Value value = evaluate(self, operand);
    if (!value.term && !node->has_effects && evaluate_constant(self, node, &value))
        return value;
    return value_convert(self, value, scalar_of(self, node));
}

static Value evaluate_block(Translator *self, const Node *node) {
    const Node *block = node_child(node, 0);
    Span span = self->body.span;
    emit_settle(self);
    Value value = {0};
    for (int i = 0; i < block->children.count; i++) {
        const Node *statement = node_child(block, i);
        if (i == block->children.count - 1 && clang_isExpression(statement->kind))
            value = evaluate(self, statement);
        else
            translate_statement(self, statement);
    }
    self->body.span = span;
    return value_convert(self, value, scalar_of(self, node));
}

/* libclang does not say which association of a _Generic is chosen, but its type may tell. */
static Value evaluate_generic(Translator *self, const Node *node) {
    const Node *chosen = NULL;
    int matches = 0;
    for (int i = 1; i < node->children.count; i++) {
        if (clang_equalTypes(node_type(node_child(node, i)), node_type(node))) {
            chosen = node_child(node, i);
            matches++;
        }
    }
    Value value;
    if (matches == 1)
        return evaluate(self, chosen);
    if (!node->has_effects && evaluate_constant(self, node, &value))
        return value;
    return unsupported(self, node, CONSTRUCT_EXPRESSION);
}

/* va_arg and the atomic operations: they may write what their first operand points to. */
static Value evaluate_primitive(Translator *self, const Node *node) {
    const Node *first = node_child(node, 0);
    CXType pointer = node_type(first);
    bool is_load = node->children.count == 2 && type_is_pointer(pointer) &&
                   node_type(node).kind != CXType_Void &&
                   !type_is_pointer(node_type(node_child(node, 1)));
    const Reason *reason = reason_new(self->arena, REASON_ATOMIC_OR_VARIADIC, NULL);
    ARRAY_EACH (child, node->children) {
        Value operand = evaluate(self, *child);
        emit_escape(self, operand);
        if (operand.type.is_pointer && !is_load)
            place_fill(self, STORE_UNKNOWN, operand.term, reason);
    }
    if (is_load && node_type(node).kind != CXType_Record)
        return value_input(self, INPUT_VOLATILE, scalar_of(self, node), "atomic load");
    return value_approximate(self, scalar_of(self, node), reason->kind, NULL);
}

static bool is_same_expression(const Node *a, const Node *b) {
    return clang_equalRanges(clang_getCursorExtent(a->cursor), clang_getCursorExtent(b->cursor));
}

static Value evaluate_literal(Translator *self, const Node *node) {
    Value value;
    if (node->has_effects)
        return unsupported(self, node, CONSTRUCT_EXPRESSION);
    if (evaluate_constant(self, node, &value))
        return value;
    return value_approximate(self, scalar_of(self, node), REASON_VARIABLE_SIZE, NULL);
}

/* The expressions that libclang has no name for. */
static Value evaluate_unexposed(Translator *self, const Node *node) {
    if (node->is_implicit_cast)
        return evaluate_cast(self, node);
    int count = node->children.count;
    if (count == 4 && is_same_expression(node_child(node, 0), node_child(node, 1)))
        return evaluate_default(self, node);
    if (node_is_offset_of(node))
        return evaluate_literal(self, node);
    CXType type = node_type(node);
    if ((type.kind == CXType_Vector || type.kind == CXType_ExtVector) && count &&
        node_type(node_child(node, 0)).kind == type.kind) { /* a shuffle or a conversion */
        ARRAY_EACH (child, node->children)
            evaluate(self, *child);
        return (Value){0};
    }
    Num choice;
    bool has_pointer_first = count && (type_is_pointer(node_type(node_child(node, 0))) ||
                                       node_type(node_child(node, 0)).kind == CXType_Record);
    if (has_pointer_first)
        return evaluate_primitive(self, node);
    if (count == 3 &&
        cursor_constant(node_child(node, 0)->cursor, &choice)) /* __builtin_choose_expr */
        return evaluate(self, node_child(node, num_is_zero(choice) ? 2 : 1));
    Value value;
    return evaluate_constant(self, node, &value) ? value
                                                 : unsupported(self, node, CONSTRUCT_EXPRESSION);
}

static Value evaluate_binary(Translator *self, const Node *node) {
    if (node->operation == CXBinaryOperator_Comma) {
        evaluate(self, node_child(node, 0));
        return evaluate(self, node_child(node, 1));
    }
    if (is_logical(node))
        return evaluate_logical(self, node);
    if (node->operation >= CXBinaryOperator_Assign)
        return evaluate_assignment(self, node);
    return evaluate_operator(self, node);
}

Value evaluate(Translator *self, const Node *node) {
    node = node_without_parentheses(node);
    if (node->is_too_deep)
        return unsupported(self, node, CONSTRUCT_DEEP_EXPRESSION);
    if (node->kind == CXCursor_DeclRefExpr)
        return evaluate_name(self, node);
    if (place_is_designated(node)) {
        Lvalue place = place_of(self, node);
        return place_read(self, &place);
    }
    switch (node->kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_FloatingLiteral:
    case CXCursor_ImaginaryLiteral:
    case CXCursor_UnaryExpr:
        return evaluate_literal(self, node);
    case CXCursor_CXXNullPtrLiteralExpr:
        return value_constant(self, num_of(0), self->pointer_type);
    case CXCursor_UnaryOperator:
        return evaluate_unary(self, node);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return evaluate_binary(self, node);
    case CXCursor_ConditionalOperator:
        return evaluate_conditional(self, node);
    case CXCursor_CStyleCastExpr:
        return evaluate_cast(self, node);
    case CXCursor_CallExpr:
        return evaluate_call(self, node);
    case CXCursor_StmtExpr:
        return evaluate_block(self, node);
    case CXCursor_GenericSelectionExpr:
        return evaluate_generic(self, node);
    case CXCursor_UnexposedExpr:
        return evaluate_unexposed(self, node);
    case CXCursor_AddrLabelExpr:
        return unsupported(self, node, CONSTRUCT_EXPRESSION);
    default:
        return unsupported(self, node, CONSTRUCT_EXPRESSION);
    }
}
