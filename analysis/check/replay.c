#include "check/replay.h"

#include "base/components.h"

/* Repeated squaring would otherwise exhaust the memory within forty steps. */
enum { MOST_BITS = 16384 };

Replay replay_new(Arena *arena, const System *system, const Num *start) {
    int count = system->variables.count;
    return (Replay){.arena = arena,
                    .system = system,
                    .numbers = ARENA_COPY(arena, Num, start, count),
                    .is_unknown = ARENA_NEW(arena, bool, count)};
}

Replay replay_copy(const Replay *self) {
    int count = self->system->variables.count;
    Replay copy = *self;
    copy.numbers = ARENA_COPY(self->arena, Num, self->numbers, count);
    copy.is_unknown = ARENA_COPY(self->arena, bool, self->is_unknown, count);
    return copy;
}

const Value *replay_values(const Replay *self) {
    Value *values = ARENA_NEW(self->arena, Value, self->system->variables.count);
    for (int v = 0; v < self->system->variables.count; v++)
        values[v] = (Value){self->numbers[v], self->is_unknown[v]};
    return values;
}

static void set_value(Replay *self, int variable, Value value) {
    bool is_unknown = value.is_unknown || num_bits(value.number) > MOST_BITS;
    self->unknown_count += is_unknown - self->is_unknown[variable];
    self->is_unknown[variable] = is_unknown;
    self->numbers[variable] = is_unknown ? num_of(0) : value.number;
}

typedef struct {
    const bool *variables;
    const Value *inputs;
    bool is_met;
} Unknowns;

static void meet_unknown(void *context, const Term *term) {
    Unknowns *unknowns = context;
    if ((term->kind == TERM_VARIABLE && unknowns->variables[term->index]) ||
        (term->kind == TERM_INPUT && unknowns->inputs[term->index].is_unknown))
        unknowns->is_met = true;
}

/* An edge's inputs, both as shown and as `term_evaluate` takes them. */
typedef struct {
    const Value *values;
    const Num *numbers;
    bool has_unknown;
} Inputs;

static Value evaluate(const Replay *self, const Term *term, Inputs inputs) {
    Unknowns unknowns = {self->is_unknown, inputs.values, false};
    if (self->unknown_count > 0 || inputs.has_unknown)
        term_visit(term, meet_unknown, &unknowns);
    if (unknowns.is_met)
        return (Value){.is_unknown = true};
    return (Value){.number = term_evaluate(term, self->numbers, inputs.numbers)};
}

static bool is_true(Value value) {
    return !value.is_unknown && !num_is_zero(value.number);
}

static bool is_false(Value value) {
    return !value.is_unknown && num_is_zero(value.number);
}

bool replay_holds(const Replay *self, const Term *formula) {
    return is_true(evaluate(self, formula, (Inputs){0}));
}

/* The variables of the stride's terms have the values in `arguments`. */
static Inputs evaluate_inputs(const Replay *arguments, const Stride *stride) {
    int count = arguments->system->edges.items[stride->edge].input_count;
    Value *values = ARENA_NEW(arguments->arena, Value, count);
    Num *numbers = ARENA_NEW(arguments->arena, Num, count);
    Inputs inputs = {values, numbers, false};
    for (int i = 0; i < count; i++) {
        values[i] = evaluate(arguments, stride->inputs[i], (Inputs){0});
        numbers[i] = values[i].number;
        inputs.has_unknown |= values[i].is_unknown;
    }
    return inputs;
}

