#include "c/search/script.h"

#include "c/run/evaluate.h"
#include "c/run/shadow.h"
#include "c/run/ticks.h"

#include <float.h>

enum { MOST_INPUTS = 1 << 16, MOST_ELEMENTS_APART = 4096, MOST_ARGUMENTS = 8 };

/* They tell apart the sources at one place. */
typedef enum { ROLE_VALUE, ROLE_OFFSET, ROLE_GUESS } Role;

Stage *stage_new(Budget *budget, const SearchRequest *request, const Target *target, int entry,
                 StageKind kind) {
    Arena *arena = arena_new();
    Stage *self = ARENA_NEW(arena, Stage, 1);
    *self = (Stage){.arena = arena,
                    .request = request,
                    .target = target,
                    .world = {.arena = arena,
                              .budget = budget,
                              .code = request->code,
                              .overflow = request->overflow,
                              .minds_shifts = true,
                              .chooses_copied_bytes = true},
                    .kind = kind,
                    .circuit.arena = arena};
    Machine *start = self->start = machine_new(&self->world);
    machine_initialise(start, entry);
    if (start->status != STATUS_RUNNING)
        return self;
    ARRAY_EACH (variable, request->code->statics)
        if (request->is_loose[*variable] && (kind != STAGE_REAL || entry != request->code->entry))
            machine_loosen(start, *variable);
    if (kind == STAGE_AT_HEAD)
        ARRAY_LAST(start->frames).next = target->loop->head;
    return self;
}

void stage_delete(Stage *self) {
    machine_delete(self->start);
    arena_delete(self->arena);
}

Player player_new(Arena *arena, Stage *stage, Script script) {
    Player self = {.arena = arena, .stage = stage};
    ARRAY_EACH (cue, script)
        map_put(arena, &self.cues, (uint64_t)cue->input, cue);
    return self;
}

static bool is_reached_through(const Stage *self, int input, const Type *record) {
    for (; input != NO_INDEX; input = stage_source(self, input)->parent)
        if (stage_source(self, input)->choice.type->target == record)
            return true;
    return false;
}

static int source_of(const Player *player, Machine *machine, const Choice *choice, Role role) {
    Stage *self = player->stage;
    const Type *type = choice->type;
    InputSource source = {.choice = *choice,
                          .parent = NO_INDEX,
                          .variable = NO_INDEX,
                          .unseen_call = player->unseen_call};
    uint64_t place = map_key(machine_instruction(machine));
    uint64_t detail = map_key(machine_own_instruction(machine));
    if (choice->kind == CHOICE_VARIABLE) {
        source.variable = choice->variable;
        place = detail = 0;
    } else if (choice->kind == CHOICE_MEMORY) {
        const Object *object = memory_object(machine, choice->pointer);
        if (object)
            *(object->kind == OBJECT_MADE_UP ? &source.parent : &source.variable) = object->origin;
        place = (uint64_t)choice->pointer.number;
        detail = (uint64_t)choice->bit;
    }
    int parts[] = {(int)role,  (int)choice->kind, source.parent,   source.variable,
                   type->bits, (int)type->kind,   type->is_signed, choice->width};
    uint64_t key = hash_bytes(hash_combine(hash_combine(0, place), detail), parts, sizeof parts);
    const int *known = map_get(&self->source_numbers, key);
    if (known)
        return *known;
    source.choice.bounds = NULL;
    source.is_link = type->kind == TYPE_POINTER && type->target->kind == TYPE_RECORD &&
                     is_reached_through(self, source.parent, type->target);
    map_put(self->arena, &self->source_numbers, key,
            ARENA_COPY(self->arena, int, &self->sources.count, 1));
    ARRAY_PUSH(self->arena, &self->sources, source);
    return self->sources.count - 1;
}

