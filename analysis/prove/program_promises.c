/* Suppose that every inner call keeps a set of promises, and that each function then keeps its own.
 * By induction over the depth of calls, all of them hold. The largest such subset of some guesses
 * is found by dropping what is broken until nothing is (Flanagan and Leino's Houdini).
 *
 * A guess bounds the result from one side by a constant, or by an argument and a constant; always,
 * or if no argument is negative, or by an argument if that is negative. The first integer that the
 * function reads behind a parameter counts as an argument. Each family of guesses is tried from its
 * strongest member on. */
#include "prove/program_promises.h"

#include "c/abstract/facts.h"
#include "model/counterexample.h"

#include <stdlib.h>

enum { MOST_FUNCTIONS = 4, MOST_PARAMETERS = 4, MOST_CONSTANTS = 9, LARGEST_CONSTANT = 1000 };

typedef enum { WHEN_ALWAYS, WHEN_NATURAL, WHEN_NEGATIVE } When;

typedef struct {
    Promise subject; /* without a formula */
    int argument;    /* a variable of the formula, or NO_INDEX */
    bool is_upper;
    When when;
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

static bool is_fixed_offset_from(const Term *address, int variable) {
    if (address->kind == TERM_SUM && address->count == 2 &&
        address->items[1]->kind == TERM_CONSTANT)
        address = address->items[0];
    return address->kind == TERM_VARIABLE && address->index == variable;
}

static Promise subject_of(const Program *program, int index) {
    const Function *function = &program->functions.items[index];
    ARRAY_EACH (edge, function->edges)
        ARRAY_EACH (input, edge->inputs)
            for (int i = 0; i < function->parameters.count; i++)
                if (input->kind == INPUT_READ && !input->type.is_pointer &&
                    is_fixed_offset_from(input->access.address, function->parameters.items[i]))
                    return (Promise){.function = index, .read = input, .holder = i};
    return (Promise){.function = index};
}

/* Whether the variable of the formula is an integer that the call is given. */
static bool is_argument(const Program *program, const Promise *subject, int variable) {
    Ints parameters = program->functions.items[subject->function].parameters;
    return variable < parameters.count ? is_integer(program, parameters.items[variable])
                                       : variable > parameters.count && subject->read;
}

static void add_families(Guesses *self, int index) {
    static int zero[] = {0};
    const Function *function = &self->program->functions.items[index];
    Ints constants = constants_of(self->arena, function);
    Promise subject = subject_of(self->program, index);
    for (int argument = NO_INDEX; argument < function->parameters.count + 2; argument++) {
        if (argument != NO_INDEX && !is_argument(self->program, &subject, argument))
            continue;
        for (int is_upper = 0; is_upper < 2; is_upper++) {
            for (When when = WHEN_ALWAYS; when <= WHEN_NATURAL; when++)
                ARRAY_PUSH(self->arena, &self->families,
                           (Family){subject, argument, is_upper, when, constants, 0});
            if (argument != NO_INDEX && !is_upper)
                ARRAY_PUSH(self->arena, &self->families,
                           (Family){subject, argument, is_upper, WHEN_NEGATIVE, {zero, 1, 1}, 0});
        }
    }
}

static const char *const *names_of(const Guesses *self, const Promise *subject) {
    Arena *arena = self->arena;
    const Function *function = &self->program->functions.items[subject->function];
    int count = function->parameters.count;
    const char **names = ARENA_NEW(arena, const char *, count + 2);
    const char *call = "";
    for (int i = 0; i < count; i++) {
        int parameter = function->parameters.items[i];
        names[i] = parameter == NO_INDEX ? "_" : self->program->variables.items[parameter].name;
        call = arena_format(arena, "%s%s%s", call, i ? ", " : "", names[i]);
    }
    names[count] = arena_format(arena, "%s(%s)", function->name, call);
    names[count + 1] =
        subject->read ? arena_format(arena, "(%s)", subject->read->access.name) : NULL;
    return names;
}

static Promise promise_of(const Guesses *self, const Family *family) {
    Arena *arena = self->arena;
    Promise promise = family->subject;
    int count = self->program->functions.items[promise.function].parameters.count;
    const Term *zero = term_integer(arena, 0);
    const Term *premise = family->when == WHEN_NEGATIVE
                              ? term_less(arena, term_variable(arena, family->argument), zero)
                              : term_truth(true);
    for (int i = 0; family->when == WHEN_NATURAL && i < count + 2; i++)
        if (is_argument(self->program, &promise, i))
            premise = term_and(arena, premise, term_at_most(arena, zero, term_variable(arena, i)));
    int place = family->is_upper ? family->dropped : family->constants.count - 1 - family->dropped;
    const Term *bound = term_integer(arena, family->constants.items[place]);
    if (family->argument != NO_INDEX)
        bound = term_add(arena, term_variable(arena, family->argument), bound);
    const Term *result = term_variable(arena, count);
    const Term *holds =
        family->is_upper ? term_at_most(arena, result, bound) : term_at_most(arena, bound, result);
    promise.formula = term_implies(arena, premise, holds);
    promise.text = term_string(arena, promise.formula, names_of(self, &promise));
    return promise;
}

/* The strongest guess that is left of each family; `owners` gets their families. The family with
 * natural arguments follows the one without, and adds nothing while it is at the same constant. */
static Promises strongest(const Guesses *self, Ints *owners) {
    Promises promises = {0};
    for (int i = 0; i < self->families.count; i++) {
        const Family *family = &self->families.items[i];
        if (family->dropped < family->constants.count &&
            !(family->when == WHEN_NATURAL && family->dropped >= family[-1].dropped)) {
            ARRAY_PUSH(self->arena, &promises, promise_of(self, family));
            ARRAY_PUSH(self->arena, owners, i);
        }
    }
    return promises;
}

/* Drops a guess that the function breaks. SEARCH_NONE if it breaks none. */
static SearchOutcome drop_broken(Guesses *self, Budget *budget, int recursion) {
    Attempts trial = {arena_new(), NULL, self->attempts->options, self->program, NULL};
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
    const bool *is_reached =
        program_reached_functions(self->arena, program, facts_census(program)->callees, root);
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
