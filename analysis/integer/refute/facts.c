#include "integer/refute/facts.h"

enum { MOST_PAIRED_VARIABLES = 6, MOST_BOUND_BITS = 100, MOST_PRODUCTS = 32 };

typedef struct {
    Arena *arena;
    const Refuter *refuter;
    Vocabulary *vocabulary;
    const Term *const *renaming; /* from the system's variables and the inputs to the graph's */
} Collector;

/* False unless the term is a polynomial in the graph's variables with few new products. */
static bool expand(Collector *self, const Term *term, Affine *result) {
    Products *products = &self->vocabulary->products;
    int known = products->factors.count;
    term = term_substitute(self->arena, term, self->renaming, NULL);
    if (!term_contains(term, TERM_INPUT) &&
        polynomial_from_term(self->arena, products, term, 0, result) &&
        products->factors.count <= MOST_PRODUCTS)
        return true;
    products->factors.count = known;
    return false;
}

static void collect_guard(void *context, const Term *term) {
    Collector *self = context;
    Affine gap;
    if ((term->kind == TERM_LESS || term->kind == TERM_AT_MOST || term->kind == TERM_EQUAL) &&
        !term_is_linear(term) &&
        expand(self, term_subtract(self->arena, term->items[1], term->items[0]), &gap))
        ARRAY_PUSH(self->arena, &self->vocabulary->guards, gap);
}

static void start_passage(Collector *self, const Passage *passage) {
    const Refuter *refuter = self->refuter;
    int count = refuter->system->variables.count + passage->input_count;
    const Term **renaming = ARENA_NEW(self->arena, const Term *, count);
    for (int v = 0; v < count; v++)
        renaming[v] = term_input(self->arena, 0);
    for (int v = 0; v < refuter->variable_count; v++)
        renaming[refuter->graph->system_variables[v]] = term_variable(self->arena, v);
    self->renaming = renaming;
}

/* Adds the products that the known ones become by the passage. */
static void follow_products(Collector *self, const Passage *passage) {
    const Refuter *refuter = self->refuter;
    const Term **after = ARENA_NEW(self->arena, const Term *, refuter->variable_count);
    for (int v = 0; v < refuter->variable_count; v++)
        after[v] = passage->after[refuter->graph->system_variables[v]];
    const Products *products = &self->vocabulary->products;
    Affine unused;
    for (int p = products->factors.count - 1; p >= 0; p--)
        expand(self, product_term(self->arena, products, p, after), &unused);
}

Vocabulary vocabulary_new(Arena *arena, Refuter *refuter, Zones zones) {
    Vocabulary self = {.products = {.first = refuter->variable_count}};
    Collector collector = {arena, refuter, &self, NULL};
    for (int known = -1; known < self.products.factors.count;) {
        bool is_first = known < 0;
        known = self.products.factors.count;
        ARRAY_EACH (zone, zones)
            ARRAY_EACH (way, zone->ways) {
                if (is_first && refuter_arc(refuter, way->arcs.items[0])->is_linear)
                    continue;
                const Passage *passage = refuter_arc_passage(refuter, way->arcs.items[0]);
                start_passage(&collector, passage);
                if (is_first)
                    term_visit(passage->enabled, collect_guard, &collector);
                else
                    follow_products(&collector, passage);
            }
    }
    return self;
}

static const Num *with_products(Arena *arena, const Products *products, const Num *state) {
    if (products->factors.count == 0)
        return state;
    Num *values = ARENA_NEW(arena, Num, products->first + products->factors.count);
    for (int v = 0; v < products->first + products->factors.count; v++)
        values[v] =
            v < products->first ? state[v] : product_value(products, v - products->first, state);
    return values;
}

/* Karr's join: one equation that the state violates is used up to mend the others. */
static Constraints join_equations(Arena *arena, Constraints equations, const Num *state) {
    Constraints kept = {0};
    const Affine *pivot = NULL;
    ARRAY_EACH (equation, equations) {
        Affine form = equation->form;
        Num error = affine_evaluate(form, state);
        if (!num_is_zero(error) && !pivot) {
            pivot = &equation->form;
            continue;
        }
        if (!num_is_zero(error))
            form = affine_add_scaled(
                arena, form, num_negate(num_divide(error, affine_evaluate(*pivot, state))), *pivot);
        ARRAY_PUSH(arena, &kept, (Constraint){form, RELATION_EQUAL});
    }
    return kept;
}

static void absorb(Arena *arena, Refuter *refuter, Summary *self, const Num *values) {
    if (!constraints_hold(self->equations, values))
        self->equations = join_equations(arena, self->equations, values);
    int kept = 0;
    ARRAY_EACH (bound, self->bounds)
        if (constraint_holds(*bound, values))
            self->bounds.items[kept++] = *bound;
    budget_spend(refuter->budget, 1 + (self->bounds.count + self->equations.count) / 32);
    self->bounds.count = kept;
    for (int v = 0; v < refuter->variable_count; v++)
        self->moduli[v] = num_gcd(self->moduli[v], num_subtract(values[v], self->first[v]));
}

void summary_absorb(Arena *arena, Refuter *refuter, const Vocabulary *vocabulary, Summary *self,
                    const Num *state) {
    absorb(arena, refuter, self, with_products(arena, &vocabulary->products, state));
}

typedef struct {
    Arena *arena;
    Refuter *refuter;
    States samples;      /* with the values of the products */
    const bool *is_live; /* likewise */
    Constraints bounds;
} Proposer;

static void propose_bound(Proposer *self, Affine form, Num bound) {
    ARRAY_PUSH(self->arena, &self->bounds,
               (Constraint){affine_plus(form, num_negate(bound)), RELATION_AT_LEAST});
}