static bool take_stride(Replay *self, const Stride *stride, const Replay *arguments,
                        RunSteps *steps) {
    const Edge *edge = &self->system->edges.items[stride->edge];
    Inputs inputs = evaluate_inputs(arguments, stride);
    if (!is_true(evaluate(self, edge->guard, inputs)))
        return false;
    bool overflows = edge->fits && is_false(evaluate(self, edge->fits, inputs));
    if (overflows && !self->overflow)
        self->overflow = edge;

    Value *values = ARENA_NEW(self->arena, Value, edge->updates.count);
    for (int i = 0; i < edge->updates.count; i++)
        values[i] = evaluate(self, edge->updates.items[i].value, inputs);
    for (int i = 0; i < edge->updates.count; i++)
        set_value(self, edge->updates.items[i].variable, values[i]);

    if (steps) {
        bool is_unchanged = edge->updates.count == 0 && steps->count > 0;
        ARRAY_PUSH(self->arena, steps,
                   (RunStep){.edge = stride->edge,
                             .inputs = inputs.values,
                             .state = is_unchanged ? ARRAY_LAST(*steps).state : replay_values(self),
                             .overflows = overflows});
    }
    return true;
}

static bool take_path(Replay *self, Strides path, const Replay *arguments, RunSteps *steps) {
    ARRAY_EACH (stride, path)
        if (!take_stride(self, stride, arguments, steps))
            return false;
    return true;
}

bool replay_round(Replay *self, const Leg *leg, Num round, RunSteps *steps) {
    Replay arguments = {.arena = self->arena, .system = self->system, .numbers = &round};
    arguments.is_unknown = &(bool){false};
    return take_path(self, leg->path, &arguments, steps);
}

bool path_accepts(const System *system, Strides path) {
    ARRAY_EACH (stride, path)
        if (system->edges.items[stride->edge].is_accepting)
            return true;
    return false;
}

bool move_must_descend(const System *system, RecurrentCases cases, const Move *move) {
    ARRAY_EACH (each, cases)
        if (each->distance.count > 0)
            return !path_accepts(system, move->path);
    return false;
}

static const Term *distance_falls(Arena *arena, Terms before, Terms after) {
    const Term *zero = term_integer(arena, 0);
    const Term *falls = term_truth(false);
    for (int i = (before.count > after.count ? before.count : after.count) - 1; i >= 0; i--) {
        const Term *f = i < before.count ? before.items[i] : zero;
        const Term *g = i < after.count ? after.items[i] : zero;
        const Term *here =
            term_and(arena, term_at_most(arena, zero, f),
                     term_at_most(arena, term_add(arena, g, term_integer(arena, 1)), f));
        falls = term_or(arena, here, term_and(arena, term_at_most(arena, g, f), falls));
    }
    return falls;
}

/* Constants; a value that is unknown cuts the tuple short. */
static Terms distance_values(const Replay *self, Terms distance) {
    Terms values = {0};
    ARRAY_EACH (component, distance) {
        Value value = evaluate(self, *component, (Inputs){0});
        if (value.is_unknown)
            break;
        ARRAY_PUSH(self->arena, &values, term_constant(self->arena, value.number));
    }
    return values;
}

static bool has_arrived(const Replay *before, const Replay *after, RecurrentCases cases, int from,
                        const Move *move) {
    const RecurrentCase *target = &cases.items[move->target];
    return replay_holds(after, target->states) &&
           (!move_must_descend(before->system, cases, move) ||
            distance_falls(before->arena, distance_values(before, cases.items[from].distance),
                           distance_values(after, target->distance))
                    ->kind == TERM_TRUE);
}

const Move *replay_move(Replay *self, const Counterexample *counterexample, int from,
                        RunSteps *steps) {
    int step_count = steps ? steps->count : 0;
    ARRAY_EACH (move, counterexample->cases.items[from].moves) {
        Replay next = replay_copy(self);
        if (take_path(&next, move->path, self, steps) &&
            has_arrived(self, &next, counterexample->cases, from, move)) {
            *self = next;
            return move;
        }
        if (steps)
            steps->count = step_count;
    }
    return NULL;
}

void replay_skip_to(Replay *self, const Leg *leg, Num round) {
    for (int v = 0; v < self->system->variables.count; v++) {
        const Term *form = leg->closed_forms[v];
        set_value(self, v,
                  form ? (Value){.number = term_evaluate(form, &round, NULL)}
                       : (Value){.is_unknown = true});
    }
}

