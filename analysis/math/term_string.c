/* Terms in C's notation, with no more brackets than needed. */
#include "math/term.h"

#include "base/text.h"

typedef enum {
    LEVEL_ANY,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_ATOM
} Level;

/* Shared subterms can make the text exponentially long, so it ends in "..." past this length. */
enum { LONGEST_TEXT = 20000 };

typedef struct {
    Text text;
    const char *const *names;
} Printer;

static void print(Printer *self, const Term *term, Level context);

static Level level_of(const Term *term) {
    switch (term->kind) {
    case TERM_IF:
    case TERM_EXISTS:
        return LEVEL_ANY;
    case TERM_OR:
        return LEVEL_OR;
    case TERM_AND:
        return LEVEL_AND;
    case TERM_NOT:
    case TERM_LESS:
    case TERM_AT_MOST:
    case TERM_EQUAL:
        return LEVEL_COMPARISON;
    case TERM_SUM:
        return LEVEL_SUM;
    case TERM_PRODUCT:
    case TERM_QUOTIENT:
    case TERM_REMAINDER:
        return LEVEL_PRODUCT;
    default:
        return LEVEL_ATOM;
    }
}

static void print_pair(Printer *self, const Term *a, const char *between, const Term *b, Level left,
                       Level right) {
    print(self, a, left);
    text_add(&self->text, between);
    print(self, b, right);
}

static void print_sum(Printer *self, const Term *term) {
    print(self, term->items[0], LEVEL_SUM);
    for (int i = 1; i < term->count; i++) {
        const Term *summand = term->items[i];
        const Term *factor = summand->kind == TERM_PRODUCT ? summand->items[0] : summand;
        bool is_negative = factor->kind == TERM_CONSTANT && num_sign(factor->value) < 0;
        text_add(&self->text, is_negative ? " - " : " + ");
        print(self, is_negative ? term_negate(self->text.arena, summand) : summand, LEVEL_PRODUCT);
    }
}

static void print_order(Printer *self, const Term *term) {
    const Term *low = term->items[0];
    const Term *high = term->items[1];
    bool is_strict = term->kind == TERM_LESS;
    if (low->kind == TERM_CONSTANT || (low->count && high->kind == TERM_VARIABLE))
        print_pair(self, high, is_strict ? " > " : " >= ", low, LEVEL_SUM, LEVEL_SUM);
    else
        print_pair(self, low, is_strict ? " < " : " <= ", high, LEVEL_SUM, LEVEL_SUM);
}

static void print_leaf(Printer *self, const Term *term) {
    if (term->kind == TERM_CONSTANT)
        text_add(&self->text, num_string(self->text.arena, term->value));
    else if (term->kind == TERM_VARIABLE && self->names)
        text_add(&self->text, self->names[term->index]);
    else if (!term_is_formula(term))
        text_format(&self->text, term->kind == TERM_INPUT ? "input%d" : "v%d", term->index);
    else
        text_add(&self->text, term->kind == TERM_TRUE ? "true" : "false");
}

static void print_operation(Printer *self, const Term *term) {
    const Term *const *operands = term->items;
    switch (term->kind) {
    case TERM_SUM:
        print_sum(self, term);
        break;
    case TERM_PRODUCT:
        if (operands[0]->kind == TERM_CONSTANT && num_is(operands[0]->value, -1)) {
            text_add(&self->text, "-");
            print(self, operands[1], LEVEL_ATOM);
        } else {
            print_pair(self, operands[0], "*", operands[1], LEVEL_PRODUCT, LEVEL_ATOM);
        }
        break;
    case TERM_QUOTIENT:
    case TERM_REMAINDER:
        print_pair(self, operands[0], term->kind == TERM_QUOTIENT ? " / " : " % ", operands[1],
                   LEVEL_PRODUCT, LEVEL_ATOM);
        break;
    case TERM_FLOOR_QUOTIENT:
    case TERM_MODULO:
        text_add(&self->text, term->kind == TERM_MODULO ? "mod(" : "floor_div(");
        print_pair(self, operands[0], ", ", operands[1], LEVEL_ANY, LEVEL_ANY);
        text_add(&self->text, ")");
        break;
    case TERM_IF:
        print_pair(self, operands[0], " ? ", operands[1], LEVEL_OR, LEVEL_OR);
        text_add(&self->text, " : ");
        print(self, operands[2], LEVEL_ANY);
        break;
    case TERM_LESS:
    case TERM_AT_MOST:
        print_order(self, term);
        break;
    case TERM_EQUAL:
        print_pair(self, operands[0], " == ", operands[1], LEVEL_SUM, LEVEL_SUM);
        break;
    case TERM_AND:
    case TERM_OR:
        for (int i = 0; i < term->count; i++) {
            if (i > 0)
                text_add(&self->text, term->kind == TERM_AND ? " && " : " || ");
            print(self, operands[i], LEVEL_COMPARISON);
        }
        break;
    default:
        if (term->kind == TERM_NOT && operands[0]->kind == TERM_EQUAL) {
            print_pair(self, operands[0]->items[0], " != ", operands[0]->items[1], LEVEL_SUM,
                       LEVEL_SUM);
            break;
        }
        text_add(&self->text, term->kind == TERM_NOT ? "!" : "for some inputs, ");
        print(self, operands[0], LEVEL_ATOM);
    }
}

static void print(Printer *self, const Term *term, Level context) {
    bool is_bracketed = level_of(term) < context;
    if (self->text.length > LONGEST_TEXT) {
        text_add(&self->text, "...");
        return;
    }
    text_add(&self->text, is_bracketed ? "(" : "");
    if (term->count)
        print_operation(self, term);
    else
        print_leaf(self, term);
    text_add(&self->text, is_bracketed ? ")" : "");
}

const char *term_string(Arena *arena, const Term *self, const char *const *names) {
    Printer printer = {{.arena = arena}, names};
    print(&printer, self, LEVEL_ANY);
    return text_string(&printer.text);
}
