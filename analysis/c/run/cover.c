#include "c/run/cover.h"

#include "base/map.h"
#include "c/run/memory.h"

typedef struct {
    Machine *general;
    Machine *special;
    bool may_widen;
    Arena *arena;
    Counterparts *counterparts;
    Map partners; /* from an object of `general` to the int of its counterpart */
    Map is_taken; /* the objects of `special` that have one */
    Ints open;    /* pairs whose contents are yet to be compared */
    CoverOutcome outcome;
} Comparison;

static bool has_room_for(const Machine *general, const Machine *special) {
    return general->frames.count <= special->frames.count && general->status == special->status;
}

static bool is_at_same_place(const CallFrame *a, const CallFrame *b) {
    return a->function == b->function && a->next == b->next;
}

bool cover_has_same_place(const Machine *general, const Machine *special) {
    bool is_same = has_room_for(general, special);
    for (int i = 1; is_same && i <= general->frames.count; i++)
        is_same = is_at_same_place(&general->frames.items[general->frames.count - i],
                                   &special->frames.items[special->frames.count - i]);
    return is_same;
}

static void note_difference(Comparison *self) {
    self->outcome = self->may_widen && self->outcome != COVER_FAILS ? COVER_WIDENED : COVER_FAILS;
}

static void widen(Comparison *self, Datum *general, Datum value) {
    note_difference(self);
    if (self->may_widen)
        *general = value;
}

static void compare_numbers(Comparison *self, Datum *general, Datum special, int bits,
                            bool is_signed) {
    if (self->counterparts)
        ARRAY_PUSH(self->arena, self->counterparts,
                   (Counterpart){general, special, bits, is_signed});
    else if (general->term ? !special.term || !term_same(general->term, special.term)
                           : special.term || general->number != special.number)
        widen(self, general, UNKNOWN_DATUM);
}

static bool match_objects(Comparison *self, int general, int special) {
    const int *partner = map_get(&self->partners, (uint64_t)general);
    const Object *a = &self->general->objects.items[general];
    const Object *b = &self->special->objects.items[special];
    if (partner || map_get(&self->is_taken, (uint64_t)special) || a->kind != b->kind ||
        a->bytes != b->bytes || a->is_constant != b->is_constant || a->alignment > b->alignment ||
        (a->size.kind == DATUM_ARBITRARY) != (b->size.kind == DATUM_ARBITRARY))
        return partner && *partner == special;
    map_put(self->arena, &self->partners, (uint64_t)general,
            ARENA_COPY(self->arena, int, &special, 1));
    map_put(self->arena, &self->is_taken, (uint64_t)special, b);
    ARRAY_PUSH(self->arena, &self->open, general);
    return true;
}

static bool have_same_target(Comparison *self, Datum general, Datum special) {
    if (general.object < FIRST_OBJECT || special.object < FIRST_OBJECT)
        return general.object == special.object;
    if (!memory_object(self->general, general))
        return !memory_object(self->special, special);
    return memory_object(self->special, special) &&
           match_objects(self, general.object, special.object);
}

/* Where the environment chooses, arbitrary contents can be those of the other machine. */
static bool covers_outright(Datum general, Datum special, bool may_choose) {
    if (special.kind == DATUM_ARBITRARY && general.kind != DATUM_UNKNOWN)
        return general.kind == DATUM_ARBITRARY || (may_choose && datum_is_concrete(general));
    if (general.kind == DATUM_FLOAT && special.kind == DATUM_FLOAT)
        return floating_is_same(general.real, special.real);
    return general.kind == DATUM_UNKNOWN ||
           (general.kind == DATUM_RANGE && range_contains(general, special));
}

static void compare_values(Comparison *self, Datum *general, Datum special, int bits,
                           bool is_signed) {
    bool may_choose = self->general->world->choose;
    if (covers_outright(*general, special, may_choose))
        return;
    if (general->kind == DATUM_INTEGER && special.kind == DATUM_INTEGER)
        compare_numbers(self, general, special, bits, is_signed);
    else if (general->kind == DATUM_POINTER && special.kind == DATUM_POINTER &&
             have_same_target(self, *general, special))
        compare_numbers(self, general, special, 0, false);
    else
        widen(self, general,
              general->kind == DATUM_ARBITRARY && may_choose && self->counterparts &&
                      datum_is_concrete(special)
                  ? special
                  : UNKNOWN_DATUM);
}

static bool may_leave_range(const Machine *machine, int64_t bits, bool is_signed) {
    Type type = {.bits = (int)bits, .is_signed = is_signed};
    return machine->world->overflow == SIGNED_UNBOUNDED &&
           type_may_overflow(&type, machine->world->code->platform.int_bits);
}

/* The model belongs to another machine. */
static Datum allocate_like(Machine *machine, const Object *model) {
    Datum pointer = memory_allocate(
        machine, model->kind, model->size.term ? UNKNOWN_DATUM : model->size, model->alignment);
    machine->objects.items[pointer.object].origin = model->origin;
    machine->objects.items[pointer.object].bytes = model->bytes;
    machine->objects.items[pointer.object].is_constant = model->is_constant;
    return pointer;
}

