#include "c/run/probe.h"

#include "c/code/print.h"
#include "c/run/datum.h"
#include "c/run/transcript.h"

/* In milliseconds of work. */
enum { FIRST_RUN = 12, LATER_RUN = 2 };

/* In each run, every input has one of these values, as far as its range allows. */
static const int VALUES[] = {0, 1, 'a', -1, 30000};

typedef struct {
    const ProbeRequest *request;
    World world;
    int value;
    bool has_chosen;
    /* An overflow, which counts once its loop has been left. */
    Undefined overflow;
    int64_t overflow_time;
    int overflow_depth;
    const CodeLoop *overflow_loop;
} Probe;

static Datum within_bounds(Machine *machine, const Choice *choice, int wish) {
    const Type *type = choice->type;
    Datum value = integer_wrap(machine, datum_of(wish), type->bits, type->is_signed);
    if (!choice->bounds)
        return value;
    if (!datum_is_concrete(choice->bounds[0]) || !datum_is_concrete(choice->bounds[1]))
        return UNKNOWN_DATUM;
    return value.number < choice->bounds[0].number   ? choice->bounds[0]
           : value.number > choice->bounds[1].number ? choice->bounds[1]
                                                     : value;
}

static Datum choose(void *context, Machine *machine, const Choice *choice) {
    Probe *self = context;
    const ProbeRequest *request = self->request;
    Ints parameters = request->code->functions.items[request->entry].parameters;
    bool is_argc = choice->kind == CHOICE_VARIABLE && request->entry == request->code->entry &&
                   ints_find(parameters, choice->variable) == 0;
    bool is_input =
        choice->kind == CHOICE_INPUT || (choice->kind == CHOICE_RESULT && !request->is_disturbed);
    if (!type_is_integer(choice->type) || !(is_argc || is_input))
        return UNKNOWN_DATUM;
    self->has_chosen = true;
    return is_argc ? datum_of(1 + (self->value != 0)) : within_bounds(machine, choice, self->value);
}

static void loosen(Machine *machine, const bool *variables) {
    ARRAY_EACH (variable, machine->world->code->statics)
        if (variables && variables[*variable])
            machine_loosen(machine, *variable);
}

static bool is_within_goal(const Probe *self, const Machine *machine) {
    const ProbeRequest *request = self->request;
    ARRAY_EACH (frame, machine->frames)
        if (frame->function == request->function && frame->next >= request->first &&
            frame->next < request->end)
            return true;
    return request->function == NO_INDEX;
}

static void find_access(void *found, const Expr *expr) {
    *(bool *)found |= expr_is_lvalue(expr) && expr->kind != EXPR_VARIABLE;
}

/* The innermost loop statement around the instruction, if its test reads only variables. */
static const CodeLoop *counted_loop(const CodeFunction *function, int instruction) {
    const CodeLoop *innermost = code_loop_around(function, instruction);
    bool reads_memory = false;
    for (int i = innermost ? innermost->head : 0; innermost && i < innermost->end; i++)
        if (function->instructions.items[i].is_loop_test)
            instruction_visit(&function->instructions.items[i], find_access, &reads_memory);
    return reads_memory ? NULL : innermost;
}

static Undefined step_at(const Machine *machine, UndefinedKind kind, const Instruction *own) {
    const World *world = machine->world;
    const Expr *operation = machine->operation;
    int callee = own->operation == OP_CALL ? instruction_callee(own) : NO_INDEX;
    if (own != machine_instruction(machine))
        return (Undefined){.kind = kind,
                           .place = own->place,
                           .operation =
                               callee == NO_INDEX
                                   ? NULL
                                   : arena_format(world->arena, "%s()",
                                                  world->code->functions.items[callee].name)};
    bool is_named = operation && expr_is_lvalue(operation) == (kind == UNDEFINED_ACCESS);
    Undefined step = {.kind = kind,
                      .place = own->place,
                      .operation =
                          is_named ? expr_string(world->arena, world->code, operation) : NULL};
    if (is_named && operation->kind == EXPR_ELEMENT && expr_root(operation) != NO_INDEX)
        step.object = expr_string(world->arena, world->code, operation->operands[0]);
    return step;
}

