#include "integer/refute/stem.h"

#include "check/counterexample.h"
#include "check/replay.h"

enum { MOST_UNROLLED_ROUNDS = 12 };

typedef struct {
    Refuter *refuter;
    Arena *scratch; /* for one leg */
    Counterexample *evidence;
    Replay replay;
    int location;
    Map cases_at; /* from a location to the Ints of its cases */
    int entered;  /* the case that the stem has reached, or -1 */
} Builder;

/* A state of the graph on a hop: from + round * stride. */
typedef struct {
    Ints arcs;
    const bool *live; /* at the end of the arcs */
    const Num *from;
    Num *stride;
} Course;

static Num course_value(const Course *course, int variable, Num round) {
    return num_add(course->from[variable], num_multiply(round, course->stride[variable]));
}

/* The inputs, which are the variables from 0 on, lead through the given round of the course. */
static const Term *round_formula(Builder *self, const Course *course, Num round, Passage *passage) {
    Arena *arena = self->scratch;
    const Refuter *refuter = self->refuter;
    const int *numbers = refuter->graph->system_variables;
    const Term **state = ARENA_NEW(arena, const Term *, refuter->system->variables.count);
    for (int v = 0; v < refuter->system->variables.count; v++)
        state[v] = term_constant(arena, self->replay.numbers[v]);
    for (int v = 0; v < refuter->variable_count; v++)
        state[numbers[v]] = term_constant(arena, course_value(course, v, round));
    *passage = refuter_passage(arena, refuter, course->arcs, state, 0);

    Terms parts = {0};
    ARRAY_PUSH(arena, &parts, passage->enabled);
    for (int v = 0; v < refuter->variable_count; v++) {
        Num after = course_value(course, v, num_add(round, num_of(1)));
        if (course->live[v])
            ARRAY_PUSH(arena, &parts,
                       term_equal(arena, passage->after[numbers[v]], term_constant(arena, after)));
    }
    return term_all(arena, parts);
}

static void arrive(Builder *self, int location) {
    self->location = location;
    const Ints *cases = map_get(&self->cases_at, (uint64_t)location);
    for (int i = 0; cases && i < cases->count && self->entered < 0; i++)
        if (replay_holds(&self->replay, self->evidence->cases.items[cases->items[i]].states))
            self->entered = cases->items[i];
}

static bool add_round(Builder *self, const Course *course, Num round) {
    Refuter *refuter = self->refuter;
    Arena *arena = refuter->results;
    Passage passage;
    const Term *formula = round_formula(self, course, round, &passage);
    if (passage.edges.count == 0)
        return true;
    Num *values = ARENA_NEW(self->scratch, Num, passage.input_count);
    if (refuter_satisfy(refuter, formula, values, passage.input_count) != SEARCH_FOUND)
        return false;
    const Term **inputs = ARENA_NEW(arena, const Term *, passage.input_count);
    for (int i = 0; i < passage.input_count; i++)
        inputs[i] = term_constant(arena, values[i]);
    Leg leg = {passage_strides(arena, refuter->system, &passage, inputs), num_of(1), NULL};
    if (!replay_round(&self->replay, &leg, num_of(0), NULL))
        return false;
    ARRAY_PUSH(arena, &self->evidence->stem, leg);
    arrive(self, refuter->system->edges.items[ARRAY_LAST(passage.edges)].to);
    return true;
}

static const Term *linear_term(Arena *arena, Num first, Num stride) {
    return term_add(arena, term_scale(arena, stride, term_variable(arena, 0)),
                    term_constant(arena, first));
}

/* Inputs a + b * k for the rounds 1 + k of the course, which fit its two first and its last. */
static bool find_repeated_path(Builder *self, const Course *course, Leg *leg) {
    Refuter *refuter = self->refuter;
    Arena *scratch = self->scratch;
    Num samples[] = {num_of(0), num_of(1), num_subtract(leg->rounds, num_of(1))};
    Passage passage;
    Terms parts = {0};
    for (size_t s = 0; s < sizeof samples / sizeof samples[0]; s++) {
        const Term *formula = round_formula(self, course, num_add(samples[s], num_of(1)), &passage);
        const Term **inputs = ARENA_NEW(scratch, const Term *, passage.input_count);
        for (int i = 0; i < passage.input_count; i++)
            inputs[i] =
                term_add(scratch, term_variable(scratch, 2 * i),
                         term_scale(scratch, samples[s], term_variable(scratch, 2 * i + 1)));
        ARRAY_PUSH(scratch, &parts, term_substitute(scratch, formula, inputs, NULL));
    }
    Num *values = ARENA_NEW(scratch, Num, 2 * passage.input_count);
    if (refuter_satisfy(refuter, term_all(scratch, parts), values, 2 * passage.input_count) !=
        SEARCH_FOUND)
        return false;
    const Term **inputs = ARENA_NEW(refuter->results, const Term *, passage.input_count);
    for (int i = 0; i < passage.input_count; i++, values += 2)
        inputs[i] = linear_term(refuter->results, values[0], values[1]);
    leg->path = passage_strides(refuter->results, refuter->system, &passage, inputs);
    return true;
}

static bool keeps_closed_form(Arena *arena, const Term *form, const Term *after, int round) {
    const Term *next = term_add(arena, term_variable(arena, round), term_integer(arena, 1));
    Affine error;
    return term_to_affine(arena,
                          term_subtract(arena, after, term_substitute(arena, form, &next, NULL)),
                          round + 1, &error) &&
           affine_equal(error, (Affine){0});
}

/* Guesses that each variable goes on as in the next round. The course promises that for its live
 * variables; the others lose their closed form unless it is plainly right. */
