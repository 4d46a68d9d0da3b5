/* What proofs know of strings and characters beyond the C of the summaries: the functions that
 * c/library/models.h lists as ghosts of strings, and the macros of glibc's ctype.h. */
#include "c/abstract/lowerer.h"

#include <string.h>

enum { MOST_LISTED = 8, LAST_ASCII = 127 };

static const Term *is_between(Arena *arena, const Term *c, int low, int high) {
    if (low == high)
        return term_equal(arena, c, term_integer(arena, low));
    return term_and(arena, term_at_most(arena, term_integer(arena, low), c),
                    term_at_most(arena, c, term_integer(arena, high)));
}

/* By glibc's numbers, as pairs of a first and a last character. Every locale agrees on ASCII. */
static const char *const CLASSES[] = {"AZ",       "az",    "AZaz", "09",     "09AFaf",
                                      "\t\r  ",   " ~",    "!~",   "\t\t  ", "\1\37\177\177",
                                      "!/:@[`{~", "09AZaz"};
enum { CLASS_DIGIT = 3, CLASS_XDIGIT, CLASS_CONTROL = 9 };

_Static_assert(sizeof CLASSES / sizeof *CLASSES == CLASS_COUNT, "each class has its characters");

static bool sets_locale(const Code *code) {
    ARRAY_EACH (function, code->functions)
        if (!function->is_library && !strcmp(function->name, "setlocale"))
            return true;
    return false;
}

/* The locale decides about other characters, but it says the same when it is asked twice. */
static const Term *locale_says(Lowerer *self, int class, const Term *c) {
    Arena *arena = self->arena;
    int *ghosts = self->ghosts.classified[class];
    if (!ghosts[0]) {
        ghosts[0] = variable_ghost(self, "last character", ASSUMPTION_FINITE_STRINGS, NULL);
        ghosts[1] = variable_ghost(self, "its class", ASSUMPTION_FINITE_STRINGS, NULL);
    }
    const Term *answer =
        value_approximate(self, (Scalar){.bits = 1}, REASON_LIBRARY_RESULT, "ctype.h").term;
    Input *input = &ARRAY_LAST(self->body.pending.inputs);
    const Term *zero = term_integer(arena, 0);
    const Term *says = term_less(arena, zero, answer);
    if (sets_locale(self->code))
        return says;
    const Term *said = term_less(arena, zero, edge_term(self, ghosts[1]));
    input->constraint =
        term_and(arena, input->constraint,
                 term_implies(arena, term_equal(arena, c, edge_term(self, ghosts[0])),
                              term_and(arena, term_implies(arena, says, said),
                                       term_implies(arena, said, says))));
    edge_set(self, ghosts[0], c);
    edge_set(self, ghosts[1], answer);
    return says;
}

/* Each locale has the same digits. For what is no character, glibc reads beyond its table. */
static const Term *is_in_class(Lowerer *self, int class, Value value) {
    enum { LEAST_CHARACTER = -128, LAST_CHARACTER = 255 };
    Arena *arena = self->arena;
    const Term *c = value_number(self, value);
    const Term *holds = class == CLASS_CONTROL ? is_between(arena, c, 0, 0) : term_truth(false);
    for (const char *range = CLASSES[class]; *range; range += 2)
        holds = term_or(arena, holds, is_between(arena, c, range[0], range[1]));
    bool is_of_digits = class == CLASS_DIGIT || class == CLASS_XDIGIT;
    int low = is_of_digits ? LEAST_CHARACTER : -1;
    int high = is_of_digits ? LAST_CHARACTER : LAST_ASCII;
    if (value.is_bounded && !num_less(value.low, num_of(low)) &&
        !num_less(num_of(high), value.high))
        return holds;
    const Term *is_other = term_not(arena, is_between(arena, c, low, high));
    return term_or(arena, holds, term_and(arena, is_other, locale_says(self, class, c)));
}

/* The one instruction that assigns the temporary, or NULL. */
static const Instruction *origin_of(const Lowerer *self, const Expr *expr) {
    if (expr->kind != EXPR_VARIABLE || !self->code->variables.items[expr->index].is_temporary ||
        self->assignment_counts[expr->index] != 1)
        return NULL;
    for (const Instruction *each = self->body.instruction;
         each-- > self->body.frame->function->instructions.items;)
        if (each->target && each->target->kind == EXPR_VARIABLE &&
            each->target->index == expr->index)
            return each;
    return NULL;
}