static bool calls_unseen_code(const Code *code, const Instruction *instruction) {
    if (instruction->operation != OP_CALL)
        return false;
    int callee = instruction_callee(instruction);
    return callee != NO_INDEX && code_is_unseen(&code->functions.items[callee]);
}

static void advance(Probe *self, Machine *machine) {
    const Code *code = self->request->code;
    CallFrame before = ARRAY_LAST(machine->frames);
    const CodeFunction *function = &code->functions.items[before.function];
    const Instruction *instruction = machine_instruction(machine);
    int depth = machine->frames.count;
    self->world.overflow_at = NULL;
    machine_step(machine);
    if (calls_unseen_code(code, instruction))
        loosen(machine, self->request->is_disturbed);
    if (!self->world.overflow_at || self->overflow_loop || self->has_chosen ||
        function->is_library || self->world.overflow != SIGNED_MACHINE ||
        !is_within_goal(self, machine))
        return;
    self->overflow_loop = counted_loop(function, before.next);
    self->overflow_depth = depth;
    self->overflow_time = machine->instruction_count;
    if (self->overflow_loop)
        self->overflow = world_overflow(&self->world);
}

static bool has_left_loop(const Probe *self, const Machine *machine) {
    if (!self->overflow_loop || self->has_chosen)
        return false;
    if (machine->frames.count < self->overflow_depth)
        return true;
    int next = machine->frames.items[self->overflow_depth - 1].next;
    return next < self->overflow_loop->head || next >= self->overflow_loop->end;
}

/* Sets the undefined step and the time at which it is made. */
static void run_once(Probe *self, ProbeResult *result) {
    Machine *machine = machine_new(&self->world);
    machine_initialise(machine, self->request->entry);
    bool has_started = machine->status == STATUS_RUNNING;
    loosen(machine, self->request->is_loose);
    while (machine->status == STATUS_RUNNING && !has_left_loop(self, machine))
        advance(self, machine);
    bool has_failed =
        machine->status == STATUS_INVALID_ACCESS || machine->status == STATUS_ZERO_DIVISOR;
    result->execution.instruction_count = machine->instruction_count;
    if (has_left_loop(self, machine)) {
        result->undefined = self->overflow;
        result->execution.instruction_count = self->overflow_time;
    } else if (has_failed && has_started && self->request->finds_accesses &&
               is_within_goal(self, machine)) {
        result->undefined = step_at(
            machine, machine->status == STATUS_ZERO_DIVISOR ? UNDEFINED_DIVISION : UNDEFINED_ACCESS,
            machine_own_instruction(machine));
    }
    machine_delete(machine);
}

ProbeResult probe_run(Arena *arena, Budget *budget, const ProbeRequest *request) {
    ProbeResult result = {0};
    for (size_t i = 0; i < sizeof VALUES / sizeof *VALUES; i++) {
        Budget part = budget_part(budget, (i ? LATER_RUN : FIRST_RUN) * WORK_PER_MILLISECOND);
        Probe self = {.request = request, .value = VALUES[i]};
        self.world = (World){.arena = arena,
                             .budget = &part,
                             .code = request->code,
                             .overflow = request->overflow,
                             .choose = choose,
                             .receives_through_arguments = true,
                             .context = &self};
        run_once(&self, &result);
        if (result.undefined.kind) {
            AloneResult run = {.execution = result.execution, .is_cut_short = true};
            AloneRequest again = {
                .world = &self.world, .entry = request->entry, .atoms = request->atoms};
            transcript_write(arena, &again, NULL, 0, &run);
            return (ProbeResult){result.undefined, run.execution, run.shown};
        }
        if (!self.has_chosen)
            break;
    }
    return result;
}
