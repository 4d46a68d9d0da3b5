/* What runs, or changes a variable, where the statements do not show it. Each such thing makes its
 * function opaque, or is ruled out by an assumption. */
#include "c/read/translator.h"

#include <string.h>

/* The name that the linker knows: the one in `int x asm("y")`, or else its own. */
static const char *symbol_of(const Translator *self, const Entity *entity) {
    ARRAY_EACH (declaration, entity->with_attributes) {
        Cursors parts = cursor_children(self->arena, *declaration);
        ARRAY_EACH (part, parts)
            if (part->kind == CXCursor_AsmLabelAttr)
                return cursor_name(self->arena, *part);
    }
    return entity->name;
}

static bool is_alias(const Translator *self, const Entity *variable) {
    const char *symbol = symbol_of(self, variable);
    if (strcmp(symbol, variable->name) != 0)
        ARRAY_EACH (other, self->reached)
            if (*other != variable && !strcmp(symbol, symbol_of(self, *other)))
                return true;
    return entity_has_attribute(self, variable, "alias") ||
           entity_has_attribute(self, variable, "weakref");
}

static bool starts_other_code(const Entity *function) {
    static const char *const names[] = {"signal",       "sigaction",      "sigset",     "clone",
                                        "timer_create", "pthread_create", "thrd_create"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!function->tree && !strcmp(function->name, names[i]))
            return true;
    return false;
}

void hidden_survey(Translator *self) {
    bool has_weak_names = false;
    bool has_other_code = false;
    ARRAY_EACH (entity, self->reached) {
        has_weak_names |= entity_has_attribute(self, *entity, "weak");
        if (entity_is_function(*entity))
            has_other_code |= starts_other_code(*entity);
        else
            (*entity)->is_alias = is_alias(self, *entity);
    }
    if (has_weak_names)
        assumptions_add_kind(self->arena, &self->program.assumptions, ASSUMPTION_WEAK_NAMES);
    if (has_other_code)
        assumptions_add_kind(self->arena, &self->program.assumptions, ASSUMPTION_NO_DATA_RACES);
}

void hidden_refuse_calls(Translator *self) {
    ARRAY_EACH (entity, self->reached)
        if (entity_is_function(*entity) && (*entity)->tree &&
            (entity_has_attribute(self, *entity, "constructor") ||
             entity_has_attribute(self, *entity, "destructor")))
            emit_unsupported(self, (*entity)->tree, CONSTRUCT_STATEMENT);
}

void hidden_refuse_lengths(Translator *self, const Node *node, int count, CXType type) {
    for (int i = 0; i < count; i++)
        if (node_child(node, i)->has_effects && type_is_variably_modified(type))
            emit_unsupported(self, node_child(node, i), CONSTRUCT_VARIABLE_LENGTH);
}

void hidden_refuse_alias(Translator *self, const Node *name) {
    if (name->entity->is_alias)
        emit_unsupported(self, name, CONSTRUCT_UNRESOLVED_ALIAS);
}
