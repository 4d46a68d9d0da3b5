/* A name stands for a definition only if every way of linking the program picks that one. If the
 * program has a definition but it is not certain which, the name is unseen code with a gap. */
#include "c/link/linkage.h"

#include "base/words.h"
#include "c/code/codec.h"

#include <stdlib.h>
#include <string.h>

const Code *member_code(Arena *arena, Member *self) {
    if (self->code)
        return self->code;
    Code *code = ARENA_NEW(arena, Code, 1);
    if (!code_decode(arena, self->bytes, (size_t)self->length, code))
        abort();
    return self->code = code;
}

static const Item *item_of(const Linkage *self, const Definition *definition) {
    const Catalogue *catalogue = linkage_catalogue(self, definition->member);
    return &catalogue->items.items[definition->symbol->definition];
}

static int number_of_name(Linkage *self, Dictionary *numbers, const Symbol *symbol) {
    Dictionary *own = &numbers[symbol->is_function];
    const int *known = dictionary_get(own, symbol->name, strlen(symbol->name));
    if (known)
        return *known;
    int number = self->names.count;
    dictionary_put(self->arena, own, symbol->name, strlen(symbol->name),
                   ARENA_COPY(self->arena, int, &number, 1));
    ARRAY_PUSH(self->arena, &self->names, (Name){symbol->name, symbol->is_function, .model = NULL});
    if (symbol->is_function && !strcmp(symbol->name, "main"))
        self->main_name = number;
    return number;
}

static void list_names(Linkage *self) {
    Dictionary numbers[2] = {0};
    int count = self->project->members.count;
    self->name_of = ARENA_NEW(self->arena, int *, count);
    for (int member = 0; member < count; member++) {
        const Catalogue *catalogue = linkage_catalogue(self, member);
        self->name_of[member] = ARENA_NEW(self->arena, int, catalogue->symbols.count);
        for (int i = 0; i < catalogue->symbols.count; i++) {
            const Symbol *symbol = &catalogue->symbols.items[i];
            const Item *item = &catalogue->items.items[symbol->definition];
            int number = self->name_of[member][i] = number_of_name(self, numbers, symbol);
            Name *name = &self->names.items[number];
            if (symbol->kind != SYMBOL_REFERENCE)
                ARRAY_PUSH(self->arena, &name->definitions, (Definition){member, symbol});
            if (symbol->is_unsure)
                ARRAY_PUSH(self->arena, &name->unsure, member);
            name->model = name->model ? name->model : symbol->model;
            name->is_system |= symbol->is_system;
            name->is_standard |= item->is_standard || symbol->is_system;
        }
    }
}

static const Unless *gap_of(const Linkage *self, UnlessKind kind, int member) {
    Unless gap = {.kind = kind, .object = self->project->members.items[member].name};
    return ARENA_COPY(self->arena, Unless, &gap, 1);
}

static void list_nodes(Linkage *self) {
    int count = self->project->members.count;
    self->first_node = ARENA_NEW(self->arena, int, count + 1);
    for (int member = 0; member < count; member++) {
        const Catalogue *catalogue = linkage_catalogue(self, member);
        const Unless *broken =
            member && catalogue->is_broken ? gap_of(self, UNLESS_BROKEN_FILE, member) : NULL;
        self->first_node[member] = self->nodes.count;
        for (int i = 0; self->presence[member] && i < catalogue->items.count; i++) {
            const Item *item = &catalogue->items.items[i];
            const Unless *gap = broken                      ? broken
                                : member && item->is_opaque ? gap_of(self, UNLESS_LEFT_OUT, member)
                                                            : NULL;
            ARRAY_PUSH(self->arena, &self->nodes,
                       (LinkNode){member, item, .target = self->nodes.count, .gap = gap});
        }
    }
    self->first_node[count] = self->nodes.count;
}

static bool is_sure(const Linkage *self, const Definition *definition) {
    return self->presence[definition->member] == PRESENCE_SURE;
}

/* Of two tentative definitions the larger wins. */
static bool outranks(const Linkage *self, const Definition *a, const Definition *b) {
    if (is_sure(self, a) != is_sure(self, b))
        return is_sure(self, a);
    if (a->symbol->kind != b->symbol->kind)
        return a->symbol->kind > b->symbol->kind;
    return a->symbol->kind == SYMBOL_TENTATIVE && item_of(self, a)->size > item_of(self, b)->size;
}

static bool is_same_text(const Linkage *self, const Definition *a, const Definition *b) {
    return item_of(self, a)->text == item_of(self, b)->text;
}

/* Whether the linker may take `other`, and that would be different. */
static bool contests(const Linkage *self, const Definition *best, const Definition *other) {
    SymbolKind own = best->symbol->kind;
    SymbolKind rival = other->symbol->kind;
    if (other == best || !self->presence[other->member])
        return false;
    if (own == SYMBOL_INLINE || (rival == SYMBOL_INLINE && own == SYMBOL_WEAK))
        return !is_same_text(self, best, other);
    return rival > own || (rival == own && own != SYMBOL_TENTATIVE) ||
           (item_of(self, other)->has_aliases && rival == SYMBOL_WEAK);
}

static void report_duplicate(Linkage *self, const Definition *own, const Definition *other) {
    Arena *arena = self->arena;
    const Member *members = self->project->members.items;
    if (!self->project->is_one_program || own->member || other->member == own->member ||
        own->symbol->kind != SYMBOL_STRONG || other->symbol->kind != SYMBOL_STRONG)
        return;
    diagnostics_add(
        arena, &self->diagnostics, SEVERITY_ERROR, "duplicate-definition", own->symbol->span,
        "%s is defined in %s too, so the files cannot be one program",
        words_code(arena, own->symbol->name), words_code(arena, members[other->member].name));
}

