/* Runs a C file in the interpreter on seeded inputs, and replays that run in every kind of System.
 *
 *     replay machine|unbounded|wrap FILE SEED [strict|loose FUNCTION]
 *
 * For each loop that the run goes round, each System has to have a path to the start of its last
 * round. The path visits the points that the run does, its inputs and reads are those of the run,
 * and so are the values that it gives to variables and ghosts. Prints the numbers of replays that
 * agree, that were given up and that differ, and of the values of ghosts that were compared.
 *
 * `strict` compiles with strict aliasing. What the FUNCTION is called with meets `finite-data`, and
 * only Systems with ghosts are replayed. */
#include "base/random.h"
#include "c/abstract/lower.h"
#include "c/abstract/program_system.h"
#include "c/run/datum.h"
#include "ghosts.h"
#include "math/smt.h"
#include "prove/program_promises.h"
#include "subject.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_RUN = 4000, MOST_EDGES_TAKEN = 6000, WORK = 2000 * WORK_PER_MILLISECOND };

/* A value that an instruction has read. */
typedef struct {
    const void *site;
    Num value;
} Seen;

/* The state before an instruction of the user's, and what it and the models that it calls read. */
typedef struct {
    Machine *machine;
    bool follows_jump_back;
    ARRAY(Seen) seen;
} Moment;

typedef struct {
    Arena *arena;
    Random random;
    ARRAY(Moment) moments;
    const char *supplied; /* NULL, or the function whose data meets `finite-data` */
} Recording;

static void note(Recording *self, const void *site, Datum value) {
    if (self->moments.count && datum_is_concrete(value))
        ARRAY_PUSH(self->arena, &ARRAY_LAST(self->moments).seen, (Seen){site, datum_num(value)});
}

static Datum choose(void *context, Machine *machine, const Choice *choice) {
    Recording *self = context;
    if (!type_is_integer(choice->type) || choice->kind != CHOICE_INPUT)
        return UNKNOWN_DATUM;
    Datum value = integer_wrap(machine, datum_of(random_between(&self->random, -2, 4)),
                               choice->type->bits, choice->type->is_signed);
    note(self, choice->site, value);
    return value;
}

static void watch(void *context, const Expr *lvalue, Datum value, bool is_write) {
    if (!is_write)
        note(context, lvalue, value);
}

static void record(Recording *self, World *world) {
    Machine *machine = machine_new(world);
    machine_initialise(machine, world->code->entry);
    CallFrame last = {0};
    for (int depth = 0; machine->status == STATUS_RUNNING && self->moments.count < LONGEST_RUN;
         machine_step(machine)) {
        CallFrame frame = ARRAY_LAST(machine->frames);
        if (world->code->functions.items[frame.function].is_library)
            continue;
        bool is_back = depth == machine->frames.count && frame.next < last.next;
        ARRAY_PUSH(self->arena, &self->moments,
                   (Moment){.machine = machine_copy(machine), .follows_jump_back = is_back});
        last = frame;
        depth = machine->frames.count;
    }
    machine_delete(machine);
}

typedef struct {
    Arena *arena;
    const Recording *run;
    const System *system;
    const Ints *leaving;
    bool is_outline;
    int goal; /* a moment */
    Smt *smt;
    Budget budget;
    int unknown_count;
    int edges_taken;
    bool has_given_up;
    Ghosts *ghosts;
} Replayer;

/* The depth of the stack at which the point's outermost call lies; 0 if the machine is not there.
 */
static int base_at(const Machine *machine, CodePoint point) {
    const Code *code = machine->world->code;
    const CallFrame *frame = &ARRAY_LAST(machine->frames);
    if (point.kind != POINT_BEFORE_INSTRUCTION || frame->function != point.activation->function ||
        frame->next != point.instruction)
        return 0;
    for (const Activation *callee = point.activation; callee->caller; callee = callee->caller) {
        do {
            if (frame-- == machine->frames.items)
                return 0;
        } while (code->functions.items[frame->function].is_library);
        if (&code->functions.items[frame->function].instructions.items[frame->next] != callee->call)
            return 0;
    }
    return (int)(frame - machine->frames.items) + 1;
}

/* Where the run is. */
typedef struct {
    int moment;
    int base;
    bool executes;      /* an edge since then does */
    Sightings unplaced; /* of those edges, over the unknowns */
} Progress;

