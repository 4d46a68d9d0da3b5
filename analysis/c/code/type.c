#include "c/code/type.h"

const Type VOID_TYPE = {.kind = TYPE_VOID, .size = 1, .alignment = 1};
const Type MATHEMATICAL_TYPE = {
    .kind = TYPE_INTEGER, .size = UNKNOWN_SIZE, .alignment = 1, .is_signed = true};

const Type *type_integer(Arena *arena, int bits, bool is_signed) {
    Type type = {.kind = TYPE_INTEGER,
                 .size = (bits + 7) / 8,
                 .alignment = 1,
                 .bits = bits,
                 .is_signed = is_signed};
    return ARENA_COPY(arena, Type, &type, 1);
}

bool type_has_flexible_member(const Type *self) {
    if (self->kind != TYPE_RECORD || !self->fields.count)
        return false;
    const Type *last = ARRAY_LAST(self->fields).type;
    return (last->kind == TYPE_ARRAY && last->count <= 0) || type_has_flexible_member(last);
}

bool type_may_hold_pointers(const Type *self) {
    if (self->kind == TYPE_ARRAY)
        return type_may_hold_pointers(self->target);
    if (self->kind != TYPE_RECORD)
        return self->kind == TYPE_POINTER || self->kind == TYPE_FUNCTION || self->kind == TYPE_VOID;
    ARRAY_EACH (field, self->fields)
        if (type_may_hold_pointers(field->type))
            return true;
    return !self->fields.count;
}

bool type_holds_functions(const Type *self) {
    ARRAY_EACH (field, self->fields)
        if (type_holds_functions(field->type))
            return true;
    return self->kind == TYPE_ARRAY ? type_holds_functions(self->target)
                                    : type_points_to_function(self);
}

int64_t type_variadic_size(const Type *self) {
    enum { SLOT = 16 };
    return self->size <= SLOT ? SLOT : (self->size + SLOT - 1) / SLOT * SLOT;
}