static int node_of(const Linkage *self, const Definition *definition) {
    return self->first_node[definition->member] + definition->symbol->definition;
}

/* What a name stands for. */
typedef struct {
    int node;
    const Definition *definition; /* or NULL */
    int unsure; /* NO_INDEX, or the node for a file whose inline definition is another */
} Choice;

static int add_unseen(Linkage *self, const Name *name, const Unless *gap) {
    ARRAY_PUSH(self->arena, &self->nodes,
               (LinkNode){NO_INDEX, .name = name, .target = self->nodes.count, .gap = gap});
    return self->nodes.count - 1;
}

/* Of equal inline definitions the subject's is taken, since its loops are goals. */
static Choice choose(Linkage *self, const Name *name) {
    const Definition *best = NULL;
    ARRAY_EACH (definition, name->definitions)
        if (self->presence[definition->member] && (!best || outranks(self, definition, best)))
            best = definition;
    if (!best)
        return (Choice){add_unseen(self, name, NULL), NULL, NO_INDEX};
    const Unless *gap = is_sure(self, best) ? NULL : gap_of(self, UNLESS_DEFINITIONS, best->member);
    ARRAY_EACH (other, name->definitions) {
        if (!contests(self, best, other))
            continue;
        report_duplicate(self, best, other);
        gap = gap ? gap : gap_of(self, UNLESS_DEFINITIONS, other->member);
    }
    ARRAY_EACH (member, name->unsure)
        if (!gap && self->presence[*member] && *member != best->member &&
            (best->symbol->kind == SYMBOL_WEAK || best->symbol->kind == SYMBOL_TENTATIVE))
            gap = gap_of(self, UNLESS_DEFINITIONS, *member);
    const Unless *own_gap = self->nodes.items[node_of(self, best)].gap;
    if (gap || (own_gap && own_gap->kind == UNLESS_BROKEN_FILE))
        return (Choice){add_unseen(self, name, gap ? gap : own_gap), NULL, NO_INDEX};
    const Definition *first = name->definitions.items;
    if (!first->member && first->symbol->kind == SYMBOL_INLINE && is_same_text(self, first, best))
        best = first;
    return (Choice){node_of(self, best), best, NO_INDEX};
}

/* A compiler may call a file's inline definition, or the external one. */
static int target_for(Linkage *self, Choice *choice, const Name *name, Definition own) {
    if (own.symbol->kind != SYMBOL_INLINE || !choice->definition ||
        is_same_text(self, &own, choice->definition))
        return choice->node;
    if (choice->unsure == NO_INDEX)
        choice->unsure =
            add_unseen(self, name, gap_of(self, UNLESS_DEFINITIONS, choice->definition->member));
    return choice->unsure;
}

/* Whether no file can be missing: it has `main`, and all that it calls is there. */
static bool is_complete(const Linkage *self, const Choice *choices) {
    if (self->main == NO_INDEX || self->project->has_other_sources)
        return false;
    for (int member = 0; member < self->project->members.count; member++)
        if (self->presence[member] == PRESENCE_MAYBE ||
            (self->presence[member] && linkage_catalogue(self, member)->is_broken))
            return false;
    for (int i = 0; i < self->names.count; i++) {
        const Name *name = &self->names.items[i];
        if (name->is_function && name->is_required && !name->is_standard && !choices[i].definition)
            return false;
    }
    return true;
}

static void bind_symbols(Linkage *self, int member, Choice *choices) {
    const Catalogue *catalogue = linkage_catalogue(self, member);
    for (int i = 0; i < catalogue->symbols.count; i++) {
        const Symbol *symbol = &catalogue->symbols.items[i];
        int number = self->name_of[member][i];
        Name *name = &self->names.items[number];
        if (symbol->own == NO_INDEX)
            continue;
        name->is_used = true;
        name->is_required |= !catalogue->items.items[symbol->own].is_weak;
        int target = target_for(self, &choices[number], name, (Definition){member, symbol});
        self->nodes.items[self->first_node[member] + symbol->own].target = target;
    }
}

static void settle_weak_names(Linkage *self, const Choice *choices) {
    bool is_whole = is_complete(self, choices);
    for (int i = 0; i < self->names.count; i++) {
        const Definition *chosen = choices[i].definition;
        if (!chosen || chosen->symbol->kind != SYMBOL_WEAK)
            continue;
        LinkNode *node = &self->nodes.items[choices[i].node];
        node->is_final = is_whole && !node->item->has_aliases;
        node->is_replaceable = !node->is_final;
    }
}

Linkage linkage_of(Arena *arena, Project *project) {
    Linkage self = {.arena = arena, .project = project, .main_name = NO_INDEX, .main = NO_INDEX};
    list_names(&self);
    linkage_choose_members(&self);
    list_nodes(&self);
    Choice *choices = ARENA_NEW(arena, Choice, self.names.count);
    for (int i = 0; i < self.names.count; i++)
        choices[i] = choose(&self, &self.names.items[i]);
    if (self.main_name != NO_INDEX && choices[self.main_name].definition)
        self.main = choices[self.main_name].node;
    for (int member = 0; member < project->members.count; member++)
        if (self.presence[member])
            bind_symbols(&self, member, choices);
    settle_weak_names(&self, choices);
    return self;
}
