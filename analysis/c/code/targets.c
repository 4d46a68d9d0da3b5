/* A graph of where pointers to functions flow, without regard to the order of steps. It has a node
 * for each function, one for each variable with all its parts, and one for *the outside*: unseen
 * code, all that is reached through a pointer, and all values of other types. A function can be
 * stored in a variable only if a path leads from the one to the other. */
#include "c/code/targets.h"

#include <string.h>

enum { NOWHERE = -1, OUTSIDE, FIRST_VARIABLE };

struct Targets {
    Arena *arena;
    const Code *code;
    int first_function;
    int node_count; /* the last stands for the pointer that is asked about */
    Ints *sources;  /* for each node, those that flow into it */
    bool is_blind;  /* some code was not understood, and may move anything */
    const bool *of_outside;
};

static void add_flow(Targets *self, int from, int to) {
    if (to != NOWHERE && from != to)
        ARRAY_PUSH(self->arena, &self->sources[to], from);
}

/* The parts of a union may be read under another type. */
static bool has_union(const Type *type) {
    ARRAY_EACH (field, type->fields)
        if (has_union(field->type))
            return true;
    return type->is_union || (type->kind == TYPE_ARRAY && has_union(type->target));
}

static int node_of(const Targets *self, int variable) {
    const Type *type = variable == NO_INDEX ? NULL : self->code->variables.items[variable].type;
    return type && type_holds_functions(type) && !has_union(type) ? FIRST_VARIABLE + variable
                                                                  : OUTSIDE;
}

static void expose(Targets *self, int variable) {
    add_flow(self, OUTSIDE, node_of(self, variable));
    add_flow(self, node_of(self, variable), OUTSIDE);
}

static void follow(Targets *self, const Expr *expr, int to);

/* What it takes to find an lvalue. */
static void follow_place(Targets *self, const Expr *lvalue) {
    for (int i = 0; i < expr_operand_count(lvalue->kind); i++)
        if (i == 0 && lvalue->kind != EXPR_DEREFERENCE)
            follow_place(self, lvalue->operands[0]);
        else
            follow(self, lvalue->operands[i], OUTSIDE);
}

static bool is_test(ExprKind kind) {
    return expr_is_comparison(kind) || kind == EXPR_NOT || kind == EXPR_AND || kind == EXPR_OR;
}

static void follow(Targets *self, const Expr *expr, int to) {
    self->is_blind |= expr->kind == EXPR_UNSUPPORTED;
    bool keeps_value = expr->kind == EXPR_CONVERT && type_points_to_function(expr->type) &&
                       type_points_to_function(expr->operands[0]->type);
    if (expr->kind == EXPR_FUNCTION) {
        add_flow(self, self->first_function + expr->index, to);
    } else if (expr_is_lvalue(expr)) {
        follow_place(self, expr);
        add_flow(self, type_holds_functions(expr->type) ? node_of(self, expr_root(expr)) : OUTSIDE,
                 to);
    } else if (keeps_value) {
        follow(self, expr->operands[0], to);
    } else if (expr->kind == EXPR_CHOOSE) {
        for (int i = 0; i < 3; i++)
            follow(self, expr->operands[i], i ? to : NOWHERE);
    } else if (expr->kind != EXPR_INTEGER || !num_is_zero(expr->integer)) {
        if (expr->kind == EXPR_ADDRESS)
            expose(self, expr_root(expr->operands[0]));
        for (int i = 0; i < expr_operand_count(expr->kind); i++)
            follow(self, expr->operands[i], is_test(expr->kind) ? NOWHERE : OUTSIDE);
        add_flow(self, OUTSIDE, to);
    }
}

static int destination_of(Targets *self, const Expr *lvalue) {
    if (!lvalue)
        return NOWHERE;
    follow_place(self, lvalue);
    return type_holds_functions(lvalue->type) ? node_of(self, expr_root(lvalue)) : OUTSIDE;
}

static bool runs_own_body(const CodeFunction *function) {
    return function->instructions.count && function->model == NO_INDEX && !function->is_weak &&
           !function->is_library;
}

