#include "integer/refute/simulation.h"

#include "base/random.h"
#include "integer/rank/progression.h"
#include "integer/refute/cycle.h"
#include "integer/refute/orbit.h"
#include "integer/refute/region.h"

#include <limits.h>

enum {
    MOST_BITS = 192,
    FIRST_REVIEW = 100, /* in hops */
    MOST_HOPS = 1 << 16,
    LEAST_REVIEW_WORK = 4000,
    LONGEST_PERIOD = 48,
    LONGEST_TAIL_PERIOD = 256,
    MOST_VISITS_IN_PERIOD = 6,
    SHORTEST_JUMP = 40,
    ROUNDS_AFTER_JUMP = 2, /* so that the run can still turn off before it is stuck */
    DEAD_END = 1000,

};

typedef enum { RUN_GOES_ON, RUN_FAILED, RUN_TRAPPED } Progress;

typedef struct {
    Arena *arena;
    Refuter *refuter;
    Simulation simulation; /* its node and state are the present ones */
    Random random;
    Hops hops;
    Ints earlier;  /* for each hop: the last one before it that ends at the same node, or -1 */
    Map last_at;   /* from a node to the number of the last hop that ends there */
    Map seen;      /* from the hash of a node and a state to the number of a hop */
    int next_jump; /* the least number of hops at which a jump is considered */
    Entry entry;
} Runner;

static const Num *state_before(const Runner *self, int back) {
    return self->hops.items[self->hops.count - 1 - back].after;
}

static bool is_single(const Hop *hop) {
    return num_is(hop->rounds, 1);
}

/* Of the last hops, none of which is a jump. */
static Ints last_arcs(const Runner *self, int count) {
    Ints arcs = {0};
    for (int i = self->hops.count - count; i < self->hops.count; i++)
        ARRAY_PUSH(self->arena, &arcs, self->hops.items[i].arcs.items[0]);
    return arcs;
}

/* Whether each of the last `count` hops takes the same single arc as the one `period` before. */
static bool repeats(const Runner *self, int period, int count) {
    for (int i = self->hops.count - 1; i >= self->hops.count - count; i--) {
        const Hop *hop = &self->hops.items[i];
        if (i < period || !is_single(hop) || !is_single(hop - period) ||
            hop->arcs.items[0] != hop[-period].arcs.items[0])
            return false;
    }
    return true;
}

static void add_hop(Runner *self, Hop hop) {
    int node = refuter_arc(self->refuter, ARRAY_LAST(hop.arcs))->to;
    const int *last = map_get(&self->last_at, (uint64_t)node);
    ARRAY_PUSH(self->arena, &self->earlier, last ? *last : -1);
    map_put(self->arena, &self->last_at, (uint64_t)node,
            ARENA_COPY(self->arena, int, &self->hops.count, 1));
    ARRAY_PUSH(self->arena, &self->hops, hop);
    self->simulation.node = node;
    self->simulation.state = hop.after;
}

static bool is_dead_end(Runner *self, int node, const Num *state) {
    ARRAY_EACH (arc, self->refuter->leaving[node])
        if (refuter_take(self->arena, self->refuter, *arc, state, SEED_SMALL))
            return false;
    return true;
}

/* Takes the enabled arc that is nearest to acceptance, give or take some noise, and avoids dead
 * ends. Under an even seed an arc always has the same noise and choices, which favours periodic
 * runs. */
