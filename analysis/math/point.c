#include "math/point.h"

#include "math/integer_point.h"
#include "math/lp.h"
#include "math/quotients.h"
#include "math/smt.h"

enum {
    SMALL_BITS = 3, /* a point with no larger value is good enough */
    SHRINKING_WORK = 1500,
    MOST_CASES = 48,
    MOST_QUOTIENTS = 8,
    LARGEST_SPLIT_FORMULA = 20000,
    NEAR_ZERO = 32,
};

/* Moves each variable from zero to the bound that it alone violates; true if that is a solution. */
static bool nearest_corner(Domain domain, Constraints constraints, Num *point, int dimension) {
    for (int v = 0; v < dimension; v++)
        point[v] = num_of(0);
    ARRAY_EACH (constraint, constraints) {
        if (constraint->form.count != 1 || constraint_holds(*constraint, point))
            continue;
        Monomial monomial = constraint->form.items[0];
        Num value = num_divide(num_negate(constraint->form.constant), monomial.coefficient);
        if (domain == DOMAIN_INTEGERS && !num_is_integer(value))
            return false;
        if (constraint->relation == RELATION_GREATER)
            value = num_add(value, num_of(num_sign(monomial.coefficient)));
        point[monomial.variable] = value;
    }
    return constraints_hold(constraints, point);
}

static bool is_small(const Num *point, int dimension, int bits) {
    for (int v = 0; v < dimension; v++)
        if (num_bits(point[v]) > bits)
            return false;
    return true;
}

static bool minimize_over_rationals(Budget *budget, Constraints constraints, Affine objective,
                                    Num *point, int dimension) {
    Lp *lp = lp_new(dimension);
    ARRAY_EACH (constraint, constraints)
        lp_add(lp, constraint->relation == RELATION_GREATER
                       ? (Constraint){affine_plus(constraint->form, num_of(-1)), RELATION_AT_LEAST}
                       : *constraint);
    bool is_found = lp_minimize(lp, budget, objective) == LP_OPTIMAL;
    for (int v = 0; v < dimension && is_found; v++)
        point[v] = lp_value(lp, v);
    lp_delete(lp);
    return is_found;
}

/* Minimises the sum of the sizes s_v, with s_v >= v and s_v >= -v. */
static void shrink(Arena *arena, Budget *budget, Domain domain, Constraints constraints, Num *point,
                   int dimension) {
    Num *corner = ARENA_NEW(arena, Num, dimension);
    if (is_small(point, dimension, SMALL_BITS) ||
        !constraints_tidy(arena, constraints, domain, &constraints) ||
        nearest_corner(domain, constraints, corner, dimension))
        return;
    bool *occurs = ARENA_NEW(arena, bool, dimension);
    ARRAY_EACH (constraint, constraints)
        ARRAY_EACH (monomial, constraint->form)
            occurs[monomial->variable] = true;
    Constraints sized = constraints_concat(arena, constraints, (Constraints){0});
    Monomials sizes = {0};
    for (int v = 0; v < dimension; v++) {
        if (!occurs[v])
            continue;
        int size = dimension + sizes.count;
        ARRAY_PUSH(arena, &sizes, (Monomial){size, num_of(1)});
        for (int sign = -1; sign <= 1; sign += 2)
            ARRAY_PUSH(arena, &sized,
                       (Constraint){affine_add(arena, affine_variable(arena, size),
                                               affine_monomial(arena, num_of(sign), v)),
                                    RELATION_AT_LEAST});
    }
    Affine objective = affine_from_monomials(arena, sizes, num_of(0));
    Num *smaller = ARENA_NEW(arena, Num, dimension + sizes.count);
    Budget part = budget_part(budget, SHRINKING_WORK);
    if (!minimize_over_rationals(&part, sized, objective, smaller, dimension + sizes.count))
        return;
    for (int v = 0; v < dimension && domain == DOMAIN_INTEGERS; v++)
        if (!num_is_integer(smaller[v])) {
            if (is_small(point, dimension, 2 * SMALL_BITS) ||
                integer_minimize(&part, sized, objective, smaller, dimension + sizes.count) !=
                    SEARCH_FOUND)
                return;
            break;
        }
    for (int v = 0; v < dimension; v++)
        point[v] = occurs[v] ? smaller[v] : num_of(0);
}

