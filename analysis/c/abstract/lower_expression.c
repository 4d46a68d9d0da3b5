/* Expressions as terms. */
#include "c/abstract/lowerer.h"
#include "c/abstract/overflow_tests.h"
#include "c/code/clocks.h"

#include <string.h>

const Reason *lower_reason(Lowerer *self, Construct construct) {
    if (construct == CONSTRUCT_ASSEMBLY)
        return reason_new(self->arena, REASON_ASSEMBLY, NULL);
    if (construct == CONSTRUCT_VARIABLE_LENGTH)
        return reason_new(self->arena, REASON_VARIABLE_LENGTH, NULL);
    return reason_copy(self->arena, (Reason){.kind = REASON_UNSUPPORTED, .construct = construct});
}

/* Evaluates an operand that C evaluates only if `condition` holds. */
static Value lower_if(Lowerer *self, const Term *condition, const Expr *expr) {
    const Term *outer = self->body.path;
    self->body.path = term_and(self->arena, outer, condition);
    Value value = lower_value(self, expr);
    self->body.path = outer;
    return value;
}

static Value lower_logical(Lowerer *self, const Expr *expr) {
    Arena *arena = self->arena;
    bool is_and = expr->kind == EXPR_AND;
    const Term *first = value_truth(self, lower_value(self, expr->operands[0]));
    const Term *goes_on = is_and ? first : term_not(arena, first);
    const Term *second = value_truth(self, lower_if(self, goes_on, expr->operands[1]));
    return value_from_formula(self, (is_and ? term_and : term_or)(arena, first, second));
}

static Value lower_choice(Lowerer *self, const Expr *expr) {
    const Term *holds = value_truth(self, lower_value(self, expr->operands[0]));
    if (holds->kind == TERM_TRUE || holds->kind == TERM_FALSE)
        return lower_value(self, expr->operands[holds->kind == TERM_TRUE ? 1 : 2]);
    Value first = lower_if(self, holds, expr->operands[1]);
    Value chosen = value_select(self, holds, first,
                                lower_if(self, term_not(self->arena, holds), expr->operands[2]));
    return chosen.type.is_floating ? value_of(chosen.term, chosen.type) : chosen;
}

static bool is_null(Value value) {
    return value_is_constant(value) && num_is_zero(value.low);
}

/* A function's number says nothing of where it lies. */
static Value placed_anywhere(Lowerer *self, Value function) {
    Arena *arena = self->arena;
    if (!function.term || is_null(function))
        return function;
    const Term *address = value_approximate(self, self->pointer_type, REASON_ADDRESSES, NULL).term;
    Input *input = &ARRAY_LAST(self->body.pending.inputs);
    input->constraint =
        term_and(arena, input->constraint, term_less(arena, term_integer(arena, 0), address));
    return value_select(self, value_truth(self, function), value_of(address, self->pointer_type),
                        value_constant(self, num_of(0), self->pointer_type));
}

static bool is_function(const Lowerer *self, Value value, const Type *type) {
    return type_points_to_function(type) ||
           (value.type.is_pointer && value_is_constant(value) && !is_null(value) &&
            num_less(value.low, num_of(function_address(self->code->functions.count))));
}

/* Whether an address of the type can be computed with, or ordered, and not just called. */
static bool may_serve_arithmetic(const Type *type) {
    return type->kind == TYPE_INTEGER ||
           (type->kind == TYPE_POINTER && !type_points_to_function(type));
}

static Value lower_address(Lowerer *self, const Expr *expr) {
    bool is_of_function = expr->kind == EXPR_FUNCTION;
    Value address =
        value_of(is_of_function ? term_integer(self->arena, function_address(expr->index))
                                : lvalue_of(self, expr->operands[0]).access.address,
                 self->pointer_type);
    if (!code_may_be_unlinked(self->code, expr))
        return address;
    const char *name = is_of_function
                           ? self->code->functions.items[expr->index].name
                           : self->code->variables.items[expr_root(expr->operands[0])].name;
    Value is_linked = value_approximate(self, (Scalar){.bits = 1}, REASON_WEAK_REFERENCE, name);
    return value_select(self, value_truth(self, is_linked), address,
                        value_constant(self, num_of(0), self->pointer_type));
}

static Value distance(Lowerer *self, Value a, Value b, bool tests_equality) {
    Input input = {.kind = INPUT_DISTANCE,
                   .type = UNLIMITED_INTEGER,
                   .value = a.term,
                   .origin = b.term,
                   .tests_equality = tests_equality};
    return value_of(edge_input(self, input), UNLIMITED_INTEGER);
}

/* An index that overflows is outside its object, whichever value it has. */
static Value lower_index(Lowerer *self, const Expr *expr) {
    bool is_sum =
        expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT || expr->kind == EXPR_MULTIPLY;
    self->body.index_sum = is_sum ? expr : NULL;
    return lower_value(self, expr);
}

