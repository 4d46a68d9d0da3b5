/* The names by which a unit is linked with others. */
#include "c/read/weak.h"

#include <ctype.h>
#include <string.h>

static bool has_initialiser(const Entity *variable) {
    return !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(variable->declaration));
}

/* Of the name of `entity`, which stands for `owner`. */
static SymbolKind kind_of(const Reader *self, const Entity *entity, const Entity *owner) {
    if (entity_is_function(owner) ? !owner->tree : !owner->is_defined)
        return SYMBOL_REFERENCE;
    if (entity_is_weak(self, entity))
        return SYMBOL_WEAK;
    if (entity_is_function(owner))
        return self->code->functions.items[owner->index].is_inline ? SYMBOL_INLINE : SYMBOL_STRONG;
    return has_initialiser(owner) ? SYMBOL_STRONG : SYMBOL_TENTATIVE;
}

/* A declaration that is damaged, or an alias that was not resolved, stays what it is. */
static bool is_linkable(const Reader *self, const Entity *owner) {
    return owner->is_reached && owner->index != NO_INDEX && !atoms_own(self, owner->declaration) &&
           (!entity_is_function(owner) || owner->tree ||
            !self->code->functions.items[owner->index].damage.kind);
}

static void add_symbol(Reader *self, Entity *entity) {
    Entity *owner = entity->fallback ? entity->fallback : entity_owner(self, entity);
    if (!is_linkable(self, owner))
        return;
    Symbol symbol = {.name = entity_symbol(self, entity),
                     .span = span_of_word(self, clang_getCursorLocation(entity->declaration)),
                     .kind = kind_of(self, entity, owner),
                     .is_function = entity_is_function(entity),
                     .own = entity->owner == entity ? entity->index : NO_INDEX,
                     .definition = owner->index,
                     .model = entity->may_have_model ? entity->library_name : NULL,
                     .is_system = entity_is_in_system_header(entity),
                     .doubt = owner->doubt};
    bool is_external = clang_getCursorLinkage(entity->declaration) == CXLinkage_External;
    bool is_private = !is_external && !symbol.is_function && entity->is_declared;
    if (is_private) {
        symbol.name = arena_format(self->arena, PRIVATE_PREFIX "%s", entity->name);
        symbol.kind = SYMBOL_PRIVATE;
        symbol.own = NO_INDEX;
    }
    /* Two declarations with one symbol are one entity to the reader. */
    bool is_second_name =
        symbol.own == NO_INDEX && !is_private &&
        (symbol.kind == SYMBOL_REFERENCE || !strcmp(symbol.name, entity_symbol(self, owner)));
    if ((is_external || is_private || symbol.model) && !is_second_name)
        ARRAY_PUSH(self->arena, &self->for_linker.symbols, symbol);
}

static bool is_new(Reader *self, Map *seen, const Entity *entity) {
    if (map_get(seen, map_key(entity)))
        return false;
    map_put(self->arena, seen, map_key(entity), entity);
    return true;
}

/* Assembly at file scope may define any name in its text, which is spelt as a string literal. */
static void note_names_in(Reader *self, const char *text) {
    while (*text) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
        if (length)
            ARRAY_PUSH(self->arena, &self->for_linker.unsure_names,
                       arena_string(self->arena, text, length));
        text += length ? length : *text == '\\' && text[1] ? 2 : 1;
    }
}

/* What the linker may find in the file, although the Code has no definition of it. */
static void note_unread_definitions(Reader *self, Entities declared) {
    ARRAY_EACH (entity, declared)
        if (!(*entity)->tree && entity_attribute(self, *entity, "ifunc"))
            ARRAY_PUSH(self->arena, &self->for_linker.unsure_names, entity_symbol(self, *entity));
    Cursors cursors = cursor_children(self->arena, clang_getTranslationUnitCursor(self->unit));
    ARRAY_EACH (cursor, cursors) {
        if (cursor->kind != CXCursor_UnexposedDecl)
            continue;
        const char *text = string_take(self->arena, clang_getCursorPrettyPrinted(*cursor, NULL));
        if (starts_with(text, "__asm"))
            note_names_in(self, text);
    }
}

void symbols_finish_unit(Reader *self, Entities declared) {
    note_unread_definitions(self, declared);
    Map seen = {0};
    ARRAY_EACH (entity, self->reached)
        if (is_new(self, &seen, *entity))
            add_symbol(self, *entity);
    ARRAY_EACH (entity, declared)
        if ((*entity)->with_attributes.count && !entity_is_in_system_header(*entity) &&
            is_new(self, &seen, *entity))
            add_symbol(self, *entity);
    self->for_linker.line_starts =
        source_new(self->arena, self->focus.text, self->focus.length).line_starts;
    self->for_linker.library_flags = models_flags(self);
    self->code->unit = ARENA_COPY(self->arena, Unit, &self->for_linker, 1);
}
