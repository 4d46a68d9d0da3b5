#include "c/link/types.h"

#include <string.h>

static Digest name_digest(const char *name) {
    return digest_of(name ? name : "", name ? strlen(name) : 0);
}

static Digest joined(Digest a, Digest b) {
    return digest_of((Digest[]){a, b}, 2 * sizeof(Digest));
}

/* Of all but the types within it. */
static Digest own_digest(const Type *type) {
    int64_t facts[] = {type->kind,
                       type->size,
                       type->alignment,
                       type->bits,
                       type->is_signed,
                       type->is_union,
                       type->has_prototype,
                       type->is_variadic,
                       type->points_to_const,
                       type->count,
                       type->parameters.count};
    return joined(digest_of(facts, sizeof facts), name_digest(type->name));
}

static Digest shape_behind_pointer(const Type *type) {
    if (type->kind == TYPE_RECORD)
        return name_digest(type->name);
    Digest shape = own_digest(type);
    if (type->target)
        shape = joined(shape, shape_behind_pointer(type->target));
    ARRAY_EACH (parameter, type->parameters)
        shape = joined(shape, shape_behind_pointer(*parameter));
    return shape;
}

static Digest shape_of(Shapes *self, const Type *type) {
    const Digest *known = map_get(&self->known, map_key(type));
    if (known)
        return *known;
    Digest shape = own_digest(type);
    if (type->target)
        shape = joined(shape, type->kind == TYPE_ARRAY ? shape_of(self, type->target)
                                                       : shape_behind_pointer(type->target));
    ARRAY_EACH (field, type->fields) {
        int64_t facts[] = {field->offset, field->width, field->is_const};
        shape = joined(digest_with_string(shape, field->name),
                       joined(digest_of(facts, sizeof facts), shape_of(self, field->type)));
    }
    map_put(self->arena, &self->known, map_key(type), ARENA_COPY(self->arena, Digest, &shape, 1));
    return shape;
}

static bool is_incomplete(const Type *type) {
    return type->kind == TYPE_RECORD && type->size == UNKNOWN_SIZE && !type->fields.count;
}

void shapes_add_tags(Shapes *self, const Type *type, Arena *arena, Tags *tags) {
    if (map_get(&self->visited, map_key(type)))
        return;
    map_put(self->arena, &self->visited, map_key(type), type);
    if (type->kind == TYPE_RECORD && type->name && !is_incomplete(type))
        ARRAY_PUSH(arena, tags, (Tag){name_digest(type->name), shape_of(self, type), 0});
    if (type->target)
        shapes_add_tags(self, type->target, arena, tags);
    ARRAY_EACH (field, type->fields)
        shapes_add_tags(self, field->type, arena, tags);
    ARRAY_EACH (parameter, type->parameters)
        shapes_add_tags(self, *parameter, arena, tags);
}

static Digest completed_shape(TypeTable *self, const Type *record) {
    Digest name = name_digest(record->name);
    const Tag *found = NULL;
    ARRAY_EACH (tags, self->tags) {
        ARRAY_EACH (tag, *tags) {
            if (!digest_equal(tag->name, name))
                continue;
            if (found && !digest_equal(found->shape, tag->shape))
                return shape_of(&self->shapes, record);
            found = tag;
        }
    }
    return found ? found->shape : shape_of(&self->shapes, record);
}

static Type *intern(TypeTable *self, Digest key, const Type *type) {
    Arena *arena = self->shapes.arena;
    Type *known = dictionary_get(&self->by_key, (const char *)&key, sizeof key);
    if (known)
        return known;
    known = ARENA_COPY(arena, Type, type, 1);
    dictionary_put(arena, &self->by_key, (const char *)ARENA_COPY(arena, Digest, &key, 1),
                   sizeof key, known);
    map_put(arena, &self->chosen, map_key(known), known);
    return known;
}

static const Type *innermost(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY ? innermost(type->target) : type;
}

/* Whether they lead to records of one name that have different fields in the same place. One may
 * have further fields at its end. */
