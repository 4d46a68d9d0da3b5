/* A call of a function without a body becomes a call of a quiet one, a write to each location of
 * its `assigns`, and its `ensures` as an assumption. What it returns and writes is still unseen
 * code's to choose, so a run that needs a certain answer stays conditional. */
#include "c/code/print.h"
#include "c/code/weaver.h"

#include <string.h>

enum { MOST_HOLDERS = 16 };

static const CodeFunction *function_at(const Weaver *self, int index) {
    return &self->given->functions.items[index];
}

static const Expr *address_of(const Weaver *self, const Expr *like, int function) {
    return expr_leaf(self->arena, EXPR_FUNCTION, like->type, function);
}

static int stand_in_for(Weaver *self, Contract *contract, const Instruction *call) {
    if (contract->stand_in)
        return contract->stand_in;
    ARRAY_PUSH(self->arena, &self->code->functions,
               (CodeFunction){.name = clause_subject(self->arena, self->given, contract->first),
                              .type = call->value->type->target,
                              .is_quiet = true,
                              .model = NO_INDEX,
                              .summary = NO_INDEX,
                              .result = NO_INDEX});
    return contract->stand_in = self->code->functions.count - 1;
}

static bool is_behind_null(const Expr *lvalue) {
    while (expr_operand_count(lvalue->kind) && lvalue->kind != EXPR_CHOOSE &&
           (lvalue->kind != EXPR_CONVERT || lvalue->operands[0]->type->kind == TYPE_POINTER))
        lvalue = lvalue->operands[0];
    return lvalue->kind == EXPR_INTEGER && num_is_zero(lvalue->integer);
}

/* Proofs take a write of no constant size for one to the whole object, so it is better to give up
 * just the array that it is in. */
static void scramble(Weaver *self, Extent extent, const char *name) {
    Arena *arena = self->arena;
    const Expr *size = extent_size(self, extent);
    bool is_constant = size->kind == EXPR_INTEGER;
    const Expr *array = extent.first->kind == EXPR_ELEMENT ? extent.first->operands[0] : NULL;
    if (array && array->type->count > 1 && (!is_constant || num_sign(size->integer) < 0)) {
        scramble(self, (Extent){.first = array}, name);
        return;
    }
    const Expr *zero = expr_integer(arena, &MATHEMATICAL_TYPE, num_of(0));
    if (!is_constant)
        size = expr_make(arena, EXPR_CHOOSE, size->type,
                         weaver_operate(self, EXPR_LESS, zero, size), size, zero);
    Instruction write = {.operation = OP_PRIMITIVE, .detail = PRIMITIVE_SCRAMBLE, .name = name};
    ARRAY_PUSH(arena, &write.arguments, expr_address(arena, extent.first, self->byte_pointer));
    ARRAY_PUSH(arena, &write.arguments,
               expr_convert(arena, size, type_integer(arena, self->byte_pointer->bits, false)));
    weaver_emit(self, write);
}

static void overwrite(Weaver *self, Contract *contract, const Instruction *call, Extent extent) {
    Arena *arena = self->arena;
    const char *name = clause_subject(arena, self->given, contract->first);
    if (extent.count || !type_is_scalar(extent.first->type)) {
        scramble(self, extent, name);
        return;
    }
    const char *lvalue = expr_string(arena, self->code, extent.first);
    const Expr *value = weaver_temporary(self, arena_format(arena, "%s after %s()", lvalue, name),
                                         extent.first->type);
    const Expr *callee = address_of(self, call->value, stand_in_for(self, contract, call));
    weaver_emit(self, (Instruction){.operation = OP_CALL, .target = value, .value = callee});
    weaver_emit(self,
                (Instruction){.operation = OP_ASSIGN, .target = extent.first, .value = value});
}