/* Bounds of `form` from below: 0, its neighbours, and the least sample unless they keep falling. */
static void propose_lower_bounds(Proposer *self, Affine form) {
    Num least[2] = {0}; /* in the first and in the second half */
    int half = self->samples.count / 2;
    for (int i = 0; i < self->samples.count; i++) {
        Num value = affine_evaluate(form, self->samples.items[i]);
        least[i >= half] = i == 0 || i == half ? value : num_min(least[i >= half], value);
    }
    Num lowest = half > 0 ? num_min(least[0], least[1]) : least[1];
    bool falls = half > 0 && num_less(least[1], least[0]);
    budget_spend(self->refuter->budget, 1 + self->samples.count / 32);
    if (!falls && num_bits(lowest) <= MOST_BOUND_BITS)
        propose_bound(self, form, num_floor(lowest));
    for (int bound = -1; bound <= 2 && !num_less(lowest, num_of(bound)); bound++)
        propose_bound(self, form, num_of(bound));
    if (self->refuter->domain == DOMAIN_RATIONALS && num_sign(lowest) > 0)
        ARRAY_PUSH(self->arena, &self->bounds, (Constraint){form, RELATION_GREATER});
}

static void propose(Proposer *self, Affine form) {
    ARRAY_EACH (monomial, form)
        if (!self->is_live[monomial->variable])
            return;
    if (form.count == 0)
        return;
    propose_lower_bounds(self, form);
    propose_lower_bounds(self, affine_negate(self->arena, form));
}

static bool has_choice(const Transition *step, Affine form) {
    return affine_dimension(form) > step->variable_count;
}

/* The guards of the way, the guards that follow it, and how it changes those. */
static void propose_guards(Proposer *self, Zones zones, Way way) {
    const Transition *step = refuter_step(self->refuter, way.arcs.items[0]);
    ARRAY_EACH (constraint, step->guard)
        if (!has_choice(step, constraint->form))
            propose(self, constraint->form);
    ARRAY_EACH (later, zones.items[way.target].ways)
        ARRAY_EACH (constraint, refuter_step(self->refuter, later->arcs.items[0])->guard) {
            if (has_choice(step, constraint->form))
                continue;
            Affine before = transition_after(self->arena, step, constraint->form);
            if (has_choice(step, before) || affine_same_direction(before, constraint->form))
                continue;
            propose(self, before);
            propose(self, affine_subtract(self->arena, before, constraint->form));
        }
}

/* Each variable, and the sums and differences of some that vary. */
static void propose_octagon(Proposer *self, const Num *moduli) {
    Affines varying = {0};
    for (int v = 0; v < self->refuter->variable_count; v++) {
        Affine variable = affine_variable(self->arena, v);
        propose(self, variable);
        if (num_is_zero(moduli[v]) || varying.count == MOST_PAIRED_VARIABLES)
            continue;
        ARRAY_EACH (other, varying) {
            propose(self, affine_add(self->arena, *other, variable));
            propose(self, affine_subtract(self->arena, *other, variable));
        }
        ARRAY_PUSH(self->arena, &varying, variable);
    }
}

static bool *find_live(Arena *arena, const Products *products, const bool *variables) {
    bool *is_live = ARENA_NEW(arena, bool, products->first + products->factors.count);
    for (int v = 0; v < products->first + products->factors.count; v++) {
        is_live[v] = v >= products->first || variables[v];
        for (int i = 0;
             v >= products->first && i < products->factors.items[v - products->first].count; i++)
            is_live[v] &= variables[products->factors.items[v - products->first].items[i]];
    }
    return is_live;
}

Summary summary_new(Arena *arena, Refuter *refuter, const Vocabulary *vocabulary, Zones zones,
                    int zone, States samples) {
    const Products *products = &vocabulary->products;
    int node = zones.items[zone].node;
    Proposer proposer = {.arena = arena,
                         .refuter = refuter,
                         .is_live = find_live(arena, products, graph_live(refuter->graph, node))};
    ARRAY_EACH (sample, samples)
        ARRAY_PUSH(arena, &proposer.samples, with_products(arena, products, *sample));

    Summary self = {.first = proposer.samples.items[0],
                    .moduli = ARENA_NEW(arena, Num, refuter->variable_count)};
    Constraints values =
        constraints_of_point(arena, self.first, products->first + products->factors.count);
    for (int v = 0; v < values.count; v++)
        if (proposer.is_live[v])
            ARRAY_PUSH(arena, &self.equations, values.items[v]);
    ARRAY_EACH (sample, proposer.samples)
        absorb(arena, refuter, &self, *sample);

    proposer.bounds = constraints_as_inequalities(arena, refuter_invariant(arena, refuter, node));
    ARRAY_EACH (way, zones.items[zone].ways)
        propose_guards(&proposer, zones, *way);
    ARRAY_EACH (guard, vocabulary->guards)
        propose(&proposer, *guard);
    propose_octagon(&proposer, self.moduli);
    self.bounds = proposer.bounds;
    return self;
}

Facts summary_facts(Arena *arena, const Refuter *refuter, const Summary *self) {
    Constraints constraints = constraints_concat(arena, self->bounds, self->equations);
    constraints_tidy(arena, constraints, refuter->domain, &constraints);
    Facts facts = facts_in_reading_order(arena, facts_from_constraints(arena, constraints));
    const Constraint *values =
        constraints_of_point(arena, self->first, refuter->variable_count).items;
    for (int v = 0; v < refuter->variable_count && refuter->domain == DOMAIN_INTEGERS; v++)
        if (num_less(num_of(1), self->moduli[v]) && num_bits(self->moduli[v]) < MOST_BOUND_BITS)
            ARRAY_PUSH(arena, &facts, (Fact){values[v], self->moduli[v]});
    return facts;
}
