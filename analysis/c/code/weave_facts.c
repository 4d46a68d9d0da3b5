/* A fact holds of each struct of its type, except within a row of plain stores, such as those that
 * fill one in. So it is assumed before a read, unless such a row is under way, and is a duty at the
 * row's end. Code that could write the fields without naming them has a duty that nothing shows. */
#include "c/code/weaver.h"

#include <string.h>

enum { MOST_RECORDS = 64 };

static bool is_record_of(const Clause *fact, const Type *type) {
    return type->kind == TYPE_RECORD && type->name && !strcmp(type->name, fact->record);
}

static bool holds_record(const Clause *fact, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return holds_record(fact, type->target);
    ARRAY_EACH (field, type->fields)
        if (holds_record(fact, field->type))
            return true;
    return is_record_of(fact, type);
}

typedef struct {
    int field;
    bool is_found;
} FieldSearch;

static void note_field(void *context, const Expr *expr) {
    FieldSearch *search = context;
    search->is_found |= expr->kind == EXPR_MEMBER && expr->index == search->field &&
                        expr->operands[0]->kind == EXPR_PLACEHOLDER;
}

static bool is_part(const Expr *lvalue) {
    return lvalue->kind == EXPR_MEMBER || lvalue->kind == EXPR_ELEMENT;
}

/* The struct of the fact that has the lvalue in a field that the fact may name; or NULL. */
static const Expr *record_around(const Clause *fact, const Expr *lvalue) {
    for (; is_part(lvalue); lvalue = lvalue->operands[0]) {
        const Type *whole = lvalue->operands[0]->type;
        if (lvalue->kind != EXPR_MEMBER || !is_record_of(fact, whole))
            continue;
        FieldSearch search = {lvalue->index, !fact->value || whole->is_union};
        if (fact->value)
            expr_visit(fact->value, note_field, &search);
        if (search.is_found)
            return lvalue->operands[0];
    }
    return NULL;
}

static const Expr *fact_about(const Weaver *self, const Clause *fact, const Expr *record) {
    return weaver_bind(self, fact->value, &(Binding){.arguments = {&record, 1, 0}});
}

static bool is_touched(const Weaver *self, int clause) {
    ARRAY_EACH (touch, self->touches)
        if (touch->clause == clause)
            return true;
    return false;
}

/* `is_skipped` is NULL, or says when the read is not made. */
static void assume_at_read(Weaver *self, const Expr *lvalue, const Expr *is_skipped) {
    ARRAY_EACH (number, self->facts) {
        const Clause *fact = weaver_clause(self, *number);
        const Expr *record =
            is_record_of(fact, lvalue->type) ? lvalue : record_around(fact, lvalue);
        if (!record || is_touched(self, *number))
            continue;
        const Expr *holds = fact_about(self, fact, record);
        weaver_rely(self, *number);
        weaver_assume(self, holds && is_skipped ? weaver_operate(self, EXPR_OR, is_skipped, holds)
                                                : holds);
    }
}

static void assume_within(Weaver *self, const Expr *expr, bool is_read, const Expr *is_skipped) {
    bool is_lazy = expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_CHOOSE;
    for (int i = 0; i < expr_operand_count(expr->kind); i++) {
        const Expr *own = is_lazy && i ? expr->operands[0] : NULL;
        if (own && i == 1 && expr->kind != EXPR_OR)
            own = weaver_operate(self, EXPR_NOT, own, NULL);
        assume_within(self, expr->operands[i], i || !(is_part(expr) || expr->kind == EXPR_ADDRESS),
                      own && is_skipped ? weaver_operate(self, EXPR_OR, is_skipped, own)
                      : own             ? own
                                        : is_skipped);
    }
    if (is_read && expr_is_lvalue(expr))
        assume_at_read(self, expr, is_skipped);
}

void weaver_assume_facts(Weaver *self, const Expr *value) {
    if (value && self->facts.count)
        assume_within(self, value, true, NULL);
}

static bool audits_fact(const Weaver *self) {
    return self->audited && self->audited->kind == CLAUSE_FACT;
}

