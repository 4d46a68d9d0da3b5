/* From LTL to a Büchi automaton, by a tableau after Couvreur (On-the-fly verification of linear
 * temporal logic, 1999).
 *
 * A state is a set of duties: formulas that must hold from the next letter on. Unfolding them with
 *     a U b = b || (a && X(a U b))        a R b = b && (a || X(a R b))
 * gives the state's ways on, each with a label and the duties that remain. A way that takes the
 * second branch of an until postpones it. A run is accepting if it postpones no until for ever.
 * A counter that waits for one until after the other turns that into a single condition. */
#include "buchi/automaton.h"

#include "base/components.h"
#include "base/map.h"
#include "buchi/normal_form.h"

#include <string.h>

typedef struct {
    Label label;
    Bits duties;
    Bits postponed;
    int to; /* the state of `duties`, once the way belongs to a state */
} Way;

typedef ARRAY(Way) Ways;

typedef struct {
    Bits duties;
    Ways ways;
} State;

typedef struct {
    Arena *arena;
    Budget *budget;
    bool has_failed;
    ARRAY(const Normal *) duties;
    Map unfolded; /* Ways, by formula */
    ARRAY(State) states;
} Tableau;

/* For a loop over `count` items. */
static bool spend(Tableau *self, int count) {
    if (!budget_spend(self->budget, 1 + count / 32))
        self->has_failed = true;
    return !self->has_failed;
}

static int find_duty(const Tableau *self, const Normal *formula) {
    for (int i = 0; i < self->duties.count; i++)
        if (self->duties.items[i] == formula)
            return i;
    return -1;
}

/* The formula's conjuncts. */
static Bits duties_of(Tableau *self, const Normal *formula) {
    if (formula->kind == NORMAL_TRUE || !spend(self, self->duties.count))
        return (Bits){0};
    if (formula->kind == NORMAL_AND) {
        Bits left = duties_of(self, formula->left);
        return bits_union(left, duties_of(self, formula->right));
    }
    int number = find_duty(self, formula);
    if (number >= 0)
        return bits_of(number);
    if (self->duties.count == BITS_CAPACITY) {
        self->has_failed = true;
        return (Bits){0};
    }
    ARRAY_PUSH(self->arena, &self->duties, formula);
    return bits_of(self->duties.count - 1);
}

/* The duties whose unfolding is a factor of the formula's own, the formula included. */
static Bits factors_of(Tableau *self, const Normal *formula) {
    if (!spend(self, self->duties.count))
        return (Bits){0};
    int number = find_duty(self, formula);
    Bits factors = number < 0 ? (Bits){0} : bits_of(number);
    if (formula->kind == NORMAL_AND)
        factors = bits_union(factors, factors_of(self, formula->left));
    if (formula->kind == NORMAL_AND || formula->kind == NORMAL_RELEASE)
        factors = bits_union(factors, factors_of(self, formula->right));
    return factors;
}

/* Next to a R b, the duty b adds nothing. */
static Bits essential_duties(Tableau *self, Bits duties) {
    Bits rest = duties;
    for (int duty = bits_take(&rest); duty >= 0; duty = bits_take(&rest))
        if (self->duties.items[duty]->kind == NORMAL_RELEASE)
            duties = bits_without(duties, factors_of(self, self->duties.items[duty]->right));
    return duties;
}

static bool asks_no_more(const Way *a, const Way *b) {
    return label_implies(b->label, a->label) && bits_within(a->duties, b->duties) &&
           bits_within(a->postponed, b->postponed);
}

/* Keeps only the ways that no other makes needless. */
static void add_way(Tableau *self, Ways *ways, Way way) {
    if (!spend(self, 2 * ways->count) || label_is_false(way.label))
        return;
    ARRAY_EACH (other, *ways)
        if (asks_no_more(other, &way))
            return;
    int kept = 0;
    ARRAY_EACH (other, *ways)
        if (!asks_no_more(&way, other))
            ways->items[kept++] = *other;
    ways->count = kept;
    ARRAY_PUSH(self->arena, ways, way);
}

