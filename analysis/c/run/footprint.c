/* If both sides of an OpenOrder come to their ends, and neither writes what the other uses, then
 * any interleaving of them leads to the same state (Bernstein's conditions).
 *
 * Each place keeps the times of one read and one write. An access races with one of those if that
 * time lies in the first side of an OpenOrder whose second side is under way. A read does not
 * replace one that it races with: whatever will race with the new one does so with the old one too
 * (Feng and Leiserson's SP-bags). */
#include "c/run/footprint.h"

#include "c/run/datum.h"
#include "c/run/evaluate.h"

/* Of a larger object, all bytes count as one place. */
enum { LARGEST_DIVIDED = 1 << 16, BYTES_FOR_WORK = 8 };

typedef struct {
    int64_t read;
    int64_t written;
} Times;

typedef ARRAY(Times) Shadow;

typedef struct {
    unsigned generation;
    Shadow bytes;
} ObjectShadow;

typedef struct {
    const OpenOrder *order;
    int depth;
    int64_t start;
    int64_t middle; /* 0 until the second side has begun */
} Race;

typedef ARRAY(const OpenOrder *) OpenOrders;

struct Footprints {
    Arena *arena;
    const Code *code;
    OpenOrders **starting; /* by function and instruction, outermost first */
    ARRAY(Race) races;
    Shadow statics;
    Shadow slots;
    ARRAY(ObjectShadow) objects;
    int64_t time;
    Machine *machine;
    bool has_met;
};

Footprints *footprints_new(const Code *code) {
    Arena *arena = arena_new();
    Footprints *self = ARENA_NEW(arena, Footprints, 1);
    *self = (Footprints){.arena = arena,
                         .code = code,
                         .starting = ARENA_NEW(arena, OpenOrders *, code->functions.count)};
    for (int f = 0; f < code->functions.count; f++) {
        const CodeFunction *function = &code->functions.items[f];
        for (int i = function->doubts.count - 1; i >= 0; i--) {
            const OpenOrder *order = function->doubts.items[i].order;
            if (order && !self->starting[f])
                self->starting[f] = ARENA_NEW(arena, OpenOrders, function->instructions.count);
            if (order)
                ARRAY_PUSH(arena, &self->starting[f][order->sides[0].start], order);
        }
    }
    return self;
}

void footprints_delete(Footprints *self) {
    if (self)
        arena_delete(self->arena);
}

/* Only the races of calls from that depth on count. */
static bool races_with(const Footprints *self, int64_t time, int least_depth) {
    for (int i = self->races.count - 1; i >= 0 && self->races.items[i].depth >= least_depth; i--)
        if (time >= self->races.items[i].start)
            return time < self->races.items[i].middle;
    return false;
}

static void touch(Footprints *self, Times *times, bool is_write, int least_depth) {
    bool follows_read = races_with(self, times->read, least_depth);
    self->has_met |= races_with(self, times->written, least_depth) || (is_write && follows_read);
    if (is_write)
        times->written = self->time;
    else if (!follows_read)
        times->read = self->time;
}

static Times *times_at(Footprints *self, Shadow *shadow, int index) {
    while (shadow->count <= index)
        ARRAY_PUSH(self->arena, shadow, (Times){0});
    return &shadow->items[index];
}

static void touch_slot(Footprints *self, const CodeVariable *variable, bool is_write) {
    const Machine *machine = self->machine;
    if (variable->function == NO_INDEX)
        touch(self, times_at(self, &self->statics, variable->slot), is_write, 0);
    else if (!variable->is_temporary)
        touch(self,
              times_at(self, &self->slots, ARRAY_LAST(machine->frames).first_slot + variable->slot),
              is_write, machine->frames.count);
}

/* All of the object, unless the offset and the size are concrete. A pointer that leads to no object
 * is not used, or stops the machine, or leads to what the library has made. */
static void touch_bytes(Footprints *self, Datum pointer, Datum size, bool is_write) {
    const Object *object = memory_object(self->machine, pointer);
    self->has_met |= is_write && pointer.kind == DATUM_POINTER && pointer.object == SPACE_FOREIGN;
    if (!object || object->is_constant)
        return;
    while (self->objects.count <= pointer.object)
        ARRAY_PUSH(self->arena, &self->objects, (ObjectShadow){0});
    ObjectShadow *shadow = &self->objects.items[pointer.object];
    if (shadow->generation != object->generation)
        shadow->bytes.count = 0;
    shadow->generation = object->generation;
    Wide start = 0;
    Wide end = 1;
    if (datum_is_concrete(object->size) && object->size.number <= LARGEST_DIVIDED) {
        end = object->size.number;
        if (!pointer.term && datum_is_concrete(size) && pointer.number >= 0) {
            start = pointer.number;
            end = start + size.number < end ? start + size.number : end;
        }
    }
    for (Wide byte = start; byte < end; byte++)
        touch(self, times_at(self, &shadow->bytes, (int)byte), is_write, 0);
    self->machine->work += start < end ? (int64_t)(end - start) / BYTES_FOR_WORK : 0;
}

