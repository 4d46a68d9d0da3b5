#include "c/abstract/overflow_tests.h"

enum { FARTHEST_ASSIGNMENT = 64 };

typedef struct {
    Arena *arena;
    const Code *code;
    const Instruction *instructions;
    int count;
    int test; /* the instruction that has the comparison */
    const Expr *comparison;
} Expansion;

static bool mentions(const Expr *expr, int variable) {
    for (int i = 0; i < expr_operand_count(expr->kind); i++)
        if (mentions(expr->operands[i], variable))
            return true;
    return expr->kind == EXPR_VARIABLE && expr->index == variable;
}

static bool share_variable(const Expr *a, const Expr *b) {
    for (int i = 0; i < expr_operand_count(a->kind); i++)
        if (share_variable(a->operands[i], b))
            return true;
    return a->kind == EXPR_VARIABLE && mentions(b, a->index);
}

/* Whether only an assignment to one of its variables can change its value. */
static bool is_private(const Code *code, const Expr *expr) {
    for (int i = 0; i < expr_operand_count(expr->kind); i++)
        if (!is_private(code, expr->operands[i]))
            return false;
    if (expr->kind != EXPR_VARIABLE)
        return !expr_is_lvalue(expr);
    const CodeVariable *variable = &code->variables.items[expr->index];
    return variable->function != NO_INDEX && !variable->is_in_memory;
}

static bool may_change(const Code *code, const Instruction *instruction, const Expr *expr) {
    const Expr *target = instruction->target;
    if (target && is_private(code, target))
        return mentions(expr, target->index) ||
               (instruction->operation >= OP_CALL && !is_private(code, expr));
    return (target || instruction->operation >= OP_CALL) && !is_private(code, expr);
}

static bool jumps_into(const Instruction *instruction, int after, int last) {
    ARRAY_EACH (each, instruction->cases)
        if (each->jump.label > after && each->jump.label <= last)
            return true;
    return instruction->jump.label > after && instruction->jump.label <= last;
}

/* Whether the assignment's two sides are still equal on every way to the test. */
static bool lasts(const Expansion *self, int assignment) {
    const Instruction *made = &self->instructions[assignment];
    for (int i = 0; i < self->count; i++) {
        const Instruction *other = &self->instructions[i];
        if (i > assignment && i < self->test ? may_change(self->code, other, made->value) ||
                                                   may_change(self->code, other, made->target)
                                             : jumps_into(other, assignment, self->test))
            return false;
    }
    return true;
}

static bool may_overflow(const Expr *expr) {
    bool is_arithmetic = expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT ||
                         expr->kind == EXPR_MULTIPLY || expr->kind == EXPR_NEGATE;
    return is_arithmetic && expr->type->kind == TYPE_INTEGER && expr->type->is_signed;
}

static const Expr *origin_of(const Expansion *self, const Expr *variable) {
    for (int i = self->test - 1; i >= 0 && i >= self->test - FARTHEST_ASSIGNMENT; i--) {
        const Instruction *made = &self->instructions[i];
        if (!made->target || made->target->kind != EXPR_VARIABLE ||
            made->target->index != variable->index)
            continue;
        bool is_tested = made->operation == OP_ASSIGN && may_overflow(made->value) &&
                         !mentions(made->value, variable->index) &&
                         !self->code->variables.items[variable->index].is_in_memory &&
                         share_variable(made->value, self->comparison);
        return is_tested && lasts(self, i) ? made->value : variable;
    }
    return variable;
}

static const Expr *expanded(const Expansion *self, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE)
        return origin_of(self, expr);
    if (expr->kind < EXPR_CONVERT || expr->kind > EXPR_UNEQUAL)
        return expr;
    Expr copy = *expr;
    bool differs = false;
    for (int i = 0; i < expr_operand_count(expr->kind); i++) {
        copy.operands[i] = expanded(self, expr->operands[i]);
        differs |= copy.operands[i] != expr->operands[i];
    }
    return differs ? ARENA_COPY(self->arena, Expr, &copy, 1) : expr;
}

const Expr *overflow_test_expanded(Arena *arena, const Code *code, const CodeFunction *function,
                                   int instruction, const Expr *comparison) {
    Expansion self = {
        arena,       code,      function->instructions.items, function->instructions.count,
        instruction, comparison};
    return expanded(&self, comparison);
}
