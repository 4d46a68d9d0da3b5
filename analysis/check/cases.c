/* A case is a conjunction of linear constraints and of formulas that are still to be split.
 * It has no solution if its constraints have no rational point. Otherwise that point selects the
 * next split: a disjunction that it violates, or else an integer variable that it makes a fraction.
 * The point only steers. "No solution" rests on three things: each split covers its case, each
 * constraint keeps its solutions when it is rounded, and the LP is exact. */
#include "check/cases.h"

#include "math/lp.h"
#include "math/polynomial.h"
#include "math/quotients.h"

enum {
    LARGEST_FORMULA = 1 << 21, /* written as a tree */
    MOST_COMPARISONS = 20000,
    SPARE_CASES = 24,
    CASES_PER_COMPARISON = 2,
    DEEPEST_SPLIT = 1000,
};

/* A formula without negation. */
typedef struct Node {
    enum { NODE_CONSTRAINT, NODE_ALL, NODE_ANY } kind;
    Constraint constraint;
    ARRAY(struct Node *) parts;
} Node;

typedef ARRAY(Node *) Nodes;

typedef struct {
    Arena *arena;
    Budget *budget;
    Domain domain;
    int variable_count; /* the inputs follow */
    int input_count;
    bool has_division;
    Products products; /* these follow in turn, and are taken to be independent of their factors */
    Nodes comparisons;
    bool is_weakened; /* for a part that is not linear */
    int cases_left;
    Num *point;

    Constraints constraints; /* the current case */
    Nodes disjunctions;
} Search;

static void count_leaf(void *context, const Term *term) {
    Search *self = context;
    self->has_division |= term_is_division(term);
    if (term->kind == TERM_VARIABLE && term->index >= self->variable_count)
        self->variable_count = term->index + 1;
    if (term->kind == TERM_INPUT && term->index >= self->input_count)
        self->input_count = term->index + 1;
}

static Node *node_new(Search *self, Node value) {
    return ARENA_COPY(self->arena, Node, &value, 1);
}

static Node *node_truth(Search *self, bool value) {
    return node_new(self, (Node){.kind = value ? NODE_ALL : NODE_ANY});
}

static Node *node_constraint(Search *self, Affine form, Relation relation) {
    Constraint constraint = {form, relation};
    return node_new(
        self, (Node){.kind = NODE_CONSTRAINT,
                     .constraint = constraint_normalize(self->arena, constraint, self->domain)});
}

static Node *node_either(Search *self, Node *a, Node *b) {
    Node *node = node_truth(self, false);
    ARRAY_PUSH(self->arena, &node->parts, a);
    ARRAY_PUSH(self->arena, &node->parts, b);
    return node;
}

static Node *translate_sign(Search *self, Affine form, Relation relation) {
    Node *node = node_constraint(self, form, relation);
    ARRAY_PUSH(self->arena, &self->comparisons, node);
    return node;
}

/* Without negation, putting true in place of a part loses no solution. */
static Node *weaken(Search *self) {
    self->is_weakened = true;
    return node_truth(self, true);
}

static bool translate_number(Search *self, const Term *term, Affine *result) {
    if (term_to_affine(self->arena, term, self->variable_count, result))
        return true;
    self->is_weakened = true;
    return polynomial_from_term(self->arena, &self->products, term, self->variable_count, result);
}

static Node *translate_comparison(Search *self, const Term *term, bool holds) {
    Affine left;
    Affine right;
    if (!translate_number(self, term->items[0], &left) ||
        !translate_number(self, term->items[1], &right))
        return weaken(self);
    Affine gap = holds ? affine_subtract(self->arena, right, left)
                       : affine_subtract(self->arena, left, right);
    if (term->kind == TERM_LESS)
        return translate_sign(self, gap, holds ? RELATION_GREATER : RELATION_AT_LEAST);
    if (term->kind == TERM_AT_MOST)
        return translate_sign(self, gap, holds ? RELATION_AT_LEAST : RELATION_GREATER);
    if (holds)
        return translate_sign(self, gap, RELATION_EQUAL);
    Node *above = translate_sign(self, gap, RELATION_GREATER);
    Node *below = translate_sign(self, affine_negate(self->arena, gap), RELATION_GREATER);
    return node_either(self, above, below);
}

/* `term` if `holds`, else its negation. */
static Node *translate(Search *self, const Term *term, bool holds) {
    if (self->comparisons.count > MOST_COMPARISONS)
        return weaken(self);
    switch (term->kind) {
    case TERM_TRUE:
    case TERM_FALSE:
        return node_truth(self, (term->kind == TERM_TRUE) == holds);
    case TERM_NOT:
        return translate(self, term->items[0], !holds);
    case TERM_LESS:
    case TERM_AT_MOST:
    case TERM_EQUAL:
        return translate_comparison(self, term, holds);
    case TERM_AND:
    case TERM_OR: {
        Node *node = node_truth(self, (term->kind == TERM_AND) == holds);
        for (int i = 0; i < term->count; i++)
            ARRAY_PUSH(self->arena, &node->parts, translate(self, term->items[i], holds));
        return node;
    }
    default:
        return weaken(self);
    }
}

/* Solves an equation for its last variable that can take the value of the rest, and puts that
 * value into every comparison. Rounding then sees more, and the LPs are smaller. */
