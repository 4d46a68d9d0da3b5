#include "c/run/call.h"

#include <string.h>

#include "c/code/examined.h"

enum { SLOTS_FOR_WORK = 4, WORK_FOR_CALL = 8, STACK_ALIGNMENT = 8 };
enum { DEEPEST_PURE_CALL = 4, MOST_WORK_FOR_PURITY = 100000 };

static const CodeFunction *function_at(const Machine *self, int index) {
    return &self->world->code->functions.items[index];
}

static const CodeVariable *variable_at(const Machine *self, int index) {
    return &self->world->code->variables.items[index];
}

void call_push(Machine *self, int function) {
    int count = function_at(self, function)->locals.count;
    examined_note(function);
    ARRAY_PUSH(self->arena, &self->frames,
               (CallFrame){.function = function,
                           .first_slot = self->slots.count,
                           .further = UNKNOWN_DATUM});
    self->slots.items = array_reserve(self->arena, self->slots.items, self->slots.count, count + 1,
                                      &self->slots.capacity, sizeof(Datum));
    memset(self->slots.items + self->slots.count, 0, (size_t)count * sizeof(Datum));
    self->slots.count += count;
    self->work += WORK_FOR_CALL + count / SLOTS_FOR_WORK;
}

void call_pop(Machine *self) {
    CallFrame frame = ARRAY_LAST(self->frames);
    Ints locals = function_at(self, frame.function)->locals;
    for (int i = 0; i < locals.count; i++) {
        Datum slot = self->slots.items[frame.first_slot + i];
        if (slot.kind == DATUM_POINTER && variable_at(self, locals.items[i])->is_in_memory &&
            memory_object(self, slot))
            memory_release(self, slot.object);
    }
    for (int object = frame.stack_objects; object;) {
        int next = self->objects.items[object].next;
        memory_release(self, object);
        object = next;
    }
    self->slots.count = frame.first_slot;
    self->frames.count--;
}

Datum call_allocate(Machine *self, Datum size) {
    Datum pointer =
        memory_allocate(self, OBJECT_STACK, size,
                        self->world->code->platform.pointer_bits < 32 ? 1 : STACK_ALIGNMENT);
    self->objects.items[pointer.object].next = ARRAY_LAST(self->frames).stack_objects;
    ARRAY_LAST(self->frames).stack_objects = pointer.object;
    return pointer;
}

static const Expr *name_of(Expr *room, const Machine *self, int variable) {
    *room =
        (Expr){.kind = EXPR_VARIABLE, .index = variable, .type = variable_at(self, variable)->type};
    return room;
}

/* An aggregate's value is its address. */
static void pass(Machine *self, Address target, Datum value, const Type *from) {
    if (type_is_scalar(from) != type_is_scalar(target.type) ||
        (!type_is_scalar(from) && from->size != target.type->size))
        machine_fail(self, STATUS_STUCK);
    else if (type_is_scalar(from))
        memory_store(self, target, datum_convert(self, value, from, target.type));
    else
        memory_copy(self, target.pointer, value, datum_of(from->size));
    memory_scramble_padding(self, target.pointer, target.type);
}

static void pass_to_variable(Machine *self, int variable, Datum value, const Type *from) {
    Expr room;
    const Expr *target = name_of(&room, self, variable);
    if (type_is_scalar(from) && type_is_scalar(target->type))
        assign(self, target, datum_convert(self, value, from, target->type));
    else
        pass(self, locate(self, target), value, from);
}

static void pass_further(Machine *self, Exprs arguments, const Datum *values, int first) {
    int64_t size = 0;
    for (int i = first; i < arguments.count; i++)
        size += type_variadic_size(arguments.items[i]->type);
    Datum next = ARRAY_LAST(self->frames).further = call_allocate(self, datum_of(size));
    cells_reset(memory_object(self, next), UNKNOWN_DATUM);
    for (int i = first; i < arguments.count; i++) {
        const Type *type = arguments.items[i]->type;
        pass(self, (Address){.pointer = next, .type = type}, values[i], type);
        next.number += type_variadic_size(type);
    }
}

/* The arguments are the last slots. They stay after the callee's locals, for a summary to get. */
static void enter(Machine *self, int callee, Exprs arguments) {
    const CodeFunction *function = function_at(self, callee);
    int count = arguments.count;
    self->slots.count -= count;
    self->slots.items =
        array_reserve(self->arena, self->slots.items, self->slots.count + count,
                      function->locals.count + 1, &self->slots.capacity, sizeof(Datum));
    Datum *given = self->slots.items + self->slots.count;
    Datum *values = memmove(given + function->locals.count, given, (size_t)count * sizeof(Datum));
    call_push(self, callee);
    self->slots.count += count;
    ARRAY_LAST(self->frames).argument_count = count;
    for (int i = 0; i < function->parameters.count; i++)
        if (i < count)
            pass_to_variable(self, function->parameters.items[i], values[i],
                             arguments.items[i]->type);
        else if (!variable_at(self, function->parameters.items[i])->is_in_memory)
            *slot_of(self, function->parameters.items[i]) = UNKNOWN_DATUM;
    if (function->type->is_variadic)
        pass_further(self, arguments, values, function->parameters.count);
    if (function->summary == NO_INDEX) {
        self->slots.count -= count;
        ARRAY_LAST(self->frames).argument_count = 0;
    }
}