static bool find_closed_forms(Builder *self, const Course *course, Leg *leg) {
    const Refuter *refuter = self->refuter;
    int count = refuter->system->variables.count;
    Replay next = replay_copy(&self->replay);
    if (!replay_round(&next, leg, num_of(0), NULL))
        return false;
    const Term **forms = ARENA_NEW(refuter->results, const Term *, count);
    for (int v = 0; v < count; v++)
        if (!self->replay.is_unknown[v] && !next.is_unknown[v])
            forms[v] = linear_term(refuter->results, self->replay.numbers[v],
                                   num_subtract(next.numbers[v], self->replay.numbers[v]));
    bool *is_promised = ARENA_NEW(self->scratch, bool, count);
    for (int v = 0; v < refuter->variable_count; v++)
        is_promised[refuter->graph->system_variables[v]] = course->live[v];

    leg->closed_forms = forms;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        Effect effect = leg_effect(self->scratch, refuter->system, leg);
        for (int v = 0; v < count; v++)
            if (forms[v] && !is_promised[v] &&
                !keeps_closed_form(self->scratch, forms[v], effect.after[v], count)) {
                forms[v] = NULL;
                has_changed = true;
            }
    }
    return true;
}

/* The first round is taken by itself, so that variables that a round overwrites have settled. */
static bool add_hop(Builder *self, const Num *from, const Hop *hop) {
    const Refuter *refuter = self->refuter;
    Course course = {hop->arcs,
                     graph_live(refuter->graph, refuter_arc(refuter, ARRAY_LAST(hop->arcs))->to),
                     from, ARENA_NEW(self->scratch, Num, refuter->variable_count)};
    for (int v = 0; v < refuter->variable_count; v++)
        course.stride[v] = num_divide(num_subtract(hop->after[v], from[v]), hop->rounds);
    bool is_long = num_less(num_of(MOST_UNROLLED_ROUNDS), hop->rounds);
    Num unrolled = is_long ? num_of(1) : hop->rounds;
    for (int64_t k = 0; num_less(num_of(k), unrolled) && self->entered < 0; k++)
        if (!add_round(self, &course, num_of(k)))
            return false;
    if (!is_long || self->entered >= 0)
        return true;

    Leg leg = {.rounds = num_subtract(hop->rounds, num_of(1))};
    if (!find_repeated_path(self, &course, &leg) || !find_closed_forms(self, &course, &leg))
        return false;
    ARRAY_PUSH(refuter->results, &self->evidence->stem, leg);
    replay_skip_to(&self->replay, &leg, leg.rounds);
    arrive(self, self->location);
    return true;
}

/* A copy of the cases in which `first` and the first one have changed places. */
static RecurrentCases with_first_case(Arena *arena, RecurrentCases cases, int first) {
    cases.items = ARENA_COPY(arena, RecurrentCase, cases.items, cases.count);
    RecurrentCase displaced = cases.items[0];
    cases.items[0] = cases.items[first];
    cases.items[first] = displaced;
    ARRAY_EACH (from, cases) {
        from->moves.items = ARENA_COPY(arena, Move, from->moves.items, from->moves.count);
        ARRAY_EACH (move, from->moves)
            if (move->target == 0 || move->target == first)
                move->target = first - move->target;
    }
    return cases;
}

static bool build(Builder *self, const Num *start, Hops hops) {
    Refuter *refuter = self->refuter;
    Counterexample *evidence = self->evidence;
    arrive(self, refuter->system->start);
    for (int i = 0; i < hops.count && self->entered < 0; i++) {
        self->scratch = arena_new();
        bool is_added = add_hop(self, i > 0 ? hops.items[i - 1].after : start, &hops.items[i]);
        arena_delete(self->scratch);
        if (!is_added)
            return false;
    }
    if (self->entered < 0)
        return false;
    evidence->cases = with_first_case(refuter->results, evidence->cases, self->entered);
    /* A run may start in any state. */
    if (self->location == refuter->system->start) {
        evidence->start = ARENA_COPY(refuter->results, Num, self->replay.numbers,
                                     refuter->system->variables.count);
        evidence->stem.count = 0;
    }
    ARRAY_EACH (leg, evidence->stem)
        if (leg->closed_forms)
            return check_counterexample(self->replay.arena, refuter->budget, refuter->system,
                                        evidence)
                       .outcome == CHECK_PASSED;
    return true;
}

const Counterexample *stem_realize(Refuter *refuter, const Num *start, Hops hops,
                                   RecurrentCases cases) {
    Num *values = ARENA_NEW(refuter->results, Num, refuter->system->variables.count);
    for (int v = 0; v < refuter->variable_count; v++)
        values[refuter->graph->system_variables[v]] = start[v];
    Counterexample *evidence = ARENA_NEW(refuter->results, Counterexample, 1);
    *evidence = (Counterexample){.start = values, .cases = cases};

    Arena *arena = arena_new();
    Builder builder = {.refuter = refuter,
                       .evidence = evidence,
                       .replay = replay_new(arena, refuter->system, values),
                       .entered = -1};
    for (int c = 0; c < cases.count; c++) {
        uint64_t location = (uint64_t)cases.items[c].location;
        if (!map_get(&builder.cases_at, location))
            map_put(arena, &builder.cases_at, location, ARENA_NEW(arena, Ints, 1));
        ARRAY_PUSH(arena, (Ints *)map_get(&builder.cases_at, location), c);
    }
    bool is_built = build(&builder, start, hops);
    arena_delete(arena);
    if (!is_built)
        log_step(refuter->log, "found a recurrent set, but no inputs for the way there");
    return is_built ? evidence : NULL;
}
