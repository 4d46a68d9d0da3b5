/* Whether a counterexample needs signed integers to be unbounded. */
#include "base/components.h"
#include "check/obligations.h"
#include "check/replay.h"

enum { FIRST_MOVES = 16, MOST_MOVES = 2000, MOST_WORK = 200 * WORK_PER_MILLISECOND };

typedef struct {
    Arena *arena;
    Budget *budget;
    const System *system;
    const Counterexample *counterexample;
    Replay replay;
    int at; /* the case of the replay's state */
} Watch;

static CheckOutcome is_impossible(const Watch *self, const Term *formula) {
    return check_formula(self->budget, self->system->domain, formula);
}

const char *overflow_warning(OverflowKind kind) {
    return kind == OVERFLOW_CERTAIN
               ? "this run depends on signed overflow: it needs integers beyond their C type's "
                 "range"
               : "this run may depend on signed overflow: its integers were not shown to stay in "
                 "their C type's range";
}

static Overflow overflow_at(OverflowKind kind, const Edge *edge) {
    return (Overflow){kind, edge->span};
}

/* The path's first edge that may overflow and, unless it is -1, updates `variable`. */
static const Edge *signed_edge(const System *system, Strides path, int variable) {
    ARRAY_EACH (stride, path) {
        const Edge *edge = &system->edges.items[stride->edge];
        if (!edge->fits)
            continue;
        if (variable < 0)
            return edge;
        ARRAY_EACH (update, edge->updates)
            if (update->variable == variable)
                return edge;
    }
    return NULL;
}

static const Edge *signed_move_edge(const Watch *self, int variable) {
    ARRAY_EACH (from, self->counterexample->cases)
        ARRAY_EACH (move, from->moves) {
            const Edge *edge = signed_edge(self->system, move->path, variable);
            if (edge)
                return edge;
        }
    return NULL;
}

static Overflow watch_stem(Watch *self) {
    Arena *arena = self->arena;
    Overflow found = {0};
    ARRAY_EACH (leg, self->counterexample->stem) {
        if (!leg->closed_forms) {
            replay_round(&self->replay, leg, num_of(0), NULL);
            continue;
        }
        const Edge *edge = signed_edge(self->system, leg->path, -1);
        if (edge) {
            const Term *fits = leg_effect(arena, self->system, leg).fits;
            const Term *in_leg = leg_has_round(arena, self->system, leg);
            if (is_impossible(self, term_and(arena, in_leg, term_not(arena, fits))) != CHECK_PASSED)
                found = overflow_at(OVERFLOW_POSSIBLE, edge);
            Num last = num_subtract(leg->rounds, num_of(1));
            replay_skip_to(&self->replay, leg, last);
            replay_round(&self->replay, leg, last, NULL);
        }
        replay_skip_to(&self->replay, leg, leg->rounds);
    }
    return found;
}

static bool same_state(const Replay *a, const Replay *b) {
    for (int v = 0; v < a->system->variables.count; v++)
        if (!num_equal(a->numbers[v], b->numbers[v]))
            return false;
    return a->unknown_count == 0 && b->unknown_count == 0;
}

/* Takes moves until one overflows or, by Brent's method, a state repeats; true if either. */
static bool watch_moves(Watch *self, int count) {
    Replay mark = self->replay;
    int marked_case = self->at;
    for (int i = 1; i <= count; i++) {
        const Move *move = replay_move(&self->replay, self->counterexample, self->at, NULL);
        if (!move)
            return false;
        self->at = move->target;
        if (self->replay.overflow || (self->at == marked_case && same_state(&mark, &self->replay)))
            return true;
        if ((i & (i - 1)) == 0) {
            mark = self->replay;
            marked_case = self->at;
        }
    }
    return false;
}