static const Type *pointee_of(const Expr *pointer) {
    while (pointer->kind == EXPR_CONVERT && pointer->operands[0]->type->kind == TYPE_POINTER)
        pointer = pointer->operands[0];
    return pointer->kind == EXPR_ADDRESS ? pointer->operands[0]->type : pointer->type->target;
}

/* What a function of the C library that has no model may write through the argument. A struct that
 * the library has made is its own. It may call a function at once, unless that is a handler. */
static void expose(Machine *self, const CodeFunction *callee, const Expr *argument, Datum value) {
    bool is_pointer = value.kind == DATUM_POINTER;
    if (type_points_to_function(argument->type)) {
        if (is_pointer && value.object == SPACE_CODE && !strstr(callee->name, "sig"))
            machine_fail(self, STATUS_STUCK);
        return;
    }
    memory_scramble_beyond(self, value);
    if (argument->type->points_to_const ||
        (!memory_object(self, value) && pointee_of(argument)->kind == TYPE_RECORD))
        return;
    memory_scramble(self, is_pointer ? value : datum_pointer(SPACE_FOREIGN, 0), UNKNOWN_DATUM);
}

static void spoil_errno(Machine *self) {
    ARRAY_EACH (index, self->world->code->statics) {
        Expr room;
        if (variable_at(self, *index)->is_library &&
            !strcmp(variable_at(self, *index)->name, "errno"))
            assign(self, name_of(&room, self, *index), UNKNOWN_DATUM);
    }
}

/* Unseen code is the environment, and does no more than the run needs. The C library is not free
 * to, so what a function without a model gives and writes is unknown. */
static void call_unseen(Machine *self, const Instruction *call, const CodeFunction *callee) {
    World *world = self->world;
    bool is_free = !callee || !(callee->is_standard || callee->is_assembly);
    const Datum *values = self->slots.items + (self->slots.count -= call->arguments.count);
    if (!world->choose || (callee && callee->is_library)) {
        machine_fail(self, STATUS_STUCK);
        return;
    }
    for (int i = 0; i < call->arguments.count; i++) {
        const Expr *argument = call->arguments.items[i];
        if (argument->type->kind != TYPE_POINTER || (callee && callee->is_quiet))
            continue;
        const Object *object = memory_object(self, values[i]);
        int64_t size = pointee_of(argument)->size;
        if (!is_free)
            expose(self, callee, argument, values[i]);
        else if (world->receives_through_arguments && size > 0 && object && !object->is_constant &&
                 !argument->type->points_to_const)
            memory_fill(self, values[i], (Datum){0}, datum_of(size));
    }
    if (callee && callee->is_standard)
        spoil_errno(self);
    const Expr *target = call->target;
    if (target && !type_is_scalar(target->type)) {
        memory_fill(self, locate(self, target).pointer, is_free ? (Datum){0} : UNKNOWN_DATUM,
                    datum_of(target->type->size));
    } else if (target) {
        Choice choice = {.kind = CHOICE_RESULT,
                         .type = target->type,
                         .site = call,
                         .name = variable_at(self, target->index)->name};
        assign(self, target,
               is_free                              ? world->choose(world->context, self, &choice)
               : target->type->kind == TYPE_POINTER ? datum_pointer(SPACE_FOREIGN, 0)
                                                    : UNKNOWN_DATUM);
    }
    if (callee && callee->never_returns)
        machine_fail(self, STATUS_ENDED);
    else if (self->status == STATUS_RUNNING)
        ARRAY_LAST(self->frames).next++;
}

/* NO_INDEX for a function that the environment has made up. */
static int callee_of(Machine *self, const Instruction *call) {
    if (instruction_callee(call) != NO_INDEX)
        return instruction_callee(call);
    Datum pointer = evaluate(self, call->value);
    const Object *object = memory_object(self, pointer);
    if (pointer.kind != DATUM_POINTER || pointer.term || pointer.object == SPACE_FOREIGN ||
        pointer.object == SPACE_ABSOLUTE)
        machine_fail(self, STATUS_STUCK);
    else if (pointer.object == SPACE_CODE && pointer.number >= function_address(0) &&
             pointer.number < function_address(self->world->code->functions.count))
        return (int)(pointer.number - function_address(0));
    else if (!object || object->kind != OBJECT_MADE_UP)
        machine_fail(self, STATUS_INVALID_ACCESS);
    return NO_INDEX;
}

