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

static bool is_link(const Expr *expr) {
    return expr->kind == EXPR_MEMBER && expr->type->kind == TYPE_POINTER;
}

static bool stores_link(const Instruction *instruction) {
    return instruction->operation == OP_ASSIGN && is_link(instruction->target);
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

typedef void PairVisitor(void *context, const Field *forth, const Field *back);

/* For each `x->forth->back = x`, and each `y->back = x` with an `x->forth = y`. */
static void visit_pairs(const CodeFunction *function, PairVisitor *visit, void *context) {
    ARRAY_EACH (store, function->instructions) {
        if (!stores_link(store))
            continue;
        const Expr *holder = holder_of(store->target);
        if (is_link(holder) && is_same(holder_of(holder), store->value))
            visit(context, expr_field(holder), expr_field(store->target));
        ARRAY_EACH (other, function->instructions)
            if (stores_link(other) && is_same(other->value, holder) &&
                is_same(holder_of(other->target), store->value))
                visit(context, expr_field(other->target), expr_field(store->target));
    }
}

static void hash_pair(void *sum, const Field *forth, const Field *back) {
    *(uint64_t *)sum += hash_bytes(hash_bytes(0, forth->name, strlen(forth->name) + 1), back->name,
                                   strlen(back->name));
}

uint64_t ways_hash(const Code *code) {
    uint64_t sum = 0;
    ARRAY_EACH (function, code->functions)
        visit_pairs(function, hash_pair, &sum);
    return sum;
}

typedef struct {
    const Field *a;
    const Field *b;
    bool is_found;
} PairSearch;

static void note_pair(void *context, const Field *forth, const Field *back) {
    PairSearch *self = context;
    self->is_found |=
        (forth == self->a && back == self->b) || (forth == self->b && back == self->a);
}

/* The rotations of a tree pair its links too, though never at the same time. */
Ways ways_of(const Program *program, const Link *a, const Link *b) {
    bool is_backward = is_named(a, BACKWARD);
    if (is_backward != is_named(b, BACKWARD))
        return WAYS_OPPOSITE;
    bool are_onward = !is_backward && is_named(a, ONWARD) && is_named(b, ONWARD);
    PairSearch search = {a->field, b->field, false};
    ARRAY_EACH (function, program->code->functions)
        visit_pairs(function, note_pair, &search);
    if (search.is_found)
        return are_onward ? WAYS_UNCLEAR : WAYS_OPPOSITE;
    return are_onward ? WAYS_ONWARD : WAYS_UNCLEAR;
}