/* Lists the fact's structs within the lvalue. False if they are too many. */
static bool find_records(const Weaver *self, const Expr *lvalue, Exprs *records) {
    Arena *arena = self->arena;
    const Type *type = lvalue->type;
    if (!holds_record(self->audited, type))
        return true;
    if (is_record_of(self->audited, type)) {
        ARRAY_PUSH(arena, records, lvalue);
        return records->count <= MOST_RECORDS;
    }
    bool is_complete = !type->is_union && (type->kind != TYPE_ARRAY || type->count > 0);
    for (int i = 0; is_complete && i < type->fields.count; i++)
        is_complete = find_records(self, expr_member(arena, lvalue, i), records);
    for (int i = 0; is_complete && type->kind == TYPE_ARRAY && i < type->count; i++)
        is_complete = find_records(
            self,
            expr_make(arena, EXPR_ELEMENT, type->target, lvalue,
                      expr_integer(arena, self->int_type, num_of(i)),
                      expr_integer(arena, &MATHEMATICAL_TYPE, num_of(type->target->size))),
            records);
    return is_complete;
}

static bool is_in_union_with_record(const Clause *fact, const Expr *lvalue) {
    for (; is_part(lvalue); lvalue = lvalue->operands[0]) {
        const Type *whole = lvalue->operands[0]->type;
        if (whole->is_union && !is_record_of(fact, whole) && holds_record(fact, whole))
            return true;
    }
    return false;
}

static void touch_audited(Weaver *self, const Instruction *store, const Expr *around) {
    Exprs records = {0};
    if (around)
        ARRAY_PUSH(self->arena, &records, around);
    else if (!find_records(self, store->target, &records))
        weaver_demand(self, NULL, store->place, false);
    ARRAY_EACH (record, records) {
        bool is_new = true;
        const Expr *saved = weaver_save_place(self, *record);
        ARRAY_EACH (touch, self->touches)
            is_new &= !touch->record || !expr_same(touch->record, saved);
        if (is_new)
            ARRAY_PUSH(self->arena, &self->touches,
                       (Touch){self->request.audited, saved, store->place,
                               store->operation != OP_DECLARE});
    }
}

static void touch(Weaver *self, const Instruction *store) {
    ARRAY_EACH (number, self->facts) {
        const Clause *fact = weaver_clause(self, *number);
        const Expr *around = record_around(fact, store->target);
        if (fact == self->audited && is_in_union_with_record(fact, store->target))
            weaver_demand(self, NULL, store->place, false);
        if (!around && !holds_record(fact, store->target->type))
            continue;
        if (fact == self->audited)
            touch_audited(self, store, around);
        else if (!is_touched(self, *number))
            ARRAY_PUSH(self->arena, &self->touches, (Touch){.clause = *number});
    }
}

typedef struct {
    const Weaver *weaver;
    bool is_found;
} LeakSearch;

static const Type *element_of(const Type *type) {
    return type->kind == TYPE_ARRAY ? element_of(type->target) : type;
}

/* Whether it holds the struct, or is a pointer that leads to it. */
static bool leads_to_record(const Clause *fact, const Type *type) {
    type = element_of(type);
    return type->kind == TYPE_POINTER ? leads_to_record(fact, type->target)
                                      : holds_record(fact, type);
}

static void note_dropped_const(void *is_found, const Expr *expr) {
    const Type *from = expr->kind == EXPR_CONVERT ? expr->operands[0]->type : NULL;
    *(bool *)is_found |= from && from->kind == TYPE_POINTER && from->points_to_const &&
                         expr->type->kind != TYPE_BOOL && !expr->type->points_to_const;
}

bool code_may_drop_const(const Code *code) {
    bool is_found = code->unit != NULL;
    ARRAY_EACH (function, code->functions)
        ARRAY_EACH (instruction, function->instructions)
            if (!function->is_library)
                instruction_visit(instruction, note_dropped_const, &is_found);
    return is_found;
}

/* Whether a pointer to the one type, taken for one to the other, gets round the fact's duties. */
static bool is_disguise(const Weaver *self, const Type *from, const Type *pointer) {
    const Type *to = element_of(pointer->target);
    from = element_of(from);
    return !types_are_alike(from, to) && (leads_to_record(self->audited, to) ||
                                          (leads_to_record(self->audited, from) &&
                                           (!pointer->points_to_const || self->may_drop_const)));
}