/* The source's next input. `usual` is its value if nothing else is said. */
static Cue *next_cue(Player *self, int number, Sort sort, Wide usual) {
    Stage *stage = self->stage;
    InputSource *source = &stage->sources.items[number];
    while (self->tallies.count <= number)
        ARRAY_PUSH(self->arena, &self->tallies, (Tally){0});
    Tally *tally = &self->tallies.items[number];
    if (tally->count == source->inputs.count) {
        ARRAY_PUSH(stage->arena, &source->inputs, stage->circuit.inputs.count);
        ARRAY_PUSH(stage->arena, &stage->sources_of_inputs, number);
        circuit_input(&stage->circuit, sort);
    }
    int input = source->inputs.items[tally->count];
    const Cue *set = map_get(&self->cues, (uint64_t)input);
    tally->latest = set                                      ? set->value
                    : tally->count && self->is_within_target ? tally->latest
                                                             : (Signal){.integer = usual};
    tally->count++;
    ARRAY_PUSH(self->arena, &self->given, (Cue){input, tally->latest});
    return &ARRAY_LAST(self->given);
}

static Datum shadowed(const Machine *machine, int input, Datum value) {
    Shadows *shadows = machine->world->shadows;
    return shadows ? shadow_attach(shadows, value,
                                   (Shadow){.gate = shadows->circuit->inputs.items[input]})
                   : value;
}

static Wide filling_of(const Player *self, const InputSource *source) {
    const InputSource *first =
        self->fill.count ? stage_source(self->stage, self->fill.first.input) : NULL;
    if (!first || source->parent != first->parent || source->variable != first->variable ||
        source->choice.kind != CHOICE_MEMORY ||
        source->choice.type->size != first->choice.type->size ||
        source->choice.type->is_signed != first->choice.type->is_signed || source->choice.width)
        return 0;
    Wide distance = source->choice.pointer.number - first->choice.pointer.number;
    return distance > 0 && distance <= self->fill.count * first->choice.type->size
               ? self->fill.first.value.integer
               : 0;
}

static Datum choose_integer(Player *self, Machine *machine, const Choice *choice) {
    const Type *type = choice->type;
    Sort sort = sort_of_bits(type->kind == TYPE_BOOL ? 1
                             : choice->width         ? choice->width
                                                     : type->bits,
                             type->is_signed);
    const Datum *bounds = choice->bounds;
    int source = source_of(self, machine, choice, ROLE_VALUE);
    Cue *cue = next_cue(self, source, sort, filling_of(self, &self->stage->sources.items[source]));
    if (!bounds)
        return shadowed(machine, cue->input, datum_of(cue->value.integer));
    /* Of a bound that is not known, only a natural number's 0 is sure. */
    Datum high = datum_is_concrete(bounds[1]) ? bounds[1] : datum_of(0);
    if (!datum_is_concrete(bounds[0]) || bounds[0].number > high.number ||
        (!datum_is_concrete(bounds[1]) && type->is_signed))
        return machine_fail(machine, STATUS_STUCK);
    Wide *number = &cue->value.integer;
    *number = *number < bounds[0].number ? bounds[0].number
              : *number > high.number    ? high.number
                                         : *number;
    Datum value = shadowed(machine, cue->input, datum_of(*number));
    shadow_bound(machine, value, bounds[0], high, DECISION_REQUIRED);
    return value;
}

/* Which of the parameters of `main` the variable is, as the program starts; or a negative number.
 */
static int main_parameter(const Stage *self, int variable) {
    const Code *code = self->request->code;
    return code->entry == NO_INDEX || self->kind == STAGE_AT_HEAD
               ? NO_INDEX
               : ints_find(code->functions.items[code->entry].parameters, variable);
}

static Datum argument_count(Player *self, Machine *machine) {
    const Code *code = self->stage->request->code;
    int variable = code->functions.items[code->entry].parameters.items[0];
    Datum bounds[] = {datum_of(1), datum_of(MOST_ARGUMENTS)};
    Choice choice = {.kind = CHOICE_VARIABLE,
                     .type = code->variables.items[variable].type,
                     .variable = variable,
                     .bounds = bounds};
    if (self->argument_count.kind == DATUM_ARBITRARY)
        self->argument_count = choose_integer(self, machine, &choice);
    return self->argument_count;
}

/* There are `argc` strings, and then null. */
static int argument_way(Player *self, Machine *machine, const Choice *choice) {
    Datum index = datum_of(choice->pointer.number / choice->type->size);
    Datum count = argument_count(self, machine);
    if (index.number >= 0 &&
        datum_decide(machine, integer_operate(machine, EXPR_LESS, &MATHEMATICAL_TYPE, index,
                                              count)) == TRUTH_TRUE)
        return POINTER_FRESH;
    if (datum_decide(machine, integer_operate(machine, EXPR_EQUAL, &MATHEMATICAL_TYPE, index,
                                              count)) != TRUTH_TRUE)
        machine_fail(machine, STATUS_DISCARDED);
    return POINTER_NULL;
}