static SearchOutcome find_point(Arena *arena, Budget *budget, Domain domain,
                                Constraints constraints, Num *point, int dimension) {
    budget_spend(budget, 1 + constraints.count / 4);
    if (!constraints_tidy(arena, constraints, domain, &constraints))
        return SEARCH_NONE;
    if (nearest_corner(domain, constraints, point, dimension))
        return SEARCH_FOUND;
    return domain == DOMAIN_INTEGERS ? integer_find_point(budget, constraints, point, dimension)
                                     : lp_find_point(budget, constraints, point, dimension);
}

SearchOutcome point_of_constraints(Budget *budget, Domain domain, Constraints constraints,
                                   Num *point, int dimension) {
    Arena *scratch = arena_new();
    SearchOutcome outcome = find_point(scratch, budget, domain, constraints, point, dimension);
    if (outcome == SEARCH_FOUND)
        shrink(scratch, budget, domain, constraints, point, dimension);
    arena_delete(scratch);
    return outcome;
}

/* A formula, or its negation. */
typedef struct {
    const Term *term;
    bool holds;
} Claim;

/* Depth-first search. Claims that are no conjunction of linear constraints wait until a point of
 * the constraints violates them. */
typedef struct {
    Arena *arena;
    Budget *budget;
    Domain domain;
    Num *point;
    int dimension;
    int cases_left;
    Constraints constraints;
    ARRAY(Claim) waiting;
} Splitter;

static bool comparison_constraint(Splitter *self, Claim claim, Constraint *result) {
    const Term *term = claim.term;
    Affine gap;
    if ((term->kind == TERM_EQUAL && !claim.holds) ||
        !term_to_affine(self->arena, term_subtract(self->arena, term->items[1], term->items[0]),
                        self->dimension, &gap))
        return false;
    result->form = claim.holds ? gap : affine_negate(self->arena, gap);
    result->relation = term->kind == TERM_EQUAL                   ? RELATION_EQUAL
                       : (term->kind == TERM_LESS) == claim.holds ? RELATION_GREATER
                                                                  : RELATION_AT_LEAST;
    return true;
}

static void assume(Splitter *self, Claim claim) {
    const Term *term = claim.term;
    Constraint constraint = constraint_false();
    if (term->kind == TERM_NOT) {
        assume(self, (Claim){term->items[0], !claim.holds});
    } else if (term->kind == (claim.holds ? TERM_AND : TERM_OR)) {
        for (int i = 0; i < term->count; i++)
            assume(self, (Claim){term->items[i], claim.holds});
    } else if (term->kind == TERM_TRUE || term->kind == TERM_FALSE) {
        if ((term->kind == TERM_TRUE) != claim.holds)
            ARRAY_PUSH(self->arena, &self->constraints, constraint);
    } else if (term->kind != TERM_AND && term->kind != TERM_OR &&
               comparison_constraint(self, claim, &constraint)) {
        ARRAY_PUSH(self->arena, &self->constraints, constraint);
    } else {
        ARRAY_PUSH(self->arena, &self->waiting, claim);
    }
}

static bool can_split(Claim claim) {
    TermKind kind = claim.term->kind;
    return kind == TERM_AND || kind == TERM_OR || (kind == TERM_EQUAL && !claim.holds);
}

static Claim alternative(Splitter *self, Claim claim, int i) {
    const Term *term = claim.term;
    if (term->kind == TERM_EQUAL)
        return (Claim){term_less(self->arena, term->items[1 - i], term->items[i]), true};
    return (Claim){term->items[i], claim.holds};
}

/* The point solves the whole formula; a smaller one of the same case may do so too. */
static void prefer_smaller(Splitter *self) {
    Num *smaller = ARENA_COPY(self->arena, Num, self->point, self->dimension);
    shrink(self->arena, self->budget, self->domain, self->constraints, smaller, self->dimension);
    ARRAY_EACH (claim, self->waiting)
        if (claim->term && term_holds(claim->term, smaller, NULL) != claim->holds)
            return;
    for (int v = 0; v < self->dimension; v++)
        self->point[v] = smaller[v];
}

