#include "c/search/rehearsal.h"

#include "c/code/assembly.h"
#include "c/run/conditional.h"
#include "c/run/cover.h"
#include "c/run/evaluate.h"
#include "c/run/ticks.h"
#include "c/run/transcript.h"
#include "c/search/exposure.h"
#include "c/search/shape.h"

enum { MOST_WIDENINGS = 12, MOST_FORKS = 48, MOST_INSTRUCTIONS = 60000 };

typedef struct {
    Arena *arena;
    Stage *stage;
    const Lasso *lasso;
    Player player;
    Exposure exposure;
    Shape shape;
    Reliances doubted;
    Rehearsal result;
    Transcript *transcript;
    const Instruction *library_call; /* the latest one */
    bool is_in_round;
    int depth; /* of the calls when the round began */
    int forks;
    Ints made_up; /* the inputs whose objects are new in this round */
    /* Of the rounds: the first answer of a volatile or atomic read, whether another differs, and
     * whether they attempt a compare-and-swap. */
    Datum first_read;
    bool has_other_read;
    bool has_exchange;
    Machine *general;
    bool has_widened;
} Director;

bool reliances_have(Reliances list, Reliance reliance) {
    ARRAY_EACH (each, list)
        if (each->kind == reliance.kind && each->site == reliance.site &&
            each->variable == reliance.variable && each->is_in_round == reliance.is_in_round)
            return true;
    return false;
}

/* Returns whether it is doubted. */
static bool rely(Director *self, RelianceKind kind, const Instruction *site, int variable) {
    bool is_wait = self->is_in_round && kind != RELIES_ON_CONSTANT && kind != RELIES_ON_RETURN;
    Reliance reliance = {kind, site, variable, is_wait};
    if (!reliances_have(self->result.met, reliance))
        ARRAY_PUSH(self->arena, &self->result.met, reliance);
    return reliances_have(self->doubted, reliance);
}

/* There, what unseen code gives is data. */
static bool is_among_callers(const Director *self, const Machine *machine) {
    return self->stage->request->is_helper && !target_is_called(self->stage->target, machine);
}

static bool doubts_unseen(const Director *self, const Machine *machine) {
    return self->stage->request->is_disturbed && !is_among_callers(self, machine);
}

static bool is_doubted(Director *self, Machine *machine, const Choice *choice) {
    if (choice->kind == CHOICE_RESULT)
        return doubts_unseen(self, machine) && rely(self, RELIES_ON_RESULT, choice->site, NO_INDEX);
    if (choice->kind == CHOICE_VOLATILE)
        return self->is_in_round && rely(self, RELIES_ON_VOLATILE, choice->site, NO_INDEX);
    int variable = chosen_variable(machine, choice);
    const CodeVariable *about =
        variable == NO_INDEX ? NULL : &machine->world->code->variables.items[variable];
    return about && about->function == NO_INDEX && about->is_const &&
           !(type_points_to_function(choice->type) && is_among_callers(self, machine)) &&
           rely(self, RELIES_ON_CONSTANT, NULL, variable);
}

/* Data is finite, so no round may go on to a new object from one that was there before it. */
static void follow_link(Director *self, Machine *machine, const Choice *choice, Datum pointer) {
    const Object *from = memory_object(machine, choice->pointer);
    const Object *to = memory_object(machine, pointer);
    if (!to || to->kind != OBJECT_MADE_UP || (from && from->origin == to->origin))
        return;
    if (self->general && from && from->kind == OBJECT_MADE_UP &&
        ints_find(self->made_up, from->origin) < 0)
        machine_fail(machine, STATUS_STUCK);
    ARRAY_PUSH(self->arena, &self->made_up, to->origin);
}