/* The call that is under way at that moment has not returned when the goal is reached. */
static bool lasts(const Replayer *self, int moment) {
    const Moment *moments = self->run->moments.items;
    for (int i = moment + 1; i <= self->goal; i++)
        if (moments[i].machine->frames.count < moments[moment].machine->frames.count)
            return false;
    return true;
}

/* The next moment at the point, or -1. No edge passes over a round of a loop, but in a callee that
 * it skips. A point whose call is entered for good lies deeper than the one before. */
static int next_at(const Replayer *self, Progress at, CodePoint point, bool descends) {
    const Moment *moments = self->run->moments.items;
    int depth = moments[at.moment].machine->frames.count;
    for (int i = at.moment + at.executes; i <= self->goal; i++) {
        int base = base_at(moments[i].machine, point);
        if (base && (descends ? base > at.base && lasts(self, i) : base == at.base))
            return i;
        if (i > at.moment && moments[i].follows_jump_back &&
            moments[i].machine->frames.count <= depth)
            break;
    }
    return -1;
}

static void tie_reads(Replayer *self, Sightings sightings, int from, int to) {
    for (int k = 0; k < sightings.count; k++) {
        const Sighting *sighting = &sightings.items[k];
        int earlier = 0;
        for (int i = 0; i < k; i++)
            earlier += sightings.items[i].site == sighting->site;
        for (int i = from; sighting->value && i < to; i++)
            ARRAY_EACH (seen, self->run->moments.items[i].seen)
                if (seen->site == sighting->site && earlier-- == 0)
                    smt_assert(self->smt, term_equal(self->arena, sighting->value,
                                                     term_constant(self->arena, seen->value)));
    }
}

/* An outline may have passed over a later assignment. */
static void tie_variables(Replayer *self, const Edge *edge, const Term **state, Machine *machine) {
    ARRAY_EACH (update, edge->updates) {
        Meaning meaning = self->system->variables.items[update->variable].meaning;
        const CodeVariable *about = &machine->world->code->variables.items[meaning.variable];
        if (self->is_outline || meaning.kind != MEANS_VARIABLE || about->is_temporary ||
            (about->function != NO_INDEX &&
             (about->function != ARRAY_LAST(machine->frames).function ||
              self->system->locations.items[edge->from].point.activation !=
                  self->system->locations.items[edge->to].point.activation)))
            continue;
        Datum value = *machine_slot(machine, meaning.variable);
        if (datum_is_concrete(value) && type_is_integer(about->type)) {
            smt_assert(self->smt, term_equal(self->arena, state[update->variable],
                                             datum_term(self->arena, value)));
            state[update->variable] = datum_term(self->arena, value);
        }
    }
}

static const Activation *outermost(const Activation *activation) {
    return activation->caller ? outermost(activation->caller) : activation;
}

static bool follow(Replayer *self, int location, const Term *const *state, Progress at,
                   const CodePoint *last);

static bool take(Replayer *self, const Edge *edge, const Term *const *before, Progress at,
                 const CodePoint *last) {
    Arena *arena = self->arena;
    const CodePoint *point = &self->system->locations.items[edge->to].point;
    const Machine *now = self->run->moments.items[at.moment].machine;
    bool descends =
        point->kind == POINT_BEFORE_INSTRUCTION &&
        (outermost(point->activation)->function != now->frames.items[at.base - 1].function ||
         (last && !point->instruction && !point->activation->caller));
    at.executes |= edge->executes && last;
    int next = point->kind == POINT_NONE ? at.moment : next_at(self, at, *point, descends);
    if (next < 0 || (edge->from == edge->to && point->kind == POINT_NONE))
        return false;
    const Term **state = ARENA_COPY(arena, const Term *, before, self->system->variables.count);
    const Term **inputs = ARENA_NEW(arena, const Term *, edge->input_count);
    for (int i = 0; i < edge->input_count; i++)
        inputs[i] = term_variable(arena, self->unknown_count++);
    at.unplaced.capacity = at.unplaced.count;
    ARRAY_EACH (each, edge->sightings)
        ARRAY_PUSH(
            arena, &at.unplaced,
            (Sighting){each->site, 0,
                       each->value ? term_substitute(arena, each->value, state, inputs) : NULL});
    const Term *guard = edge_take_symbolically(arena, edge, state, inputs);
    if (guard->kind == TERM_FALSE)
        return false;
    smt_push(self->smt);
    smt_assert(self->smt, guard);
    if (point->kind != POINT_NONE) {
        Machine *machine = self->run->moments.items[next].machine;
        tie_reads(self, at.unplaced, at.moment, next);
        tie_variables(self, edge, state, machine);
        at = (Progress){.moment = next, .base = base_at(machine, *point)};
        smt_assert(self->smt, ghosts_tie(self->ghosts, edge->to, state, next, at.base));
    }
    SearchOutcome outcome = smt_check(self->smt, &self->budget);
    self->has_given_up |= outcome == SEARCH_GAVE_UP || ++self->edges_taken > MOST_EDGES_TAKEN;
    bool arrives =
        outcome == SEARCH_FOUND && !self->has_given_up &&
        (at.moment == self->goal || follow(self, edge->to, state, at, point->kind ? point : last));
    smt_pop(self->smt);
    return arrives;
}

