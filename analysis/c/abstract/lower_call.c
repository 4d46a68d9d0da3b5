/* Calls: an edge of their own, or for the library the edges of a model's summary. */
#include "base/text.h"
#include "c/abstract/lowerer.h"
#include "c/abstract/overflow_tests.h"
#include "c/code/assembly.h"
#include "c/code/targets.h"

#include <limits.h>
#include <string.h>

const char *signature_of(Lowerer *self, const Type *function) {
    Text text = {.arena = self->arena};
    for (int i = -1; i < function->parameters.count; i++) {
        Scalar scalar = scalar_of(self, i < 0 ? function->target : function->parameters.items[i]);
        text_format(&text, "%c%d",
                    scalar.is_pointer    ? 'p'
                    : scalar.is_floating ? 'f'
                    : scalar.is_signed   ? 's'
                                         : 'u',
                    scalar.bits);
    }
    return text_string(&text);
}

const Type *function_parameter_type(Lowerer *self, const CodeFunction *function, int number) {
    const Type *type = self->code->variables.items[function->parameters.items[number]].type;
    if (number < function->type->parameters.count)
        return function->type->parameters.items[number];
    bool is_promoted = type_is_integer(type) && type->bits < self->int_type.bits;
    return is_promoted ? type_integer(self->arena, self->int_type.bits, true) : type;
}

static const Expr *before_casts(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT && expr->operands[0]->type->kind == TYPE_POINTER)
        expr = expr->operands[0];
    return expr;
}

/* What the pointer is seen to point to: for an array that has decayed, all of it. */
static const Type *pointee_of(const Expr *pointer) {
    pointer = before_casts(pointer);
    return pointer->kind == EXPR_ADDRESS ? pointer->operands[0]->type : pointer->type->target;
}

Operand lower_operand(Lowerer *self, const Expr *expr) {
    Operand operand = {.value = type_is_scalar(expr->type)
                                    ? value_stored(self, lower_value(self, expr))
                                    : (Value){0},
                       .expr = expr};
    const Expr *bare = before_casts(expr);
    const Expr *named = bare->kind == EXPR_ADDRESS ? bare->operands[0] : bare;
    if (named->kind != EXPR_VARIABLE)
        return operand;
    const CodeVariable *variable = &self->code->variables.items[named->index];
    if (variable->bytes && variable->type->target->size == 1)
        operand.literal = variable->bytes;
    else if (named == bare && self->body.frame->outer && variable->function != NO_INDEX &&
             self->assignment_counts[named->index] == 1)
        operand.literal = self->body.frame->literals[variable->slot];
    return operand;
}

static Argument argument_of(Lowerer *self, Operand operand) {
    const Type *type = operand.expr->type;
    Value value = operand.value;
    if (!value.term)
        return (Argument){.value = term_integer(self->arena, 0),
                          .is_deep = type->kind == TYPE_RECORD && type_may_hold_pointers(type)};
    Argument argument = {.value = value_number(self, value), .type = value.type};
    if (type->kind != TYPE_POINTER || (value_is_constant(value) && num_is_zero(value.low)))
        return argument;
    const Type *pointee = pointee_of(operand.expr);
    argument.length = pointee->size <= INT32_MAX ? (int)pointee->size : UNKNOWN_SIZE;
    argument.is_read_only = type->points_to_const;
    argument.is_callback = pointee->kind == TYPE_FUNCTION || type_points_to_function(type);
    argument.is_deep = type_may_hold_pointers(pointee);
    return argument;
}