/* A pointer in an object of the program's own has a value only if unseen code could give it one. */
static bool is_uninitialised(const Director *self, Machine *machine, const Choice *choice) {
    const Code *code = machine->world->code;
    const Object *object = memory_object(machine, choice->pointer);
    if (!object || object->kind == OBJECT_MADE_UP || choice->type->kind != TYPE_POINTER ||
        self->stage->kind == STAGE_AT_HEAD || self->transcript)
        return false;
    int function =
        object->kind == OBJECT_VARIABLE ? code->variables.items[object->origin].function : NO_INDEX;
    bool is_given = object->kind == OBJECT_VARIABLE &&
                    (function == NO_INDEX ||
                     ints_find(code->functions.items[function].parameters, object->origin) >= 0);
    return !is_given && !exposure_reaches(&self->exposure, machine, choice->pointer);
}

static Datum choose(void *context, Machine *machine, const Choice *choice) {
    Director *self = context;
    Datum value = player_choose(&self->player, machine, choice);
    if (choice_is_clockwork(machine, choice))
        return value;
    if (is_uninitialised(self, machine, choice))
        return UNKNOWN_DATUM;
    follow_link(self, machine, choice, value);
    if (!shape_admits(&self->shape, machine, choice, value))
        machine_fail(machine, STATUS_STUCK);
    exposure_note_choice(&self->exposure, choice, value);
    if (self->is_in_round && choice->kind == CHOICE_VOLATILE) {
        if (self->first_read.kind == DATUM_ARBITRARY)
            self->first_read = value;
        self->has_other_read |= value.kind == DATUM_FLOAT || value.kind == DATUM_UNKNOWN ||
                                value.object != self->first_read.object ||
                                value.number != self->first_read.number;
    }
    if (self->transcript)
        witness_note(self->arena, &self->result.witness, machine, choice, value, self->is_in_round);
    return is_doubted(self, machine, choice) ? UNKNOWN_DATUM : value;
}

/* The machine leaves the contents of such a record arbitrary, as if they were data. */
static void receive_record(Director *self, Machine *machine, const Instruction *step) {
    if (!step->target || type_is_scalar(step->target->type) || self->transcript)
        return;
    Datum record = locate(machine, step->target).pointer;
    exposure_note_object(&self->exposure, record);
    Choice choice = {.kind = step->operation == OP_READ ? CHOICE_VOLATILE : CHOICE_RESULT,
                     .site = step};
    if (is_doubted(self, machine, &choice))
        memory_fill(machine, record, UNKNOWN_DATUM, datum_of(step->target->type->size));
}

/* What the C library and assembly write through their arguments, the machine has made unknown. A
 * round may also wait for what others write meanwhile, as in `pthread_cond_wait` or at a barrier.
 */
static bool may_write(const Director *self, const CodeFunction *callee, const Instruction *call) {
    if (callee && callee->is_assembly)
        return !assembly_is(call, ASSEMBLY_CONTAINED) && (self->is_in_round || !call->detail);
    return !callee || !callee->is_standard || self->is_in_round;
}

static void pass_unseen(Director *self, Machine *machine, const Instruction *call) {
    int index = instruction_callee(call);
    const CodeFunction *callee =
        index == NO_INDEX ? NULL : &machine->world->code->functions.items[index];
    self->player.unseen_call = call;
    if (!callee || !(callee->is_standard || callee->is_assembly))
        receive_record(self, machine, call);
    if (self->transcript || !may_write(self, callee, call))
        return;
    exposure_note_call(&self->exposure, machine, call);
    if (!self->stage->request->is_disturbed || !rely(self, RELIES_ON_RESTRAINT, call, NO_INDEX))
        return;
    exposure_disturb(&self->exposure, machine,
                     self->is_in_round                 ? DISTURB_ALL
                     : is_among_callers(self, machine) ? DISTURB_STORED_NUMBERS
                                                       : DISTURB_REACHED);
    self->player.is_disturbed = true;
}

static void guess(Director *self, Machine *machine) {
    if (!self->library_call || rely(self, RELIES_ON_GUESS, self->library_call, NO_INDEX))
        machine_fail(machine, STATUS_STUCK);
    else
        player_guess(&self->player, machine);
}

