/* Suppose that every inner call keeps a set of promises, and that each function then keeps its own.
 * By induction over the depth of calls, all of them hold. The largest such subset of some guesses
 * is found by dropping what is broken until nothing is (Flanagan and Leino's Houdini).
 *
 * A guess bounds the result from one side by a constant, or by an argument and a constant; always,
 * or if no argument is negative. Each family of guesses is tried from its strongest member on. */
#include "prove/program_promises.h"

#include "model/counterexample.h"

#include <stdlib.h>

enum { MOST_FUNCTIONS = 4, MOST_PARAMETERS = 4, MOST_CONSTANTS = 9, LARGEST_CONSTANT = 1000 };

typedef struct {
    int function;
    int argument; /* or NO_INDEX */
    bool is_upper;
    bool needs_natural_arguments;
    Ints constants; /* rising */
    int dropped;    /* how many of them */
} Family;

typedef struct {
    const Attempts *attempts;
    Arena *arena;
    const Program *program;
    Ints recursions; /* the loops of the functions */
    ARRAY(Family) families;
} Guesses;

static bool is_integer(const Program *program, int variable) {
    return variable != NO_INDEX && !program->variables.items[variable].type.is_pointer;
}

typedef struct {
    Arena *arena;
    Ints found;
} Constants;

static void add_constant(Constants *constants, int value) {
    if (ints_find(constants->found, value) < 0 && constants->found.count < MOST_CONSTANTS)
        ARRAY_PUSH(constants->arena, &constants->found, value);
}