static bool follow(Replayer *self, int location, const Term *const *state, Progress at,
                   const CodePoint *last) {
    ARRAY_EACH (number, self->leaving[location])
        if (!self->has_given_up && take(self, &self->system->edges.items[*number], state, at, last))
            return true;
    return false;
}

/* A System that starts at a loop goes there from the start of its function, in one edge. */
static System with_start_at_loop(Arena *arena, const System *system) {
    System copy = *system;
    ARRAY_UNSHARE(arena, copy.locations);
    ARRAY_EACH (location, copy.locations)
        if (location->point.kind == POINT_BEFORE_INSTRUCTION && !location->point.instruction &&
            !location->is_loop_head && !location->point.activation->caller) {
            location->point.kind = POINT_NONE;
            break;
        }
    return copy;
}

typedef struct {
    int agreeing;
    int given_up;
    int differing;
    int ghost_values;
} Tally;

static void replay(const Recording *run, const ProgramSystem *built, bool starts_at_loop, int first,
                   int goal, const char *name, Tally *tally) {
    if (run->supplied && !ghosts_occur_in(built->system))
        return;
    Arena *arena = arena_new();
    Budget clock = budget_new(0);
    System system = starts_at_loop ? with_start_at_loop(arena, built->system) : *built->system;
    Machine **machines = ARENA_NEW(arena, Machine *, run->moments.count);
    for (int i = 0; i < run->moments.count; i++)
        machines[i] = run->moments.items[i].machine;
    Replayer self = {arena,
                     run,
                     &system,
                     system_edges_from(arena, &system),
                     built->is_outline,
                     goal,
                     smt_new(DOMAIN_INTEGERS),
                     budget_part(&clock, WORK),
                     system.variables.count,
                     0,
                     false,
                     ghosts_new(arena, &system, machines, run->moments.count)};
    const Term **state = ARENA_NEW(arena, const Term *, system.variables.count);
    for (int v = 0; v < system.variables.count; v++)
        state[v] = term_variable(arena, v);
    bool agrees = follow(
        &self, system.start, state,
        (Progress){.moment = first, .base = run->moments.items[first].machine->frames.count}, NULL);
    *(agrees ? &tally->agreeing : self.has_given_up ? &tally->given_up : &tally->differing) += 1;
    tally->ghost_values += ghosts_compared(self.ghosts);
    if (!agrees && !self.has_given_up)
        printf("%s: no path to moment %d\n", name, goal);
    smt_delete(self.smt);
    arena_delete(arena);
}

/* The last moment before `goal` at which its call is at that instruction, not by a jump back. */
static int arrival_before(const Recording *run, int goal, int instruction) {
    const Machine *wanted = run->moments.items[goal].machine;
    int moment = goal;
    for (const Moment *at; (at = &run->moments.items[moment]), moment > 0; moment--)
        if (at->machine->frames.count == wanted->frames.count && !at->follows_jump_back &&
            ARRAY_LAST(at->machine->frames).next == instruction)
            break;
    return moment;
}

/* The other plans differ from these in nothing that ghosts depend on. */
static bool is_for_ghosts(SystemPlan plan) {
    Details details = plan.precision.details;
    return plan.start == START_AT_FUNCTION
               ? details & DETAIL_CONTENTS
               : plan.loop == NO_INDEX && details == (DETAILS_OF_CONTROL | DETAIL_CONTENTS);
}