static bool leads_to_clash(const Type *a, const Type *b) {
    a = innermost(a);
    b = innermost(b);
    if (a == b || a->kind != TYPE_RECORD || b->kind != TYPE_RECORD || !a->name || !b->name ||
        strcmp(a->name, b->name) != 0)
        return false;
    for (int i = 0; i < a->fields.count && i < b->fields.count; i++) {
        const Field *first = &a->fields.items[i];
        const Field *second = &b->fields.items[i];
        if (strcmp(first->name, second->name) != 0 || first->offset != second->offset ||
            first->width != second->width ||
            (first->type->size != second->type->size && first->type->kind != TYPE_ARRAY))
            return true;
    }
    return false;
}

/* It is chosen before its fields are, since they may lead back to it. */
static const Type *unify_record(TypeTable *self, const Type *record) {
    Arena *arena = self->shapes.arena;
    Digest key =
        is_incomplete(record) ? completed_shape(self, record) : shape_of(&self->shapes, record);
    Type blank = {.kind = TYPE_RECORD,
                  .name = record->name,
                  .size = UNKNOWN_SIZE,
                  .alignment = 1,
                  .is_union = record->is_union};
    Type *chosen = intern(self, key, &blank);
    map_put(arena, &self->chosen, map_key(record), chosen);
    for (int i = 0; i < chosen->fields.count && i < record->fields.count; i++)
        if (record->fields.items[i].clock.is_clock)
            chosen->fields.items[i].clock = record->fields.items[i].clock;
    for (int i = 0; i < chosen->fields.count && i < record->fields.count; i++)
        self->has_clash |= leads_to_clash(chosen->fields.items[i].type,
                                          type_table_unify(self, record->fields.items[i].type));
    if (!is_incomplete(chosen) || is_incomplete(record))
        return chosen;
    *chosen = *record;
    ARRAY_UNSHARE(arena, chosen->fields);
    ARRAY_EACH (field, chosen->fields)
        field->type = type_table_unify(self, field->type);
    return chosen;
}

const Type *type_table_unify(TypeTable *self, const Type *type) {
    const Type *known = map_get(&self->chosen, map_key(type));
    if (known)
        return known;
    if (type->kind == TYPE_RECORD)
        return unify_record(self, type);
    Arena *arena = self->shapes.arena;
    Type copy = *type;
    copy.target = type->target ? type_table_unify(self, type->target) : NULL;
    Digest key = digest_with_number(own_digest(type), (int64_t)map_key(copy.target));
    ARRAY_UNSHARE(arena, copy.parameters);
    ARRAY_EACH (parameter, copy.parameters) {
        *parameter = type_table_unify(self, *parameter);
        key = digest_with_number(key, (int64_t)map_key(*parameter));
    }
    known = intern(self, key, &copy);
    map_put(arena, &self->chosen, map_key(type), known);
    return known;
}

static bool fields_agree(const Type *a, const Type *b) {
    for (int i = 0; i < a->fields.count && a->fields.count == b->fields.count; i++) {
        const Field *first = &a->fields.items[i];
        const Field *second = &b->fields.items[i];
        if (strcmp(first->name, second->name) != 0 || first->offset != second->offset ||
            first->width != second->width || !types_agree(first->type, second->type))
            return false;
    }
    return a->fields.count == b->fields.count;
}

bool types_agree(const Type *a, const Type *b) {
    if (a == b || a->kind != b->kind)
        return a == b;
    if (a->kind == TYPE_ARRAY)
        return (a->count == b->count || a->count == UNKNOWN_SIZE || b->count == UNKNOWN_SIZE) &&
               types_agree(a->target, b->target);
    if (is_incomplete(a) || is_incomplete(b))
        return true;
    if (a->kind == TYPE_POINTER && leads_to_clash(a, b))
        return false;
    return a->size == b->size && a->bits == b->bits && a->is_signed == b->is_signed &&
           a->is_union == b->is_union && fields_agree(a, b);
}
