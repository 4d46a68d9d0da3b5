/* Tells the links that lead onward together from a link and its way back.
 *
 * `left` and `right` have the same types as `next` and `prev`. So two links are opposite if the
 * code pairs them or a name says so, and lead onward only if both names say that. */
#include "c/abstract/links_walk.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 80, SHORTEST_STEM = 4 };

static const char *const BACKWARD[] = {
    "prev", "prv",    "pred",  "prior", "back", "bk",     "blink", "parent", "par", "up",
    "dad",  "father", "owner", "outer", "root", "before", "last",  "tail",   NULL};
static const char *const ONWARD[] = {"next",    "nxt",  "succ", "left",    "right", "l",    "r",
                                     "child",   "kid",  "kids", "son",     "first", "down", "sub",
                                     "sibling", "lhs",  "rhs",  "car",     "cdr",   "lo",   "hi",
                                     "low",     "high", "less", "greater", NULL};

/* A word that is long enough may stand anywhere; a short one only between `_` and capitals. */
static bool has_word(const char *name, const char *word) {
    char lower[LONGEST_NAME + 1] = {0};
    for (int i = 0; i < LONGEST_NAME && name[i]; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    size_t length = strlen(word);
    for (const char *at = lower; (at = strstr(at, word)); at++) {
        const char *own = name + (at - lower);
        bool starts =
            at == lower || !isalpha((unsigned char)own[-1]) || isupper((unsigned char)*own);
        if (length >= SHORTEST_STEM || (starts && !islower((unsigned char)own[length])))
            return true;
    }
    return false;
}

static bool is_named(const Link *link, const char *const *words) {
    for (; *words; words++)
        if (has_word(link->field->name, *words))
            return true;
    return false;
}

static bool is_member(const Expr *expr, const Link *link) {
    return expr->kind == EXPR_MEMBER && expr_field(expr) == link->field;
}

/* The pointer whose member it is, or else the variable. */
static const Expr *holder_of(const Expr *member) {
    while (member->kind == EXPR_MEMBER)
        member = member->operands[0];
    return member->kind == EXPR_DEREFERENCE ? member->operands[0] : member;
}

static bool is_same(const Expr *a, const Expr *b) {
    if (a->kind == EXPR_CONVERT || a->kind == EXPR_ADDRESS)
        return is_same(a->operands[0], b);
    if (b->kind == EXPR_CONVERT || b->kind == EXPR_ADDRESS)
        return is_same(a, b->operands[0]);
    return a->kind == b->kind && a->index == b->index &&
           (a->kind == EXPR_VARIABLE || ((a->kind == EXPR_MEMBER || a->kind == EXPR_DEREFERENCE) &&
                                         is_same(a->operands[0], b->operands[0])));
}

/* Whether the function has `x->forth->back = x`, or both `y->back = x` and `x->forth = y`. */
static bool pairs(const CodeFunction *function, const Link *forth, const Link *back) {
    ARRAY_EACH (store, function->instructions) {
        if (store->operation != OP_ASSIGN || !is_member(store->target, back))
            continue;
        const Expr *holder = holder_of(store->target);
        if (is_member(holder, forth) && is_same(holder_of(holder), store->value))
            return true;
        ARRAY_EACH (other, function->instructions)
            if (other->operation == OP_ASSIGN && is_member(other->target, forth) &&
                is_same(other->value, holder) && is_same(holder_of(other->target), store->value))
                return true;
    }
    return false;
}

/* The rotations of a tree pair its links too, though never at the same time. */
Ways ways_of(const Program *program, const Link *a, const Link *b) {
    bool is_backward = is_named(a, BACKWARD);
    if (is_backward != is_named(b, BACKWARD))
        return WAYS_OPPOSITE;
    bool are_onward = !is_backward && is_named(a, ONWARD) && is_named(b, ONWARD);
    ARRAY_EACH (function, program->code->functions)
        if (pairs(function, a, b) || pairs(function, b, a))
            return are_onward ? WAYS_UNCLEAR : WAYS_OPPOSITE;
    return are_onward ? WAYS_ONWARD : WAYS_UNCLEAR;
}