/* False if its `assigns` does not fit the call. */
static bool save_frame(Weaver *self, const Contract *contract, const Binding *binding,
                       Extents *frame) {
    ARRAY_EACH (number, contract->clauses) {
        const Clause *clause = weaver_clause(self, *number);
        if (clause->kind != CLAUSE_ASSIGNS || clause->value->kind == EXPR_INTEGER)
            continue;
        Extent extent = weaver_save_extent(self, clause, binding);
        if (!extent.first)
            return false;
        if (!is_behind_null(extent.first))
            ARRAY_PUSH(self->arena, frame, extent);
    }
    return true;
}

typedef struct {
    const Weaver *weaver;
    Extents *frame;
} GlobalSearch;

static void note_global(void *context, const Expr *expr) {
    GlobalSearch *search = context;
    const Weaver *self = search->weaver;
    if (expr->kind == EXPR_VARIABLE && !self->given->variables.items[expr->index].is_const)
        ARRAY_PUSH(self->arena, search->frame, (Extent){.first = expr});
}

/* Without `assigns`, it may write what its `ensures` names, even if unseen code could not. */
static Extents named_globals(const Weaver *self, const Contract *contract) {
    Extents frame = {0};
    ARRAY_EACH (number, contract->clauses) {
        const Clause *clause = weaver_clause(self, *number);
        if (clause->kind == CLAUSE_ENSURES && clause->value)
            expr_visit(clause->value, note_global, &(GlobalSearch){self, &frame});
    }
    return frame;
}

typedef struct {
    int root; /* NO_INDEX for a write through a pointer */
    bool is_seen;
} Sight;

static void note_sight(void *context, const Expr *expr) {
    Sight *self = context;
    self->is_seen |=
        expr->kind == EXPR_DEREFERENCE ||
        (expr->kind == EXPR_VARIABLE && (self->root == NO_INDEX || self->root == expr->index));
}

/* A contract says nothing of the values on the way, which an atom would see. */
static bool is_observed(const Weaver *self, Extents frame) {
    ARRAY_EACH (extent, frame) {
        Sight sight = {.root = expr_root(extent->first)};
        ARRAY_EACH (atom, self->request.observed)
            expr_visit(*atom, note_sight, &sight);
        if (sight.is_seen)
            return true;
    }
    return false;
}

/* Some functions are known for more than what they write. */
static bool may_be_quiet(const Weaver *self, const Clause *clause) {
    const CodeFunction *function =
        clause->function == NO_INDEX ? NULL : function_at(self, clause->function);
    return !function || !(function->never_returns || code_installs_handler(function) ||
                          code_starts_thread(function));
}

static void audit_precondition(Weaver *self, const Binding *binding, const Expr *is_spared) {
    const Clause *clause = self->audited;
    bool is_whole = !clause->is_weakened || clause_has_body(self->given, clause);
    const Expr *condition = is_whole ? weaver_bind(self, clause->value, binding) : NULL;
    if (condition && is_spared)
        condition = weaver_operate(self, EXPR_OR, is_spared, condition);
    weaver_assume_facts(self, condition);
    weaver_demand(self, condition, self->current->place, true);
}

static bool is_promise(const Weaver *self, int number) {
    const Clause *clause = weaver_clause(self, number);
    return clause->kind == CLAUSE_ENSURES && clause->value && !weaver_is_off(self, number);
}

/* The `requires` have duties of their own. */
static void audit_bounds(Weaver *self, const Contract *contract, const Binding *binding,
                         Exprs promises) {
    ARRAY_EACH (number, contract->clauses)
        if (weaver_clause(self, *number)->kind == CLAUSE_REQUIRES)
            weaver_assume(self, weaver_bind(self, weaver_clause(self, *number)->value, binding));
    weaver_audit_bounds(self, promises, binding->result);
}