/* A variable in memory has no object until it is used, and gets one here to compare. */
static void compare_variables(Comparison *self, Ints variables, Datum *general, Datum *special) {
    const Code *code = self->general->world->code;
    for (int i = 0; i < variables.count && self->outcome != COVER_FAILS; i++) {
        const CodeVariable *about = &code->variables.items[variables.items[i]];
        const Type *type = about->type;
        self->general->work++;
        bool is_limited =
            type_is_integer(type) && !may_leave_range(self->general, type->bits, type->is_signed);
        if (about->is_in_memory && general[i].kind == DATUM_ARBITRARY &&
            special[i].kind == DATUM_POINTER) {
            note_difference(self);
            if (!self->may_widen)
                return;
            general[i] =
                allocate_like(self->general, &self->special->objects.items[special[i].object]);
        }
        if (about->is_in_memory && general[i].kind == DATUM_POINTER &&
            special[i].kind == DATUM_ARBITRARY && self->may_widen)
            special[i] =
                allocate_like(self->special, &self->general->objects.items[general[i].object]);
        compare_values(self, &general[i], special[i],
                       is_limited && !about->is_in_memory ? type->bits : 0, type->is_signed);
    }
}

/* Gives `general` a cell wherever `special` has one and it is uniform. */
static void align_cells(Comparison *self, Object *general, const Object *special) {
    ARRAY_EACH (cell, special->cells) {
        if (self->outcome == COVER_FAILS)
            return;
        Datum own = cells_read(self->general, general, cell->start, cell->bits, false);
        if (self->may_widen && datum_is_uniform(own) && own.kind != DATUM_UNKNOWN) {
            own.is_signed = cell->value.is_signed;
            cells_write(self->general, general, (Cell){cell->start, cell->bits, own});
        } else if (!cells_cover(general, cell->start, cell->bits) &&
                   general->rest.kind != DATUM_UNKNOWN) {
            widen(self, &general->rest, UNKNOWN_DATUM);
        }
    }
}

static void compare_objects(Comparison *self, Object *general, Object *special) {
    enum { WIDEST = 128 };
    if (general->size.kind != DATUM_ARBITRARY)
        compare_values(self, &general->size, special->size, 0, false);
    if (general->latest_offset)
        note_difference(self);
    if (self->may_widen)
        general->latest_offset = NULL;
    if (general != special)
        align_cells(self, general, special);
    if (general->rest.kind != special->rest.kind && general->rest.kind != DATUM_UNKNOWN)
        widen(self, &general->rest, UNKNOWN_DATUM);
    for (int i = 0; i < general->cells.count && self->outcome != COVER_FAILS; i++) {
        Cell *cell = &general->cells.items[i];
        Datum other = cells_read(self->special, special, cell->start, cell->bits, false);
        bool is_signed = cell->value.is_signed;
        if (cell->bits > WIDEST && !datum_is_uniform(other))
            other = UNKNOWN_DATUM;
        if (cell->value.kind == DATUM_INTEGER && other.kind == DATUM_INTEGER &&
            other.is_signed != is_signed && cell->bits <= WIDEST)
            other = integer_wrap(self->special, other, (int)cell->bits, is_signed);
        compare_values(self, &cell->value, other,
                       cell->bits > WIDEST || may_leave_range(self->general, cell->bits, is_signed)
                           ? 0
                           : (int)cell->bits,
                       is_signed);
        self->general->work++;
    }
}

static void compare_frames(Comparison *self) {
    const Code *code = self->general->world->code;
    int below = self->special->frames.count - self->general->frames.count;
    for (int i = self->general->frames.count - 1; i >= 0 && self->outcome != COVER_FAILS; i--) {
        CallFrame *a = &self->general->frames.items[i];
        const CallFrame *b = &self->special->frames.items[below + i];
        if (!is_at_same_place(a, b)) {
            self->outcome = COVER_FAILS;
            return;
        }
        Ints locals = code->functions.items[a->function].locals;
        Datum *general = self->general->slots.items + a->first_slot;
        Datum *special = self->special->slots.items + b->first_slot;
        compare_variables(self, locals, general, special);
        for (int k = locals.count; k < locals.count + a->argument_count; k++)
            compare_values(self, &general[k], special[k], 0, false);
        compare_values(self, &a->further, b->further, 0, false);
    }
}

static CoverOutcome compare(Comparison *self) {
    Machine *general = self->general;
    if (self->may_widen ? !cover_has_same_place(general, self->special)
                        : !has_room_for(general, self->special))
        return COVER_FAILS;
    compare_frames(self);
    compare_variables(self, general->world->code->statics, general->statics,
                      self->special->statics);
    compare_objects(self, &general->objects.items[SPACE_ABSOLUTE],
                    &self->special->objects.items[SPACE_ABSOLUTE]);
    while (self->open.count && self->outcome != COVER_FAILS) {
        int object = self->open.items[--self->open.count];
        const int *partner = map_get(&self->partners, (uint64_t)object);
        compare_objects(self, &general->objects.items[object],
                        &self->special->objects.items[*partner]);
    }
    return self->outcome;
}

bool cover_holds(Machine *general, Machine *special) {
    if (!is_at_same_place(&ARRAY_LAST(general->frames), &ARRAY_LAST(special->frames)))
        return false;
    Comparison comparison = {.general = general, .special = special, .arena = arena_new()};
    bool holds = compare(&comparison) == COVER_HOLDS;
    arena_delete(comparison.arena);
    return holds;
}

CoverOutcome cover_widen(Machine *general, Machine *special, Arena *arena,
                         Counterparts *counterparts) {
    Comparison comparison = {.general = general,
                             .special = special,
                             .may_widen = true,
                             .arena = arena,
                             .counterparts = counterparts};
    return compare(&comparison);
}
