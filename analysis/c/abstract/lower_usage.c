/* What the whole file does with each variable. A goal that looks at only part of the file still
 * has to know that. */
#include "c/abstract/lowerer.h"

typedef struct {
    Program *program;
    bool *is_written;
    bool is_store; /* the term at hand is the address of a store; otherwise it is passed on */
} Usage;

static void note_leaf(void *context, const Term *term) {
    Usage *usage = context;
    if (term->kind != TERM_VARIABLE || !usage->program->variables.items[term->index].is_address)
        return;
    if (usage->is_store)
        usage->is_written[term->index] = true;
    else
        usage->program->variables.items[term->index].is_exposed = true;
}

static void note(Usage *usage, const Term *term, bool is_store) {
    usage->is_store = is_store;
    if (term)
        term_visit(term, note_leaf, usage);
}

/* A store to one of several objects is taken for one through any pointer, so they are passed on. */
static void note_choices(void *context, const Term *term) {
    Usage passing = *(Usage *)context;
    for (int i = 1; term->kind == TERM_IF && i < term->count; i++)
        note(&passing, term->items[i], false);
}

static void note_edge(Usage *usage, const ProgramEdge *edge, bool is_initialiser) {
    ARRAY_EACH (update, edge->updates) {
        usage->is_written[update->variable] |= !is_initialiser;
        note(usage, update->value, false);
    }
    ARRAY_EACH (store, edge->stores) {
        note(usage, store->value, false);
        term_visit(store->access.address, note_choices, usage);
        if (!is_initialiser)
            note(usage, store->access.address, true);
    }
    ARRAY_EACH (pointer, edge->escapes)
        note(usage, *pointer, false);
    if (edge->call)
        ARRAY_EACH (argument, edge->call->arguments)
            note(usage, argument->value, false);
}

void usage_survey(Lowerer *self) {
    Program *program = &self->program;
    Usage usage = {program, ARENA_NEW(self->arena, bool, program->variables.count), false};
    bool is_complete = !diagnostics_have_error(&program->diagnostics);
    for (int i = 0; i < program->functions.count; i++) {
        is_complete &= program->functions.items[i].kind != FUNCTION_OPAQUE;
        ARRAY_EACH (edge, program->functions.items[i].edges)
            note_edge(&usage, edge, i == program->initialiser);
    }
    for (int i = 0; i < program->variables.count; i++) {
        ProgramVariable *variable = &program->variables.items[i];
        variable->is_exposed |= variable->is_address && !is_complete;
        variable->is_constant |= is_complete && variable->function == NO_INDEX &&
                                 !variable->is_exported && !variable->is_exposed &&
                                 !usage.is_written[i];
    }
}