static bool take_arc(Runner *self) {
    Refuter *refuter = self->refuter;
    uint64_t seed = self->simulation.seed;
    int spread = seed ? 2 << (seed / 2 % 4) : 1;
    uint64_t choices = self->simulation.choices;
    if (choices > SEED_LARGE && seed % 2)
        choices = random_next(&self->random);
    Hop best = {.rounds = num_of(1)};
    int least = INT_MAX;
    Ints leaving = refuter->leaving[self->simulation.node];
    budget_spend(refuter->budget, 1 + leaving.count / 8);
    ARRAY_EACH (arc, leaving) {
        Random fixed = {hash_combine(seed, (uint64_t)*arc)};
        int weight = refuter_arc_distance(refuter, *arc) +
                     random_between(seed % 2 ? &self->random : &fixed, 0, spread - 1);
        const Num *next = weight < least ? refuter_take(self->arena, refuter, *arc,
                                                        self->simulation.state, choices)
                                         : NULL;
        if (next && seed && leaving.count > 1 &&
            is_dead_end(self, refuter_arc(refuter, *arc)->to, next))
            weight += DEAD_END;
        if (next && weight < least) {
            least = weight;
            best.arcs = (Ints){arc, 1, 1};
            best.after = next;
        }
    }
    if (best.after)
        add_hop(self, best);
    return best.after;
}

static Hops last_hops(const Runner *self, int count) {
    return (Hops){self->hops.items + self->hops.count - count, count, count};
}

static bool enclose_last_hops(Runner *self, int count) {
    return refuter_uses(self->refuter, METHOD_REGIONS) &&
           region_enclose(self->refuter, last_hops(self, count), &self->entry.cases);
}

static bool last_hops_accept(const Runner *self, int count) {
    for (int i = self->hops.count - count; i < self->hops.count; i++)
        if (refuter_accepts(self->refuter, self->hops.items[i].arcs))
            return true;
    return false;
}

/* Looks at the last `count` hops, and leaves work for going on. */
static bool review(Runner *self, int count, bool (*explain)(Runner *self, int count)) {
    Budget *outer = self->refuter->budget;
    Budget part = budget_part(outer, LEAST_REVIEW_WORK + budget_work_left(outer) / 3);
    self->refuter->budget = &part;
    bool is_explained = explain(self, count);
    self->refuter->budget = outer;
    return is_explained;
}

/* Equal hashes of different states only cost an attempt that fails. */
static Progress look_for_repetition(Runner *self) {
    uint64_t hash = hash_combine(0, (uint64_t)self->simulation.node);
    for (int v = 0; v < self->refuter->variable_count; v++)
        hash = hash_combine(hash, num_hash(self->simulation.state[v]));
    const int *seen = map_get(&self->seen, hash);
    if (!seen) {
        map_put(self->arena, &self->seen, hash, ARENA_COPY(self->arena, int, &self->hops.count, 1));
        return RUN_GOES_ON;
    }
    int count = self->hops.count - *seen;
    if (!last_hops_accept(self, count))
        return self->simulation.seed % 2 ? RUN_GOES_ON : RUN_FAILED;
    bool is_trapped = (count > ORBIT_LONGEST_MOVE && review(self, count + 1, enclose_last_hops)) ||
                      orbit_enclose(self->refuter, last_hops(self, count), &self->entry.cases);
    return is_trapped ? RUN_TRAPPED : RUN_FAILED;
}

/* The change of the state in each of the last two periods, or NULL if they differ. */
static const Num *steady_stride(const Runner *self, int period) {
    if (self->hops.count <= 2 * period || !repeats(self, period, period))
        return NULL;
    const Num *states[] = {state_before(self, 0), state_before(self, period),
                           state_before(self, 2 * period)};
    int n = self->refuter->variable_count;
    for (int v = 0; v < n; v++)
        if (!num_equal(num_add(states[0][v], states[2][v]), num_add(states[1][v], states[1][v])))
            return NULL;
    Num *stride = ARENA_NEW(self->arena, Num, n);
    for (int v = 0; v < n; v++)
        stride[v] = num_subtract(states[0][v], states[1][v]);
    return stride;
}