static Value lower_operator(Lowerer *self, const Expr *expr) {
    bool is_index = self->body.index_sum == expr;
    Value a =
        is_index ? lower_index(self, expr->operands[0]) : lower_value(self, expr->operands[0]);
    Value b =
        is_index ? lower_index(self, expr->operands[1]) : lower_value(self, expr->operands[1]);
    self->body.operation = expr;
    self->body.index_sum = is_index ? expr : NULL;
    if (a.type.is_floating && b.type.is_floating)
        return coded_operate(self, expr->kind, a, b);
    bool is_of_code =
        type_points_to_function(expr->operands[0]->type) || expr->operands[1]->kind == EXPR_LABEL;
    if (type_points_to_function(expr->operands[0]->type) && expr->kind != EXPR_EQUAL &&
        expr->kind != EXPR_UNEQUAL) {
        a = placed_anywhere(self, a);
        b = placed_anywhere(self, b);
    }
    /* A clock only asks whether a pointer is the one that it has kept. */
    bool is_of_clock = self->body.frame->outer && function_runs_clock(self->body.frame->function);
    if (a.type.is_pointer && !is_null(a) && !is_null(b) && !is_of_code && !is_of_clock) {
        a = distance(self, a, b, expr->kind == EXPR_EQUAL || expr->kind == EXPR_UNEQUAL);
        b = value_constant(self, num_of(0), UNLIMITED_INTEGER);
    }
    Value result = value_operate(self, expr->kind, a, b);
    return result.term ? result : value_convert(self, result, scalar_of(self, expr->type));
}

static Value lower_distance(Lowerer *self, const Expr *expr) {
    Value a = lower_value(self, expr->operands[0]);
    Value b = lower_value(self, expr->operands[1]);
    Value stride = lower_value(self, expr->operands[2]);
    Scalar type = scalar_of(self, expr->type);
    if (is_null(a) || is_null(b))
        edge_escape(self, is_null(a) ? b : a);
    if (!value_is_constant(stride) || num_sign(stride.low) <= 0)
        return value_approximate(self, type, REASON_VARIABLE_LENGTH, NULL);
    return value_of(term_floor_quotient(self->arena, distance(self, a, b, false).term, stride.low),
                    type);
}

static Value lower_sign(Lowerer *self, const Expr *expr) {
    Value value = lower_value(self, expr->operands[0]);
    if (!value.term)
        return value;
    if (value.type.is_floating)
        return coded_negate(self, value);
    self->body.operation = expr;
    Num minuend = expr->kind == EXPR_NEGATE ? num_of(0)
                  : value.type.is_signed    ? num_of(-1)
                                            : scalar_maximum(value.type);
    return value_operate(self, EXPR_SUBTRACT, value_constant(self, minuend, value.type), value);
}