static Datum choose_real(Player *self, Machine *machine, const Choice *choice) {
    int digits = choice->type->bits;
    if (digits != FLT_MANT_DIG && digits != DBL_MANT_DIG)
        return (Datum){.kind = DATUM_FLOAT, .real = 0};
    const Cue *cue =
        next_cue(self, source_of(self, machine, choice, ROLE_VALUE), (Sort){.digits = digits}, 0);
    return shadowed(machine, cue->input, (Datum){.kind = DATUM_FLOAT, .real = cue->value.real});
}

/* A pointer in an object of the program's own has no value before a call of unseen code. */
static bool is_uninitialised(const Player *self, Machine *machine, const Choice *choice,
                             const InputSource *source) {
    const Code *code = self->stage->request->code;
    int function =
        source->variable == NO_INDEX ? NO_INDEX : code->variables.items[source->variable].function;
    if (self->stage->kind == STAGE_AT_HEAD || choice->kind < CHOICE_MEMORY)
        return false;
    if (function != NO_INDEX)
        return ints_find(code->functions.items[function].parameters, source->variable) < 0 &&
               (choice->kind == CHOICE_VARIABLE || !self->unseen_call);
    const Object *object =
        choice->kind == CHOICE_MEMORY ? memory_object(machine, choice->pointer) : NULL;
    return object && (object->kind == OBJECT_HEAP || object->kind == OBJECT_STACK) &&
           !self->unseen_call;
}

/* Some element of the object that was made up for that input; arbitrary if there is none. */
static Datum pointer_into(Player *self, Machine *machine, const Choice *choice, int origin) {
    const Type *element = choice->type->target;
    for (int i = FIRST_OBJECT; i < machine->objects.count; i++) {
        const Object *object = &machine->objects.items[i];
        if (object->kind != OBJECT_MADE_UP || object->origin != origin)
            continue;
        Datum start = {.kind = DATUM_POINTER, .generation = object->generation, .object = i};
        const Cue *offset =
            next_cue(self, source_of(self, machine, choice, ROLE_OFFSET),
                     (Sort){.low = -MOST_ELEMENTS_APART, .high = MOST_ELEMENTS_APART}, 0);
        return pointer_advance(machine, start,
                               shadowed(machine, offset->input, datum_of(offset->value.integer)),
                               datum_of(element->size > 0 ? element->size : 1));
    }
    return (Datum){0};
}

static Datum choose_pointer(Player *self, Machine *machine, const Choice *choice) {
    Stage *stage = self->stage;
    int number = source_of(self, machine, choice, ROLE_VALUE);
    InputSource source = stage->sources.items[number];
    if (is_uninitialised(self, machine, choice, &source))
        return UNKNOWN_DATUM;
    int usual = !source.is_link                    ? POINTER_FRESH
                : stage->request->has_cyclic_lists ? POINTER_INTO + source.parent
                                                   : POINTER_NULL;
    Cue cue = *next_cue(self, number, (Sort){.high = POINTER_INTO + MOST_INPUTS}, usual);
    if (main_parameter(stage, source.variable) >= 0)
        cue.value.integer = POINTER_FRESH;
    else if (source.parent != NO_INDEX &&
             main_parameter(stage, stage_source(stage, source.parent)->variable) == 1)
        cue.value.integer = argument_way(self, machine, choice);
    if (source.is_link)
        player_offer(self, machine, cue.input, POINTER_FRESH);
    if (cue.value.integer == POINTER_NULL)
        return datum_pointer(SPACE_NULL, 0);
    Datum pointer =
        cue.value.integer == POINTER_FRESH
            ? (Datum){0}
            : pointer_into(self, machine, choice, (int)cue.value.integer - POINTER_INTO);
    return pointer.kind == DATUM_ARBITRARY ? machine_make_up(machine, cue.input) : pointer;
}

