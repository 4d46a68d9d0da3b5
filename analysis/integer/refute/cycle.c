#include "integer/refute/cycle.h"

#include "integer/rank/progression.h"
#include "integer/rank/recurrent.h"

#include <string.h>

enum {
    FASTEST_RATE = 9,
    LONGEST_SINGLE_MOVE = 6, /* a longer cycle has a zone for each arc */
};

static Transition compose_arcs(Arena *arena, Refuter *refuter, Ints arcs) {
    Transition step = transition_identity(arena, refuter->variable_count);
    step.guard = refuter_invariant(arena, refuter, refuter_arc(refuter, arcs.items[0])->from);
    ARRAY_EACH (arc, arcs) {
        step = transition_compose(arena, &step, refuter_step(refuter, *arc));
        budget_spend(refuter->budget, 2 + (step.variable_count + step.guard.count) / 2);
        step = transition_simplify(arena, refuter->domain, &step);
    }
    return step;
}

static bool is_translation(Arena *arena, const Transition *step) {
    for (int v = 0; v < step->variable_count; v++)
        if (affine_dimension(step->next[v]) > step->variable_count ||
            !affine_same_direction(transition_after(arena, step, step->next[v]), step->next[v]))
            return false;
    return true;
}

bool arcs_are_recurrent(const Refuter *refuter, Ints arcs) {
    ARRAY_EACH (arc, arcs)
        if (!refuter->is_recurrent[*arc])
            return false;
    return refuter_accepts(refuter, arcs);
}

Cycle *cycle_find(Refuter *refuter, Ints arcs) {
    size_t size = (size_t)arcs.count * sizeof(int);
    uint64_t key = hash_bytes(0, arcs.items, size);
    Cycle *self = map_get(&refuter->cycles, key);
    if (self && self->arcs.count == arcs.count && memcmp(self->arcs.items, arcs.items, size) == 0)
        return self;

    self = ARENA_NEW(refuter->arena, Cycle, 1);
    map_put(refuter->arena, &refuter->cycles, key, self);
    ARRAY_EXTEND(refuter->arena, &self->arcs, arcs);
    self->is_linear = true;
    self->is_recurrent = arcs_are_recurrent(refuter, arcs);
    ARRAY_EACH (arc, arcs)
        self->is_linear &= refuter_arc(refuter, *arc)->is_linear;

    Arena *scratch = arena_new();
    Transition step = compose_arcs(scratch, refuter, arcs);
    Transition twice = transition_compose(scratch, &step, &step);
    self->can_repeat = !transition_is_empty(refuter->budget, refuter->domain, &twice);
    self->is_translation = is_translation(scratch, &step);
    if (self->can_repeat)
        self->step = transition_copy(refuter->arena, &step);
    arena_delete(scratch);
    return self;
}

static bool can_follow(Refuter *refuter, int first, int second) {
    static const bool answers[] = {false, true};
    uint64_t key = (uint64_t)first * (uint64_t)refuter->graph->arcs.count + (uint64_t)second;
    const bool *known = map_get(&refuter->pairs, key);
    if (known)
        return *known;
    Arena *scratch = arena_new();
    Transition both =
        transition_compose(scratch, refuter_step(refuter, first), refuter_step(refuter, second));
    budget_spend(refuter->budget, 1 + both.guard.count / 8);
    bool can = !transition_is_empty(refuter->budget, refuter->domain, &both);
    arena_delete(scratch);
    map_put(refuter->arena, &refuter->pairs, key, &answers[can]);
    return can;
}

/* The arcs of the search tree from its root to queue.items[last]. */
static Ints path_to(Arena *arena, Ints queue, Ints parents, int last) {
    int length = 0;
    for (int i = last; i >= 0; i = parents.items[i])
        length++;
    Ints path = {ARENA_NEW(arena, int, length), length, length};
    for (int i = last; i >= 0; i = parents.items[i])
        path.items[--length] = queue.items[i];
    return path;
}

/* By breadth-first search, over nodes or, if it `checks_pairs`, over arcs; that may find none. */
static Ints shortest_cycle(Arena *arena, Refuter *refuter, int first, bool checks_pairs) {
    Ints queue = {0};
    Ints parents = {0};
    Map is_queued = {0};
    ARRAY_PUSH(arena, &queue, first);
    ARRAY_PUSH(arena, &parents, -1);
    for (int at = 0; at < queue.count; at++) {
        int last = queue.items[at];
        int node = refuter_arc(refuter, last)->to;
        if (node == refuter_arc(refuter, first)->from &&
            (!checks_pairs || can_follow(refuter, last, first)))
            return path_to(arena, queue, parents, at);
        if (!budget_spend(refuter->budget, 1) && checks_pairs)
            break;
        ARRAY_EACH (arc, refuter->leaving[node]) {
            uint64_t key = (uint64_t)(checks_pairs ? *arc : refuter_arc(refuter, *arc)->to);
            if (!refuter->is_recurrent[*arc] || map_get(&is_queued, key) ||
                (checks_pairs && !can_follow(refuter, last, *arc)))
                continue;
            map_put(arena, &is_queued, key, arc);
            ARRAY_PUSH(arena, &queue, *arc);
            ARRAY_PUSH(arena, &parents, at);
        }
    }
    return (Ints){0};
}

