#include "c/search/exposure.h"

#include "c/run/evaluate.h"

/* How unseen code can get at an object. Each includes the ones before it. */
typedef enum { ACCESS_NONE, ACCESS_READS, ACCESS_WRITES_BYTES, ACCESS_WRITES } Access;

/* For a variable that is not in memory, `object` is 0 and `start` is the variable. */
static uint64_t key_of(int object, int64_t start, Datum value) {
    double real = value.kind == DATUM_FLOAT ? (double)value.real : 0;
    uint64_t place = hash_combine(hash_combine(0, (uint64_t)object), (uint64_t)start);
    return hash_combine(hash_bytes(place, &real, sizeof real),
                        value.kind == DATUM_FLOAT ? 0 : (uint64_t)value.number);
}

void exposure_note_choice(Exposure *self, const Choice *choice, Datum value) {
    if (choice->kind == CHOICE_VARIABLE)
        map_put(self->arena, &self->data, key_of(0, choice->variable, value), self);
    else if (choice->kind == CHOICE_MEMORY)
        map_put(self->arena, &self->data,
                key_of(choice->pointer.object, 8 * (int64_t)choice->pointer.number + choice->bit,
                       value),
                self);
}

static void add_handle(Exposure *self, Handle handle) {
    ARRAY_EACH (known, self->handles)
        if (known->pointer.object == handle.pointer.object &&
            known->pointer.generation == handle.pointer.generation &&
            known->is_writable == handle.is_writable && known->is_to_bytes == handle.is_to_bytes)
            return;
    ARRAY_PUSH(self->arena, &self->handles, handle);
}

void exposure_note_object(Exposure *self, Datum pointer) {
    add_handle(self, (Handle){.pointer = pointer});
}

void exposure_note_call(Exposure *self, Machine *machine, const Instruction *call) {
    int pointer_bits = machine->world->code->platform.pointer_bits;
    ARRAY_EACH (argument, call->arguments) {
        const Type *type = (*argument)->type;
        bool is_pointer = type->kind == TYPE_POINTER;
        if (type_is_scalar(type) && !is_pointer && type->bits != pointer_bits)
            continue;
        Datum pointer = type_is_scalar(type) ? evaluate(machine, *argument)
                                             : locate(machine, *argument).pointer;
        if (memory_object(machine, pointer))
            add_handle(self, (Handle){pointer, type_is_scalar(type) && !type->points_to_const,
                                      is_pointer && type->target->size <= 1});
    }
    machine->work += self->handles.count;
}

typedef struct {
    Arena *arena;
    Machine *machine;
    Access *accesses; /* for each object */
    Ints reached;
} Reach;

static void reach_object(Reach *self, Datum pointer, Access access) {
    if (!memory_object(self->machine, pointer))
        return;
    Access *known = &self->accesses[pointer.object];
    if (!*known)
        ARRAY_PUSH(self->arena, &self->reached, (int)pointer.object);
    *known = access > *known ? access : *known;
}

static Reach reach_new(const Exposure *exposure, Machine *machine) {
    Arena *arena = arena_new();
    Reach self = {arena, machine, ARENA_NEW(arena, Access, machine->objects.count), {0}};
    ARRAY_EACH (handle, exposure->handles)
        reach_object(&self, handle->pointer,
                     !handle->is_writable  ? ACCESS_READS
                     : handle->is_to_bytes ? ACCESS_WRITES_BYTES
                                           : ACCESS_WRITES);
    ARRAY_EACH (variable, machine->world->code->statics)
        if (exposure->is_disturbed && exposure->is_disturbed[*variable])
            reach_object(&self, *slot_of(machine, *variable), ACCESS_WRITES);
    for (int i = 0; i < self.reached.count; i++) {
        const Object *object = &machine->objects.items[self.reached.items[i]];
        ARRAY_EACH (cell, object->cells)
            reach_object(&self, cell->value, ACCESS_WRITES);
        machine->work += object->cells.count;
    }
    machine->work += machine->world->code->statics.count + machine->objects.count;
    return self;
}

bool exposure_reaches(const Exposure *self, Machine *machine, Datum pointer) {
    Reach reach = reach_new(self, machine);
    bool is_reached = reach.accesses[pointer.object];
    arena_delete(reach.arena);
    return is_reached;
}

static bool is_stored_number(const Exposure *self, int object, int64_t start, Datum value) {
    return value.kind != DATUM_ARBITRARY && (value.kind != DATUM_POINTER || datum_is_null(value)) &&
           !map_get(&self->data, key_of(object, start, value));
}

static bool is_buffer(const Code *code, const Object *object, Access access) {
    if (object->kind != OBJECT_VARIABLE)
        return access == ACCESS_WRITES_BYTES;
    const Type *type = code->variables.items[object->origin].type;
    while (type->kind == TYPE_ARRAY && type->target->size > 1)
        type = type->target;
    return type->kind == TYPE_ARRAY;
}

static void forget_stored_numbers(const Exposure *self, Object *object, int index) {
    ARRAY_EACH (cell, object->cells)
        if (is_stored_number(self, index, cell->start, cell->value))
            cell->value = UNKNOWN_DATUM;
    if (object->rest.kind != DATUM_ARBITRARY)
        object->rest = UNKNOWN_DATUM;
}

static bool may_be_shared(const Exposure *self, const Object *object) {
    return object->kind == OBJECT_VARIABLE ? self->is_disturbed[object->origin]
                                           : object->kind != OBJECT_DEAD;
}

void exposure_disturb(const Exposure *self, Machine *machine, Disturbance extent) {
    const Code *code = machine->world->code;
    bool spares_data = extent == DISTURB_STORED_NUMBERS;
    ARRAY_EACH (variable, code->statics)
        if (self->is_disturbed[*variable] && code->variables.items[*variable].is_in_memory)
            address_of_variable(machine, *variable);
    Reach reach = reach_new(self, machine);
    for (int i = FIRST_OBJECT; i < machine->objects.count; i++) {
        Object *object = &machine->objects.items[i];
        bool is_written = reach.accesses[i] > ACCESS_READS ||
                          (extent == DISTURB_ALL && may_be_shared(self, object));
        if (!is_written || object->is_constant)
            continue;
        if (!spares_data)
            cells_reset(object, UNKNOWN_DATUM);
        else if (!is_buffer(code, object, reach.accesses[i]))
            forget_stored_numbers(self, object, i);
    }
    arena_delete(reach.arena);
    if (extent == DISTURB_ALL)
        cells_reset(&machine->objects.items[SPACE_ABSOLUTE], UNKNOWN_DATUM);
    ARRAY_EACH (variable, code->statics) {
        Datum *slot = slot_of(machine, *variable);
        if (self->is_disturbed[*variable] && !code->variables.items[*variable].is_in_memory &&
            (!spares_data || is_stored_number(self, 0, *variable, *slot)))
            *slot = UNKNOWN_DATUM;
    }
}