static bool is_table_of_classes(const Lowerer *self, const Expr *pointer) {
    const Instruction *origin = origin_of(self, pointer);
    if (origin && origin->operation == OP_ASSIGN)
        pointer = origin->value;
    origin = pointer->kind == EXPR_DEREFERENCE ? origin_of(self, pointer->operands[0]) : NULL;
    int callee = origin && origin->operation == OP_CALL ? instruction_callee(origin) : NO_INDEX;
    return callee != NO_INDEX && self->code->functions.items[callee].model != NO_INDEX &&
           !strcmp(self->code->functions.items[callee].name, "__ctype_b_loc");
}

Value strings_lower_class(Lowerer *self, const Expr *expr) {
    const Expr *entry = expr->operands[0];
    const Expr *mask = expr->operands[1];
    entry = entry->kind == EXPR_CONVERT && entry->type->bits >= 16 ? entry->operands[0] : entry;
    if (self->body.frame->outer || !self->body.frame->function || mask->kind != EXPR_INTEGER ||
        entry->kind != EXPR_DEREFERENCE || entry->operands[0]->kind != EXPR_ADVANCE ||
        !is_table_of_classes(self, entry->operands[0]->operands[0]))
        return (Value){0};
    for (int class = 0; class < CLASS_COUNT; class ++) {
        if (!num_is(mask->integer, 1 << (self->code->platform.is_big_endian ? class : class ^ 8)))
            continue;
        Value c = lower_value(self, entry->operands[0]->operands[1]);
        Scalar type = scalar_of(self, expr->type);
        return value_select(self, is_in_class(self, class, c),
                            value_constant(self, mask->integer, type),
                            value_constant(self, num_of(0), type));
    }
    return (Value){0};
}

/* Whether the initialiser leaves the first element of the constant array 0. */
static bool starts_with_zero(const Code *code, int table) {
    const CodeVariable *about = &code->variables.items[table];
    const CodeFunction *initialiser = &code->functions.items[code->initialiser];
    if (about->function != NO_INDEX || !about->is_const || !about->is_defined || about->is_weak ||
        about->is_volatile || about->bytes || diagnostics_have_error(&code->diagnostics))
        return false;
    bool is_zero = false;
    ARRAY_EACH (each, initialiser->instructions) {
        const Expr *target = each->target;
        if (each->operation == OP_UNSUPPORTED)
            return false;
        if (!target || expr_root(target) != table)
            continue;
        const Expr *index = target->kind == EXPR_ELEMENT ? target->operands[1] : NULL;
        if (each->operation == OP_ZERO)
            is_zero = true;
        else if (!index || index->kind != EXPR_INTEGER || num_is_zero(index->integer))
            is_zero = index && index->kind == EXPR_INTEGER && each->operation == OP_ASSIGN &&
                      each->value->kind == EXPR_INTEGER && num_is_zero(each->value->integer);
    }
    return is_zero;
}

void strings_note_table(Lowerer *self, const Expr *expr, Value value) {
    enum { LEAST_ENTRIES = 128, MOST_ENTRIES = 256 };
    Arena *arena = self->arena;
    const Expr *table = expr->kind == EXPR_ELEMENT ? expr->operands[0] : NULL;
    if (!table || table->kind != EXPR_VARIABLE || table->type->count < LEAST_ENTRIES ||
        table->type->count > MOST_ENTRIES || !type_is_integer(expr->type) ||
        value.term->kind != TERM_INPUT || !starts_with_zero(self->code, table->index))
        return;
    Input *read = &self->body.pending.inputs.items[value.term->index];
    const Term **values = ARENA_NEW(arena, const Term *, self->program.variables.count);
    values[table->index] = term_integer(arena, 0);
    const Term *offset = term_substitute(arena, read->access.address, values, NULL);
    read->constraint =
        term_implies(arena, is_between(arena, offset, 0, 0), is_between(arena, value.term, 0, 0));
}

/* As the target's plain `char`, which the pointer leads to. */
static const Term *read_character(Lowerer *self, const Operand *pointer, const Term *offset) {
    const Type *type = pointer->expr->type->target;
    Access access = {.address = term_add(self->arena, pointer->value.term, offset),
                     .type = scalar_of(self, type),
                     .name = arena_format(self->arena, "%s(...)", edge_callee_name(self))};
    return lvalue_read(self, (Lvalue){.variable = NO_INDEX, .access = access, .type = type}, NULL)
        .term;
}

static Input *latest_input(Lowerer *self) {
    return &ARRAY_LAST(self->body.pending.inputs);
}

static Num longest_string(const Lowerer *self) {
    return num_subtract(scalar_maximum((Scalar){.bits = self->pointer_type.bits - 1}), num_of(1));
}