static void touch_lvalue(Footprints *self, const Expr *lvalue, bool is_write) {
    Machine *machine = self->machine;
    if (lvalue->kind == EXPR_VARIABLE && !self->code->variables.items[lvalue->index].is_in_memory) {
        touch_slot(self, &self->code->variables.items[lvalue->index], is_write);
        return;
    }
    Address address = locate(machine, lvalue);
    machine->status = STATUS_RUNNING;
    int64_t size = address.width ? (address.bit + address.width + 7) / 8 : lvalue->type->size;
    touch_bytes(self, address.pointer, size < 0 ? UNKNOWN_DATUM : datum_of(size), is_write);
}

/* Also in the operands that `&&`, `||` and `?:` pass over. */
static void touch_read(void *context, const Expr *lvalue) {
    touch_lvalue(context, lvalue, false);
}

static Datum argument_of(Footprints *self, const Instruction *call, int number) {
    Datum value = evaluate(self->machine, call->arguments.items[number]);
    self->machine->status = STATUS_RUNNING;
    return value;
}

static void touch_by_primitive(Footprints *self, const Instruction *call) {
    switch ((Primitive)call->detail) {
    case PRIMITIVE_COPY:
    case PRIMITIVE_MOVE:
        touch_bytes(self, argument_of(self, call, 1), argument_of(self, call, 2), false);
        touch_bytes(self, argument_of(self, call, 0), argument_of(self, call, 2), true);
        break;
    case PRIMITIVE_FILL:
        touch_bytes(self, argument_of(self, call, 0), argument_of(self, call, 2), true);
        break;
    case PRIMITIVE_SIZE:
        touch_bytes(self, argument_of(self, call, 0), UNKNOWN_DATUM, false);
        break;
    case PRIMITIVE_RELEASE:
    case PRIMITIVE_SCRAMBLE:
        touch_bytes(self, argument_of(self, call, 0), UNKNOWN_DATUM, true);
        break;
    case PRIMITIVE_SOME:
    case PRIMITIVE_ANY:
    case PRIMITIVE_ALLOCATE:
    case PRIMITIVE_ALLOCA:
    case PRIMITIVE_SQUARE_ROOT:
    case PRIMITIVE_ASSUME:
    case PRIMITIVE_GIVE_UP:
    case PRIMITIVE_OBSERVE:
        break;
    default:
        self->has_met = true;
    }
}

static void touch_by(Footprints *self, const Instruction *instruction) {
    instruction_visit_reads(instruction, touch_read, self);
    if (instruction->target)
        touch_lvalue(self, instruction->target, true);
    if (instruction->operation == OP_PRIMITIVE)
        touch_by_primitive(self, instruction);
}

/* Ends the sides that the machine has come to the end of. */
static void end_sides(Footprints *self) {
    const Machine *machine = self->machine;
    while (self->races.count && ARRAY_LAST(self->races).depth == machine->frames.count) {
        Race *race = &ARRAY_LAST(self->races);
        const Operands *side = &race->order->sides[race->middle != 0];
        if (ARRAY_LAST(machine->frames).next != side->end)
            return;
        ARRAY_EACH (value, side->values)
            expr_visit_reads(*value, touch_read, self);
        if (race->middle)
            self->races.count--;
        else
            race->middle = ++self->time;
    }
}

/* A loop in a statement expression may come back to where they start. */
static bool is_under_way(const Footprints *self, const OpenOrder *order) {
    for (int i = self->races.count - 1;
         i >= 0 && self->races.items[i].depth == self->machine->frames.count; i--)
        if (self->races.items[i].order == order)
            return true;
    return false;
}

bool footprints_follow(Footprints *self, Machine *machine) {
    const CallFrame *frame = &ARRAY_LAST(machine->frames);
    const OpenOrders *starting = self->starting[frame->function];
    if (!self->races.count && !(starting && starting[frame->next].count))
        return true;
    World world = *machine->world;
    self->machine = machine;
    self->has_met = false;
    end_sides(self);
    for (int i = 0; starting && i < starting[frame->next].count; i++) {
        const OpenOrder *order = starting[frame->next].items[i];
        if (!is_under_way(self, order))
            ARRAY_PUSH(self->arena, &self->races,
                       (Race){order, machine->frames.count, ++self->time, 0});
        end_sides(self);
    }
    if (self->races.count)
        touch_by(self, machine_instruction(machine));
    *machine->world = world; /* what was evaluated here has not overflowed in the run */
    return !self->has_met;
}

bool footprints_are_settled(const Footprints *self) {
    return !self->races.count;
}

void footprints_abandon(Footprints *self) {
    self->races.count = 0;
}