/* Returns whether the step has led to the head. */
static bool advance(Director *self, Machine *machine) {
    const Target *target = self->stage->target;
    const Instruction *step = machine_instruction(machine);
    int depth = machine->frames.count;
    int callee = step->operation == OP_CALL ? instruction_callee(step) : NO_INDEX;
    if (callee != NO_INDEX && target->code->functions.items[callee].is_standard &&
        step == machine_own_instruction(machine))
        self->library_call = step;
    bool may_not_return = self->stage->request->is_disturbed &&
                          conditional_is_next(machine, target->leads_there, self->is_in_round);
    /* A size that may grow without bound cannot count on getting a block. */
    if (self->general && step->operation == OP_PRIMITIVE && step->detail == PRIMITIVE_ALLOCATE &&
        !datum_is_concrete(evaluate(machine, step->arguments.items[0])))
        machine_fail(machine, STATUS_STUCK);
    if (machine->status != STATUS_RUNNING)
        return false;
    self->has_exchange |= self->is_in_round && step->operation == OP_PRIMITIVE &&
                          step->detail == PRIMITIVE_ASSUME && step->name;
    if (self->transcript) {
        witness_note_step(self->arena, &self->result.witness, machine, self->is_in_round);
        transcript_step(self->transcript);
    } else {
        machine_step(machine);
    }
    if (machine->status == STATUS_UNDECIDED && (!self->is_in_round || self->transcript))
        guess(self, machine);
    if (step->operation == OP_READ && machine->status == STATUS_RUNNING &&
        machine->frames.count == depth)
        receive_record(self, machine, step);
    if (step_has_called_unseen(machine, step, depth)) {
        if (may_not_return)
            rely(self, RELIES_ON_RETURN, step, NO_INDEX);
        pass_unseen(self, machine, step);
    }
    return target_is_visited(target, machine, depth);
}

/* The player is told of the target as it was in the trial. */
static bool run_stem(Director *self, Machine *machine) {
    const Target *target = self->stage->target;
    Ints depths = {0};
    bool is_visit = target_is_visited(target, machine, 0);
    for (int visits = 0; machine->status == STATUS_RUNNING; is_visit = advance(self, machine)) {
        while (depths.count && target_is_left(target, machine, ARRAY_LAST(depths)))
            depths.count--;
        if (is_visit)
            ARRAY_PUSH(self->arena, &depths, machine->frames.count);
        self->player.is_within_target = depths.count;
        if (is_visit && ++visits == self->lasso->stem_visits)
            return true;
        if (machine->instruction_count > MOST_INSTRUCTIONS)
            break;
    }
    return false;
}

static Tallies copy_of(Director *self, Tallies tallies) {
    ARRAY_UNSHARE(self->arena, tallies);
    return tallies;
}

/* Runs until the round is complete, or a branch is undecided. `*visits` are those that it lacks. */
static bool run_to_end(Director *self, Machine *machine, int *visits) {
    const Target *target = self->stage->target;
    int64_t limit = machine->instruction_count + MOST_INSTRUCTIONS;
    while (*visits && machine->status == STATUS_RUNNING && machine->instruction_count < limit &&
           !target_is_left(target, machine, self->depth))
        *visits -= advance(self, machine);
    return !*visits && target_closes_round(target, self->depth, machine->frames.count);
}

static bool absorb(Director *self, Machine *machine) {
    if (!self->general) {
        machine_cut(self->general = machine_copy(machine), 1);
        return true;
    }
    CoverOutcome outcome = cover_widen(self->general, machine, self->general->arena, NULL);
    self->has_widened |= outcome == COVER_WIDENED;
    return outcome != COVER_FAILS;
}

