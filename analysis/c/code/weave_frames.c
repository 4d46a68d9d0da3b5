/* The duties of an `assigns` whose function has a body: each store goes to a local, or lies within
 * one of the locations as they were at the entry. A callee counts by its own `assigns`. */
#include "c/code/weaver.h"

enum { DEEPEST_CALL = 4 };

static bool is_audited(const Weaver *self) {
    return self->audited && self->audited->kind == CLAUSE_ASSIGNS &&
           self->audited->function == self->function;
}

static bool is_local(const Code *code, const Expr *lvalue) {
    int root = expr_root(lvalue);
    return root != NO_INDEX && code->variables.items[root].function != NO_INDEX;
}

void weaver_enter_frame(Weaver *self) {
    if (!is_audited(self))
        return;
    const Code *code = self->given;
    const CodeFunction *function = &code->functions.items[self->function];
    self->frame = (Extents){0};
    ARRAY_EACH (number, self->of_function[self->function]->clauses) {
        const Clause *clause = weaver_clause(self, *number);
        Extent extent = clause->kind == CLAUSE_ASSIGNS && clause->value->kind != EXPR_INTEGER
                            ? weaver_save_extent(self, clause, &self->at_entry)
                            : (Extent){0};
        if (extent.first)
            ARRAY_PUSH(self->arena, &self->frame, extent);
    }
    self->has_own_objects = false;
    ARRAY_EACH (local, function->locals)
        self->has_own_objects |= code->variables.items[*local].is_in_memory;
    ARRAY_EACH (instruction, function->instructions)
        self->has_own_objects |= instruction->operation >= OP_CALL && instruction->target &&
                                 instruction->target->type->kind == TYPE_POINTER;
}

static bool is_within(const Expr *part, const Expr *whole) {
    while (!expr_same(part, whole) && (part->kind == EXPR_MEMBER || part->kind == EXPR_ELEMENT))
        part = part->operands[0];
    return expr_same(part, whole);
}

static bool has_address(const Weaver *self, const Expr *lvalue) {
    int root = expr_root(lvalue);
    return !expr_width(lvalue) &&
           (root == NO_INDEX || self->code->variables.items[root].is_in_memory);
}

static const Expr *start_of(const Weaver *self, Extent extent) {
    return expr_address(self->arena, extent.first, self->byte_pointer);
}

static const Expr *end_of(const Weaver *self, Extent extent) {
    return expr_make(self->arena, EXPR_ADVANCE, self->byte_pointer, start_of(self, extent),
                     extent_size(self, extent),
                     expr_integer(self->arena, &MATHEMATICAL_TYPE, num_of(1)));
}

static bool is_endless(Extent extent) {
    return extent.count && extent.count->kind == EXPR_INTEGER &&
           num_sign(extent.count->integer) < 0;
}

/* NULL if it never does. */
static const Expr *covers(const Weaver *self, Extent allowed, Extent stored) {
    int roots[] = {expr_root(allowed.first), expr_root(stored.first)};
    if (!has_address(self, allowed.first) || !has_address(self, stored.first) ||
        (roots[0] != roots[1] && roots[0] != NO_INDEX && roots[1] != NO_INDEX))
        return NULL;
    if (!allowed.count && !stored.count && allowed.first->type->size == stored.first->type->size)
        return weaver_operate(self, EXPR_EQUAL, start_of(self, allowed), start_of(self, stored));
    const Expr *follows =
        weaver_operate(self, EXPR_AT_MOST, start_of(self, allowed), start_of(self, stored));
    if (is_endless(allowed) || is_endless(stored))
        return is_endless(allowed) ? follows : NULL;
    return weaver_operate(
        self, EXPR_AND, follows,
        weaver_operate(self, EXPR_AT_MOST, end_of(self, stored), end_of(self, allowed)));
}

void weaver_audit_store(Weaver *self, Extent stored) {
    if (!is_audited(self) || is_local(self->code, stored.first))
        return;
    const Expr *zero = expr_integer(self->arena, &MATHEMATICAL_TYPE, num_of(0));
    const Expr *condition =
        stored.count && !is_endless(stored)
            ? weaver_operate(self, EXPR_AT_MOST, extent_size(self, stored), zero)
            : zero;
    ARRAY_EACH (allowed, self->frame) {
        if (!allowed->count && !stored.count && is_within(stored.first, allowed->first))
            return;
        const Expr *is_covered = covers(self, *allowed, stored);
        if (is_covered)
            condition = condition == zero ? is_covered
                                          : weaver_operate(self, EXPR_OR, condition, is_covered);
    }
    bool is_own_store = self->current->operation != OP_CALL && !expr_width(stored.first);
    weaver_demand(self, condition, self->current->place,
                  is_own_store && (expr_root(stored.first) != NO_INDEX || !self->has_own_objects));
}

/* Whether a call writes nothing but locals, as far as `depth` levels of calls show. */
static bool writes_nothing(const Code *code, int index, int depth) {
    const CodeFunction *function = index == NO_INDEX ? NULL : &code->functions.items[index];
    if (function && function->model != NO_INDEX)
        function = &code->functions.items[function->model];
    if (!function || !depth || !function->instructions.count || function->damage.kind)
        return false;
    ARRAY_EACH (each, function->instructions)
        if ((each->target && !is_local(code, each->target)) || each->operation == OP_UNSUPPORTED ||
            (each->operation == OP_PRIMITIVE && each->detail >= PRIMITIVE_RELEASE &&
             each->detail <= PRIMITIVE_SCRAMBLE_COUNTS) ||
            (each->operation == OP_CALL &&
             !writes_nothing(code, instruction_callee(each), depth - 1)))
            return false;
    return true;
}

void weaver_audit_call(Weaver *self, int callee) {
    if (is_audited(self) && !writes_nothing(self->given, callee, DEEPEST_CALL))
        weaver_demand(self, NULL, self->current->place, false);
}