/* Inline assembly is given its pointers, but does not call them. */
static void edge_call(Lowerer *self, const Instruction *instruction, int callee) {
    Body *body = &self->body;
    body->frame->done++;
    bool has_effect = edge_has_effect(self);
    body->frame->done--;
    if (has_effect)
        edge_flush(self, false);
    const CodeFunction *function = callee == NO_INDEX ? NULL : &self->code->functions.items[callee];
    const Expr *target = instruction->target;
    Call *call = ARENA_NEW(self->arena, Call, 1);
    *call = (Call){.callee = callee,
                   .result = target && scalar_of(self, target->type).bits
                                 ? variable_of(self, target->index)
                                 : NO_INDEX,
                   .is_step = body->index != self->code->entry || body->function.is_exported ||
                              body->frame->outer,
                   .site = body->instruction};
    if (!function) {
        call->pointer = value_number(self, lower_value(self, instruction->value));
        call->signature = signature_of(self, instruction->value->type->target);
        if (!self->targets)
            self->targets = targets_find(self->arena, self->code);
        call->targets = targets_of(self->targets, instruction->value);
        /* Such a type is compatible with many signatures. */
        self->program.casts_functions |= !instruction->value->type->target->has_prototype;
    }
    for (int i = 0; i < instruction->arguments.count; i++) {
        const Expr *given = instruction->arguments.items[i];
        Operand operand =
            given->type->kind == TYPE_INTEGER && late_tests_follow_argument(self, callee, i)
                ? (Operand){.value = lower_value(self, given), .expr = given}
                : lower_operand(self, given);
        if (function && i < function->parameters.count && type_is_scalar(operand.expr->type))
            operand.value = lower_conversion(self, operand.value, operand.expr->type,
                                             function_parameter_type(self, function, i));
        Argument argument = argument_of(self, operand);
        if (function && function->is_assembly)
            edge_escape(self, operand.value);
        else
            ARRAY_PUSH(self->arena, &call->arguments, argument);
    }
    body->pending.call = call;
    body->frame->done++;
    edge_flush(self, false);
    late_tests_receive(self, instruction);
    if (function && function->never_returns && !body->frame->outer) {
        self->program.functions.items[callee].ends_program = true;
        edge_jump(self, (Target){LOCATION_PROGRAM_END, true});
    } else if (target && !type_is_scalar(target->type)) {
        lvalue_forget(self, lvalue_of(self, target),
                      reason_new(self->arena, REASON_STRUCT_RESULT, NULL));
    }
}

/* What stands for the library's function in proofs. */
static int summary_of(const Code *code, int function) {
    const CodeFunction *model = &code->functions.items[function];
    return model->summary == NO_INDEX ? function : model->summary;
}

/* Whether it has a body without a cycle, and calls only such functions of the library. */
static bool is_expandable(Lowerer *self, int index) {
    const Code *code = self->code;
    const CodeFunction *function = &code->functions.items[index];
    if (self->is_expandable[index] != TRUTH_UNKNOWN)
        return self->is_expandable[index] == TRUTH_TRUE;
    self->is_expandable[index] = TRUTH_FALSE;
    for (int i = 0; i < function->instructions.count; i++) {
        const Instruction *instruction = &function->instructions.items[i];
        bool goes_back = instruction->jump.label && instruction->jump.label <= i;
        ARRAY_EACH (each, instruction->cases)
            goes_back |= each->jump.label <= i && !(instruction->value->kind == EXPR_INTEGER &&
                                                    num_is_zero(instruction->value->integer));
        int callee = instruction->operation == OP_CALL ? instruction_callee(instruction) : NO_INDEX;
        if (goes_back || (callee != NO_INDEX && code->functions.items[callee].is_library &&
                          code->functions.items[callee].instructions.count &&
                          !is_expandable(self, summary_of(code, callee))))
            return false;
    }
    self->is_expandable[index] = function->instructions.count ? TRUTH_TRUE : TRUTH_FALSE;
    return function->instructions.count;
}

static void bind_parameter(Lowerer *self, int parameter, const Operand *operand) {
    const CodeVariable *about = &self->code->variables.items[parameter];
    const Expr *name = expr_leaf(self->arena, EXPR_VARIABLE, about->type, parameter);
    if (!type_is_scalar(about->type)) {
        lvalue_forget(self, lvalue_of(self, name),
                      reason_new(self->arena, REASON_STRUCT_ARGUMENT, NULL));
    } else if (!operand || !type_is_scalar(operand->expr->type)) {
        lower_assignment(
            self, name,
            value_approximate(self, scalar_of(self, about->type), REASON_MISSING_ARGUMENT, NULL));
    } else {
        self->body.frame->literals[about->slot] = operand->literal;
        lower_assignment(self, name,
                         lower_conversion(self, operand->value, operand->expr->type, about->type));
    }
}

/* The value in a variable that lasts as long as the frame. */
static Further kept_argument(Lowerer *self, const Frame *frame, Operand operand) {
    int variable = variable_auxiliary(self, "tmp", operand.value.type);
    self->knowledge.items[variable] = (Knowledge){.frame = frame, .last_use = INT_MAX - 1};
    lower_temporary(self, variable, operand.value);
    return (Further){variable, operand.expr->type};
}