/* Of a function, or of what leads to one through pointers and arrays; otherwise NULL. */
static const char *signature_behind(Lowerer *self, const Type *type) {
    while (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        type = type->target;
    return type->kind == TYPE_FUNCTION ? signature_of(self, type) : NULL;
}

static void note_function_cast(Lowerer *self, const Type *from, const Type *to) {
    const char *before = self->body.frame->outer ? NULL : signature_behind(self, from);
    if (!before || to->kind == TYPE_BOOL)
        return;
    const char *after = signature_behind(self, to);
    self->program.casts_functions |= !after || strcmp(before, after) != 0;
}

Value lower_conversion(Lowerer *self, Value value, const Type *from, const Type *to) {
    Scalar type = scalar_of(self, to);
    if (value.type.is_floating || type.is_floating)
        return coded_convert(self, value, type);
    note_function_cast(self, from, to);
    if (may_serve_arithmetic(to) && is_function(self, value, from))
        value = placed_anywhere(self, value);
    if (value.term && to->kind == TYPE_INTEGER && !to->bits && !value.type.is_pointer) {
        value.type = type;
        return value;
    }
    if (from->kind == TYPE_INTEGER && !from->bits)
        value.type.is_unbounded = false;
    /* An integer of one bit keeps the lowest, where a _Bool tests for zero. */
    if (to->kind == TYPE_INTEGER && to->bits == 1 && !to->is_signed) {
        value = value_convert(self, value, (Scalar){.bits = self->int_type.bits});
        value =
            bits_combine(self, EXPR_BIT_AND, value, value_constant(self, num_of(1), value.type));
    }
    return value_convert(self, value, type);
}

static Value lower_unsupported(Lowerer *self, const Expr *expr) {
    Value value = value_input(self, INPUT_APPROXIMATE, scalar_of(self, expr->type), NULL);
    if (value.term)
        ARRAY_LAST(self->body.pending.inputs).reason = lower_reason(self, (Construct)expr->index);
    return value;
}

/* Arithmetic on a bit-field is done in its declared type, not in its width. */
static Value lower_contents(Lowerer *self, const Expr *expr) {
    Value value = lvalue_read(self, lvalue_of(self, expr), expr);
    strings_note_table(self, expr, value);
    return expr_width(expr) ? value_convert(self, value, scalar_of(self, expr->type)) : value;
}

Value lower_value(Lowerer *self, const Expr *expr) {
    Arena *arena = self->arena;
    if (expr_is_lvalue(expr))
        return late_tests_read(self, expr, lower_contents(self, expr));
    switch (expr->kind) {
    case EXPR_INTEGER:
        return value_constant(self, expr->integer, scalar_of(self, expr->type));
    case EXPR_FLOAT:
        return coded_constant(self, expr->real, scalar_of(self, expr->type));
    case EXPR_FUNCTION:
    case EXPR_ADDRESS:
        return lower_address(self, expr);
    case EXPR_LABEL:
        return value_constant(self, num_of(label_address(expr->index)), self->pointer_type);
    case EXPR_VARIADICS:
        return value_approximate(self, self->pointer_type, REASON_VARIADIC, NULL);
    case EXPR_UNSUPPORTED:
        return lower_unsupported(self, expr);
    case EXPR_CONVERT:
        return lower_conversion(self, lower_value(self, expr->operands[0]), expr->operands[0]->type,
                                expr->type);
    case EXPR_NEGATE:
    case EXPR_COMPLEMENT:
        return lower_sign(self, expr);
    case EXPR_NOT:
        return value_from_formula(
            self, term_not(arena, value_truth(self, lower_value(self, expr->operands[0]))));
    case EXPR_AND:
    case EXPR_OR:
        return lower_logical(self, expr);
    case EXPR_CHOOSE:
        return lower_choice(self, expr);
    case EXPR_ADVANCE: {
        const Term *start = lower_value(self, expr->operands[0]).term;
        return value_of(lower_advance(self, start, expr, false), self->pointer_type);
    }
    case EXPR_DISTANCE:
        return lower_distance(self, expr);
    default: {
        Value class = expr->kind == EXPR_BIT_AND ? strings_lower_class(self, expr) : (Value){0};
        return class.term ? class : lower_operator(self, expr);
    }
    }
}

typedef struct {
    const Expr *end;
    int mentions;
    int tests; /* for equality */
} EndUses;

static bool is_end(const EndUses *uses, const Expr *expr) {
    return expr == uses->end || (expr->kind == EXPR_VARIABLE && uses->end->kind == EXPR_VARIABLE &&
                                 expr->index == uses->end->index);
}

static void count_use(void *context, const Expr *expr) {
    EndUses *uses = context;
    uses->mentions += is_end(uses, expr);
    if (expr->kind == EXPR_EQUAL || expr->kind == EXPR_UNEQUAL)
        uses->tests += is_end(uses, expr->operands[0]) + is_end(uses, expr->operands[1]);
}

/* Whether the sum only ends a walk, as in `p != end`, which gets there even if it has to wrap. */
static bool is_only_met(const Lowerer *self, const Expr *sum) {
    const Instruction *current = self->body.instruction;
    if (self->body.is_mathematical)
        return false;
    bool is_named = current->operation == OP_ASSIGN && current->value == sum &&
                    current->target->kind == EXPR_VARIABLE &&
                    self->code->variables.items[current->target->index].function != NO_INDEX;
    EndUses uses = {.end = is_named ? current->target : sum};
    ARRAY_EACH (instruction, self->body.frame->function->instructions) {
        Instruction reads = *instruction;
        reads.target = reads.target && is_end(&uses, reads.target) ? NULL : reads.target;
        instruction_visit(&reads, count_use, &uses);
    }
    return uses.mentions == uses.tests;
}

/* Addresses wrap, so a large `size_t` leads backwards, which from the start of an object is never
 * valid. An access keeps the plain sum, by which cells are known; they allow for this themselves.
 */
static Value lower_offset(Lowerer *self, const Expr *expr) {
    Value count = lower_value(self, expr->operands[1]);
    const Expr *start = expr->operands[0];
    bool is_at_start = start->kind == EXPR_ADDRESS && start->operands[0]->kind == EXPR_VARIABLE;
    if (count.type.is_signed || count.type.bits != self->pointer_type.bits || is_at_start ||
        self->body.frame->outer || self->program.rules.assumes[PREMISE_VALID_ACCESSES] ||
        is_only_met(self, expr))
        return count;
    return value_convert(self, count, (Scalar){.bits = count.type.bits, .is_signed = true});
}

const Term *lower_advance(Lowerer *self, const Term *start, const Expr *expr, bool is_accessed) {
    const Term *count = value_number(self, is_accessed ? lower_index(self, expr->operands[1])
                                                       : lower_offset(self, expr));
    Value stride = lower_value(self, expr->operands[2]);
    const Term *bytes =
        value_is_constant(stride)
            ? term_scale(self->arena, stride.low, count)
            : value_approximate(self, UNLIMITED_INTEGER, REASON_VARIABLE_LENGTH, NULL).term;
    return term_add(self->arena, start, bytes);
}