/* Emits the call with what it writes. */
static void call_within_frame(Weaver *self, Contract *contract, Instruction call,
                              const Binding *binding) {
    const Clause *first = contract->first;
    bool is_unseen = !clause_has_body(self->given, first) &&
                     (first->field || function_at(self, first->function)->model == NO_INDEX);
    Extents frame = {0};
    bool has_frame = contract->has_frame && (is_unseen || self->audited) &&
                     save_frame(self, contract, binding, &frame);
    if (has_frame)
        ARRAY_EACH (extent, frame)
            weaver_audit_store(self, *extent);
    else
        weaver_audit_call(self, first->function);
    if (!has_frame)
        frame = named_globals(self, contract);
    if (is_unseen && has_frame && may_be_quiet(self, first) && !is_observed(self, frame))
        call.value = address_of(self, call.value, stand_in_for(self, contract, &call));
    weaver_emit(self, call);
    for (int i = 0; is_unseen && i < frame.count; i++)
        overwrite(self, contract, &call, frame.items[i]);
}

static void call_by_contract(Weaver *self, Contract *contract, Instruction call) {
    Arena *arena = self->arena;
    bool has_body = clause_has_body(self->given, contract->first);
    bool is_audited = self->audited && self->audited->kind == CLAUSE_REQUIRES &&
                      ints_find(contract->clauses, self->request.audited) >= 0;
    bool is_used = self->audited != NULL;
    ARRAY_EACH (number, contract->clauses) {
        if (has_body && !is_promise(self, *number))
            continue;
        weaver_rely(self, *number);
        is_used = true;
    }
    ARRAY_UNSHARE(arena, call.arguments);
    for (int i = 0; is_used && i < call.arguments.count; i++)
        call.arguments.items[i] = weaver_save_value(self, call.arguments.items[i]);
    Binding binding = {.arguments = call.arguments, .result = call.target};
    if (is_audited)
        audit_precondition(self, &binding, NULL);
    Exprs promises = {0};
    ARRAY_EACH (number, contract->clauses) {
        if (!is_promise(self, *number))
            continue;
        binding.olds = weaver_save_olds(self, weaver_clause(self, *number), &binding);
        ARRAY_PUSH(arena, &promises,
                   weaver_bind(self, weaver_clause(self, *number)->value, &binding));
        if (!has_body && *number == self->request.audited)
            audit_bounds(self, contract, &binding, promises);
    }
    call_within_frame(self, contract, call, &binding);
    ARRAY_EACH (promise, promises) {
        weaver_assume_facts(self, *promise);
        weaver_assume(self, *promise);
    }
}

static bool is_through(const Expr *pointer, const Clause *clause) {
    const char *record = pointer->kind == EXPR_MEMBER ? pointer->operands[0]->type->name : NULL;
    return record && !strcmp(record, clause->record) &&
           !strcmp(expr_field(pointer)->name, clause->field);
}

/* The reader saves the pointer if the arguments have effects. */
static Contract *contract_of_field(const Weaver *self, const Instruction *call) {
    const Expr *pointer = expr_without_casts(call->value);
    bool is_saved =
        pointer->kind == EXPR_VARIABLE && self->given->variables.items[pointer->index].is_temporary;
    const Expr *origin = is_saved ? NULL : pointer;
    int origin_count = !is_saved;
    ARRAY_EACH (each, function_at(self, self->function)->instructions) {
        if (!is_saved || !each->target || !expr_same(each->target, pointer))
            continue;
        origin = each->operation == OP_ASSIGN || each->operation == OP_READ ? each->value : NULL;
        origin_count++;
    }
    ARRAY_EACH (contract, self->of_fields)
        if (origin && origin_count == 1 &&
            is_through(expr_without_casts(origin), (*contract)->first))
            return *contract;
    return NULL;
}

typedef struct {
    const Type *type;
    bool *is_cast;
} CastSearch;

static void note_cast(void *context, const Expr *expr) {
    CastSearch *search = context;
    const Expr *pointer = expr_without_casts(expr);
    if (pointer->kind == EXPR_FUNCTION && pointer != expr &&
        (!type_points_to_function(expr->type) || types_are_alike(expr->type->target, search->type)))
        search->is_cast[pointer->index] = true;
}

