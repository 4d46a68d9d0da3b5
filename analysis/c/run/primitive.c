/* The primitives that c/library/primitives.h describes. */
#include "c/run/call.h"
#include "c/run/ticks.h"

#include <string.h>

enum { MOST_ARGUMENTS = 3 };

static Datum read_input(Machine *self, const Instruction *instruction, const Datum *arguments) {
    World *world = self->world;
    const Instruction *site = machine_own_instruction(self);
    if (!world->choose || !site)
        return machine_fail(self, STATUS_STUCK);
    int callee = site->operation == OP_CALL && !machine_is_in_clock(self) ? instruction_callee(site)
                                                                          : NO_INDEX;
    Choice choice = {
        .kind = CHOICE_INPUT,
        .type = instruction->target->type,
        .site = site,
        .name = callee == NO_INDEX
                    ? instruction->name
                    : arena_format(world->arena, "%s()", world->code->functions.items[callee].name),
        .bounds = instruction->arguments.count >= 2 ? arguments : NULL};
    static const char prefix[] = "__named_input_";
    const CodeFunction *reader = &world->code->functions.items[ARRAY_LAST(self->frames).function];
    if (reader->is_library && !strncmp(reader->name, prefix, strlen(prefix))) {
        choice.name = reader->name + strlen(prefix);
        choice.offset = 1; /* no System has it */
    }
    return world->choose(world->context, self, &choice);
}

/* A size that may grow without bound cannot count on getting a block. */
static Datum allocate(Machine *self, Datum size, bool is_zeroed) {
    enum { LIKELY_BITS = 36 }; /* as in c/library/heap.c */
    int bits = self->world->code->platform.pointer_bits;
    if (size.term && machine_decide(self, integer_fits(self->world->arena, size.term,
                                                       bits > LIKELY_BITS ? LIKELY_BITS : bits - 1,
                                                       false)) != TRUTH_TRUE)
        return datum_pointer(SPACE_FOREIGN, 0);
    Datum block = memory_allocate(self, OBJECT_HEAP, size, bits < 32 ? 1 : bits / 4);
    if (is_zeroed)
        cells_reset(memory_object(self, block), datum_of(0));
    return block;
}

/* The block that the pointer is the start of, or NULL. */
static const Object *block_at(Machine *self, Datum pointer) {
    const Object *object = memory_object(self, pointer);
    if (pointer.kind != DATUM_POINTER || pointer.term || pointer.object == SPACE_FOREIGN)
        machine_fail(self, STATUS_STUCK);
    else if (!object ||
             (object->kind != OBJECT_MADE_UP && (object->kind != OBJECT_HEAP || pointer.number)))
        machine_fail(self, STATUS_INVALID_ACCESS);
    return self->status == STATUS_RUNNING ? object : NULL;
}

static void release(Machine *self, Datum pointer) {
    bool is_foreign = pointer.kind == DATUM_POINTER && pointer.object == SPACE_FOREIGN;
    if (!datum_is_null(pointer) && !is_foreign && block_at(self, pointer))
        memory_release(self, pointer.object);
}

static Datum size_of_block(Machine *self, Datum pointer) {
    const Object *block = block_at(self, pointer);
    return block && block->size.kind == DATUM_INTEGER ? block->size : UNKNOWN_DATUM;
}

/* Whether the string may have a conversion `%n`. */
static bool may_count(Machine *self, Datum format) {
    const Type *byte = type_integer(self->world->arena, 8, false);
    for (bool is_in_conversion = false;; format.number++) {
        Datum letter = format.term ? UNKNOWN_DATUM
                                   : memory_load(self, (Address){.pointer = format, .type = byte},
                                                 (Choice){.kind = CHOICE_MEMORY, .type = byte});
        if (!datum_is_concrete(letter) || !letter.number ||
            (is_in_conversion && letter.number == 'n'))
            return !datum_is_zero(letter);
        is_in_conversion = is_in_conversion
                               ? strchr("0123456789$#-+ '.*IhlqLjzZt", (int)letter.number) != NULL
                               : letter.number == '%';
    }
}

static void scramble_further(Machine *self) {
    const Code *code = self->world->code;
    const CallFrame *frame = &ARRAY_LAST(self->frames);
    while (frame > self->frames.items && code->functions.items[frame[-1].function].is_library &&
           frame->further.kind != DATUM_POINTER)
        frame--;
    const Object *further = memory_object(self, frame->further);
    if (!further) {
        memory_scramble_all(self);
        return;
    }
    const Instruction *call =
        &code->functions.items[frame[-1].function].instructions.items[frame[-1].next];
    int64_t offset = 0;
    for (int i = code->functions.items[frame->function].parameters.count; i < call->arguments.count;
         i++) {
        const Type *type = call->arguments.items[i]->type;
        if (type->kind == TYPE_POINTER)
            memory_scramble(self,
                            pointer_from_integer(
                                self, cells_read(self, further, 8 * offset, type->bits, false)),
                            UNKNOWN_DATUM);
        offset += type_variadic_size(type);
    }
}