Cycle *cycle_through(Refuter *refuter, int arc, bool checks_pairs) {
    Arena *scratch = arena_new();
    Budget *outer = refuter->budget;
    Budget share = refuter_share(refuter);
    refuter->budget = &share;
    Ints arcs = shortest_cycle(scratch, refuter, arc, checks_pairs);
    refuter->budget = outer;
    Cycle *cycle = arcs.count > 0 ? cycle_find(refuter, arcs) : NULL;
    arena_delete(scratch);
    return cycle;
}

/* An equation that still has choices, g*c + r(x) = 0, asks for r(x) to be a multiple of g. */
static Facts divisibility_facts(Arena *arena, const Transition *step) {
    Facts facts = {0};
    ARRAY_EACH (constraint, step->guard) {
        Affine rest = constraint->form;
        Num modulus = num_of(0);
        for (; affine_dimension(rest) > step->variable_count; rest.count--)
            modulus = num_gcd(modulus, rest.items[rest.count - 1].coefficient);
        if (constraint->relation == RELATION_EQUAL && rest.count > 0 &&
            num_less(num_of(1), modulus))
            ARRAY_PUSH(arena, &facts, (Fact){{rest, RELATION_EQUAL}, modulus});
    }
    return facts;
}

/* The steps that leave those multiples as they are. */
static Transition keep_multiples(Arena *arena, const Transition *step) {
    Transition result = *step;
    Facts facts = divisibility_facts(arena, step);
    ARRAY_EACH (fact, facts)
        result.guard = constraints_with(
            arena, result.guard,
            (Constraint){transition_decrease(arena, step, fact->constraint.form), RELATION_EQUAL});
    return result;
}

static Trap single_trap(Refuter *refuter, const Cycle *self, Constraints set) {
    Trap trap = {.entrance = constraints_copy(refuter->arena, set)};
    Facts facts = facts_from_constraints(refuter->arena, trap.entrance);
    ARRAY_EXTEND(refuter->arena, &facts, divisibility_facts(refuter->arena, &self->step));
    zones_add(refuter->arena, refuter, &trap.zones, facts, (Way){self->arcs, 0});
    return trap;
}

static bool add_stepwise_trap(Arena *scratch, Refuter *refuter, Cycle *self, Constraints set) {
    Arena *arena = refuter->arena;
    int count = self->arcs.count;
    Transition *steps = ARENA_NEW(scratch, Transition, count);
    for (int i = 0; i < count; i++)
        steps[i] = compose_arcs(scratch, refuter, (Ints){self->arcs.items + i, 1, 1});
    Constraints *sets = ARENA_NEW(scratch, Constraints, count);
    Budget share = refuter_share(refuter);
    share.left *= count;
    if (!recurrent_along_cycle(scratch, &share, refuter->domain, steps, count, set, sets))
        return false;
    Trap trap = {.entrance = constraints_copy(arena, set)};
    for (int i = 0; i < count; i++)
        zones_add(arena, refuter, &trap.zones,
                  facts_from_constraints(arena, constraints_copy(arena, sets[i])),
                  (Way){{self->arcs.items + i, 1, 1}, (i + 1) % count});
    ARRAY_PUSH(arena, &self->traps, trap);
    return true;
}

static bool add_monotonic_trap(Refuter *refuter, Cycle *self, const Transition *step,
                               const Num *member) {
    Arena *scratch = arena_new();
    Budget share = refuter_share(refuter);
    Constraints set;
    bool is_found = refuter_uses(refuter, METHOD_MONOTONIC_SETS) &&
                    recurrent_by_monotonicity(scratch, &share, refuter->domain, step, member, &set);
    if (is_found && (self->arcs.count <= LONGEST_SINGLE_MOVE ||
                     !add_stepwise_trap(scratch, refuter, self, set)))
        ARRAY_PUSH(refuter->arena, &self->traps, single_trap(refuter, self, set));
    arena_delete(scratch);
    return is_found;
}