/* The variables that no move updates keep their present values. */
static const Term *constants(const Watch *self) {
    Arena *arena = self->arena;
    const System *system = self->system;
    bool *varies = ARENA_COPY(arena, bool, self->replay.is_unknown, system->variables.count);
    ARRAY_EACH (from, self->counterexample->cases)
        ARRAY_EACH (move, from->moves)
            ARRAY_EACH (stride, move->path)
                ARRAY_EACH (update, system->edges.items[stride->edge].updates)
                    varies[update->variable] = true;
    Terms equations = {0};
    for (int v = 0; v < system->variables.count; v++)
        if (!varies[v])
            ARRAY_PUSH(arena, &equations,
                       term_equal(arena, term_variable(arena, v),
                                  term_constant(arena, self->replay.numbers[v])));
    return term_all(arena, equations);
}

/* Whether the run never takes the move in a state that meets `condition`. */
static bool is_never_taken(const Watch *self, const RecurrentCase *from, const Move *move,
                           Effect effect, const Term *condition) {
    Arena *arena = self->arena;
    RecurrentCases cases = self->counterexample->cases;
    const Term *taken = term_and(
        arena, from->states,
        move_succeeds(arena, self->system, cases, (int)(from - cases.items), move, effect));
    return is_impossible(self, term_and(arena, taken, condition)) == CHECK_PASSED;
}

/* Whether no move lowers sign * variable, and each accepting cycle of moves raises it. */
static bool diverges(const Watch *self, const Term *known, int variable, int sign) {
    Arena *arena = self->arena;
    int count = self->counterexample->cases.count;
    Ints *level = ARENA_NEW(arena, Ints, count);
    Ints *accepting = ARENA_NEW(arena, Ints, count); /* among those */
    const Term *before = term_scale(arena, num_of(sign), term_variable(arena, variable));
    for (int c = 0; c < count; c++) {
        const RecurrentCase *from = &self->counterexample->cases.items[c];
        ARRAY_EACH (move, from->moves) {
            Effect effect = move_effect(arena, self->system, move);
            const Term *after = term_scale(arena, num_of(sign), effect.after[variable]);
            const Term *stalls = term_and(arena, known, term_at_most(arena, after, before));
            if (is_never_taken(self, from, move, effect, stalls))
                continue;
            const Term *falls = term_and(arena, known, term_less(arena, after, before));
            if (!is_never_taken(self, from, move, effect, falls))
                return false;
            ARRAY_PUSH(arena, &level[c], move->target);
            if (path_accepts(self->system, move->path))
                ARRAY_PUSH(arena, &accepting[c], move->target);
        }
    }
    Components components = components_find(arena, count, level);
    for (int c = 0; c < count; c++)
        ARRAY_EACH (target, accepting[c])
            if (components.of[c] == components.of[*target])
                return false;
    return true;
}

/* An edge whose signed arithmetic drives a variable beyond every bound, or NULL. */
static const Edge *diverging_edge(const Watch *self, const Term *known, const Num *earlier) {
    for (int v = 0; v < self->system->variables.count; v++) {
        int trend = num_compare(self->replay.numbers[v], earlier[v]);
        const Edge *edge = signed_move_edge(self, v);
        if (edge && ((trend >= 0 && diverges(self, known, v, 1)) ||
                     (trend <= 0 && diverges(self, known, v, -1))))
            return edge;
    }
    return NULL;
}

/* The ranges of C's types that a variable may be shown to stay in; past the last there is none. */
static const struct {
    bool is_signed;
    int bits;
} RANGES[] = {{true, 32}, {false, 32}, {true, 64}};

enum { RANGE_COUNT = sizeof RANGES / sizeof RANGES[0] };

static const Term *in_range(Arena *arena, const Term *value, int range) {
    if (range == RANGE_COUNT)
        return term_truth(true);
    Num end = num_power_of_two(RANGES[range].bits - RANGES[range].is_signed);
    Num least = RANGES[range].is_signed ? num_negate(end) : num_of(0);
    return term_and(arena, term_at_most(arena, term_constant(arena, least), value),
                    term_less(arena, value, term_constant(arena, end)));
}