static void replay_in_all(const Recording *run, const Program *program, int loop, int goal,
                          Tally *tally) {
    static const Details precisions[] = {
        0, DETAIL_EXITS | DETAIL_CALLEES, DETAIL_CONDITIONS | DETAILS_OF_MEMORY,
        DETAILS_OF_CONTROL | DETAIL_CONTENTS | DETAIL_CALLEES | DETAIL_RECURSION,
        DETAILS_OF_CONTROL | DETAILS_OF_MEMORY};
    enum { PRECISIONS = sizeof precisions / sizeof *precisions };
    Arena *arena = arena_new();
    Options options = options_default();
    Budget clock = budget_new(0);
    Budget budget = budget_part(&clock, WORK / 4);
    Promises promises =
        run->supplied
            ? (Promises){0}
            : promises_find(&(Attempts){arena, NULL, &options, program, NULL}, &budget, NO_INDEX);
    const char *function = program->functions.items[program->loops.items[loop].function].name;
    bool is_supplied = run->supplied && !strcmp(function, run->supplied);
    int call = arrival_before(run, goal, 0);
    int entry = arrival_before(run, goal, program->loops.items[loop].head);
    for (int start = START_AT_LOOP; start <= START_AT_MAIN + 1; start++) {
        for (int precision = 0; precision < PRECISIONS && (start != START_AT_LOOP || entry >= call);
             precision++) {
            SystemPlan plan = {.loop = start > START_AT_MAIN ? NO_INDEX : loop,
                               .start = start > START_AT_MAIN ? START_AT_MAIN : (Start)start,
                               .precision = {.details = precisions[precision],
                                             .promises = precision >= 3 ? promises : (Promises){0}},
                               .has_unseen_callers = is_supplied && start < START_AT_MAIN,
                               .checks_accesses = precision >= 3};
            if (run->supplied && !is_for_ghosts(plan))
                continue;
            ProgramSystem built = program_system_for_plan(arena, program, plan);
            replay(run, &built, start == START_AT_LOOP,
                   start == START_AT_LOOP  ? entry
                   : start < START_AT_MAIN ? call
                                           : 0,
                   goal,
                   arena_format(arena, "loop %d, start %d, precision %d", loop, start, precision),
                   tally);
        }
    }
    if (!run->supplied) {
        ProgramSystem built =
            program_system_for_ltl(arena, program, program->entry, (Ints){&(int){0}, 1, 1});
        replay(run, &built, false, 0, goal, arena_format(arena, "loop %d, a property", loop),
               tally);
    }
    arena_delete(arena);
}

int main(int count, char **arguments) {
    if (count != 4 && count != 6)
        return 2;
    Arena *arena = arena_new();
    Rules rules = rules_lenient();
    if (strcmp(arguments[1], "unbounded") != 0) {
        rules = rules_default();
        rules.overflow = strcmp(arguments[1], "wrap") ? SIGNED_MACHINE : SIGNED_WRAPS;
    }
    const Code *code =
        subject_read(arena, arguments[2], count == 6 && !strcmp(arguments[4], "strict"));
    Program program = program_lower(arena, code, rules);
    Recording run = {.arena = arena,
                     .random = {strtoull(arguments[3], NULL, 10)},
                     .supplied = count == 6 ? arguments[5] : NULL};
    Budget budget = budget_new(0);
    World world = {arena,  &budget,        program.code,   rules.overflow,
                   choose, .watch = watch, .context = &run};
    record(&run, &world);
    Tally tally = {0};
    for (int loop = 0; loop < program.loops.count; loop++) {
        const ProgramLoop *about = &program.loops.items[loop];
        int goal = run.moments.count - 1;
        for (; goal > 0; goal--) {
            const CallFrame *frame = &ARRAY_LAST(run.moments.items[goal].machine->frames);
            if (run.moments.items[goal].follows_jump_back && frame->function == about->function &&
                frame->next == about->head)
                break;
        }
        if (goal > 0 && about->kind != LOOP_RECURSION &&
            program.functions.items[about->function].kind == FUNCTION_DEFINED)
            replay_in_all(&run, &program, loop, goal, &tally);
    }
    printf("%d %d %d %d\n", tally.agreeing, tally.given_up, tally.differing, tally.ghost_values);
    ARRAY_EACH (moment, run.moments)
        machine_delete(moment->machine);
    arena_delete(arena);
    return tally.differing > 0;
}