static void study(Refuter *refuter, Cycle *self) {
    Arena *scratch = arena_new();
    add_monotonic_trap(refuter, self, &self->step, NULL);
    Transition steady = keep_multiples(scratch, &self->step);
    if (steady.guard.count > self->step.guard.count)
        add_monotonic_trap(refuter, self, &steady, NULL);
    int fastest =
        refuter->effort > 0 && !self->is_translation && self->arcs.count <= LONGEST_SINGLE_MOVE
            ? FASTEST_RATE
            : 1;
    for (int rate = 1; rate <= fastest && self->is_linear && refuter_uses(refuter, METHOD_RAYS);
         rate++) {
        Transition ray = progression_endless(scratch, &self->step, rate);
        budget_spend(refuter->budget, ray.guard.count);
        ray = transition_simplify(scratch, refuter->domain, &ray);
        if (refuter_solve(scratch, refuter, &ray))
            ARRAY_PUSH(refuter->arena, &self->rays, transition_copy(refuter->arena, &ray));
    }
    arena_delete(scratch);
}

bool cycle_is_promising(Refuter *refuter, Cycle *self) {
    if (self->is_recurrent && self->can_repeat && !self->is_studied) {
        self->is_studied = true;
        study(refuter, self);
    }
    return self->traps.count > 0 || self->rays.count > 0;
}

/* Then a recurrent set over the rationals is one over the integers too, as a rule. */
static bool has_unit_choices(const Transition *step) {
    ARRAY_EACH (constraint, step->guard)
        ARRAY_EACH (monomial, constraint->form)
            if (monomial->variable >= step->variable_count &&
                !num_is(num_abs(monomial->coefficient), 1))
                return false;
    return true;
}

static bool enter_trap(Arena *scratch, Refuter *refuter, const Cycle *self, Trap *trap,
                       const Transition *reach, Entry *entry) {
    if (trap->state == TRAP_LEAKS)
        return false;
    Transition inside = transition_restrict(scratch, reach, (Constraints){0}, trap->entrance);
    if (divisibility_facts(scratch, &self->step).count > 0)
        inside = transition_compose(scratch, &inside, &self->step);
    const Num *point = refuter_solve(scratch, refuter, &inside);
    if (!point)
        return false;
    if (trap->state == TRAP_UNTESTED)
        trap->state = zones_close(refuter, trap->zones,
                                  self->is_linear && has_unit_choices(&self->step), &trap->cases)
                          ? TRAP_CLOSED
                          : TRAP_LEAKS;
    *entry = (Entry){transition_successor(refuter->arena, reach, point), trap->cases};
    return trap->state == TRAP_CLOSED;
}

static bool enter_monotonic_set(Arena *scratch, Refuter *refuter, Cycle *self, const Num *state,
                                Entry *entry) {
    Transition reach = transition_to_state(scratch, state, refuter->variable_count);
    return add_monotonic_trap(refuter, self, &self->step, state) &&
           enter_trap(scratch, refuter, self, &ARRAY_LAST(self->traps), &reach, entry);
}

static bool enter_ray(Arena *scratch, Refuter *refuter, Cycle *self, const Transition *ray,
                      const Transition *reach, Entry *entry) {
    Transition endless = transition_compose(scratch, reach, ray);
    const Num *point = refuter_solve(scratch, refuter, &endless);
    if (!point)
        return false;
    const Num *state = transition_successor(refuter->arena, reach, point);
    if (enter_monotonic_set(scratch, refuter, self, state, entry))
        return true;
    Affine round;
    Facts facts = facts_of_ray(scratch, refuter, refuter_arc(refuter, self->arcs.items[0])->from,
                               state, transition_successor(scratch, &endless, point), &round);
    Zones zones = {0};
    zones_add(scratch, refuter, &zones, facts, (Way){self->arcs, 0});
    entry->state = state;
    return zones_close(refuter, zones, true, &entry->cases);
}

bool cycle_enter(Refuter *refuter, Cycle *self, const Transition *reach, Entry *entry) {
    if (!cycle_is_promising(refuter, self))
        return false;
    Arena *scratch = arena_new();
    bool is_entered = false;
    for (int i = 0; i < self->traps.count && !is_entered; i++)
        is_entered = enter_trap(scratch, refuter, self, &self->traps.items[i], reach, entry);
    for (int i = 0; i < self->rays.count && !is_entered; i++)
        is_entered = enter_ray(scratch, refuter, self, &self->rays.items[i], reach, entry);
    arena_delete(scratch);
    return is_entered;
}

bool cycle_enter_at(Refuter *refuter, Cycle *self, const Num *state, Entry *entry) {
    if (!self->is_recurrent || !self->can_repeat)
        return false;
    Arena *scratch = arena_new();
    Transition reach = transition_to_state(scratch, state, refuter->variable_count);
    bool is_entered = cycle_enter(refuter, self, &reach, entry) ||
                      enter_monotonic_set(scratch, refuter, self, state, entry);
    arena_delete(scratch);
    return is_entered;
}