static void expand(Lowerer *self, const Instruction *call, const CodeFunction *model) {
    Arena *arena = self->arena;
    Frame *outer = self->body.frame;
    Frame *frame = ARENA_NEW(arena, Frame, 1);
    *frame = (Frame){.function = model,
                     .outer = outer,
                     .labels = ARENA_NEW(arena, int, model->instructions.count),
                     .variables = ARENA_NEW(arena, int, model->locals.count),
                     .literals = ARENA_NEW(arena, const char *, model->locals.count)};
    Operand *operands = ARENA_NEW(arena, Operand, call->arguments.count);
    for (int i = 0; i < call->arguments.count; i++) {
        operands[i] = lower_operand(self, call->arguments.items[i]);
        if (i >= model->parameters.count && operands[i].value.type.is_pointer)
            ARRAY_PUSH(arena, &frame->further, kept_argument(self, frame, operands[i]));
    }
    int subject = outer->outer ? NO_INDEX : streams_subject(self, call);
    if (subject != NO_INDEX && operands[subject].value.term)
        frame->subject = kept_argument(self, frame, operands[subject]).variable;
    outer->done++;
    self->body.frame = frame;
    for (int i = 0; i < model->parameters.count; i++)
        bind_parameter(self, model->parameters.items[i],
                       i < call->arguments.count ? &operands[i] : NULL);
    lower_model(self);
    const Type *type = model->type->target;
    Value result = call->target && type_is_scalar(type) && !frame->is_cut_off
                       ? lvalue_read(self, lvalue_of_variable(self, model->result), NULL)
                       : (Value){0};
    frame->done = INT_MAX;
    self->body.frame = outer;
    outer->is_cut_off |= frame->is_cut_off;
    if (!call->target)
        return;
    Scalar wanted = scalar_of(self, call->target->type);
    if (!type_is_scalar(call->target->type))
        lvalue_forget(self, lvalue_of(self, call->target),
                      reason_new(arena, REASON_STRUCT_RESULT, NULL));
    else
        lower_assignment(self, call->target,
                         result.term ? lower_conversion(self, result, type, call->target->type)
                                     : value_approximate(self, wanted, REASON_LIBRARY_RESULT,
                                                         edge_callee_name(self)));
}

/* False unless it is one of the library's functions that have a meaning of their own in proofs. */
static bool lower_ghost(Lowerer *self, const Instruction *call, const char *name) {
    enum { MOST_ARGUMENTS = 3 };
    static const char of_streams[] = "__ghost_";
    static const char of_strings[] = "__string_";
    bool is_of_strings = !strncmp(name, of_strings, strlen(of_strings));
    if (!is_of_strings && strncmp(name, of_streams, strlen(of_streams)) != 0)
        return false;
    bool has_writes = self->body.pending.stores.count;
    ARRAY_EACH (update, self->body.pending.updates)
        has_writes |= self->program.variables.items[update->variable].is_exported;
    if (is_of_strings && has_writes)
        edge_flush(self, false);
    Operand arguments[MOST_ARGUMENTS] = {0};
    for (int i = 0; i < call->arguments.count; i++)
        arguments[i] = lower_operand(self, call->arguments.items[i]);
    const Term *result = is_of_strings
                             ? strings_lower_ghost(self, name + strlen(of_strings), arguments)
                             : streams_lower_ghost(self, name + strlen(of_streams), arguments);
    if (!result || !call->target)
        return true;
    Scalar type = scalar_of(self, call->target->type);
    Value value = term_is_formula(result)
                      ? value_from_formula(self, result)
                      : value_between(result, type, num_of(0),
                                      scalar_maximum((Scalar){.bits = type.bits - 1}));
    lower_assignment(self, call->target, value);
    return true;
}

/* What the library leaves unseen goes by the name that the user's file called. */
void lower_call(Lowerer *self, const Instruction *call) {
    const Code *code = self->code;
    int callee = instruction_callee(call);
    const CodeFunction *function = callee == NO_INDEX ? NULL : &code->functions.items[callee];
    int model = !function || function->damage.kind ? NO_INDEX
                : function->is_library             ? callee
                                                   : function->model;
    if (function && function->is_assembly && assembly_is(call, ASSEMBLY_CONTAINED))
        return;
    if (function && function->is_library && lower_ghost(self, call, function->name))
        return;
    if (model != NO_INDEX && is_expandable(self, summary_of(code, model))) {
        expand(self, call, &code->functions.items[summary_of(code, model)]);
    } else {
        edge_call(self, call,
                  function && function->is_library ? instruction_callee(self->body.instruction)
                                                   : callee);
        if (!function || !function->instructions.count || function->is_weak)
            streams_pass_on(self, call);
    }
    if (function && function->is_standard && !self->body.frame->outer)
        retries_note_call(self, call);
}
