/* A compilation database does not say what is linked with what. If no name has two strong
 * definitions in it, it is taken for one program. Otherwise the subject's program surely has its
 * `main`, the units that the build compiles for the same target, and each unit that alone can
 * supply a name that it needs. It cannot have a unit that clashes with one of those. Any other unit
 * may be part of it: its handlers may run, and its definitions may replace weak ones, but nothing
 * may count on them. */
#include "c/link/linkage.h"

static int member_count(const Linkage *self) {
    return self->project->members.count;
}

static int file_of(const Linkage *self, int member) {
    return self->project->members.items[member].file;
}

static const Name *name_at(const Linkage *self, int member, int symbol) {
    return &self->names.items[self->name_of[member][symbol]];
}

static bool is_for_same_machine(const Catalogue *a, const Catalogue *b) {
    return !b->items.count || (a->platform.pointer_bits == b->platform.pointer_bits &&
                               a->platform.is_big_endian == b->platform.is_big_endian);
}

static bool is_strong(const Linkage *self, const Definition *definition) {
    return definition->symbol->kind == SYMBOL_STRONG && self->presence[definition->member];
}

static bool has_duplicates(const Linkage *self) {
    ARRAY_EACH (name, self->names) {
        int count = 0;
        ARRAY_EACH (definition, name->definitions)
            count += is_strong(self, definition);
        if (count > 1)
            return true;
    }
    return false;
}

static bool has_other_build(const Linkage *self, int member) {
    for (int other = member - 1; other <= member + 1; other += 2)
        if (other > 0 && other < member_count(self) && self->presence[other] &&
            file_of(self, other) == file_of(self, member))
            return true;
    return false;
}

static void make_sure(Linkage *self, int member) {
    self->presence[member] = PRESENCE_SURE;
    Symbols symbols = linkage_catalogue(self, member)->symbols;
    for (int i = 0; i < symbols.count; i++)
        ARRAY_EACH (rival, name_at(self, member, i)->definitions)
            if (symbols.items[i].kind == SYMBOL_STRONG && is_strong(self, rival) &&
                self->presence[rival->member] == PRESENCE_MAYBE)
                self->presence[rival->member] = PRESENCE_NONE;
}

/* Whether each target that the first is known to be compiled for has the second too. */
static bool comes_with(const Linkage *self, int member, int other) {
    const Member *members = self->project->members.items;
    ARRAY_EACH (target, members[member].targets)
        if (ints_find(members[other].targets, *target) < 0)
            return false;
    return members[member].targets.count > 0;
}

static bool share_target(const Linkage *self, int member, int other) {
    const Member *members = self->project->members.items;
    ARRAY_EACH (target, members[member].targets)
        if (ints_find(members[other].targets, *target) >= 0)
            return true;
    return false;
}

static void make_program_sure(Linkage *self, int main) {
    make_sure(self, main);
    for (int member = 0; member < member_count(self); member++)
        if (self->presence[member] == PRESENCE_MAYBE && comes_with(self, main, member))
            make_sure(self, member);
}

/* Whether a program's own target has a definition that leaves no room for the given one. */
static bool is_supplanted(const Linkage *self, const Name *name, const Definition *definition,
                          int main) {
    ARRAY_EACH (other, name->definitions)
        if (other->member != definition->member && other->symbol->kind == SYMBOL_STRONG &&
            comes_with(self, main, other->member))
            return true;
    return false;
}

static bool *find_mains(const Linkage *self) {
    bool *has_main = ARENA_NEW(self->arena, bool, member_count(self));
    if (self->main_name != NO_INDEX)
        ARRAY_EACH (definition, self->names.items[self->main_name].definitions)
            has_main[definition->member] = true;
    return has_main;
}

/* Whether something of it may run without being named. */
static bool runs_unasked(const Catalogue *catalogue) {
    ARRAY_EACH (item, catalogue->items)
        if (item->is_handler || item->is_structor)
            return true;
    return false;
}

/* For each member, whether it names something that the subject defines, or leads to one that does.
 * No way leads through a `main`, which is part of no other program. */