/* Changes `state`. Variable v of the inputs' terms becomes arguments[v], if those are given. */
static Effect path_effect(Arena *arena, const System *system, Strides path, const Term **state,
                          const Term *const *arguments) {
    Terms guards = {0};
    Terms fits = {0};
    ARRAY_EACH (stride, path) {
        const Edge *edge = &system->edges.items[stride->edge];
        const Term **inputs = ARENA_NEW(arena, const Term *, edge->input_count);
        for (int i = 0; i < edge->input_count; i++)
            inputs[i] = term_substitute(arena, stride->inputs[i], arguments, NULL);
        if (edge->fits)
            ARRAY_PUSH(arena, &fits, term_substitute(arena, edge->fits, state, inputs));
        ARRAY_PUSH(arena, &guards, edge_take_symbolically(arena, edge, state, inputs));
    }
    return (Effect){term_all(arena, guards), term_all(arena, fits), state};
}

Effect move_effect(Arena *arena, const System *system, const Move *move) {
    const Term **state = ARENA_NEW(arena, const Term *, system->variables.count);
    for (int v = 0; v < system->variables.count; v++)
        state[v] = term_variable(arena, v);
    return path_effect(arena, system, move->path, state, NULL);
}

const Term *move_succeeds(Arena *arena, const System *system, RecurrentCases cases, int from,
                          const Move *move, Effect effect) {
    const RecurrentCase *target = &cases.items[move->target];
    const Term *arrives =
        term_and(arena, effect.enabled, term_substitute(arena, target->states, effect.after, NULL));
    if (!move_must_descend(system, cases, move))
        return arrives;
    Terms later = {0};
    ARRAY_EACH (component, target->distance)
        ARRAY_PUSH(arena, &later, term_substitute(arena, *component, effect.after, NULL));
    return term_and(arena, arrives, distance_falls(arena, cases.items[from].distance, later));
}

Effect leg_effect(Arena *arena, const System *system, const Leg *leg) {
    const Term *round = term_variable(arena, system->variables.count);
    const Term **state = ARENA_NEW(arena, const Term *, system->variables.count);
    for (int v = 0; v < system->variables.count; v++) {
        const Term *form = leg->closed_forms[v];
        state[v] = form ? term_substitute(arena, form, &round, NULL) : term_variable(arena, v);
    }
    return path_effect(arena, system, leg->path, state, &round);
}

const Term *leg_has_round(Arena *arena, const System *system, const Leg *leg) {
    const Term *round = term_variable(arena, system->variables.count);
    const Term *last = term_constant(arena, num_subtract(leg->rounds, num_of(1)));
    return term_and(arena, term_at_most(arena, term_integer(arena, 0), round),
                    term_at_most(arena, round, last));
}

const Term *leg_fails(Arena *arena, const System *system, const Leg *leg) {
    int count = system->variables.count;
    Effect effect = leg_effect(arena, system, leg);
    const Term *next = term_add(arena, term_variable(arena, count), term_integer(arena, 1));
    Terms conclusions = {0};
    ARRAY_PUSH(arena, &conclusions, effect.enabled);
    for (int v = 0; v < count; v++)
        if (leg->closed_forms[v])
            ARRAY_PUSH(arena, &conclusions,
                       term_equal(arena, effect.after[v],
                                  term_substitute(arena, leg->closed_forms[v], &next, NULL)));
    return term_and(arena, leg_has_round(arena, system, leg),
                    term_not(arena, term_all(arena, conclusions)));
}

bool moves_are_acyclic(Arena *arena, int count, const Ints *targets) {
    for (int c = 0; c < count; c++)
        if (ints_find(targets[c], c) >= 0)
            return false;
    return components_find(arena, count, targets).count == count;
}
