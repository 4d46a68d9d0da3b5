/* A loop's bound such as `w * h` or `1 << n` is not linear, but it stays the same while its
 * operands do. Each gets a variable that equals it, and is forgotten when an operand changes. */
#include "c/abstract/flat.h"

#include <string.h>

enum { LARGEST_TEST = 500, LARGEST_OPERAND = 30, MOST_BOUNDS = 64 };

static const Reason not_linear = {.kind = REASON_NOT_LINEAR};

typedef struct {
    const char *sign;
    Scalar type; /* in which it is computed, unless it is a product */
    const Term *left;
    const Term *right;
    int variable;
    bool *reads; /* for each variable that was there before */
} Bound;

typedef struct {
    Flat *flat;
    Arena *arena;
    int variable_count; /* before any was added */
    const char **names;
    ARRAY(Bound) bounds;
    ProgramEdge *edge;
    const Term **values; /* of the edge's inputs that just name one */
    const Term *ties;
} Finder;

static const char *operand_name(const Finder *self, const Term *operand) {
    const char *text = term_string(self->arena, operand, self->names);
    return operand->count ? arena_format(self->arena, "(%s)", text) : text;
}

/* NULL if the operands are not over the state alone. */
static const Term *variable_for(Finder *self, const char *sign, Scalar type, const Term *left,
                                const Term *right) {

    Arena *arena = self->arena;
    left = term_substitute(arena, left, NULL, self->values);
    right = term_substitute(arena, right, NULL, self->values);
    ARRAY_EACH (bound, self->bounds)
        if (!strcmp(bound->sign, sign) && bound->type.bits == type.bits &&
            bound->type.is_signed == type.is_signed && term_same(bound->left, left) &&
            term_same(bound->right, right))
            return term_variable(arena, bound->variable);
    if (term_contains(left, TERM_INPUT) || term_contains(right, TERM_INPUT) ||
        left->size + right->size > LARGEST_OPERAND || self->bounds.count == MOST_BOUNDS)
        return NULL;
    ProgramVariable about = {.name = arena_format(arena, "(%s %s %s)", operand_name(self, left),
                                                  sign, operand_name(self, right)),
                             .function = self->flat->entry,
                             .type = UNLIMITED_INTEGER,
                             .is_temporary = true};
    Bound bound = {sign,
                   type,
                   left,
                   right,
                   flat_add_variable(self->flat, about),
                   ARENA_NEW(arena, bool, self->variable_count)};
    term_mark_variables(left, bound.reads);
    term_mark_variables(right, bound.reads);
    ARRAY_PUSH(arena, &self->bounds, bound);
    return term_variable(arena, bound.variable);
}

/* The term with variables for its bounds. An outline need not know what a product is. */
static const Term *named(Finder *self, const Term *term) {
    Arena *arena = self->arena;
    const Input *input = term->kind == TERM_INPUT ? &self->edge->inputs.items[term->index] : NULL;
    const Term *variable = NULL;
    if (input && input->kind == INPUT_APPROXIMATE && input->operation)
        variable = variable_for(self, input->operation, input->type, input->left, input->right);
    else if (term->kind == TERM_PRODUCT && term->items[0]->kind != TERM_CONSTANT)
        variable = variable_for(self, "*", UNLIMITED_INTEGER, term->items[0], term->items[1]);
    if (variable && (input || flat_has(self->flat, DETAIL_CONDITIONS)))
        self->ties = term_and(arena, self->ties, term_equal(arena, variable, term));
    if (variable || !term->count)
        return variable ? variable : term;
    const Term **operands = ARENA_NEW(arena, const Term *, term->count);
    for (int i = 0; i < term->count; i++)
        operands[i] = named(self, term->items[i]);
    return term_make(arena, term->kind, operands, term->count);
}

static void tie_test(Finder *self, ProgramEdge *edge) {
    self->edge = edge;
    self->values = ARENA_NEW(self->arena, const Term *, edge->inputs.count);
    for (int i = 0; i < edge->inputs.count; i++)
        if (edge->inputs.items[i].kind == INPUT_CAST)
            self->values[i] =
                term_substitute(self->arena, edge->inputs.items[i].value, NULL, self->values);
    self->ties = term_truth(true);
    const Term *guard = named(self, edge->guard);
    edge->guard = term_and(self->arena, guard, self->ties);
}

static bool changes(const Finder *self, const FlatEdge *edge, const Bound *bound) {
    ARRAY_EACH (update, edge->code.updates)
        if (bound->reads[update->variable])
            return true;
    ARRAY_EACH (havoc, edge->havocs)
        if (havoc->variable < self->variable_count && bound->reads[havoc->variable])
            return true;
    return edge->code.from == 0;
}

void flat_name_bounds(Flat *flat) {
    Arena *arena = flat->arena;
    Finder self = {.flat = flat,
                   .arena = arena,
                   .variable_count = flat->variables.count,
                   .names = ARENA_NEW(arena, const char *, flat->variables.count)};
    for (int i = 0; i < flat->variables.count; i++)
        self.names[i] = flat->variables.items[i].about.name;
    ARRAY_EACH (edge, flat->edges)
        if (edge->code.is_loop_test && edge->is_accepting && edge->code.guard->size <= LARGEST_TEST)
            tie_test(&self, &edge->code);
    ARRAY_EACH (edge, flat->edges) {
        edge->havocs.capacity = edge->havocs.count;
        ARRAY_EACH (bound, self.bounds)
            if (changes(&self, edge, bound))
                ARRAY_PUSH(arena, &edge->havocs,
                           (Havoc){.variable = bound->variable, .reason = &not_linear});
    }
    if (self.bounds.count && !flat_has(flat, DETAIL_STEM)) {
        flat->result.is_outline = true;
        flat_misses(flat, DETAIL_CONDITIONS);
    }
}