/* A fixed address is that of a struct from unseen code. */
static bool is_leaking_conversion(const Weaver *self, const Expr *operand, const Type *to) {
    const Type *from = operand->type;
    if (expr_without_casts(operand)->kind == EXPR_INTEGER || to->kind == TYPE_BOOL)
        return false;
    return from->kind == TYPE_POINTER && to->kind == TYPE_POINTER
               ? is_disguise(self, from->target, to)
               : leads_to_record(self->audited, from) || leads_to_record(self->audited, to);
}

/* A pointer to one of the fields, or one that sees the struct as something else, or something else
 * as the struct. */
static void note_leak(void *context, const Expr *expr) {
    LeakSearch *search = context;
    const Weaver *self = search->weaver;
    const Expr *operand = expr->operands[0];
    if (expr->kind == EXPR_CONVERT)
        search->is_found |= is_leaking_conversion(self, operand, expr->type);
    else if (expr->kind == EXPR_ADDRESS)
        search->is_found |= record_around(self->audited, operand) ||
                            is_in_union_with_record(self->audited, operand) ||
                            is_disguise(self, operand->type, expr->type);
    else if (expr->kind == EXPR_MEMBER && operand->type->is_union)
        search->is_found |=
            expr->type->kind == TYPE_POINTER && leads_to_record(self->audited, expr->type);
}

static void audit_leaks(Weaver *self, const Instruction *instruction) {
    LeakSearch search = {self, false};
    instruction_visit(instruction, note_leak, &search);
    if (search.is_found)
        weaver_demand(self, NULL, instruction->place, false);
}

/* A row also ends where a pointer to one of its structs moves on. */
static bool ends_row(const Weaver *self, const Instruction *instruction) {
    Operation operation = instruction->operation;
    if (operation == OP_LABEL || operation >= OP_EXPIRE)
        return true;
    const Expr *target = instruction->target;
    if (!target || target->kind != EXPR_VARIABLE || !type_is_scalar(target->type))
        return false;
    ARRAY_EACH (touch, self->touches)
        if (touch->record && expr_names(touch->record, target->index))
            return true;
    return false;
}

void weaver_follow_facts(Weaver *self, const Instruction *instruction) {
    if (!self->facts.count)
        return;
    if (ends_row(self, instruction)) {
        int kept = 0;
        ARRAY_EACH (each, self->touches)
            if (each->record)
                weaver_demand(self, fact_about(self, self->audited, each->record), each->place,
                              each->is_strict);
            else if (instruction->operation > OP_LABEL && instruction->operation < OP_EXPIRE)
                self->touches.items[kept++] = *each;
        self->touches.count = kept;
    }
    if (audits_fact(self))
        audit_leaks(self, instruction);
    if (instruction->target)
        assume_within(self, instruction->target, false, NULL);
    if (instruction->value)
        assume_within(self, instruction->value, instruction->operation != OP_READ, NULL);
    ARRAY_EACH (argument, instruction->arguments)
        weaver_assume_facts(self, *argument);
    if (instruction->operation >= OP_ASSIGN && instruction->operation <= OP_ZERO)
        touch(self, instruction);
}

void weaver_audit_start(Weaver *self) {
    if (!audits_fact(self))
        return;
    ARRAY_EACH (instruction, self->given->functions.items[self->function].instructions) {
        int count = self->duties.count;
        audit_leaks(self, instruction);
        if (self->duties.count > count && instruction->target)
            ARRAY_LAST(self->duties).variable = expr_root(instruction->target);
    }
    ARRAY_EACH (index, self->given->statics) {
        const CodeVariable *variable = &self->given->variables.items[*index];
        if (!variable->is_defined || !holds_record(self->audited, variable->type))
            continue;
        Exprs records = {0};
        ClauseDuty duty = {self->function, .head = NO_INDEX, .culprit = variable->name,
                           .variable = *index, .is_strict = true};
        if (!find_records(self, expr_leaf(self->arena, EXPR_VARIABLE, variable->type, *index),
                          &records))
            ARRAY_PUSH(self->arena, &self->duties, duty);
        ARRAY_EACH (record, records) {
            duty.at_start = fact_about(self, self->audited, *record);
            ARRAY_PUSH(self->arena, &self->duties, duty);
        }
    }
}
