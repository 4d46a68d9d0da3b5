/* Most demands are met by changing one input to a value that a comparison suggests, which costs far
 * less than a solver does. */
#include "math/circuit_slice.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { GATES_FOR_WORK = 48, MOST_GUESSED_INPUTS = 8, MOST_GUESSES = 48 };

typedef struct {
    Arena *arena;
    const Circuit *circuit;
    Map places;  /* from a gate to its int among those found */
    Ints found;  /* each after its operands */
    Ints leader; /* for each of those, one that shares an input with it; or itself */
} Survey;

static int place_of(const Survey *self, int gate) {
    const int *place = map_get(&self->places, (uint64_t)gate);
    return place ? *place : -1;
}

static int leader_of(Survey *self, int place) {
    int *leader = self->leader.items;
    while (leader[place] != place)
        place = leader[place] = leader[leader[place]];
    return place;
}

static void survey(Survey *self, int root) {
    Ints open = {0};
    ARRAY_PUSH(self->arena, &open, root);
    while (open.count) {
        int number = ARRAY_LAST(open);
        const Gate *gate = circuit_gate(self->circuit, number);
        int waiting = open.count;
        for (int i = 0; i < 2; i++)
            if (gate->operands[i] && place_of(self, gate->operands[i]) < 0)
                ARRAY_PUSH(self->arena, &open, gate->operands[i]);
        if (open.count > waiting)
            continue;
        open.count--;
        if (place_of(self, number) >= 0)
            continue;
        int place = self->found.count;
        map_put(self->arena, &self->places, (uint64_t)number,
                ARENA_COPY(self->arena, int, &place, 1));
        ARRAY_PUSH(self->arena, &self->found, number);
        ARRAY_PUSH(self->arena, &self->leader, place);
        for (int i = 0; i < 2; i++)
            if (gate->operands[i] &&
                circuit_gate(self->circuit, gate->operands[i])->kind != GATE_CONSTANT)
                self->leader.items[leader_of(self, place_of(self, gate->operands[i]))] = place;
    }
}

static Ints renumber(const Survey *self, Ints gates, const int *numbers) {
    Ints kept = {0};
    ARRAY_EACH (gate, gates)
        if (numbers[place_of(self, *gate)])
            ARRAY_PUSH(self->arena, &kept, numbers[place_of(self, *gate)]);
    return kept;
}

/* Sets `*wanted_end` to the number after the gates that the wanted ones depend on. */
static Slice slice_new(Survey *self, Demands demands, const Signal *inputs, int *wanted_end) {
    Arena *arena = self->arena;
    ARRAY_EACH (gate, demands.wanted)
        survey(self, *gate);
    *wanted_end = self->found.count + 1;
    ARRAY_EACH (gate, demands.kept)
        survey(self, *gate);
    ARRAY_EACH (gate, demands.preferred)
        survey(self, *gate);
    bool *is_needed = ARENA_NEW(arena, bool, self->found.count);
    ARRAY_EACH (gate, demands.wanted)
        is_needed[leader_of(self, place_of(self, *gate))] = true;
    Slice slice = {.part.arena = arena, .values = ARENA_NEW(arena, Signal, self->found.count + 1)};
    ARRAY_PUSH(arena, &slice.part.gates, (Gate){0});
    int *numbers = ARENA_NEW(arena, int, self->found.count);
    for (int place = 0; place < self->found.count; place++) {
        Gate gate = *circuit_gate(self->circuit, self->found.items[place]);
        if (gate.kind != GATE_CONSTANT && !is_needed[leader_of(self, place)])
            continue;
        for (int i = 0; i < 2; i++)
            gate.operands[i] = gate.operands[i] ? numbers[place_of(self, gate.operands[i])] : 0;
        numbers[place] = slice.part.gates.count;
        slice.has_reals |= gate.sort.digits && gate.kind != GATE_CONSTANT;
        if (gate.kind == GATE_INPUT) {
            slice.values[numbers[place]] = inputs[gate.input];
            ARRAY_PUSH(arena, &slice.part.inputs, numbers[place]);
        }
        ARRAY_PUSH(arena, &slice.part.gates, gate);
    }
    slice.demands =
        (Demands){renumber(self, demands.wanted, numbers), renumber(self, demands.kept, numbers),
                  renumber(self, demands.preferred, numbers)};
    return slice;
}

static void evaluate(Slice *self, Budget *budget, int first, int end) {
    budget_spend(budget, 1 + (end - first) / GATES_FOR_WORK);
    for (int i = first; i < end; i++) {
        const Gate *gate = circuit_gate(&self->part, i);
        if (gate->kind != GATE_INPUT)
            self->values[i] = gate_evaluate(&self->part, gate, self->values[gate->operands[0]],
                                            self->values[gate->operands[1]]);
    }
}

static bool all_hold(const Slice *self, Ints gates) {
    ARRAY_EACH (gate, gates)
        if (!self->values[*gate].integer)
            return false;
    return true;
}

typedef struct {
    Signal items[MOST_GUESSES];
    int count;
    Sort sort;
} Guesses;