/* Whether it changes nothing but its own variables, as far as `depth` levels of calls show. */
static bool is_pure(Machine *self, const CodeFunction *function, int depth) {
    if (function->model != NO_INDEX)
        function = function_at(self, function->model);
    self->work += function->instructions.count / SLOTS_FOR_WORK;
    ARRAY_EACH (each, function->instructions) {
        int root = each->target ? expr_root(each->target) : NO_INDEX;
        int callee = each->operation == OP_CALL ? instruction_callee(each) : NO_INDEX;
        if ((each->target && (root == NO_INDEX || variable_at(self, root)->function == NO_INDEX)) ||
            (each->operation == OP_CALL &&
             (callee == NO_INDEX || !depth ||
              !is_pure(self, function_at(self, callee), depth - 1))) ||
            (each->operation == OP_PRIMITIVE && each->detail != PRIMITIVE_SOME &&
             each->detail != PRIMITIVE_ANY && each->detail != PRIMITIVE_SQUARE_ROOT &&
             each->detail != PRIMITIVE_GIVE_UP))
            return false;
    }
    return function->instructions.count > 0 && self->work < MOST_WORK_FOR_PURITY;
}

/* The depth of the innermost call that has a summary, among the library's that are on top of the
 * first `count`; or 0. */
static int summarised_depth(const Machine *self, int count) {
    for (int depth = count - 1; depth > 0; depth--) {
        const CodeFunction *function = function_at(self, self->frames.items[depth].function);
        if (!function->is_library || function->summary != NO_INDEX)
            return function->is_library ? depth : 0;
    }
    return 0;
}

bool call_is_back_from_model(const Machine *self) {
    for (int count = self->frames.count - 1;
         count > 0 && count >= self->frames.count - DEEPEST_PURE_CALL - 1; count--)
        if (!function_at(self, self->frames.items[count].function)->is_library &&
            summarised_depth(self, count))
            return true;
    return false;
}

/* A definition that has a summary calls back more or less often than the real function, as that of
 * `qsort` does. So it gives up on a function that has effects. */
void call_execute(Machine *self, const Instruction *call) {
    const Code *code = self->world->code;
    int callee = callee_of(self, call);
    int first = self->slots.count;
    ARRAY_EACH (argument, call->arguments) {
        Datum value = type_is_scalar((*argument)->type) ? evaluate(self, *argument)
                                                        : locate(self, *argument).pointer;
        ARRAY_PUSH(self->arena, &self->slots, value);
    }
    const CodeFunction *function = callee == NO_INDEX ? NULL : function_at(self, callee);
    if (function && (function->damage.kind || (instruction_callee(call) == NO_INDEX &&
                                               summarised_depth(self, self->frames.count) &&
                                               !is_pure(self, function, DEEPEST_PURE_CALL))))
        machine_fail(self, STATUS_STUCK);
    if (self->status != STATUS_RUNNING) {
        self->slots.count = first;
        return;
    }
    if (function && function->model != NO_INDEX)
        function = function_at(self, callee = function->model);
    if (!function || !function->instructions.count) {
        call_unseen(self, call, function);
        return;
    }
    int caller = ARRAY_LAST(self->frames).function;
    self->has_stepped =
        !function->is_library && (caller != code->entry || function_at(self, caller)->is_exported);
    enter(self, callee, call->arguments);
}

void call_return(Machine *self) {
    if (self->frames.count == 1) {
        self->status = self->has_lost_callers ? STATUS_STUCK : STATUS_ENDED;
        return;
    }
    int result = function_at(self, ARRAY_LAST(self->frames).function)->result;
    Expr room;
    const Expr *source = result == NO_INDEX ? NULL : name_of(&room, self, result);
    Datum value = !source                        ? UNKNOWN_DATUM
                  : type_is_scalar(source->type) ? evaluate(self, source)
                                                 : address_of_variable(self, result);
    self->frames.count--; /* the callee's objects live on until the result is passed */
    const Expr *target = machine_instruction(self)->target;
    if (target)
        pass_to_variable(self, target->index, value, source ? source->type : target->type);
    ARRAY_LAST(self->frames).next++;
    self->frames.count++;
    call_pop(self);
}

/* What the model has done so far is among what its summary allows. */
void call_give_up(Machine *self) {
    int depth = summarised_depth(self, self->frames.count);
    if (!depth)
        return;
    CallFrame frame = self->frames.items[depth];
    const CodeFunction *model = function_at(self, frame.function);
    while (self->frames.count > depth)
        call_pop(self);
    Datum *slots = self->slots.items + frame.first_slot;
    memmove(slots, slots + model->locals.count, (size_t)frame.argument_count * sizeof(Datum));
    self->slots.count += frame.argument_count;
    self->status = STATUS_RUNNING;
    enter(self, model->summary, machine_instruction(self)->arguments);
}
