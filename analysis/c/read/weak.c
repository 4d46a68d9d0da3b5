/* libclang shows nothing of `#pragma weak` but that there is some attribute, so the files are
 * searched for it. */
#include "c/read/weak.h"

#include <string.h>

typedef struct {
    CXTranslationUnit unit;
    const char *name;
    bool is_weak;
    bool is_alias;
} Pragmas;

static const char *after_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

static void search_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    static const char word[] = "weak";
    (void)stack;
    (void)depth;
    Pragmas *self = data;
    size_t size, length = strlen(self->name);
    const char *at = clang_getFileContents(self->unit, file, &size);
    if (!at)
        return;
    for (const char *end = at + size; (at = memmem(at, (size_t)(end - at), word, strlen(word)));) {
        at = after_blanks(at + strlen(word), end);
        if ((size_t)(end - at) < length || memcmp(at, self->name, length) != 0 ||
            (at + length < end && is_name_character(at[length])))
            continue;
        const char *rest = after_blanks(at + length, end);
        self->is_weak = true;
        self->is_alias |= rest < end && *rest == '=';
    }
}

static Pragmas find_pragmas(const Reader *self, const Entity *entity) {
    Pragmas found = {.unit = self->unit, .name = entity->name};
    if (clang_Cursor_hasAttrs(entity->declaration) || entity->with_attributes.count)
        clang_getInclusions(self->unit, search_file, &found);
    return found;
}

bool entity_is_weak(const Reader *self, const Entity *entity) {
    if (self->is_library || entity_is_in_system_header(entity))
        return false;
    return entity->has_weak_alias || entity_attribute(self, entity, "weak") ||
           entity_attribute(self, entity, "weakref") ||
           entity_attribute(self, entity, "weak_import") || find_pragmas(self, entity).is_weak;
}

bool entity_is_alias_by_pragma(const Reader *self, const Entity *entity) {
    return find_pragmas(self, entity).is_alias;
}
