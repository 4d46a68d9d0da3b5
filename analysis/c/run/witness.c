#include "c/run/witness.h"

#include "c/run/memory.h"

#include <float.h>
#include <math.h>

static int supply_of(const Witness *self, Datum pointer) {
    for (int i = 0; pointer.kind == DATUM_POINTER && i < self->supplies.count; i++)
        if (self->supplies.items[i].start.object == pointer.object &&
            self->supplies.items[i].start.generation == pointer.generation)
            return i;
    return NO_INDEX;
}

/* What follows a name of that type to give the chosen scalar, `bit` bits into it; or NULL. */
static const char *selectors(Arena *arena, const Type *type, int64_t bit, const Choice *choice) {
    const Type *wanted = choice->type;
    if (type_is_scalar(type))
        return !bit && type->kind == wanted->kind && type->size == wanted->size ? "" : NULL;
    if (type->kind == TYPE_ARRAY && type->target->size > 0) {
        int64_t step = 8 * type->target->size;
        const char *rest = selectors(arena, type->target, bit % step, choice);
        return rest ? arena_format(arena, "[%lld]%s", (long long)(bit / step), rest) : NULL;
    }
    ARRAY_EACH (field, type->fields) {
        bool holds = bit >= field->offset &&
                     (field->type->size <= 0 || bit < field->offset + 8 * field->type->size) &&
                     (!type_is_scalar(field->type) || field->width == choice->width);
        const char *rest =
            holds ? selectors(arena, field->type, bit - field->offset, choice) : NULL;
        if (rest)
            return arena_format(arena, "%s%s%s", *field->name ? "." : "", field->name, rest);
    }
    return NULL;
}

static const char *scalar_type_name(Arena *arena, const Type *type) {
    if (type->kind == TYPE_POINTER)
        return "void *";
    if (type->kind == TYPE_FLOAT)
        return type->bits == FLT_MANT_DIG   ? "float "
               : type->bits == DBL_MANT_DIG ? "double "
                                            : "long double ";
    return arena_format(arena, "%sint%d_t ", type->is_signed ? "" : "u", (int)(8 * type->size));
}

static const char *name_by_cast(Arena *arena, const char *pointer, const Choice *choice) {
    long long offset = (long long)choice->pointer.number;
    const char *type = scalar_type_name(arena, choice->type);
    if (choice->width)
        return NULL;
    if (offset % choice->type->size)
        return arena_format(arena, "((%s*)((char *)%s + %lld))[0]", type, pointer, offset);
    return arena_format(arena, "((%s*)%s)[%lld]", type, pointer, offset / choice->type->size);
}

static const char *name_in_supply(Arena *arena, const Supply *supply, const Choice *choice) {
    int64_t bit = 8 * (int64_t)choice->pointer.number + choice->bit;
    int64_t step = 8 * supply->type->size;
    int64_t index = step > 0 && !type_has_flexible_member(supply->type)
                        ? (bit - (bit < 0 ? step - 1 : 0)) / step
                        : 0;
    const char *rest = selectors(arena, supply->type, bit - index * step, choice);
    if (!rest)
        return name_by_cast(arena, supply->pointer, choice);
    return !index && *rest == '.'
               ? arena_format(arena, "%s->%s", supply->pointer, rest + 1)
               : arena_format(arena, "%s[%lld]%s", supply->pointer, (long long)index, rest);
}

static const char *name_of(Arena *arena, const Witness *self, const Code *code,
                           const Given *given) {
    const Choice *choice = &given->choice;
    if (given->holder != NO_INDEX)
        return self->supplies.items[given->holder].pointer
                   ? name_in_supply(arena, &self->supplies.items[given->holder], choice)
                   : NULL;
    const CodeVariable *variable =
        given->variable == NO_INDEX ? NULL : &code->variables.items[given->variable];
    if (!variable || variable->is_temporary || variable->is_library)
        return NULL;
    if (choice->kind == CHOICE_VARIABLE)
        return variable->name;
    const char *rest =
        selectors(arena, variable->type, 8 * (int64_t)choice->pointer.number + choice->bit, choice);
    return rest ? arena_format(arena, "%s%s", variable->name, rest)
                : name_by_cast(arena, arena_format(arena, "&%s", variable->name), choice);
}

void witness_note(Arena *arena, Witness *self, Machine *machine, const Choice *choice, Datum value,
                  bool is_in_cycle) {
    const Object *object = memory_object(machine, choice->pointer);
    Given given = {.choice = *choice,
                   .site = machine_own_instruction(machine),
                   .variable = choice->kind == CHOICE_VARIABLE             ? choice->variable
                               : object && object->kind == OBJECT_VARIABLE ? object->origin
                                                                           : NO_INDEX,
                   .holder = supply_of(self, choice->pointer),
                   .value = value,
                   .target = supply_of(self, value),
                   .is_in_cycle = is_in_cycle};
    given.choice.bounds = NULL;
    given.lvalue = name_of(arena, self, machine->world->code, &given);
    object = memory_object(machine, value);
    if (object && object->kind == OBJECT_MADE_UP && given.target == NO_INDEX) {
        given.target = self->supplies.count;
        ARRAY_PUSH(arena, &self->supplies,
                   (Supply){value, choice->type->target, given.lvalue ? given.lvalue : choice->name,
                            self->givens.count});
    }
    ARRAY_PUSH(arena, &self->givens, given);
}

static const char *real_string(Arena *arena, const Type *type, double value) {
    if (isinf(value))
        return value < 0 ? "-INFINITY" : "INFINITY";
    return arena_format(arena, "%.*g",
                        type->bits == FLT_MANT_DIG ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG, value);
}

const char *witness_value(Arena *arena, const Witness *self, const Given *given) {
    Datum value = given->value;
    if (value.kind == DATUM_FLOAT)
        return real_string(arena, given->choice.type, (double)value.real);
    if (datum_is_concrete(value))
        return num_string(arena, datum_num(value));
    if (datum_is_null(value))
        return "NULL";
    const Supply *supply = given->target == NO_INDEX ? NULL : &self->supplies.items[given->target];
    if (!supply || !supply->pointer || &self->givens.items[supply->given] == given)
        return NULL;
    long long offset = (long long)value.number;
    int64_t step = supply->type->size;
    if (!offset)
        return supply->pointer;
    return step > 0 && offset % step == 0
               ? arena_format(arena, "&%s[%lld]", supply->pointer, offset / step)
               : arena_format(arena, "(void *)&((char *)%s)[%lld]", supply->pointer, offset);
}