static SearchOutcome solve_with(Splitter *self, Claim claim);

static SearchOutcome solve_case(Splitter *self) {
    if (self->cases_left-- <= 0)
        return SEARCH_GAVE_UP;
    SearchOutcome outcome = find_point(self->arena, self->budget, self->domain, self->constraints,
                                       self->point, self->dimension);
    if (outcome != SEARCH_FOUND)
        return outcome;
    for (int w = self->waiting.count - 1; w >= 0; w--) {
        Claim claim = self->waiting.items[w];
        if (!claim.term || term_holds(claim.term, self->point, NULL) == claim.holds)
            continue;
        outcome = SEARCH_GAVE_UP;
        if (!can_split(claim))
            continue;
        self->waiting.items[w].term = NULL;
        outcome = SEARCH_NONE;
        for (int i = 0; i < claim.term->count && outcome == SEARCH_NONE; i++)
            outcome = solve_with(self, alternative(self, claim, i));
        self->waiting.items[w] = claim;
        return outcome;
    }
    if (outcome == SEARCH_FOUND)
        prefer_smaller(self);
    return outcome;
}

static SearchOutcome solve_with(Splitter *self, Claim claim) {
    int constraint_count = self->constraints.count;
    int waiting_count = self->waiting.count;
    assume(self, claim);
    SearchOutcome outcome = solve_case(self);
    self->constraints.count = constraint_count;
    self->waiting.count = waiting_count;
    return outcome;
}

static SearchOutcome ask_solver(Arena *arena, Budget *budget, Domain domain, const Term *formula,
                                Num *point, int dimension) {
    SearchOutcome outcome = smt_solve(budget, domain, formula, point, dimension);
    if (outcome != SEARCH_FOUND || is_small(point, dimension, 2 * SMALL_BITS))
        return outcome;
    const Term *low = term_integer(arena, -NEAR_ZERO);
    const Term *high = term_integer(arena, NEAR_ZERO);
    Terms parts = {0};
    ARRAY_PUSH(arena, &parts, formula);
    for (int v = 0; v < dimension; v++) {
        const Term *variable = term_variable(arena, v);
        if (!num_is_zero(point[v]))
            ARRAY_PUSH(arena, &parts,
                       term_and(arena, term_at_most(arena, low, variable),
                                term_at_most(arena, variable, high)));
    }
    Budget part = budget_part(budget, SHRINKING_WORK);
    smt_solve(&part, domain, term_all(arena, parts), point, dimension);
    return SEARCH_FOUND;
}

SearchOutcome point_of_formula(Budget *budget, Domain domain, const Term *formula, Num *point,
                               int dimension) {
    Splitter self = {.arena = arena_new(),
                     .budget = budget,
                     .domain = domain,
                     .dimension = dimension,
                     .cases_left = MOST_CASES};
    SearchOutcome outcome = SEARCH_GAVE_UP;
    bool is_split =
        formula->size <= LARGEST_SPLIT_FORMULA && budget_spend(budget, 1 + formula->size / 8);
    const Term *pure = is_split ? without_quotients(self.arena, formula, &self.dimension) : NULL;
    self.point = ARENA_NEW(self.arena, Num, self.dimension);
    if (is_split && self.dimension - dimension <= MOST_QUOTIENTS)
        outcome = solve_with(&self, (Claim){pure, true});
    for (int v = 0; v < dimension; v++)
        point[v] = self.point[v];
    if (outcome == SEARCH_GAVE_UP && !budget_is_used_up(budget))
        outcome = ask_solver(self.arena, budget, domain, formula, point, dimension);
    arena_delete(self.arena);
    /* Z3 may answer with irrational numbers. */
    return outcome == SEARCH_FOUND && !term_holds(formula, point, NULL) ? SEARCH_GAVE_UP : outcome;
}