/* Those that have the field's type, are cast to it or to data, or are stored in it by name. */
static Ints holders_of(Weaver *self, Contract *contract, const Type *type) {
    if (contract->has_holders)
        return contract->holders;
    const Code *code = self->given;
    bool *is_stored = ARENA_NEW(self->arena, bool, code->functions.count);
    ARRAY_EACH (function, code->functions)
        ARRAY_EACH (each, function->instructions)
            if (each->operation == OP_ASSIGN && is_through(each->target, contract->first) &&
                expr_without_casts(each->value)->kind == EXPR_FUNCTION)
                is_stored[expr_without_casts(each->value)->index] = true;
    ARRAY_EACH (function, code->functions)
        ARRAY_EACH (each, function->instructions)
            instruction_visit(each, note_cast, &(CastSearch){type, is_stored});
    for (int i = 0; i < code->functions.count; i++) {
        const CodeFunction *function = &code->functions.items[i];
        if (function->is_address_taken && !function->is_library &&
            (!code_is_unseen(function) || code_is_left_out(function)) &&
            (is_stored[i] || types_are_alike(function->type, type)))
            ARRAY_PUSH(self->arena, &contract->holders, i);
    }
    contract->has_holders = true;
    return contract->holders;
}

static void call_directly(Weaver *self, Instruction call) {
    Contract *contract = self->of_function[instruction_callee(&call)];
    if (contract && !contract->is_off) {
        call_by_contract(self, contract, call);
        return;
    }
    weaver_audit_call(self, instruction_callee(&call));
    weaver_emit(self, call);
}

/* The contract of a field stands only for the functions that are not seen. */
static void call_through_field(Weaver *self, Contract *contract, Instruction call) {
    Ints exits = {0};
    ARRAY_EACH (holder, contract->holders) {
        Instruction direct = call;
        direct.value = address_of(self, call.value, *holder);
        Instruction test = {.operation = OP_BRANCH,
                            .value = weaver_operate(self, EXPR_EQUAL, call.value, direct.value)};
        ARRAY_PUSH(self->arena, &test.cases, (Case){.jump.label = self->output.count + 1});
        int position = weaver_emit(self, test);
        weaver_emit(self, (Instruction){.operation = OP_LABEL});
        call_directly(self, direct);
        ARRAY_PUSH(self->arena, &exits, weaver_emit(self, (Instruction){.operation = OP_JUMP}));
        int next = weaver_emit(self, (Instruction){.operation = OP_LABEL});
        self->output.items[position].jump.label = next;
    }
    if (call.target) /* a wait goes by this name */
        self->code->variables.items[call.target->index].name =
            arena_format(self->arena, "%s()", expr_string(self->arena, self->given, call.value));
    call_by_contract(self, contract, call);
    int end = exits.count ? weaver_emit(self, (Instruction){.operation = OP_LABEL}) : 0;
    ARRAY_EACH (exit, exits)
        self->output.items[*exit].jump.label = end;
}

static void audit_pointer_call(Weaver *self, const Instruction *call) {
    const Clause *clause = self->audited;
    if (!clause || clause->kind != CLAUSE_REQUIRES || !clause_has_body(self->given, clause))
        return;
    const CodeFunction *function = function_at(self, clause->function);
    if (function->is_address_taken && call->arguments.count >= function->parameters.count)
        audit_precondition(self, &(Binding){.arguments = call->arguments},
                           weaver_operate(self, EXPR_UNEQUAL, call->value,
                                          address_of(self, call->value, clause->function)));
}

void weaver_call(Weaver *self, const Instruction *call) {
    if (instruction_callee(call) != NO_INDEX) {
        call_directly(self, *call);
        return;
    }
    Contract *contract = self->of_fields.count ? contract_of_field(self, call) : NULL;
    audit_pointer_call(self, call);
    if (contract && !contract->is_off &&
        holders_of(self, contract, call->value->type->target).count <= MOST_HOLDERS) {
        call_through_field(self, contract, *call);
        return;
    }
    weaver_audit_call(self, NO_INDEX);
    weaver_emit(self, *call);
}
