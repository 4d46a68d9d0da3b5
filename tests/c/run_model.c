/* Checks the model of a C file against what the compiled file printed.
 *
 *     run_model exact|covers unbounded|wrap FILE TRACE NAME=VALUE...
 *
 * TRACE has the value of the global `out` at each call of __VERIFIER_ltl_step, one a line, and
 * the program has ended after the last. NAME=VALUE gives an extern global. With `exact`, the exact
 * edges must lead to that trace and no other; with `covers`, some run must have it. */
#include "c/abstract/program_system.h"
#include "c/read/translate.h"
#include "math/smt.h"
#include "report/reason.h"
#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_GAVE_UP = 3, MOST_EDGES_TAKEN = 200000, WORK = 300 * WORK_PER_MILLISECOND };

typedef struct {
    Arena *arena;
    const System *system;
    const Ints *leaving;
    int out;
    Nums trace;
    char **settings;
    bool is_exact;
    Smt *smt;
    Budget budget;
    int unknown_count;
    int edges_taken;
    int furthest;
    bool has_matched;
    bool has_differed;
    bool has_given_up;
} Search;

static bool is_possible(Search *self, const Term *formula) {
    if (formula->kind == TERM_TRUE || formula->kind == TERM_FALSE)
        return formula->kind == TERM_TRUE;
    smt_push(self->smt);
    smt_assert(self->smt, formula);
    SearchOutcome outcome = smt_check(self->smt, &self->budget);
    smt_pop(self->smt);
    self->has_given_up |= outcome == SEARCH_GAVE_UP;
    return outcome == SEARCH_FOUND;
}

static const Term *input_for(Search *self, const char *name) {
    for (char **setting = self->settings; name && *setting; setting++) {
        const char *value = strchr(*setting, '=') + 1;
        Num number;
        if (strlen(name) == (size_t)(value - 1 - *setting) &&
            !strncmp(*setting, name, strlen(name)) && num_parse(value, strlen(value), &number))
            return term_constant(self->arena, number);
    }
    return term_variable(self->arena, self->unknown_count++);
}

static void explore(Search *self, int location, const Term **state, int position);

/* The compiled program wraps where the model's integers grow, so the comparison ends there. */
static bool overflows(Search *self, const Edge *edge, const Term **state, const Term **inputs) {
    return edge->fits &&
           is_possible(self, term_not(self->arena,
                                      term_substitute(self->arena, edge->fits, state, inputs)));
}

/* Returns what the run has to meet from here on. */
static const Term *observe(Search *self, const Edge *edge, const Term **state, int position) {
    Arena *arena = self->arena;
    bool has_ended = edge->from == edge->to && !span_is_set(edge->span);
    if (has_ended || position == self->trace.count) {
        bool matches = has_ended && position == self->trace.count;
        *(matches ? &self->has_matched : &self->has_differed) = true;
        return term_truth(false);
    }
    const Term *expected = term_constant(arena, self->trace.items[position]);
    const Term *agrees = term_equal(arena, state[self->out], expected);
    if (self->is_exact && is_possible(self, term_not(arena, agrees))) {
        printf("step %d: the model has %s\n", position + 1,
               term_string(arena, state[self->out], NULL));
        self->has_differed = true;
    }
    state[self->out] = expected;
    return agrees;
}

static void follow(Search *self, const Edge *edge, const Term **before, int position) {
    Arena *arena = self->arena;
    const Term **state = ARENA_COPY(arena, const Term *, before, self->system->variables.count);
    const Term **inputs = ARENA_NEW(arena, const Term *, edge->input_count);
    for (int i = 0; i < edge->input_count; i++)
        inputs[i] = input_for(self, edge->input_names[i]);
    const Term *guard = edge_take_symbolically(arena, edge, state, inputs);
    if (!is_possible(self, guard))
        return;
    smt_push(self->smt);
    smt_assert(self->smt, guard);
    if (overflows(self, edge, before, inputs)) {
        self->has_matched = true;
    } else {
        const Term *agrees =
            edge->is_step ? observe(self, edge, state, position) : term_truth(true);
        smt_assert(self->smt, agrees);
        if (is_possible(self, agrees))
            explore(self, edge->to, state, position + edge->is_step);
    }
    smt_pop(self->smt);
}

static void explore(Search *self, int location, const Term **state, int position) {
    self->furthest = position > self->furthest ? position : self->furthest;
    self->has_given_up |= ++self->edges_taken > MOST_EDGES_TAKEN;
    ARRAY_EACH (number, self->leaving[location]) {
        const Edge *edge = &self->system->edges.items[*number];
        if (self->has_given_up || (self->is_exact ? self->has_differed : self->has_matched))
            return;
        if (!self->is_exact || !edge->approximation)
            follow(self, edge, state, position);
    }
}

static Nums read_trace(Arena *arena, const char *path) {
    Nums trace = {0};
    Text text = file_read(arena, path);
    for (const char *line = text_string(&text); *line; line = strchr(line, '\n') + 1) {
        Num value = num_of(0);
        num_parse(line, strcspn(line, "\n"), &value);
        ARRAY_PUSH(arena, &trace, value);
    }
    return trace;
}

static ProgramSystem translate(Arena *arena, const char *path, bool signed_wraps) {
    Text text = file_read(arena, path);
    CRequest request = {
        .path = path, .text = text.bytes, .length = text.length, .signed_wraps = signed_wraps};
    ARRAY_PUSH(arena, &request.atoms, "out == 0");
    Program translated = c_translate(arena, &request);
    Text bytes = program_encode(arena, &translated);
    Program *program = ARENA_NEW(arena, Program, 1);
    if (!program_decode(arena, bytes.bytes, (size_t)bytes.length, program))
        return (ProgramSystem){
            .reason = {.kind = REASON_CHECK_FAILED, .subject = "the program decodes"}};
    if (program->diagnostics.count)
        return (ProgramSystem){.reason = {.kind = REASON_COMPILE_ERROR,
                                          .subject = program->diagnostics.items[0].message}};
    Ints wanted = {0};
    ARRAY_PUSH(arena, &wanted, 0);
    return program_system_for_ltl(arena, program, program_find_function(program, "main"), wanted);
}

static int compare(Arena *arena, char **arguments) {
    ProgramSystem built = translate(arena, arguments[3], !strcmp(arguments[2], "wrap"));
    if (!built.system) {
        printf("no model: %s\n", reason_words(arena, &built.reason));
        return EXIT_FAILURE;
    }
    Search search = {.arena = arena,
                     .system = built.system,
                     .leaving = system_edges_from(arena, built.system),
                     .out = built.atoms[0]->items[0]->index,
                     .trace = read_trace(arena, arguments[4]),
                     .settings = arguments + 5,
                     .is_exact = !strcmp(arguments[1], "exact"),
                     .smt = smt_new(DOMAIN_INTEGERS)};
    Budget clock = budget_new(0);
    search.budget = budget_part(&clock, WORK);
    const Term **state = ARENA_NEW(arena, const Term *, built.system->variables.count);
    for (int i = 0; i < built.system->variables.count; i++)
        state[i] = input_for(&search, NULL);
    explore(&search, built.system->start, state, 0);
    smt_delete(search.smt);
    printf("%d of %d steps agree\n", search.furthest, search.trace.count);
    if (search.has_given_up)
        return EXIT_GAVE_UP;
    return search.has_matched && !(search.is_exact && search.has_differed) ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE;
}

int main(int argument_count, char **arguments) {
    if (argument_count < 5)
        return 2;
    Arena *arena = arena_new();
    int status = compare(arena, arguments);
    arena_delete(arena);
    return status;
}