/* Whether each way completes the round. Deletes the machine. */
static bool follow(Director *self, Machine *machine, int visits) {
    bool is_complete = run_to_end(self, machine, &visits) && absorb(self, machine);
    if (machine->status == STATUS_UNDECIDED) {
        Tallies tallies = self->player.tallies;
        int made_up = self->made_up.count;
        is_complete = true;
        for (int i = NO_INDEX; is_complete && i < machine_instruction(machine)->cases.count; i++) {
            Machine *fork = machine_copy(machine);
            self->player.tallies = copy_of(self, tallies);
            self->made_up.count = made_up;
            if (machine_take_case(fork, i) && ++self->forks <= MOST_FORKS) {
                is_complete = follow(
                    self, fork,
                    visits - target_is_visited(self->stage->target, fork, fork->frames.count));
            } else {
                is_complete = self->forks <= MOST_FORKS;
                machine_delete(fork);
            }
        }
    }
    budget_spend(machine->world->budget, machine->work / WORK_FOR_UNIT);
    machine_delete(machine);
    return is_complete;
}

/* The first round reads what was still to be chosen, so the states to cover are those after it. */
static bool repeats(Director *self, const Machine *start) {
    Tallies tallies = self->player.tallies;
    for (int i = 0; i < MOST_WIDENINGS; i++) {
        Machine *machine = machine_copy(i ? self->general : start);
        self->player.tallies = copy_of(self, tallies);
        self->player.given.count = self->forks = self->made_up.count = 0;
        self->depth = machine->frames.count;
        self->has_widened = !i;
        if (!follow(self, machine, self->lasso->round_visits) || !self->general)
            return false;
        if (!self->has_widened)
            return true;
    }
    return false;
}

/* A compare-and-swap may fail for ever against a value that stays, but not by losing a race. */
static bool is_fair(const Director *self) {
    return !(self->stage->request->has_fair_retries && self->has_exchange && self->has_other_read);
}

static Machine *begin(Director *self) {
    World *world = &self->stage->world;
    self->player = player_new(self->arena, self->stage, self->lasso->script);
    const SearchRequest *request = self->stage->request;
    self->exposure = (Exposure){.arena = self->arena, .is_disturbed = request->is_disturbed};
    self->shape = (Shape){.arena = self->arena, .has_cyclic_lists = request->has_cyclic_lists};
    world->choose = choose;
    world->context = self;
    world->overflow_at = NULL;
    return machine_copy(self->stage->start);
}

Rehearsal rehearse(Arena *arena, Stage *stage, const Lasso *lasso, Reliances doubted) {
    Director self = {.arena = arena, .stage = stage, .lasso = lasso, .doubted = doubted};
    Machine *machine = begin(&self);
    self.is_in_round = run_stem(&self, machine);
    self.result.repeats = self.is_in_round && repeats(&self, machine) && is_fair(&self);
    self.result.overflow = world_overflow(&stage->world);
    stage->world.context = NULL;
    budget_spend(stage->world.budget, machine->work / WORK_FOR_UNIT);
    machine_delete(machine);
    machine_delete(self.general);
    return self.result;
}

Rehearsal rehearse_on_record(Arena *arena, Stage *stage, const Lasso *lasso) {
    Director self = {.arena = arena, .stage = stage, .lasso = lasso};
    World given = stage->world;
    Budget free_of_charge = budget_new(0);
    Execution *execution = &self.result.execution;
    Machine *machine = begin(&self);
    stage->world.budget = &free_of_charge;
    self.transcript = transcript_new(arena, machine, (Exprs){0}, &self.result.shown);
    self.is_in_round = run_stem(&self, machine);
    transcript_end_stem(self.transcript, false, execution);
    self.depth = machine->frames.count;
    self.result.repeats =
        self.is_in_round && run_to_end(&self, machine, &(int){lasso->round_visits});
    transcript_end_cycle(self.transcript, execution);
    execution->instruction_count = machine->instruction_count;
    machine_delete(machine);
    stage->world = given;
    return self.result;
}