static void suggest(Guesses *self, Wide integer, double real) {
    Signal value = {.integer = self->sort.digits ? 0 : integer,
                    .real = self->sort.digits ? real : 0};
    if (self->sort.digits == FLT_MANT_DIG)
        value.real = (float)value.real;
    for (int i = 0; i < self->count; i++)
        if (self->items[i].integer == value.integer && self->items[i].real == value.real)
            return;
    if (self->count < MOST_GUESSES && !isnan(value.real) && value.integer >= self->sort.low &&
        value.integer <= self->sort.high)
        self->items[self->count++] = value;
}

/* The input may be a side of the comparison, or differ from one by a constant. */
static void suggest_from(Guesses *self, const Slice *slice, const Gate *comparison, Signal now) {
    Signal sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = slice->values[comparison->operands[i]];
        if (!circuit_gate(&slice->part, comparison->operands[i])->sort.digits)
            sides[i].real = (double)sides[i].integer;
        else if (fabs(sides[i].real) < INT64_MAX)
            sides[i].integer = (Wide)sides[i].real;
    }
    for (int i = 0; i < 2; i++) {
        for (int step = -1; step <= 1; step++) {
            suggest(self, sides[i].integer + step, sides[i].real + step);
            suggest(self, now.integer + sides[i].integer - sides[1 - i].integer + step,
                    now.real + sides[i].real - sides[1 - i].real + step);
        }
    }
}

static double size_of(const Signal *value) {
    double signed_size = (double)value->integer + value->real;
    return signed_size < 0 ? 0.25 - signed_size : signed_size;
}

static int compare_sizes(const void *a, const void *b) {
    return (size_of(a) > size_of(b)) - (size_of(a) < size_of(b));
}

static Guesses guesses_for(const Slice *self, int input, int wanted_end) {
    static const double REALS[] = {0, 1, -1, 0.5, -0.5, 0x1p-60, 0x1p60, INFINITY, -INFINITY};
    Guesses guesses = {.sort = circuit_gate(&self->part, input)->sort};
    for (size_t i = 0; i < sizeof REALS / sizeof *REALS; i++)
        suggest(&guesses, (Wide)i % 4 - 1, REALS[i]);
    for (int i = wanted_end - 1; i > 0; i--)
        if (circuit_gate(&self->part, i)->kind >= GATE_LESS)
            suggest_from(&guesses, self, circuit_gate(&self->part, i), self->values[input]);
    qsort(guesses.items, (size_t)guesses.count, sizeof(Signal), compare_sizes);
    return guesses;
}

static bool guess(Slice *self, Budget *budget, int wanted_end) {
    int end = self->part.gates.count;
    int tried = 0;
    for (int k = self->part.inputs.count - 1; k >= 0 && tried < MOST_GUESSED_INPUTS; k--) {
        int input = self->part.inputs.items[k];
        if (input >= wanted_end)
            continue;
        tried++;
        Signal before = self->values[input];
        Guesses guesses = guesses_for(self, input, wanted_end);
        for (int i = 0; i < guesses.count; i++) {
            self->values[input] = guesses.items[i];
            evaluate(self, budget, input, wanted_end);
            if (!all_hold(self, self->demands.wanted))
                continue;
            evaluate(self, budget, wanted_end, end);
            if (all_hold(self, self->demands.kept) && all_hold(self, self->demands.preferred))
                return true;
        }
        self->values[input] = before;
        evaluate(self, budget, input, wanted_end);
    }
    return false;
}

/* As for a product that is to be positive. */
static bool guess_together(Slice *self, Budget *budget, int wanted_end) {
    int end = self->part.gates.count;
    Signal *before = ARENA_COPY(self->part.arena, Signal, self->values, end);
    ARRAY_EACH (input, self->part.inputs) {
        Sort sort = circuit_gate(&self->part, *input)->sort;
        if (*input < wanted_end && !before[*input].integer && before[*input].real == 0)
            self->values[*input] =
                sort.digits ? (Signal){.real = 1} : (Signal){.integer = sort.high > 0};
    }
    evaluate(self, budget, 1, end);
    if (all_hold(self, self->demands.wanted) && all_hold(self, self->demands.kept) &&
        all_hold(self, self->demands.preferred))
        return true;
    self->values = before;
    return false;
}

bool circuit_solve(const Circuit *self, Budget *budget, Demands demands, Signal *values) {
    enum { WORK_FOR_GATES = 4 };
    Survey survey = {.arena = arena_new(), .circuit = self};
    int wanted_end;
    Slice slice = slice_new(&survey, demands, values, &wanted_end);
    budget_spend(budget, survey.found.count / WORK_FOR_GATES);
    evaluate(&slice, budget, 1, slice.part.gates.count);
    bool is_met = all_hold(&slice, slice.demands.wanted) || guess(&slice, budget, wanted_end) ||
                  guess_together(&slice, budget, wanted_end) ||
                  (!slice.has_reals && slice.part.inputs.count && slice_solve(&slice, budget));
    ARRAY_EACH (input, slice.part.inputs)
        if (is_met)
            values[circuit_gate(&slice.part, *input)->input] = slice.values[*input];
    arena_delete(survey.arena);
    return is_met;
}
