#include "c/search/marks.h"

#include "c/code/clocks.h"
#include "c/run/memory.h"

enum { MOST_CELLS_MARKED = 256, WIDEST_SCALAR = 64 };

typedef struct {
    Spot spot;
    Datum value;
} Mark;

static bool is_known(Datum value) {
    return value.kind >= DATUM_INTEGER && value.kind <= DATUM_POINTER && !value.term;
}

static void remember(Marks *self, Shadows *shadows, Spot spot, Datum value) {
    Mark mark = {spot, value};
    map_put(shadows->arena, &self->marks, value.shadow, ARENA_COPY(shadows->arena, Mark, &mark, 1));
}

static void mark(Marks *self, Machine *machine, Spot spot, Datum *value) {
    Shadows *shadows = machine->world->shadows;
    machine->work++;
    if (!is_known(*value))
        return;
    *value =
        shadow_attach(shadows, *value, (Shadow){shadow_gate(shadows, *value), {value->shadow}});
    remember(self, shadows, spot, *value);
}

static void mark_variables(Marks *self, Machine *machine, Ints variables) {
    ARRAY_EACH (variable, variables)
        if (!machine->world->code->variables.items[*variable].is_in_memory)
            mark(self, machine, (Spot){.variable = *variable}, machine_slot(machine, *variable));
}

Marks marks_new(Machine *machine) {
    const Code *code = machine->world->code;
    Marks self = {.first_shadow = machine->world->shadows->items.count};
    mark_variables(&self, machine, code->statics);
    mark_variables(&self, machine,
                   code->functions.items[ARRAY_LAST(machine->frames).function].locals);
    for (int i = FIRST_OBJECT; i < machine->objects.count; i++) {
        Object *object = &machine->objects.items[i];
        Datum pointer = {.kind = DATUM_POINTER, .generation = object->generation, .object = i};
        if (object->is_constant || object->cells.count > MOST_CELLS_MARKED)
            continue;
        ARRAY_EACH (cell, object->cells)
            if (cell->bits <= WIDEST_SCALAR)
                mark(&self, machine, (Spot){NO_INDEX, pointer, cell->start, cell->bits},
                     &cell->value);
    }
    return self;
}

void marks_add_chosen(Marks *self, Machine *machine, const Choice *choice, Datum value) {
    Spot spot = {.variable = choice->variable};
    if (choice->kind == CHOICE_MEMORY)
        spot = (Spot){NO_INDEX, choice->pointer, 8 * (int64_t)choice->pointer.number + choice->bit,
                      choice->width ? choice->width : 8 * choice->type->size};
    value.is_signed = choice->type->is_signed;
    if (choice->kind >= CHOICE_MEMORY && is_known(value) && value.shadow)
        remember(self, machine->world->shadows, spot, value);
}

static Datum value_at(Machine *machine, const Spot *spot) {
    if (spot->variable != NO_INDEX) {
        const Datum *slot = machine_slot(machine, spot->variable);
        return slot ? *slot : UNKNOWN_DATUM;
    }
    const Object *object = memory_object(machine, spot->object);
    return object ? cells_read(machine, object, spot->start, spot->bits, false) : UNKNOWN_DATUM;
}

/* What is not known now has been dropped or is to be chosen anew, so it may not matter. */
static void compare(Recurrence *self, Machine *machine, const Mark *mark, Datum now) {
    Shadows *shadows = machine->world->shadows;
    Datum before = mark->value;
    ARRAY_PUSH(shadows->arena, &self->relevant, mark->spot);
    if (!is_known(now) || (datum_is_null(before) && datum_is_zero(now)))
        return;
    if (mark->spot.variable == NO_INDEX && now.kind == DATUM_INTEGER)
        now = integer_wrap(machine, now, (int)mark->spot.bits, before.is_signed);
    bool is_comparable = now.kind == before.kind && now.object == before.object;
    bool is_same =
        is_comparable && (now.kind == DATUM_FLOAT ? floating_is_same(now.real, before.real)
                                                  : now.number == before.number);
    int equation = is_comparable ? shadow_combine(shadows, EXPR_EQUAL, before, now) : NO_GATE;
    self->is_same &= is_same;
    /* No input has a say in how far a clock has advanced. */
    bool is_time = mark->spot.variable != NO_INDEX &&
                   variable_holds_time(&machine->world->code->variables.items[mark->spot.variable]);
    if (equation && !is_time && circuit_gate(shadows->circuit, equation)->kind != GATE_CONSTANT)
        ARRAY_PUSH(shadows->arena, &self->equations, equation);
    else
        self->is_impossible |= !is_same;
}

Recurrence marks_compare(const Marks *self, Machine *machine, Ints decided) {
    Shadows *shadows = machine->world->shadows;
    Recurrence recurrence = {.is_same = true};
    int end = shadows->items.count;
    bool *is_seen = ARENA_NEW(shadows->arena, bool, end - self->first_shadow);
    Ints open = {0};
    ARRAY_EXTEND(shadows->arena, &open, decided);
    while (open.count) {
        int shadow = open.items[--open.count];
        if (!shadow || shadow < self->first_shadow || shadow >= end ||
            is_seen[shadow - self->first_shadow])
            continue;
        is_seen[shadow - self->first_shadow] = true;
        machine->work++;
        const Mark *mark = map_get(&self->marks, (uint64_t)shadow);
        if (mark) {
            Datum now = value_at(machine, &mark->spot);
            compare(&recurrence, machine, mark, now);
            ARRAY_PUSH(shadows->arena, &open, now.shadow);
        }
        for (int i = 0; !mark && i < 2; i++)
            ARRAY_PUSH(shadows->arena, &open, shadows->items.items[shadow].sources[i]);
    }
    return recurrence;
}

uint64_t spots_hash(Spots self, Machine *machine) {
    uint64_t hash = 0;
    ARRAY_EACH (spot, self) {
        Datum value = value_at(machine, spot);
        double real = value.kind == DATUM_FLOAT ? (double)value.real : 0;
        hash = hash_combine(hash_bytes(hash, &real, sizeof real), value.object);
        hash = hash_combine(hash, value.kind == DATUM_FLOAT ? 0 : (uint64_t)value.number);
        machine->work++;
    }
    return hash;
}
