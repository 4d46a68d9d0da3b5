#include "c/code/valid.h"

typedef struct {
    const Code *code;
    int function;
    bool is_valid;
    const Clause *clause; /* NULL in instructions and atoms */
} Audit;

static bool is_own(const Audit *self, int variable) {
    int function = self->code->variables.items[variable].function;
    return function == NO_INDEX || function == self->function;
}

static bool has_scalar_operands(const Expr *expr) {
    for (int i = 0; i < expr_operand_count(expr->kind); i++)
        if (!type_is_scalar(expr->operands[i]->type))
            return false;
    return type_is_scalar(expr->type);
}

static bool is_record(const Expr *expr) {
    return expr_is_lvalue(expr) || expr->kind == EXPR_PLACEHOLDER;
}

static bool is_valid_expr(const Audit *self, const Expr *expr) {
    const Expr *const *operands = expr->operands;
    switch (expr->kind) {
    case EXPR_UNSUPPORTED:
        return true;
    case EXPR_PLACEHOLDER:
        return self->clause && expr->index < FIRST_OLD + self->clause->olds.count;
    case EXPR_VARIABLE:
        return is_own(self, expr->index) &&
               expr->type->kind == self->code->variables.items[expr->index].type->kind;
    case EXPR_DEREFERENCE:
        return operands[0]->type->kind == TYPE_POINTER;
    case EXPR_MEMBER:
        return is_record(operands[0]) && expr->index < operands[0]->type->fields.count;
    case EXPR_ELEMENT:
        return expr_is_lvalue(operands[0]) && operands[0]->type->kind == TYPE_ARRAY &&
               type_is_scalar(operands[1]->type) && type_is_integer(operands[2]->type);
    case EXPR_ADDRESS:
        return expr_is_lvalue(operands[0]) && expr->type->kind == TYPE_POINTER;
    default:
        return has_scalar_operands(expr);
    }
}

static void audit_expr(void *context, const Expr *expr) {
    Audit *self = context;
    self->is_valid = self->is_valid && is_valid_expr(self, expr);
}

static bool is_variable(const Expr *expr) {
    return expr && expr->kind == EXPR_VARIABLE;
}

static bool is_value(const Expr *expr) {
    return expr && (type_is_scalar(expr->type) || expr_is_lvalue(expr));
}

static bool is_valid_primitive(const Instruction *instruction) {
    static const int least_arguments[PRIMITIVE_OBSERVE + 1] = {
        [PRIMITIVE_SOME] = 2,        [PRIMITIVE_ALLOCATE] = 2, [PRIMITIVE_ALLOCA] = 1,
        [PRIMITIVE_RELEASE] = 1,     [PRIMITIVE_SIZE] = 1,     [PRIMITIVE_COPY] = 3,
        [PRIMITIVE_MOVE] = 3,        [PRIMITIVE_FILL] = 3,     [PRIMITIVE_RECEIVE] = 2,
        [PRIMITIVE_SCRAMBLE] = 2,    [PRIMITIVE_KEEP] = 1,     [PRIMITIVE_SCRAMBLE_COUNTS] = 1,
        [PRIMITIVE_SQUARE_ROOT] = 1, [PRIMITIVE_ASSUME] = 1};
    ARRAY_EACH (argument, instruction->arguments)
        if (!type_is_scalar((*argument)->type))
            return false;
    if (instruction->detail > PRIMITIVE_OBSERVE)
        return false;
    return instruction->arguments.count >= least_arguments[instruction->detail] &&
           (primitive_has_result((Primitive)instruction->detail)
                ? is_variable(instruction->target) && type_is_scalar(instruction->target->type)
                : !instruction->target);
}

static bool has_right_operands(const Instruction *instruction) {
    const Expr *value = instruction->value;
    switch (instruction->operation) {
    case OP_ASSIGN:
    case OP_READ:
        return instruction->target && expr_is_lvalue(instruction->target) && value &&
               (is_value(value) || value->kind == EXPR_UNSUPPORTED) &&
               type_is_scalar(value->type) == type_is_scalar(instruction->target->type) &&
               (instruction->operation == OP_ASSIGN || expr_is_lvalue(value));
    case OP_DECLARE:
    case OP_ZERO:
    case OP_EXPIRE:
        return is_variable(instruction->target) && (!value || type_is_integer(value->type));
    case OP_BRANCH:
    case OP_SWITCH:
        return value && type_is_scalar(value->type) &&
               (instruction->operation == OP_SWITCH || instruction->cases.count == 1);
    case OP_CALL:
        ARRAY_EACH (argument, instruction->arguments)
            if (!is_value(*argument))
                return false;
        return value && type_points_to_function(value->type) &&
               (!instruction->target || is_variable(instruction->target));
    case OP_PRIMITIVE:
        return is_valid_primitive(instruction);
    case OP_UNSUPPORTED:
        return instruction->detail < CONSTRUCT_COUNT;
    default:
        return true;
    }
}

