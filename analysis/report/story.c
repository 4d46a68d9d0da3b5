#include "report/story.h"

#include "c/code/clocks.h"

Bindings state_bindings(Arena *arena, const System *system, const Value *state,
                        const bool *is_wanted) {
    Bindings bindings = {0};
    for (int v = 0; v < system->variables.count; v++)
        if ((!is_wanted || is_wanted[v]) && !system->variables.items[v].is_temporary)
            ARRAY_PUSH(arena, &bindings, (Binding){system->variables.items[v].name, state[v]});
    return bindings;
}

static const char *input_name(const Edge *edge, int input) {
    return edge->input_names ? edge->input_names[input] : NULL;
}

Strings move_choices(Arena *arena, const System *system, const Move *move) {
    const char *const *names = system_variable_names(arena, system);
    Strings choices = {0};
    ARRAY_EACH (stride, move->path) {
        const Edge *edge = &system->edges.items[stride->edge];
        for (int i = 0; i < edge->input_count; i++) {
            const char *term = term_string(arena, stride->inputs[i], names);
            const char *name = input_name(edge, i);
            ARRAY_PUSH(arena, &choices, name ? arena_format(arena, "%s = %s", name, term) : term);
        }
    }
    return choices;
}

/* Whether `next` goes on with the statement of `edge`. */
static bool continues(const System *system, const Edge *edge, const Edge *next) {
    return edge->span.start == next->span.start && edge->span.end == next->span.end &&
           abroad_is_same(edge->abroad, next->abroad) && !edge->is_step && edge != next &&
           !system->locations.items[next->from].is_loop_head;
}

static bool is_sighted(const Edge *edge, int input) {
    ARRAY_EACH (sighting, edge->sightings)
        if (sighting->value && sighting->value->kind == TERM_INPUT &&
            sighting->value->index == input)
            return true;
    return false;
}

/* Whether it is the first value of a part of a clock other than its time. */
static bool is_clockwork(const Result *result, const Edge *edge, int input) {
    ARRAY_EACH (update, edge->updates) {
        Meaning meaning = result->system->variables.items[update->variable].meaning;
        if (!result->code || meaning.kind != MEANS_VARIABLE || update->value->kind != TERM_INPUT ||
            update->value->index != input)
            continue;
        const CodeVariable *variable = &result->code->variables.items[meaning.variable];
        return variable_serves_clock(variable) && !variable_holds_time(variable);
    }
    return false;
}

/* A C program reads what its execution has found. Its edges choose the values of variables that
 * have none, too; and what has no name, such as where a block lies, is of no interest. */
static void add_inputs(Arena *arena, const Result *result, const RunStep *step, Bindings *inputs) {
    const Edge *edge = &result->system->edges.items[step->edge];
    for (int i = 0; i < edge->input_count; i++)
        if (!result->inputs ||
            (input_name(edge, i) && !is_sighted(edge, i) && !is_clockwork(result, edge, i)))
            ARRAY_PUSH(arena, inputs, (Binding){input_name(edge, i), step->inputs[i]});
    if (result->inputs)
        ARRAY_EACH (read, result->inputs[step->edge])
            ARRAY_PUSH(arena, inputs,
                       (Binding){read->name, read->input == NO_INDEX
                                                 ? (Value){.number = read->value}
                                                 : step->inputs[read->input]});
}

/* The event that starts at `*at`, which moves past it. */
static Event statement_event(Arena *arena, const Result *result, RunSteps steps, int *at) {
    const System *system = result->system;
    const Edge *edges = system->edges.items;
    Event event = {.edge = steps.items[*at].edge,
                   .span = edges[steps.items[*at].edge].span,
                   .abroad = edges[steps.items[*at].edge].abroad};
    bool *is_assigned = ARENA_NEW(arena, bool, system->variables.count);
    bool *is_tested = ARENA_NEW(arena, bool, system->variables.count);
    const Edge *edge;
    do {
        const RunStep *step = &steps.items[(*at)++];
        edge = &edges[step->edge];
        add_inputs(arena, result, step, &event.inputs);
        ARRAY_EACH (update, edge->updates)
            is_assigned[update->variable] = true;
        term_mark_variables(edge->guard, is_tested);
        event.state = step->state;
        event.overflows |= step->overflows;
    } while (*at < steps.count && steps.items[*at].edge >= 0 &&
             continues(system, edge, &edges[steps.items[*at].edge]));
    event.values = state_bindings(arena, system, event.state, is_assigned);
    if (event.values.count == 0 && (span_is_set(event.span) || event.abroad.file))
        event.values = state_bindings(arena, system, event.state, is_tested);
    return event;
}

static Event fold_event(Arena *arena, const System *system, const RunStep *fold) {
    Event event = {.edge = -1, .folded_rounds = fold->folded_rounds, .state = fold->state};
    bool *is_assigned = ARENA_NEW(arena, bool, system->variables.count);
    for (const RunStep *step = fold - fold->folded_steps; step < fold; step++) {
        const Edge *edge = &system->edges.items[step->edge];
        if (!span_is_set(event.span))
            event.span = edge->span;
        ARRAY_EACH (update, edge->updates)
            is_assigned[update->variable] = true;
    }
    event.values = state_bindings(arena, system, fold->state, is_assigned);
    return event;
}

