#include "c/run/walk.h"

#include "c/run/cover.h"
#include "c/run/environment.h"

enum { LONGEST_STRETCH = 2000000, MOST_BRANCHES = 64, MOST_BITS = 16384 };

typedef ARRAY(Machine *) Machines;

Walk walk_begin(Guide *guide, Arena *arena, Budget *budget, const ConfirmRequest *request,
                const Num *start) {
    const System *system = request->system;
    *guide = (Guide){.arena = arena,
                     .request = request,
                     .world = {.arena = arena,
                               .minds_shifts = true,
                               .budget = budget,
                               .code = request->code,
                               .overflow = request->overflow,
                               .choose = environment_choose,
                               .watch = environment_watch,
                               .receives_through_arguments = request->has_pure_externs,
                               .context = guide},
                     .witness = ARENA_NEW(arena, Witness, 1),
                     .is_recording = true,
                     .read = ARENA_NEW(arena, InputsRead, system->edges.count),
                     .inputs = ARENA_NEW(arena, InputsRead, system->edges.count),
                     .is_taken = ARENA_NEW(arena, bool, system->edges.count)};
    guide->witness->request = ARENA_COPY(arena, ConfirmRequest, request, 1);
    Walk walk = {machine_new(&guide->world),
                 ARENA_NEW(arena, const Term *, system->variables.count + 1), system->start, false};
    for (int v = 0; v <= system->variables.count; v++)
        walk.values[v] = term_constant(arena, v < system->variables.count ? start[v] : num_of(0));
    return walk;
}

Walk walk_copy(Guide *guide, const Walk *self) {
    Walk copy = *self;
    copy.machine = machine_copy(self->machine);
    copy.values = ARENA_COPY(guide->arena, const Term *, self->values,
                             guide->request->system->variables.count + 1);
    return copy;
}

bool walk_fail(Guide *guide, const Machine *machine) {
    const Instruction *instruction = machine ? machine_own_instruction(machine) : NULL;
    Status status = machine ? machine->status : STATUS_RUNNING;
    if (!guide->failure.kind)
        guide->failure =
            (Reason){.kind = budget_is_used_up(guide->world.budget) ? REASON_OUT_OF_TIME
                             : status == STATUS_INVALID_ACCESS      ? REASON_RUN_INVALID
                                                                    : REASON_RUN_NOT_CONFIRMED,
                     .place = instruction ? instruction->place : (Place){0}};
    return false;
}

/* How many of the innermost calls the point speaks of, those of the library between them included;
 * 0 if the machine is not there. */
static int depth_at(const Machine *machine, CodePoint point) {
    const Code *code = machine->world->code;
    const CallFrame *frame = &ARRAY_LAST(machine->frames);
    if (machine->status != STATUS_RUNNING || frame->next != point.instruction ||
        frame->function != point.activation->function)
        return 0;
    for (const Activation *callee = point.activation; callee->caller; callee = callee->caller) {
        do {
            if (frame == machine->frames.items)
                return 0;
            frame--;
        } while (code->functions.items[frame->function].is_library);
        if (&code->functions.items[frame->function].instructions.items[frame->next] != callee->call)
            return 0;
    }
    return (int)(&ARRAY_LAST(machine->frames) - frame) + 1;
}

static bool is_at(const Machine *machine, CodePoint point) {
    return point.kind == POINT_END ? machine->status == STATUS_ENDED : depth_at(machine, point) > 0;
}

/* In the order of the text, so that the one that is behind can catch up. */
static bool is_behind(const Machine *a, const Machine *b) {
    for (int i = 0; i < a->frames.count && i < b->frames.count; i++)
        if (a->frames.items[i].next != b->frames.items[i].next)
            return a->frames.items[i].next < b->frames.items[i].next;
    return a->frames.count < b->frames.count;
}

/* Adds the machine to the list, or to one there that is at the same place. */
static void merge(Guide *guide, Machines *machines, Machine *machine, const Term *premise) {
    ARRAY_EACH (other, *machines) {
        if ((*other)->frames.count == machine->frames.count &&
            cover_has_same_place(*other, machine)) {
            (*other)->premise = machine->premise = premise;
            if (cover_widen(*other, machine, (*other)->arena, NULL) == COVER_FAILS)
                (*other)->status = STATUS_STUCK;
            machine_delete(machine);
            return;
        }
    }
    ARRAY_PUSH(guide->arena, machines, machine);
}

static Machine *take_hindmost(Machines *machines) {
    Machine **hindmost = machines->items;
    ARRAY_EACH (machine, *machines)
        if (is_behind(*machine, *hindmost))
            hindmost = machine;
    Machine *taken = *hindmost;
    *hindmost = machines->items[--machines->count];
    return taken;
}

/* An outline passes over conditions whose sides meet again, so the machine follows each side that
 * it cannot rule out. */