static Ways only(Tableau *self, Way way) {
    Ways ways = {0};
    add_way(self, &ways, way);
    return ways;
}

static Ways either(Tableau *self, Ways a, Ways b) {
    Ways ways = {0};
    ARRAY_EXTEND(self->arena, &ways, a);
    ARRAY_EACH (way, b)
        add_way(self, &ways, *way);
    return ways;
}

static Ways both(Tableau *self, Ways a, Ways b) {
    Ways ways = {0};
    for (int i = 0; i < a.count && !self->has_failed; i++)
        ARRAY_EACH (way, b)
            add_way(self, &ways,
                    (Way){.label = label_and(a.items[i].label, way->label),
                          .duties = bits_union(a.items[i].duties, way->duties),
                          .postponed = bits_union(a.items[i].postponed, way->postponed)});
    return ways;
}

static Ways unfold(Tableau *self, const Normal *formula);

static Ways unfold_anew(Tableau *self, const Normal *formula) {
    if (formula->kind == NORMAL_FALSE || self->has_failed)
        return (Ways){0};
    if (formula->kind == NORMAL_TRUE)
        return only(self, (Way){0});
    if (formula->kind == NORMAL_NEXT)
        return only(self, (Way){.duties = duties_of(self, formula->left)});
    if (formula->proposition >= BITS_CAPACITY) {
        self->has_failed = true;
        return (Ways){0};
    }
    if (formula->kind == NORMAL_HOLDS)
        return only(self, (Way){.label.holding = bits_of(formula->proposition)});
    if (formula->kind == NORMAL_FAILS)
        return only(self, (Way){.label.failing = bits_of(formula->proposition)});
    Ways a = unfold(self, formula->left);
    Ways b = unfold(self, formula->right);
    if (formula->kind == NORMAL_AND)
        return both(self, a, b);
    if (formula->kind == NORMAL_OR)
        return either(self, a, b);
    Bits again = duties_of(self, formula);
    if (formula->kind == NORMAL_RELEASE)
        return both(self, b, either(self, a, only(self, (Way){.duties = again})));
    return either(self, b, both(self, a, only(self, (Way){.duties = again, .postponed = again})));
}

static Ways unfold(Tableau *self, const Normal *formula) {
    const Ways *known = map_get(&self->unfolded, map_key(formula));
    if (known)
        return *known;
    Ways ways = unfold_anew(self, formula);
    map_put(self->arena, &self->unfolded, map_key(formula),
            ARENA_COPY(self->arena, Ways, &ways, 1));
    return ways;
}

static int state_of(Tableau *self, Bits duties) {
    duties = essential_duties(self, duties);
    spend(self, self->states.count);
    for (int i = 0; i < self->states.count; i++)
        if (memcmp(&self->states.items[i].duties, &duties, sizeof duties) == 0)
            return i;
    ARRAY_PUSH(self->arena, &self->states, (State){.duties = duties});
    return self->states.count - 1;
}

static void explore(Tableau *self, const Normal *formula) {
    state_of(self, duties_of(self, formula));
    for (int i = 0; i < self->states.count && !self->has_failed; i++) {
        Ways ways = only(self, (Way){0});
        Bits rest = self->states.items[i].duties;
        for (int duty = bits_take(&rest); duty >= 0; duty = bits_take(&rest))
            ways = both(self, ways, unfold(self, self->duties.items[duty]));
        for (int w = 0; w < ways.count && !self->has_failed; w++)
            ways.items[w].to = state_of(self, ways.items[w].duties);
        self->states.items[i].ways = ways;
    }
}

/* The untils that the ways inside one strongly connected component postpone. */
typedef struct {
    Bits by_some;
    Bits by_all; /* if there is one, no accepting run stays in the component */
    bool has_way;
} Postponed;