static void eliminate(Search *self, Affine equation) {
    int last = equation.count - 1;
    while (last >= 0 && self->domain == DOMAIN_INTEGERS &&
           !num_is(num_abs(equation.items[last].coefficient), 1))
        last--;
    if (last < 0)
        return;
    ARRAY_EACH (node, self->comparisons)
        (*node)->constraint = constraint_cancel(self->arena, (*node)->constraint, equation,
                                                equation.items[last].variable, self->domain);
}

/* Uses the equations that hold in every case. */
static void eliminate_equations(Search *self, const Node *node) {
    if (node->kind == NODE_CONSTRAINT && node->constraint.relation == RELATION_EQUAL)
        eliminate(self, node->constraint.form);
    if (node->kind == NODE_ALL)
        ARRAY_EACH (part, node->parts)
            eliminate_equations(self, *part);
}

/* Adds `node` to the current case; false if it is plainly contradictory. */
static bool assume(Search *self, Node *node) {
    if (node->kind == NODE_CONSTRAINT) {
        if (!constraint_is_true(node->constraint))
            ARRAY_PUSH(self->arena, &self->constraints, node->constraint);
        return !constraint_is_false(node->constraint);
    }
    if (node->kind == NODE_ANY) {
        ARRAY_PUSH(self->arena, &self->disjunctions, node);
        return node->parts.count > 0;
    }
    ARRAY_EACH (part, node->parts)
        if (!assume(self, *part))
            return false;
    return true;
}

static bool holds_at_point(const Search *self, const Node *node) {
    if (node->kind == NODE_CONSTRAINT)
        return constraint_holds(node->constraint, self->point);
    bool decisive = node->kind == NODE_ANY;
    ARRAY_EACH (part, node->parts)
        if (holds_at_point(self, *part) == decisive)
            return decisive;
    return !decisive;
}

/* A disjunction that is true in the current case and false at the point; NULL if the point is a
 * solution. Later disjunctions come first: a goal follows its premises. */
static const Node *choose_split(Search *self) {
    for (int i = self->disjunctions.count - 1; i >= 0; i--)
        if (!holds_at_point(self, self->disjunctions.items[i]))
            return self->disjunctions.items[i];
    if (self->domain == DOMAIN_RATIONALS)
        return NULL;
    for (int v = 0; v < self->variable_count + self->input_count; v++) {
        if (num_is_integer(self->point[v]))
            continue;
        Affine excess =
            affine_plus(affine_variable(self->arena, v), num_negate(num_floor(self->point[v])));
        return node_either(
            self, node_constraint(self, affine_negate(self->arena, excess), RELATION_AT_LEAST),
            node_constraint(self, excess, RELATION_GREATER));
    }
    return NULL;
}

static SearchOutcome solve_with(Search *self, Node *node, int depth);

static SearchOutcome solve_case(Search *self, int depth) {
    if (self->cases_left-- <= 0 || depth > DEEPEST_SPLIT)
        return SEARCH_GAVE_UP;
    SearchOutcome outcome = lp_find_point(self->budget, self->constraints, self->point,
                                          self->products.first + self->products.factors.count);
    if (outcome != SEARCH_FOUND)
        return outcome;
    const Node *split = choose_split(self);
    if (!split)
        return self->is_weakened ? SEARCH_GAVE_UP : SEARCH_FOUND;
    ARRAY_EACH (part, split->parts) {
        outcome = solve_with(self, *part, depth + 1);
        if (outcome != SEARCH_NONE)
            return outcome;
        /* No solution meets this part, so the later ones may take its negation for granted. */
        if ((*part)->kind == NODE_CONSTRAINT && (*part)->constraint.relation != RELATION_EQUAL)
            ARRAY_PUSH(self->arena, &self->constraints,
                       constraint_negate(self->arena, (*part)->constraint, self->domain));
    }
    return SEARCH_NONE;
}

/* Decides the current case together with `node`, and leaves the case as it was. */
static SearchOutcome solve_with(Search *self, Node *node, int depth) {
    int constraint_count = self->constraints.count;
    int disjunction_count = self->disjunctions.count;
    SearchOutcome outcome = assume(self, node) ? solve_case(self, depth) : SEARCH_NONE;
    self->constraints.count = constraint_count;
    self->disjunctions.count = disjunction_count;
    return outcome;
}

SearchOutcome cases_solve(Budget *budget, Domain domain, const Term *formula, int patience) {
    if (formula->size > LARGEST_FORMULA)
        return SEARCH_GAVE_UP;
    Search self = {.arena = arena_new(), .budget = budget, .domain = domain};
    term_visit(formula, count_leaf, &self);
    if (self.has_division)
        formula = without_quotients(self.arena, formula, &self.variable_count);
    self.products.first = self.variable_count + self.input_count;
    Node *root = translate(&self, formula, true);
    self.point = ARENA_NEW(self.arena, Num, self.products.first + self.products.factors.count);
    eliminate_equations(&self, root);
    self.cases_left = patience * (SPARE_CASES + CASES_PER_COMPARISON * self.comparisons.count);
    budget_spend(budget, 1 + formula->size / 16);
    SearchOutcome outcome = solve_with(&self, root, 0);
    arena_delete(self.arena);
    return outcome;
}