static void note_constant(void *constants, const Term *term) {
    int64_t value;
    if (term->kind == TERM_CONSTANT && num_to_int64(term->value, &value) &&
        llabs(value) <= LARGEST_CONSTANT)
        add_constant(constants, (int)value);
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* -1, 0, 1 and the constants in what the function assigns and returns. */
static Ints constants_of(Arena *arena, const Function *function) {
    Constants constants = {.arena = arena};
    for (int value = -1; value <= 1; value++)
        add_constant(&constants, value);
    ARRAY_EACH (edge, function->edges)
        ARRAY_EACH (update, edge->updates)
            term_visit(update->value, note_constant, &constants);
    if (constants.found.items)
        qsort(constants.found.items, (size_t)constants.found.count, sizeof(int), compare_ints);
    return constants.found;
}

static void add_families(Guesses *self, int index) {
    const Function *function = &self->program->functions.items[index];
    Ints constants = constants_of(self->arena, function);
    for (int argument = NO_INDEX; argument < function->parameters.count; argument++)
        for (int kind = 0; kind < 4; kind++)
            if (argument == NO_INDEX ||
                is_integer(self->program, function->parameters.items[argument]))
                ARRAY_PUSH(self->arena, &self->families,
                           (Family){index, argument, kind / 2, kind % 2, constants, 0});
}

static Promise promise_of(const Guesses *self, const Family *family) {
    Arena *arena = self->arena;
    const Function *function = &self->program->functions.items[family->function];
    int count = function->parameters.count;
    const char **names = ARENA_NEW(arena, const char *, count + 1);
    const char *call = "";
    const Term *premise = term_truth(true);
    for (int i = 0; i < count; i++) {
        int parameter = function->parameters.items[i];
        names[i] = parameter == NO_INDEX ? "_" : self->program->variables.items[parameter].name;
        call = arena_format(arena, "%s%s%s", call, i ? ", " : "", names[i]);
        if (family->needs_natural_arguments && is_integer(self->program, parameter))
            premise =
                term_and(arena, premise,
                         term_at_most(arena, term_integer(arena, 0), term_variable(arena, i)));
    }
    names[count] = arena_format(arena, "%s(%s)", function->name, call);
    int place = family->is_upper ? family->dropped : family->constants.count - 1 - family->dropped;
    const Term *bound = term_integer(arena, family->constants.items[place]);
    if (family->argument != NO_INDEX)
        bound = term_add(arena, term_variable(arena, family->argument), bound);
    const Term *result = term_variable(arena, count);
    const Term *holds =
        family->is_upper ? term_at_most(arena, result, bound) : term_at_most(arena, bound, result);
    const Term *formula = term_implies(arena, premise, holds);
    return (Promise){family->function, formula, term_string(arena, formula, names)};
}

/* The strongest guess that is left of each family; `owners` gets their families. The family with
 * the premise follows the one without, and adds nothing while it is at the same constant. */
static Promises strongest(const Guesses *self, Ints *owners) {
    Promises promises = {0};
    for (int i = 0; i < self->families.count; i++) {
        const Family *family = &self->families.items[i];
        if (family->dropped < family->constants.count &&
            !(family->needs_natural_arguments && family->dropped >= family[-1].dropped)) {
            ARRAY_PUSH(self->arena, &promises, promise_of(self, family));
            ARRAY_PUSH(self->arena, owners, i);
        }
    }
    return promises;
}

/* Drops a guess that the function breaks. SEARCH_NONE if it breaks none. */
static SearchOutcome drop_broken(Guesses *self, Budget *budget, int recursion) {
    Attempts trial = {arena_new(), NULL, self->attempts->options, self->program};
    Ints owners = {0};
    SystemPlan plan = {.loop = recursion,
                       .start = START_IN_ANY_CALL,
                       .precision = {.details = DETAILS_OF_CONTROL | DETAIL_CALLEES,
                                     .promises = strongest(self, &owners)},
                       .checks_promises = true};
    const System *system = program_system_for_plan(trial.arena, self->program, plan).system;
    Result result = attempt_system(&trial, budget, system, true);
    SearchOutcome outcome = result.verdict == VERDICT_PROVED ? SEARCH_NONE : SEARCH_GAVE_UP;
    if (result.verdict == VERDICT_REFUTED) {
        LocationMark mark =
            system->locations.items[result.counterexample->cases.items[0].location].mark;
        if (mark.kind == MARK_BROKEN_PROMISE) {
            self->families.items[owners.items[mark.number]].dropped++;
            outcome = SEARCH_FOUND;
        }
    }
    arena_delete(trial.arena);
    return outcome;
}

static void guess(Guesses *self, int loop) {
    const Program *program = self->program;
    int root = loop == NO_INDEX ? program->entry : program->loops.items[loop].function;
    const bool *is_reached = program_reached_functions(
        self->arena, program, program_callees(self->arena, program, true), root);
    for (int i = 0; i < program->loops.count && self->recursions.count < MOST_FUNCTIONS; i++) {
        const ProgramLoop *each = &program->loops.items[i];
        const Function *function = &program->functions.items[each->function];
        if (each->kind == LOOP_RECURSION && each->is_intact && is_reached[each->function] &&
            is_integer(program, function->result) &&
            function->parameters.count <= MOST_PARAMETERS) {
            ARRAY_PUSH(self->arena, &self->recursions, i);
            add_families(self, each->function);
        }
    }
}

Promises promises_find(const Attempts *attempts, Budget *budget, int loop) {
    Guesses self = {.attempts = attempts, .arena = attempts->arena, .program = attempts->program};
    guess(&self, loop);
    for (int next = 0, kept_in_a_row = 0; kept_in_a_row < self.recursions.count;) {
        SearchOutcome outcome = drop_broken(&self, budget, self.recursions.items[next]);
        if (outcome == SEARCH_GAVE_UP || budget_is_used_up(budget))
            return (Promises){0};
        kept_in_a_row = outcome == SEARCH_NONE ? kept_in_a_row + 1 : 0;
        next = (next + (outcome == SEARCH_NONE)) % self.recursions.count;
    }
    Ints owners = {0};
    Promises promises = strongest(&self, &owners);
    ARRAY_EACH (promise, promises)
        log_step(attempts->log, "summary: %s", promise->text);
    return promises;
}