void player_offer(const Player *self, Machine *machine, int input, int way) {
    const Cue *given = &ARRAY_LAST(self->given);
    while (given > self->given.items && given->input != input)
        given--;
    if (given->value.integer != way && machine->world->shadows)
        datum_decide(machine,
                     integer_operate(machine, EXPR_EQUAL, &MATHEMATICAL_TYPE,
                                     shadowed(machine, input, datum_of(given->value.integer)),
                                     datum_of(way)));
}

/* What the program itself has stored there, so that no run needs that to be undone. It is arbitrary
 * if there is no such value. */
static Datum stored_in(const Player *self, Machine *machine, const Expr *lvalue) {
    World *world = machine->world;
    World given = *world;
    Status status = machine->status;
    world->watch = NULL;
    Datum held = {0};
    if (lvalue->kind == EXPR_VARIABLE &&
        !world->code->variables.items[lvalue->index].is_in_memory) {
        held = *slot_of(machine, lvalue->index);
    } else {
        Address address = locate(machine, lvalue);
        const Object *object = memory_object(machine, address.pointer);
        if (object)
            held = cells_read(machine, object, 8 * (int64_t)address.pointer.number + address.bit,
                              address.width ? address.width : 8 * lvalue->type->size, true);
    }
    world->choose = NULL;
    Datum value = held.kind > DATUM_UNKNOWN ? evaluate(machine, lvalue) : held;
    *world = given;
    machine->status = status;
    bool is_open = value.kind == DATUM_UNKNOWN && (self->is_disturbed || held.kind != value.kind);
    return is_open ? (Datum){0} : value;
}

int chosen_variable(Machine *machine, const Choice *choice) {
    const Object *object = memory_object(machine, choice->pointer);
    return choice->kind == CHOICE_VARIABLE             ? choice->variable
           : object && object->kind == OBJECT_VARIABLE ? object->origin
                                                       : NO_INDEX;
}

/* Within the target, a clock takes its longest step or none, so that it is back within 16 rounds
 * and the state can repeat. The first read there renews its patience, and another uses that up. */
static Datum drive_clock(Player *self, const Machine *machine, const Choice *choice) {
    if (choice_is_step(machine, choice))
        return datum_is_zero(choice->bounds[0]) ? datum_of(0) : choice->bounds[1];
    if (choice->kind == CHOICE_INPUT && self->is_within_target && !self->first_tick)
        self->first_tick = choice->site;
    return datum_of(choice->site == self->first_tick);
}

Datum player_choose(Player *self, Machine *machine, const Choice *choice) {
    if (self->stage->circuit.inputs.count >= MOST_INPUTS)
        return machine_fail(machine, STATUS_STUCK);
    if (choice_is_clockwork(machine, choice) ||
        (choice_is_step(machine, choice) && self->is_within_target))
        return drive_clock(self, machine, choice);
    const Instruction *read = choice->kind == CHOICE_VOLATILE ? choice->site : NULL;
    Datum stored = read ? stored_in(self, machine, read->value) : (Datum){0};
    if (stored.kind != DATUM_ARBITRARY)
        return stored;
    if (!main_parameter(self->stage, chosen_variable(machine, choice)) &&
        type_is_integer(choice->type))
        return argument_count(self, machine);
    return choice->type->kind == TYPE_POINTER ? choose_pointer(self, machine, choice)
           : choice->type->kind == TYPE_FLOAT ? choose_real(self, machine, choice)
                                              : choose_integer(self, machine, choice);
}

void player_guess(Player *self, Machine *machine) {
    int count = machine_instruction(machine)->cases.count;
    Choice choice = {.kind = CHOICE_INPUT, .type = &MATHEMATICAL_TYPE};
    Cue cue =
        *next_cue(self, source_of(self, machine, &choice, ROLE_GUESS), (Sort){.high = count}, 0);
    machine->status = STATUS_RUNNING;
    datum_decide(machine, shadowed(machine, cue.input, datum_of(cue.value.integer)));
    if (!machine_take_case(machine, (int)cue.value.integer - 1))
        machine_fail(machine, STATUS_DISCARDED);
}

bool step_has_called_unseen(const Machine *machine, const Instruction *step, int depth) {
    return step->operation == OP_CALL && machine->status == STATUS_RUNNING &&
           machine->frames.count == depth && machine_instruction(machine) == step + 1;
}