/* Moves each variable on to a range that holds its present value, and states them all. */
static const Term *present_ranges(const Watch *self, int *ranges) {
    Terms parts = {0};
    for (int v = 0; v < self->system->variables.count; v++) {
        const Term *variable = term_variable(self->arena, v);
        while (!replay_holds(&self->replay, in_range(self->arena, variable, ranges[v])))
            ranges[v]++;
        ARRAY_PUSH(self->arena, &parts, in_range(self->arena, variable, ranges[v]));
    }
    return term_all(self->arena, parts);
}

/* A variable that a move can take out of its range without an overflow, or -1. */
static int find_escape(const Watch *self, const Term *known, const int *ranges) {
    Arena *arena = self->arena;
    ARRAY_EACH (from, self->counterexample->cases)
        ARRAY_EACH (move, from->moves) {
            Effect effect = move_effect(arena, self->system, move);
            const Term *premise = term_and(arena, known, effect.fits);
            for (int v = 0; v < self->system->variables.count; v++) {
                const Term *after = effect.after[v];
                const Term *escapes = term_not(arena, in_range(arena, after, ranges[v]));
                if (ranges[v] < RANGE_COUNT &&
                    (after->kind != TERM_VARIABLE || after->index != v) &&
                    !is_never_taken(self, from, move, effect, term_and(arena, premise, escapes)))
                    return v;
            }
        }
    return -1;
}

/* Adds to `known` the ranges that the variables keep up to the first overflow. */
static const Term *with_ranges(const Watch *self, const Term *known) {
    int *ranges = ARENA_NEW(self->arena, int, self->system->variables.count);
    for (;;) {
        const Term *stronger = term_and(self->arena, known, present_ranges(self, ranges));
        int escaping = find_escape(self, stronger, ranges);
        if (escaping < 0)
            return stronger;
        ranges[escaping]++;
    }
}

/* An edge of a move that may overflow in some state of its case, or NULL. */
static const Edge *doubtful_edge(const Watch *self, const Term *known) {
    ARRAY_EACH (from, self->counterexample->cases)
        ARRAY_EACH (move, from->moves) {
            Effect effect = move_effect(self->arena, self->system, move);
            const Term *overflows =
                term_and(self->arena, known, term_not(self->arena, effect.fits));
            if (!is_never_taken(self, from, move, effect, overflows))
                return signed_edge(self->system, move->path, -1);
        }
    return NULL;
}

/* Leaves an overflow that it meets on the way in the replay. */
static Overflow watch_recurrent_set(Watch *self) {
    const Num *entry = self->replay.numbers;
    if (!signed_move_edge(self, -1) ||
        watch_moves(self, FIRST_MOVES + 2 * self->counterexample->cases.count))
        return (Overflow){0};
    const Term *known = constants(self);
    const Edge *edge = diverging_edge(self, known, entry);
    if (edge)
        return overflow_at(OVERFLOW_CERTAIN, edge);
    if (watch_moves(self, MOST_MOVES))
        return (Overflow){0};
    edge = doubtful_edge(self, known) ? doubtful_edge(self, with_ranges(self, known)) : NULL;
    return edge ? overflow_at(OVERFLOW_POSSIBLE, edge) : (Overflow){0};
}

Overflow counterexample_overflow(Budget *budget, const System *system,
                                 const Counterexample *counterexample) {
    Arena *scratch = arena_new();
    Budget part = budget_part(budget, MOST_WORK);
    Watch watch = {.arena = scratch,
                   .budget = &part,
                   .system = system,
                   .counterexample = counterexample,
                   .replay = replay_new(scratch, system, counterexample->start)};
    Overflow found = watch_stem(&watch);
    if (!watch.replay.overflow) {
        Overflow later = watch_recurrent_set(&watch);
        if (later.kind > found.kind)
            found = later;
    }
    if (watch.replay.overflow)
        found = overflow_at(OVERFLOW_CERTAIN, watch.replay.overflow);
    arena_delete(scratch);
    return found;
}