static const Postponed *find_postponed(const Tableau *self, Components *components) {
    Ints *successors = ARENA_NEW(self->arena, Ints, self->states.count);
    for (int i = 0; i < self->states.count; i++)
        ARRAY_EACH (way, self->states.items[i].ways)
            ARRAY_PUSH(self->arena, &successors[i], way->to);
    *components = components_find(self->arena, self->states.count, successors);
    Postponed *all = ARENA_NEW(self->arena, Postponed, components->count);
    for (int i = 0; i < self->states.count; i++)
        ARRAY_EACH (way, self->states.items[i].ways) {
            if (components->of[way->to] != components->of[i])
                continue;
            Postponed *own = &all[components->of[i]];
            own->by_some = bits_union(own->by_some, way->postponed);
            own->by_all = own->has_way ? bits_common(own->by_all, way->postponed) : way->postponed;
            own->has_way = true;
        }
    return all;
}

/* A state of the automaton: one of the tableau, and the least until that it still waits for. */
typedef struct {
    int state;
    int level;
} Counted;

typedef struct {
    ARRAY(Counted) states;
    Map numbers;
} CountedStates;

static int counted_number(Arena *arena, CountedStates *self, Counted counted) {
    uint64_t key = (uint64_t)counted.state * BITS_CAPACITY + (uint64_t)counted.level;
    const int *known = map_get(&self->numbers, key);
    if (known)
        return *known;
    map_put(arena, &self->numbers, key, ARENA_COPY(arena, int, &self->states.count, 1));
    ARRAY_PUSH(arena, &self->states, counted);
    return self->states.count - 1;
}

/* The least member that is at least `level`, or -1. */
static int first_from(Bits untils, int level) {
    int until = bits_take(&untils);
    while (until >= 0 && until < level)
        until = bits_take(&untils);
    return until;
}

static Counted restarted(int state, const Postponed *postponed) {
    return (Counted){state, bits_is_empty(postponed->by_some) ? 0 : bits_first(postponed->by_some)};
}

static bool includes(const BuchiEdge *a, const BuchiEdge *b) {
    return a->to == b->to && a->is_accepting == b->is_accepting &&
           label_implies(b->label, a->label);
}

/* With n untils a state has up to 2^n ways, but at each level few of them differ. */
static void add_edge(Tableau *self, BuchiEdges *edges, BuchiEdge edge) {
    if (!spend(self, 2 * edges->count))
        return;
    int kept = 0;
    ARRAY_EACH (other, *edges)
        if (includes(other, &edge))
            return;
    ARRAY_EACH (other, *edges)
        if (!includes(&edge, other))
            edges->items[kept++] = *other;
    edges->count = kept;
    ARRAY_PUSH(self->arena, edges, edge);
}

/* Within a component, a way moves the counter on to the first until that it postpones. If there is
 * none, the edge accepts and the counter starts again, as it does on entering a component. */
static Automaton degeneralise(Tableau *self) {
    Components components;
    const Postponed *postponed = find_postponed(self, &components);
    CountedStates counted = {0};
    Automaton result = {0};
    counted_number(self->arena, &counted, restarted(0, &postponed[components.of[0]]));
    for (int i = 0; i < counted.states.count && !self->has_failed; i++) {
        Counted from = counted.states.items[i];
        BuchiEdges edges = {0};
        ARRAY_EACH (way, self->states.items[from.state].ways) {
            const Postponed *there = &postponed[components.of[way->to]];
            Counted to = restarted(way->to, there);
            bool is_accepting = false;
            if (components.of[way->to] == components.of[from.state] &&
                bits_is_empty(there->by_all)) {
                int level = first_from(way->postponed, from.level);
                is_accepting = level < 0;
                to.level = is_accepting ? to.level : level;
            }
            add_edge(
                self, &edges,
                (BuchiEdge){counted_number(self->arena, &counted, to), way->label, is_accepting});
        }

        ARRAY_PUSH(self->arena, &result.states, edges);
    }
    return result;
}

bool automaton_from_formula(Arena *arena, Budget *budget, const Formula *formula, bool is_negated,
                            const Literal *literals, Automaton *result) {
    Tableau tableau = {.arena = arena, .budget = budget};
    explore(&tableau, normal_form(arena, formula, is_negated, literals));
    if (!tableau.has_failed)
        *result = degeneralise(&tableau);
    return !tableau.has_failed;
}
