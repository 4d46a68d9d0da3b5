/* A clock's place is null or the object of its latest access. If every access goes to one object,
 * each finds its time known, just as if the place were still null. Where the place is forgotten, so
 * is the time, and another object would add nothing to that. */
#include "c/abstract/clocks.h"

#include "c/code/clocks.h"

/* A pointer that has one value in a run, and a constant distance from it. */
typedef struct {
    int root; /* NO_INDEX if there is none */
    Num offset;
} Anchor;

static Anchor anchor_of(const Flat *flat, const Term *address) {
    Anchor anchor = {NO_INDEX, num_of(0)};
    if (address->kind == TERM_SUM && address->count == 2 &&
        address->items[1]->kind == TERM_CONSTANT) {
        anchor.offset = address->items[1]->value;
        address = address->items[0];
    }
    if (address->kind != TERM_VARIABLE)
        return anchor;
    const FlatVariable *pointer = &flat->variables.items[address->index];
    const FlatVariable *root = &flat->variables.items[pointer->root];
    if (pointer->about.type.is_pointer && root->is_stable && !root->may_be_null &&
        !pointer->may_be_null)
        anchor = (Anchor){pointer->root, num_add(anchor.offset, num_of(pointer->offset))};
    return anchor;
}

static bool has_one_object(const Flat *flat, int place) {
    Anchor first = {.root = NO_INDEX};
    ARRAY_EACH (edge, flat->edges) {
        ARRAY_EACH (update, edge->code.updates) {
            const Term *address = update->value;
            if (update->variable != place ||
                (address->kind == TERM_CONSTANT && num_is_zero(address->value)))
                continue;
            Anchor anchor = anchor_of(flat, address);
            first = first.root == NO_INDEX ? anchor : first;
            if (anchor.root == NO_INDEX || anchor.root != first.root ||
                !num_equal(anchor.offset, first.offset))
                return false;
        }
    }
    return first.root != NO_INDEX;
}

static void keep_null(Flat *flat, int place) {
    const Term **values = ARENA_NEW(flat->arena, const Term *, flat->variables.count);
    values[place] = term_integer(flat->arena, 0);
    int kept = 0;
    ARRAY_EACH (edge, flat->edges) {
        const Term *guard = term_substitute(flat->arena, edge->code.guard, values, NULL);
        if (guard->kind == TERM_FALSE && edge->code.guard->kind != TERM_FALSE) {
            flat->locations.items[edge->code.from].branch_count--;
            continue;
        }
        edge->code.guard = guard;
        flat->edges.items[kept++] = *edge;
    }
    flat->edges.count = kept;
}

void flat_settle_clocks(Flat *flat) {
    for (int i = 0; i < flat->variables.count; i++) {
        const ProgramVariable *about = &flat->variables.items[i].about;
        if (about->type.is_pointer && about->meaning.kind == MEANS_VARIABLE &&
            variable_serves_clock(&flat->program->code->variables.items[about->meaning.variable]) &&
            has_one_object(flat, i))
            keep_null(flat, i);
    }
}