static void follow_call(Targets *self, const Instruction *call) {
    int index = instruction_callee(call);
    const CodeFunction *callee = index == NO_INDEX ? NULL : &self->code->functions.items[index];
    bool is_seen = callee && runs_own_body(callee);
    if (!callee)
        follow(self, call->value, NOWHERE);
    for (int i = 0; i < call->arguments.count; i++)
        follow(self, call->arguments.items[i],
               node_of(self, is_seen && i < callee->parameters.count ? callee->parameters.items[i]
                                                                     : NO_INDEX));
    add_flow(self, node_of(self, is_seen ? callee->result : NO_INDEX),
             call->target ? destination_of(self, call->target) : NOWHERE);
}

static void follow_instruction(Targets *self, const Instruction *instruction) {
    Operation operation = instruction->operation;
    self->is_blind |= operation == OP_UNSUPPORTED;
    if (operation == OP_CALL) {
        follow_call(self, instruction);
        return;
    }
    int to = destination_of(self, instruction->target);
    if (instruction->value)
        follow(self, instruction->value, to);
    ARRAY_EACH (argument, instruction->arguments)
        follow(self, *argument, OUTSIDE);
    if (operation == OP_READ || operation == OP_PRIMITIVE)
        add_flow(self, OUTSIDE, to);
}

static void follow_function(Targets *self, int index) {
    const CodeFunction *function = &self->code->functions.items[index];
    self->is_blind |= function->damage.kind != REASON_NONE;
    bool is_public = function->is_exported || function->has_hidden_callers ||
                     function->is_handler || !runs_own_body(function);
    if (is_public)
        add_flow(self, self->first_function + index, OUTSIDE);
    if (is_public || function->is_address_taken) {
        ARRAY_EACH (parameter, function->parameters)
            add_flow(self, OUTSIDE, node_of(self, *parameter));
        add_flow(self, node_of(self, function->result), OUTSIDE);
    }
    ARRAY_EACH (instruction, function->instructions)
        follow_instruction(self, instruction);
}

Targets *targets_find(Arena *arena, const Code *code) {
    Targets *self = ARENA_NEW(arena, Targets, 1);
    *self = (Targets){arena, code, .first_function = FIRST_VARIABLE + code->variables.count,
                      .is_blind = diagnostics_have_error(&code->diagnostics)};
    self->node_count = self->first_function + code->functions.count + 1;
    self->sources = ARENA_NEW(arena, Ints, self->node_count);
    ARRAY_EACH (index, code->statics) {
        const CodeVariable *variable = &code->variables.items[*index];
        if (variable->is_exported)
            add_flow(self, node_of(self, *index), OUTSIDE);
        if ((variable->is_exported && !variable->is_const) || !variable->is_defined ||
            variable->is_weak)
            add_flow(self, OUTSIDE, node_of(self, *index));
    }
    for (int i = 0; i < code->functions.count; i++)
        follow_function(self, i);
    return self;
}

static const bool *functions_flowing_to(const Targets *self, int node) {
    Arena *scratch = arena_new();
    bool *is_reached = ARENA_NEW(scratch, bool, self->node_count);
    memset(is_reached, self->is_blind, (size_t)self->node_count);
    Ints open = {0};
    ARRAY_PUSH(scratch, &open, node);
    while (open.count) {
        Ints sources = self->sources[open.items[--open.count]];
        ARRAY_EACH (source, sources) {
            if (!is_reached[*source])
                ARRAY_PUSH(scratch, &open, *source);
            is_reached[*source] = true;
        }
    }
    const bool *functions = ARENA_COPY(self->arena, bool, is_reached + self->first_function,
                                       self->code->functions.count);
    arena_delete(scratch);
    return functions;
}

const bool *targets_of(Targets *self, const Expr *pointer) {
    int asked = self->node_count - 1;
    self->sources[asked].count = 0;
    follow(self, pointer, asked);
    if (self->sources[asked].count != 1 || self->sources[asked].items[0] != OUTSIDE)
        return functions_flowing_to(self, asked);
    if (!self->of_outside)
        self->of_outside = functions_flowing_to(self, OUTSIDE);
    return self->of_outside;
}