static bool *find_users(const Linkage *self, const bool *has_main) {
    int count = member_count(self);
    Ints *users = ARENA_NEW(self->arena, Ints, count);
    for (int member = 0; member < count; member++)
        for (int i = 0; i < linkage_catalogue(self, member)->symbols.count; i++)
            ARRAY_EACH (definition, name_at(self, member, i)->definitions) {
                Ints *own = &users[definition->member];
                if (self->presence[member] && definition->symbol->kind != SYMBOL_PRIVATE &&
                    !(has_main[member] &&
                      is_supplanted(self, name_at(self, member, i), definition, member)) &&
                    (!own->count || ARRAY_LAST(*own) != member))
                    ARRAY_PUSH(self->arena, own, member);
            }
    bool *is_user = ARENA_NEW(self->arena, bool, count);
    Ints open = {0};
    ARRAY_PUSH(self->arena, &open, 0);
    while (open.count) {
        Ints next = users[open.items[--open.count]];
        ARRAY_EACH (user, next) {
            if (!is_user[*user] && !has_main[*user])
                ARRAY_PUSH(self->arena, &open, *user);
            is_user[*user] = true;
        }
    }
    return is_user;
}

/* Leaves the `main`s whose programs may have the subject. One that is left alone is sure. */
static void choose_main(Linkage *self, const bool *has_main) {
    const bool *is_user = find_users(self, has_main);
    Ints users = {0};
    for (int member = 1; member < member_count(self); member++)
        if (has_main[member] && self->presence[member] &&
            (is_user[member] || share_target(self, member, 0) ||
             linkage_catalogue(self, member)->is_broken))
            ARRAY_PUSH(self->arena, &users, member);
    if (!users.count || runs_unasked(linkage_catalogue(self, 0)))
        return;
    for (int member = 1; member < member_count(self); member++)
        if (has_main[member] && ints_find(users, member) < 0)
            self->presence[member] = PRESENCE_NONE;
    if (users.count == 1)
        make_program_sure(self, users.items[0]);
}

/* The one member that can supply the name, or NO_INDEX. The C library may supply its own. */
static int only_supplier(const Linkage *self, const Name *name) {
    int supplier = NO_INDEX;
    ARRAY_EACH (definition, name->definitions) {
        if (!self->presence[definition->member])
            continue;
        if (supplier != NO_INDEX && supplier != definition->member)
            return NO_INDEX;
        supplier = definition->member;
    }
    return name->is_standard ? NO_INDEX : supplier;
}

static bool add_suppliers(Linkage *self, int member, const bool *has_main) {
    const Catalogue *catalogue = linkage_catalogue(self, member);
    bool has_grown = false;
    for (int i = 0; i < catalogue->symbols.count; i++) {
        const Symbol *symbol = &catalogue->symbols.items[i];
        if (symbol->kind != SYMBOL_REFERENCE || symbol->is_unsure ||
            catalogue->items.items[symbol->own].is_weak)
            continue;
        int supplier = only_supplier(self, name_at(self, member, i));
        if (supplier == NO_INDEX || has_main[supplier] || self->presence[supplier] == PRESENCE_SURE)
            continue;
        make_sure(self, supplier);
        has_grown = true;
    }
    return has_grown;
}

static void choose_among_programs(Linkage *self) {
    const bool *has_main = find_mains(self);
    if (has_main[0]) {
        make_program_sure(self, 0);
    } else {
        make_sure(self, 0);
        choose_main(self, has_main);
    }
    for (bool is_growing = true; is_growing;) {
        is_growing = false;
        for (int member = 0; member < member_count(self); member++)
            if (self->presence[member] == PRESENCE_SURE)
                is_growing |= add_suppliers(self, member, has_main);
    }
}

void linkage_choose_members(Linkage *self) {
    int count = member_count(self);
    self->presence = ARENA_NEW(self->arena, Presence, count);
    for (int member = 0; member < count; member++)
        if (is_for_same_machine(linkage_catalogue(self, 0), linkage_catalogue(self, member)))
            self->presence[member] = PRESENCE_MAYBE;
    bool is_one_program = self->project->is_one_program || !has_duplicates(self);
    if (!is_one_program) {
        choose_among_programs(self);
        return;
    }
    for (int member = 0; member < count; member++)
        if (self->presence[member] && (!member || !has_other_build(self, member)))
            self->presence[member] = PRESENCE_SURE;
}