/* The first character has to be there, which under `valid-accesses` bounds a loop. */
static const Term *span_of(Lowerer *self, const Operand *text, const Term *first) {
    Value span =
        value_input_between(self, INPUT_APPROXIMATE, (Scalar){.bits = self->pointer_type.bits},
                            NULL, num_of(0), longest_string(self));
    latest_input(self)->reason =
        reason_new(self->arena, REASON_LIBRARY_RESULT, edge_callee_name(self));
    latest_input(self)->string = text->value.term;
    latest_input(self)->origin = first;
    return span.term;
}

/* What is certain of whether a scan passes a character, and whether it stops at it. */
typedef struct {
    const Term *passes;
    const Term *stops;
} Scan;

static Scan scan_of(Lowerer *self, const Term *c, const char *set, bool is_inside) {
    Arena *arena = self->arena;
    const Term *is_end = is_between(arena, c, 0, 0);
    const Term *is_listed = term_truth(false);
    bool is_known = set && strlen(set) <= MOST_LISTED;
    for (; is_known && *set; set++) {
        is_known = (unsigned char)*set <= LAST_ASCII;
        is_listed = term_or(arena, is_listed, is_between(arena, c, *set, *set));
    }
    if (!is_known)
        return (Scan){term_truth(false), is_end};
    const Term *passes = is_inside ? is_listed : term_not(arena, term_or(arena, is_end, is_listed));
    return (Scan){passes, term_not(arena, passes)};
}

/* The length of the first stretch within the set, or outside it. */
static const Term *stretch_of(Lowerer *self, const Operand *text, const char *set, bool is_inside) {
    Arena *arena = self->arena;
    const Term *first = read_character(self, text, term_integer(arena, 0));
    const Term *span = span_of(self, text, first);
    const Term *is_empty = is_between(arena, span, 0, 0);
    Scan scan = scan_of(self, first, set, is_inside);
    latest_input(self)->fact =
        term_and(arena, term_implies(arena, is_empty, term_not(arena, scan.passes)),
                 term_implies(arena, scan.stops, is_empty));
    if (!set || !*set)
        return span;
    const Term *next = read_character(self, text, span);
    latest_input(self)->fact =
        term_and(arena, term_not(arena, scan_of(self, next, set, is_inside).passes),
                 term_implies(arena, is_empty, term_equal(arena, next, first)));
    return span;
}

/* `size` is NULL for the whole object. */
static void overwrite(Lowerer *self, const Operand *text, const Value *size, StringEnding ending,
                      const Term *condition) {
    int count = self->body.pending.stores.count;
    edge_overwrite(self, text->value, size, STORE_UNKNOWN);
    if (self->body.pending.stores.count == count)
        return;
    Store *store = &ARRAY_LAST(self->body.pending.stores);
    store->ending = ending;
    store->access.condition = condition;
}

const Term *strings_lower_ghost(Lowerer *self, const char *name, const Operand *arguments) {
    Arena *arena = self->arena;
    const Operand *text = &arguments[0];
    const Term *zero = term_integer(arena, 0);
    if (!strcmp(name, "is_in_class")) {
        int64_t class = 0;
        num_to_int64(arguments[1].value.low, &class);
        return is_in_class(self, (int)class, text->value);
    }
    if (!strcmp(name, "length") && text->literal)
        return term_integer(arena, (int64_t)strlen(text->literal));
    if (!strcmp(name, "length"))
        return stretch_of(self, text, "", false);
    if (!strcmp(name, "literal_length"))
        return term_integer(arena, text->literal ? (int64_t)strlen(text->literal) : 0);
    if (!strcmp(name, "least_length"))
        return text->literal
                   ? term_integer(arena, (int64_t)strlen(text->literal))
                   : term_not(arena, is_between(arena, read_character(self, text, zero), 0, 0));
    if (!strcmp(name, "stretch"))
        return stretch_of(self, text, arguments[1].literal, !num_is_zero(arguments[2].value.low));
    if (!strcmp(name, "span"))
        return span_of(self, text, read_character(self, text, zero));
    if (!strcmp(name, "number")) {
        const Term *first = read_character(self, text, zero);
        const Term *holds = value_truth(self, arguments[1].value);
        const Term *span = span_of(self, text, first);
        latest_input(self)->fact =
            term_implies(arena, term_and(arena, holds, is_between(arena, first, '0', '9')),
                         term_less(arena, zero, span));
        return span;
    }
    if (!strcmp(name, "terminate"))
        overwrite(self, text, &arguments[1].value, ENDING_MADE,
                  value_truth(self, arguments[2].value));
    else
        overwrite(self, text, NULL, ENDING_KEPT, term_truth(true));
    return NULL;
}