static bool is_label(const CodeFunction *function, int index) {
    return index < function->instructions.count &&
           function->instructions.items[index].operation == OP_LABEL;
}

static void audit_order(Audit *self, const CodeFunction *function, const OpenOrder *order) {
    self->is_valid &= order->sides[1].end < function->instructions.count;
    for (int i = 0; i < 2; i++)
        ARRAY_EACH (value, order->sides[i].values)
            expr_visit(*value, audit_expr, self);
}

static bool is_valid_function(const Code *code, int index) {
    const CodeFunction *function = &code->functions.items[index];
    Audit audit = {code, index, true, NULL};
    if (function->type->kind != TYPE_FUNCTION)
        return false;
    ARRAY_EACH (doubt, function->doubts)
        if (doubt->order)
            audit_order(&audit, function, doubt->order);
    ARRAY_EACH (doubt, function->open_orders) {
        if (!doubt->order)
            return false;
        audit_order(&audit, function, doubt->order);
    }
    if (!function->instructions.count)
        return audit.is_valid && !function->loops.count;
    audit.is_valid &=
        is_label(function, 0) && ARRAY_LAST(function->instructions).operation == OP_RETURN;
    ARRAY_EACH (parameter, function->parameters)
        audit.is_valid &= code->variables.items[*parameter].function == index;
    audit.is_valid &=
        function->result == NO_INDEX || code->variables.items[function->result].function == index;
    ARRAY_EACH (loop, function->loops)
        audit.is_valid &= is_label(function, loop->head) && is_label(function, loop->end);
    ARRAY_EACH (instruction, function->instructions) {
        if (!has_right_operands(instruction) || !is_label(function, instruction->jump.label))
            return false;
        ARRAY_EACH (each, instruction->cases)
            audit.is_valid &= is_label(function, each->jump.label);
        instruction_visit(instruction, audit_expr, &audit);
    }
    return audit.is_valid;
}

static bool is_valid_clause(const Code *code, const Clause *clause) {
    Audit audit = {code, NO_INDEX, true, clause};
    const Expr *value = clause->value;
    if (value)
        expr_visit(value, audit_expr, &audit);
    if (clause->count)
        expr_visit(clause->count, audit_expr, &audit);
    ARRAY_EACH (old, clause->olds) {
        audit.is_valid &= type_is_scalar((*old)->type);
        expr_visit(*old, audit_expr, &audit);
    }
    bool has_subject = clause->function == NO_INDEX
                           ? clause->record && (clause->kind == CLAUSE_FACT) == !clause->field
                           : clause->kind != CLAUSE_FACT;
    return audit.is_valid && has_subject &&
           (!clause->count || type_is_integer(clause->count->type)) &&
           (!value ||
            (clause->kind == CLAUSE_ASSIGNS ? expr_is_lvalue(value) || value->kind == EXPR_INTEGER
                                            : type_is_scalar(value->type)));
}

static bool is_static(const Code *code, int variable) {
    return code->variables.items[variable].function == NO_INDEX;
}

static bool is_valid_unit(const Code *code, const Unit *unit) {
    bool is_valid = true;
    ARRAY_EACH (symbol, unit->symbols)
        is_valid &= (symbol->is_function || is_static(code, symbol->definition)) &&
                    (symbol->kind != SYMBOL_REFERENCE || symbol->own != NO_INDEX);
    ARRAY_EACH (value, unit->first_values)
        is_valid &= is_static(code, value->variable) &&
                    value->end <= code->functions.items[code->initialiser].instructions.count;
    return is_valid;
}

bool code_is_valid(const Code *self) {
    Audit audit = {self, NO_INDEX, true, NULL};
    ARRAY_EACH (clause, self->clauses)
        audit.is_valid &= is_valid_clause(self, clause);
    ARRAY_EACH (atom, self->atoms)
        if (atom->value) {
            audit.is_valid &= type_is_scalar(atom->value->type);
            expr_visit(atom->value, audit_expr, &audit);
        }
    ARRAY_EACH (variable, self->variables)
        audit.is_valid &= self->unit || variable->is_in_memory || type_is_scalar(variable->type);
    audit.is_valid &= !self->unit || is_valid_unit(self, self->unit);
    for (int i = 0; i < self->functions.count; i++)
        audit.is_valid &= is_valid_function(self, i);
    return audit.is_valid;
}