/* Where the story is. */
typedef struct {
    const Value *state;
    const Value *observed;
} Present;

static void observe(const System *system, const RunStep *step, Present *present) {
    if (step->edge >= 0) {
        if (system->edges.items[step->edge].is_step)
            present->observed = step->state;
        return;
    }
    bool has_step = !step->folded_steps;
    for (const RunStep *folded = step - step->folded_steps; folded < step; folded++)
        has_step |= system->edges.items[folded->edge].is_step;
    if (has_step)
        present->observed = NULL;
}

/* Leaves out what has neither a place nor an effect that people can see. Moves `present` along. */
static Events find_events(Arena *arena, const Result *result, RunSteps steps, Present *present) {
    const System *system = result->system;
    Events events = {0};
    for (int at = 0; at < steps.count;) {
        int first = at;
        Event event = steps.items[at].edge < 0 ? fold_event(arena, system, &steps.items[at++])
                                               : statement_event(arena, result, steps, &at);
        bool *has_changed = ARENA_NEW(arena, bool, system->variables.count);
        for (int v = 0; v < system->variables.count; v++)
            has_changed[v] = !num_equal(present->state[v].number, event.state[v].number);
        event.changes = state_bindings(arena, system, event.state, has_changed);
        present->state = event.state;
        while (first < at)
            observe(system, &steps.items[first++], present);
        event.observed = present->observed;
        if (span_is_set(event.span) || event.abroad.file || event.inputs.count > 0 ||
            event.values.count > 0)
            ARRAY_PUSH(arena, &events, event);
    }
    return events;
}

typedef struct {
    bool *is_read; /* before it is written */
    bool *is_written;
} Uses;

static void note_read(void *context, const Term *term) {
    Uses *uses = context;
    if (term->kind == TERM_VARIABLE && !uses->is_written[term->index])
        uses->is_read[term->index] = true;
}

static void note_uses(const System *system, RunSteps steps, Uses *uses) {
    ARRAY_EACH (step, steps) {
        if (step->edge < 0)
            continue;
        const Edge *edge = &system->edges.items[step->edge];
        term_visit(edge->guard, note_read, uses);
        ARRAY_EACH (update, edge->updates)
            term_visit(update->value, note_read, uses);
        ARRAY_EACH (update, edge->updates)
            uses->is_written[update->variable] = true;
    }
}

static Events executed_events(Arena *arena, const System *system, ExecutedSteps steps,
                              Present *present) {
    int count = system->variables.count;
    Events events = {0};
    ARRAY_EACH (step, steps) {
        Value *state = ARENA_COPY(arena, Value, present->state, count);
        bool *is_shown = ARENA_NEW(arena, bool, count);
        bool *has_changed = ARENA_NEW(arena, bool, count);
        ARRAY_EACH (shown, step->values) {
            Value *value = &state[shown->variable];
            is_shown[shown->variable] = true;
            has_changed[shown->variable] =
                value->is_unknown || !num_equal(value->number, shown->value);
            *value = (Value){.number = shown->value};
        }
        present->state = state;
        present->observed = step->is_step ? state : present->observed;
        Bindings inputs = {0};
        ARRAY_EACH (read, step->inputs)
            ARRAY_PUSH(arena, &inputs, (Binding){read->name, {.number = read->value}});
        if (span_is_set(step->span) || step->abroad.file || inputs.count)
            ARRAY_PUSH(arena, &events,
                       (Event){.span = step->span,
                               .abroad = step->abroad,
                               .inputs = inputs,
                               .values = state_bindings(arena, system, state, is_shown),
                               .changes = state_bindings(arena, system, state, has_changed),
                               .state = state,
                               .observed = present->observed});
    }
    return events;
}

static Story story_of_execution(Arena *arena, const Result *result) {
    const System *system = result->system;
    const Execution *execution = result->execution;
    Value *start = ARENA_NEW(arena, Value, system->variables.count);
    for (int v = 0; v < system->variables.count; v++)
        start[v].is_unknown = true;
    Present present = {.state = start};
    Story self = {.run = {.start = start, .is_periodic = execution->is_periodic}};
    self.stem = executed_events(arena, system, execution->stem, &present);
    ARRAY_PUSH(arena, &self.rounds, executed_events(arena, system, execution->cycle, &present));
    self.run.is_periodic &= !result_stops_undefined(result);
    return self;
}

Story story_new(Arena *arena, const Result *result) {
    const System *system = result->system;
    if (result->execution)
        return story_of_execution(arena, result);
    Story self = {.run = counterexample_run(arena, system, result->counterexample)};
    Uses uses = {ARENA_NEW(arena, bool, system->variables.count),
                 ARENA_NEW(arena, bool, system->variables.count)};
    Present present = {.state = self.run.start};
    self.stem = find_events(arena, result, self.run.stem, &present);
    note_uses(system, self.run.stem, &uses);
    term_visit(result->counterexample->cases.items[self.run.recurrent_case].states, note_read,
               &uses);
    ARRAY_EACH (round, self.run.rounds) {
        ARRAY_PUSH(arena, &self.rounds, find_events(arena, result, *round, &present));
        note_uses(system, *round, &uses);
    }
    self.start = state_bindings(arena, system, self.run.start, result->loop ? NULL : uses.is_read);
    return self;
}
