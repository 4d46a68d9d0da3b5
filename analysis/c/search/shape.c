#include "c/search/shape.h"

#include "c/run/memory.h"

enum { NULL_PAGE = 4096 };

/* The record of which the choice is a member, or NULL. */
static const Type *record_of(const Choice *choice) {
    const Expr *lvalue = choice->site;
    while (lvalue && lvalue->kind == EXPR_ELEMENT)
        lvalue = lvalue->operands[0];
    return lvalue && lvalue->kind == EXPR_MEMBER ? lvalue->operands[0]->type : NULL;
}

/* As a cursor does that lies beside its buffer. */
static bool may_point_into_own(const Choice *choice) {
    const Type *record = record_of(choice);
    const Type *element = choice->type->target;
    if (!record || !type_is_integer(element))
        return false;
    ARRAY_EACH (field, record->fields)
        if (field->type->kind == TYPE_ARRAY && field->type->target->size == element->size)
            return true;
    return false;
}

static bool leads_to(const Shape *self, Machine *machine, int from, int to) {
    enum { MOST_WORK = 1 << 20 };
    const Ints *targets = map_get(&self->links, (uint64_t)from);
    bool is_found = from == to || ++machine->work > MOST_WORK;
    for (int i = 0; !is_found && targets && i < targets->count; i++)
        is_found = leads_to(self, machine, targets->items[i], to);
    return is_found;
}

static bool add_link(Shape *self, Machine *machine, int from, int to) {
    Ints *targets = map_get(&self->links, (uint64_t)from);
    if (!targets)
        map_put(self->arena, &self->links, (uint64_t)from,
                targets = ARENA_NEW(self->arena, Ints, 1));
    if (ints_find(*targets, to) >= 0)
        return true;
    if (leads_to(self, machine, to, from))
        return false;
    ARRAY_PUSH(self->arena, targets, to);
    return true;
}

/* A link may be kept as a number, for a tag in its lowest bits. The record that it then leads to is
 * at no fixed address. */
bool shape_admits(Shape *self, Machine *machine, const Choice *choice, Datum value) {
    if (choice->kind != CHOICE_MEMORY)
        return true;
    const Type *record = record_of(choice);
    if (choice->pointer.object == SPACE_ABSOLUTE)
        return choice->pointer.number >= NULL_PAGE &&
               !(record && map_get(&self->records, map_key(record)));
    const Object *from = memory_object(machine, choice->pointer);
    const Object *to = memory_object(machine, value);
    if (!from || from->kind != OBJECT_MADE_UP)
        return true;
    if (record)
        map_put(self->arena, &self->records, map_key(record), self);
    return !to || to->kind != OBJECT_MADE_UP || self->has_cyclic_lists ||
           (from == to && may_point_into_own(choice)) ||
           add_link(self, machine, from->origin, to->origin);
}