static void assume(Machine *self, Datum condition) {
    Truth holds = datum_decide(self, condition);
    if (holds != TRUTH_TRUE)
        machine_fail(self, holds == TRUTH_FALSE ? STATUS_DISCARDED : STATUS_STUCK);
}

static Datum perform(Machine *self, const Instruction *instruction, const Datum *arguments) {
    const Type *type = instruction->target ? instruction->target->type : NULL;
    switch ((Primitive)instruction->detail) {
    case PRIMITIVE_INPUT:
        return read_input(self, instruction, arguments);
    case PRIMITIVE_SOME:
        return datum_decide(self, integer_operate(self, EXPR_EQUAL, type, arguments[0],
                                                  arguments[1])) == TRUTH_TRUE
                   ? arguments[0]
                   : range_between(arguments[0], arguments[1], type);
    case PRIMITIVE_ANY:
        return type->kind == TYPE_POINTER ? datum_pointer(SPACE_FOREIGN, 0) : UNKNOWN_DATUM;
    case PRIMITIVE_SUCCEEDS:
        return self->world->choose ? datum_of(1) : machine_fail(self, STATUS_MAY_FAIL);
    case PRIMITIVE_ALLOCATE:
        return allocate(self, arguments[0], !datum_is_zero(arguments[1]));
    case PRIMITIVE_ALLOCA:
        return call_allocate(self, arguments[0]);
    case PRIMITIVE_SIZE:
        return size_of_block(self, arguments[0]);
    case PRIMITIVE_SQUARE_ROOT:
        return floating_square_root(self, type, arguments[0]);
    case PRIMITIVE_RELEASE:
        release(self, arguments[0]);
        break;
    case PRIMITIVE_COPY:
    case PRIMITIVE_MOVE:
        if (instruction->detail == PRIMITIVE_COPY &&
            memory_overlaps(self, arguments[0], arguments[1], arguments[2]))
            return machine_fail(self, STATUS_STUCK);
        memory_copy(self, arguments[0], arguments[1], arguments[2]);
        break;
    case PRIMITIVE_FILL:
        memory_fill(self, arguments[0], integer_wrap(self, arguments[1], 8, false), arguments[2]);
        break;
    case PRIMITIVE_RECEIVE:
        memory_fill(self, arguments[0], (Datum){0}, arguments[1]);
        break;
    case PRIMITIVE_SCRAMBLE:
        memory_scramble(self, arguments[0], arguments[1]);
        break;
    case PRIMITIVE_KEEP:
        break;
    case PRIMITIVE_SCRAMBLE_KEPT: /* the machine does not follow which objects those are */
        memory_scramble_all(self);
        break;
    case PRIMITIVE_SCRAMBLE_ARGUMENTS:
    case PRIMITIVE_SCRAMBLE_COUNTS:
        if (instruction->detail == PRIMITIVE_SCRAMBLE_ARGUMENTS || may_count(self, arguments[0]))
            scramble_further(self);
        break;
    case PRIMITIVE_END:
        return machine_fail(self, STATUS_ENDED);
    case PRIMITIVE_ASSUME:
        assume(self, arguments[0]);
        break;
    case PRIMITIVE_GIVE_UP:
        return machine_fail(self, STATUS_STUCK);
    case PRIMITIVE_INVALID:
        return machine_fail(self, STATUS_INVALID_ACCESS);
    case PRIMITIVE_OBSERVE:
        break;
    }
    return UNKNOWN_DATUM;
}

void primitive_execute(Machine *self, const Instruction *instruction) {
    Datum arguments[MOST_ARGUMENTS] = {0};
    for (int i = 0; i < instruction->arguments.count; i++) {
        Datum value = evaluate(self, instruction->arguments.items[i]);
        if (i < MOST_ARGUMENTS)
            arguments[i] = value;
    }
    Datum result =
        self->status == STATUS_RUNNING ? perform(self, instruction, arguments) : UNKNOWN_DATUM;
    if (instruction->target)
        assign(self, instruction->target, result);
    if (self->status == STATUS_RUNNING)
        ARRAY_LAST(self->frames).next++;
}
