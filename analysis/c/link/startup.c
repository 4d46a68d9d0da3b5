/* What runs before and after `main`. */
#include "c/link/merger.h"

/* Why code of the member may run before `main`, although the Code cannot have it; or NULL. */
static const Unless *unknown_start(const Merger *self, int member) {
    const Linkage *linkage = self->linkage;
    Unless unless = {.kind = UNLESS_BROKEN_FILE, .object = file_of(self, member)};
    bool is_unknown = linkage->presence[member] && linkage_catalogue(linkage, member)->is_broken;
    for (int i = linkage->first_node[member]; !is_unknown && i < linkage->first_node[member + 1];
         i++) {
        const Item *item = node_at(self, i)->item;
        unless.kind = UNLESS_LEFT_OUT;
        is_unknown = item->is_structor
                         ? linkage->presence[member] == PRESENCE_MAYBE
                         : item->may_hide_structor || (!item->is_function && item->is_opaque);
    }
    return is_unknown ? ARENA_COPY(self->arena, Unless, &unless, 1) : NULL;
}

static const Unless *start_of_other_language(const Merger *self) {
    Unless unless = {.kind = UNLESS_LEFT_OUT, .object = self->linkage->project->other_language};
    return unless.object ? ARENA_COPY(self->arena, Unless, &unless, 1) : NULL;
}

/* It is unseen code, so the program is not closed. */
static void add_unknown_start(Merger *self, const Unless *why, Structors *structors) {
    CodeFunction start = self->code.functions.items[self->code.initialiser];
    start.name = arena_format(self->arena, "start of %s", why->object);
    start.instructions = (Instructions){0};
    start.is_exported = start.is_foreign = true;
    int index = merger_add_function(self, start, (Lineage){.node = NO_INDEX});
    ARRAY_PUSH(self->arena, structors, (Structor){.function = index});
}

/* The linker orders those of equal priority by its command line. */
static const Unless *add_structors(Merger *self, int member, Structors *structors) {
    Donor *donor = merger_donor(self, member);
    const Unless *doubt = NULL;
    int earlier = structors->count;
    ARRAY_EACH (structor, donor->code->unit->structors) {
        Structor moved = *structor;
        moved.function = donor_definition(donor, structor->function);
        Unless order = {.kind = UNLESS_LINK_ORDER,
                        .subject = self->code.functions.items[moved.function].name};
        for (int i = 0; i < earlier; i++)
            if (structors->items[i].priority == moved.priority &&
                structors->items[i].is_destructor == moved.is_destructor)
                doubt = ARENA_COPY(self->arena, Unless, &order, 1);
        ARRAY_PUSH(self->arena, structors, moved);
    }
    return doubt;
}

static bool has_structors(const Linkage *linkage, int member) {
    for (int i = linkage->first_node[member]; i < linkage->first_node[member + 1]; i++)
        if (linkage->nodes.items[i].item->is_structor)
            return linkage->presence[member] == PRESENCE_SURE;
    return false;
}

const Unless *merger_place_structors(Merger *self, Structors *structors) {
    const Unless *doubt = NULL;
    for (int member = 0; member < self->linkage->project->members.count; member++) {
        const Unless *why = member ? unknown_start(self, member) : start_of_other_language(self);
        if (why)
            ARRAY_PUSH(self->arena, &self->code.doubts,
                       (Doubt){.unless = *why, .sway = SWAY_PROPERTIES});
        if (why && self->slice->has_main)
            add_unknown_start(self, why, structors);
        const Unless *own =
            has_structors(self->linkage, member) ? add_structors(self, member, structors) : NULL;
        doubt = doubt ? doubt : own;
    }
    return doubt;
}
