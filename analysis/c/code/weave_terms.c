/* The expressions of a clause, at one place in a function. */
#include "c/code/print.h"
#include "c/code/weaver.h"

#include <string.h>

/* Each file has Types of its own. A struct is known by its name, so this ends. */
bool types_are_alike(const Type *a, const Type *b) {
    if (a->kind != b->kind || a->bits != b->bits || a->is_signed != b->is_signed ||
        a->parameters.count != b->parameters.count)
        return false;
    if (a->kind == TYPE_RECORD)
        return !strcmp(a->name ? a->name : "", b->name ? b->name : "");
    for (int i = 0; i < a->parameters.count; i++)
        if (!types_are_alike(a->parameters.items[i], b->parameters.items[i]))
            return false;
    return a->size == b->size &&
           (!a->target || !b->target || types_are_alike(a->target, b->target));
}

static bool has_same_layout(const Type *a, const Type *b) {
    bool is_same =
        types_are_alike(a, b) && a->size == b->size && a->fields.count == b->fields.count;
    for (int i = 0; is_same && i < a->fields.count; i++)
        is_same = !strcmp(a->fields.items[i].name, b->fields.items[i].name) &&
                  has_same_layout(a->fields.items[i].type, b->fields.items[i].type);
    return is_same;
}

bool expr_names(const Expr *expr, int variable) {
    for (int i = 0; i < expr_operand_count(expr->kind); i++)
        if (expr_names(expr->operands[i], variable))
            return true;
    return expr->kind == EXPR_VARIABLE && expr->index == variable;
}

const Expr *expr_without_casts(const Expr *pointer) {
    while (pointer->kind == EXPR_CONVERT && pointer->operands[0]->type->kind == TYPE_POINTER)
        pointer = pointer->operands[0];
    return pointer;
}

const Expr *weaver_operate(const Weaver *self, ExprKind kind, const Expr *a, const Expr *b) {
    return expr_make(self->arena, kind, kind >= EXPR_LESS || !b ? self->int_type : a->type, a, b,
                     NULL);
}

static const Expr *meaning_of(const Weaver *self, const Expr *placeholder, const Binding *binding) {
    int index = placeholder->index;
    Exprs list = index >= FIRST_OLD ? binding->olds : binding->arguments;
    int position = index - (index >= FIRST_OLD ? FIRST_OLD : FIRST_ARGUMENT);
    const Expr *value = index == PLACEHOLDER_RESULT ? binding->result
                        : position < list.count     ? list.items[position]
                                                    : NULL;
    const Type *type = placeholder->type;
    if (!value || type_is_scalar(type) != type_is_scalar(value->type))
        return NULL;
    if (has_same_layout(value->type, type))
        return value;
    return type_is_scalar(type) ? expr_convert(self->arena, value, type) : NULL;
}

/* `*&x` is `x`. An lvalue gets the text by which results name it. */
const Expr *weaver_bind(const Weaver *self, const Expr *expr, const Binding *binding) {
    if (!expr || expr->kind == EXPR_PLACEHOLDER)
        return expr ? meaning_of(self, expr, binding) : NULL;
    Expr *bound = ARENA_COPY(self->arena, Expr, expr, 1);
    for (int i = 0; i < expr_operand_count(expr->kind); i++) {
        bound->operands[i] = weaver_bind(self, expr->operands[i], binding);
        if (!bound->operands[i])
            return NULL;
    }
    const Expr *pointer =
        expr->kind == EXPR_DEREFERENCE ? expr_without_casts(bound->operands[0]) : NULL;
    if (pointer && pointer->kind == EXPR_ADDRESS &&
        has_same_layout(pointer->operands[0]->type, expr->type))
        return pointer->operands[0];
    if (expr_is_lvalue(expr) && expr->kind != EXPR_VARIABLE)
        bound->text = expr_string(self->arena, self->code, bound);
    return bound;
}

const Expr *weaver_copy(Weaver *self, const Expr *value) {
    const Expr *copy =
        weaver_temporary(self, expr_string(self->arena, self->code, value), value->type);
    weaver_emit(self, (Instruction){.operation = OP_ASSIGN, .target = copy, .value = value});
    return copy;
}

typedef struct {
    const Code *code;
    bool is_stable;
} Stability;

static void note_read(void *context, const Expr *lvalue) {
    Stability *self = context;
    const CodeVariable *variable =
        lvalue->kind == EXPR_VARIABLE ? &self->code->variables.items[lvalue->index] : NULL;
    self->is_stable &= variable && variable->function != NO_INDEX && !variable->is_in_memory;
}

/* A signed overflow may give another value each time that it is computed. */
static void note_operation(void *context, const Expr *expr) {
    ((Stability *)context)->is_stable &=
        expr->kind != EXPR_UNSUPPORTED &&
        !(expr->kind >= EXPR_NEGATE && expr->kind <= EXPR_BIT_OR && expr->type->bits);
}

bool weaver_is_stable(const Weaver *self, const Expr *value) {
    Stability stability = {self->code, true};
    expr_visit_reads(value, note_read, &stability);
    expr_visit(value, note_operation, &stability);
    return stability.is_stable;
}

const Expr *weaver_save_value(Weaver *self, const Expr *value) {
    return weaver_is_stable(self, value) ? value : weaver_copy(self, value);
}

const Expr *weaver_save_place(Weaver *self, const Expr *lvalue) {
    Expr *saved = ARENA_COPY(self->arena, Expr, lvalue, 1);
    for (int i = 0; i < expr_operand_count(lvalue->kind); i++)
        saved->operands[i] =
            (i || lvalue->kind == EXPR_DEREFERENCE ? weaver_save_value
                                                   : weaver_save_place)(self, lvalue->operands[i]);
    return saved;
}

Exprs weaver_save_olds(Weaver *self, const Clause *clause, const Binding *binding) {
    Exprs olds = {0};
    ARRAY_EACH (old, clause->olds) {
        const Expr *value = weaver_bind(self, *old, binding);
        ARRAY_PUSH(self->arena, &olds, value ? weaver_save_value(self, value) : NULL);
    }
    return olds;
}

Extent weaver_save_extent(Weaver *self, const Clause *clause, const Binding *binding) {
    const Expr *first = weaver_bind(self, clause->value, binding);
    const Expr *count = weaver_bind(self, clause->count, binding);
    if (!first || (clause->count && !count))
        return (Extent){0};
    return (Extent){weaver_save_place(self, first), count ? weaver_save_value(self, count) : NULL};
}

const Expr *extent_size(const Weaver *self, Extent extent) {
    Arena *arena = self->arena;
    Num each = num_of(extent.first->type->size);
    if (!extent.count || extent.count->kind == EXPR_INTEGER)
        return expr_integer(arena, &MATHEMATICAL_TYPE,
                            extent.count ? num_multiply(each, extent.count->integer) : each);
    return weaver_operate(self, EXPR_MULTIPLY,
                          expr_convert(arena, extent.count, &MATHEMATICAL_TYPE),
                          expr_integer(arena, &MATHEMATICAL_TYPE, each));
}