static bool follow_all_sides(Guide *guide, Walk *self, CodePoint point) {
    const Term *premise = self->machine->premise;
    Machines open = {0};
    Machines arrived = {0};
    ARRAY_PUSH(guide->arena, &open, machine_copy(self->machine));
    guide->has_branched = true;
    bool is_following = true;
    for (int length = 0; open.count && is_following; length++) {
        Machine *machine = take_hindmost(&open);
        for (int i = NO_INDEX;
             machine->status == STATUS_UNDECIDED && i < machine_instruction(machine)->cases.count;
             i++) {
            Machine *side = machine_copy(machine);
            if (machine_take_case(side, i))
                merge(guide, is_at(side, point) ? &arrived : &open, side, premise);
            else
                machine_delete(side);
        }
        if (machine->status == STATUS_RUNNING) {
            machine_step(machine);
            merge(guide, is_at(machine, point) ? &arrived : &open, machine, premise);
            continue;
        }
        is_following = (machine->status == STATUS_UNDECIDED && open.count < MOST_BRANCHES &&
                        length < LONGEST_STRETCH) ||
                       walk_fail(guide, machine);
        machine_delete(machine);
    }
    is_following = is_following && (arrived.count == 1 && is_at(arrived.items[0], point)
                                        ? true
                                        : walk_fail(guide, self->machine));
    if (is_following) {
        machine_delete(self->machine);
        self->machine = arrived.items[--arrived.count];
        self->machine->premise = premise;
    }
    ARRAY_EXTEND(guide->arena, &open, arrived);
    ARRAY_EACH (machine, open)
        machine_delete(*machine);
    return is_following;
}

static void start(Guide *guide, Walk *self, CodePoint point) {
    const ConfirmRequest *request = guide->request;
    const Activation *root = point.activation;
    while (root && root->caller)
        root = root->caller;
    machine_initialise(self->machine, root ? root->function : request->code->entry);
    ARRAY_EACH (variable, request->code->statics)
        if (request->is_loose && request->is_loose[*variable])
            machine_loosen(self->machine, *variable);
    guide->has_started = self->has_started = true;
}

static bool follow(Guide *guide, Walk *self, CodePoint point) {
    bool must_move = guide->executes && self->has_started;
    if (!self->has_started)
        start(guide, self, point);
    Machine *machine = self->machine;
    for (int length = 0; machine->status == STATUS_RUNNING && length < LONGEST_STRETCH; length++) {
        if (!must_move && is_at(machine, point))
            return true;
        environment_note_step(guide, machine);
        if (machine->status == STATUS_RUNNING)
            machine_step(machine);
        must_move = false;
    }
    if (machine->status == STATUS_UNDECIDED)
        return follow_all_sides(guide, self, point);
    return is_at(machine, point) || walk_fail(guide, machine);
}

static bool has_same_atoms(Guide *guide, Walk *self) {
    Arena *arena = guide->arena;
    const ConfirmRequest *request = guide->request;
    ARRAY_EACH (sighting, request->system->observations)
        environment_add_hint(guide, *sighting, self->values, NULL);
    bool agree = true;
    for (int i = 0; agree && i < request->atoms.count; i++) {
        const Term *own = machine_atom(self->machine, request->atoms.items[i]);
        const Term *given = term_substitute(arena, request->formulas.items[i], self->values, NULL);
        agree = own && (term_same(own, given) ||
                        machine_decide(self->machine,
                                       term_and(arena, term_implies(arena, own, given),
                                                term_implies(arena, given, own))) == TRUTH_TRUE);
    }
    guide->hints.count = 0;
    return agree || walk_fail(guide, self->machine);
}

static bool walk_edge(Guide *guide, Walk *self, Stride stride, const Term *const *arguments) {
    Arena *arena = guide->arena;
    const System *system = guide->request->system;
    const Edge *edge = &system->edges.items[stride.edge];
    const Term **inputs = ARENA_NEW(arena, const Term *, edge->input_count);
    for (int i = 0; i < edge->input_count; i++)
        inputs[i] = term_substitute(arena, stride.inputs[i], arguments, NULL);
    environment_expect(guide, stride.edge, self->values, inputs);
    edge_take_symbolically(arena, edge, self->values, inputs);
    ARRAY_EACH (update, edge->updates) {
        const Term *value = self->values[update->variable];
        if (value->kind == TERM_CONSTANT && num_bits(value->value) > MOST_BITS)
            self->values[update->variable] = term_variable(arena, guide->unknown_count++);
    }
    self->location = edge->to;
    guide->executes |= edge->executes;
    CodePoint point = system->locations.items[edge->to].point;
    if (!budget_spend(guide->world.budget, 1))
        return walk_fail(guide, NULL);
    if (point.kind == POINT_NONE)
        return true;
    if (!follow(guide, self, point))
        return false;
    environment_conclude(guide, self->machine);
    guide->executes = guide->has_branched = false;
    return !edge->is_step || system->locations.items[edge->to].is_unobserved ||
           has_same_atoms(guide, self);
}

bool walk_path(Guide *guide, Walk *self, Strides path, const Term *const *arguments) {
    ARRAY_EACH (stride, path)
        if (!walk_edge(guide, self, *stride, arguments))
            return false;
    return true;
}

bool walk_settle(Guide *guide, Walk *self) {
    CodePoint point = guide->request->system->locations.items[self->location].point;
    if (point.kind == POINT_NONE || !is_at(self->machine, point))
        return walk_fail(guide, self->machine);
    machine_cut(self->machine, point.kind == POINT_END ? 1 : depth_at(self->machine, point));
    return true;
}