/* Goes on with the stride for as long as the cycle allows. */
static Progress jump(Runner *self, Cycle *cycle, const Num *stride) {
    Arena *arena = self->arena;
    Refuter *refuter = self->refuter;
    int n = refuter->variable_count;
    const Num *state = self->simulation.state;
    Transition begun = progression_begun(arena, &cycle->step);
    begun = transition_restrict(arena, &begun, constraints_of_point(arena, state, n),
                                constraints_of_point(arena, stride, n));
    const Num *solution = refuter_solve(arena, refuter, &begun);
    Num rounds = num_of(0);
    if (solution && !progression_length(&cycle->step, solution, &rounds)) {
        self->next_jump = 2 * self->hops.count;
        return cycle_enter_at(refuter, cycle, state, &self->entry) ? RUN_TRAPPED : RUN_GOES_ON;
    }
    int64_t few;
    if (num_to_int64(rounds, &few) && few < SHORTEST_JUMP) {
        self->next_jump = self->hops.count + (int)few * cycle->arcs.count;
        return RUN_GOES_ON;
    }
    rounds = num_subtract(rounds, num_of(ROUNDS_AFTER_JUMP));
    Num *after = ARENA_NEW(arena, Num, n);
    for (int v = 0; v < n; v++)
        after[v] = num_add(state[v], num_multiply(rounds, stride[v]));
    add_hop(self, (Hop){cycle->arcs, rounds, after});
    return RUN_GOES_ON;
}

static Progress look_for_jump(Runner *self) {
    int last = self->hops.count - 1;
    int earlier = self->earlier.items[last];
    for (int visits = 0; visits < MOST_VISITS_IN_PERIOD && earlier >= 0; visits++) {
        int period = last - earlier;
        if (period > LONGEST_PERIOD)
            break;
        const Num *stride = steady_stride(self, period);
        if (stride) {
            Cycle *cycle = cycle_find(self->refuter, last_arcs(self, period));
            return cycle->is_linear && cycle->can_repeat ? jump(self, cycle, stride) : RUN_GOES_ON;
        }
        earlier = self->earlier.items[earlier];
    }
    return RUN_GOES_ON;
}

static bool is_huge(const Runner *self) {
    for (int v = 0; v < self->refuter->variable_count; v++)
        if (num_bits(self->simulation.state[v]) > MOST_BITS)
            return true;
    return false;
}

/* The run has not ended; its second half may show why. */
static bool explain_tail(Runner *self, int most) {
    int count = 0;
    while (
        count < most &&
        self->refuter->is_recurrent[self->hops.items[self->hops.count - 1 - count].arcs.items[0]])
        count++;
    count -= count / 2;
    for (int period = 1; period <= LONGEST_TAIL_PERIOD && 2 * period <= count; period++)
        if (repeats(self, period, count - period)) {
            Cycle *cycle = cycle_find(self->refuter, last_arcs(self, period));
            if (cycle_enter_at(self->refuter, cycle, self->simulation.state, &self->entry))
                return true;
            break;
        }
    return last_hops_accept(self, count) && enclose_last_hops(self, count);
}

bool simulation_run(Arena *arena, Refuter *refuter, Simulation simulation, Hops *hops,
                    RecurrentCases *cases) {
    Runner self = {
        .arena = arena, .refuter = refuter, .simulation = simulation, .random = {simulation.seed}};
    Progress progress = RUN_GOES_ON;
    for (int review_at = FIRST_REVIEW; progress == RUN_GOES_ON;) {
        bool is_over = self.hops.count >= MOST_HOPS || is_huge(&self);
        if (is_over || self.hops.count >= review_at) {
            progress = review(&self, self.hops.count, explain_tail) ? RUN_TRAPPED
                       : is_over                                    ? RUN_FAILED
                                                                    : RUN_GOES_ON;
            review_at *= 4;
        } else if (budget_is_used_up(refuter->budget) || !take_arc(&self))
            progress = RUN_FAILED;
        else
            progress = look_for_repetition(&self);
        if (progress == RUN_GOES_ON && self.hops.count >= self.next_jump &&
            refuter_uses(refuter, METHOD_ACCELERATION))
            progress = look_for_jump(&self);
    }
    *hops = self.hops;
    *cases = self.entry.cases;
    return progress == RUN_TRAPPED;
}
