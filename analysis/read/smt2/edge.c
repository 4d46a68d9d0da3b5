/* Over the integers, (exists c. c = t and F(c)) is F(t) whenever t is an integer term without c.
 * A linear equation gives such a t for each input whose coefficient is 1 or -1, and those are
 * eliminated first, as in Gauss's method. Then the same is done for equations `c = t` whose t is
 * not linear. */
#include "read/smt2/edge.h"

enum { WIDEST_SOLVED_NUMBER = 1024, LARGEST_DEFINITION = 200 };

/* Forms range over the state, and then over the inputs. */
typedef struct {
    Arena *arena;
    Arena *scratch;
    Budget *budget;
    int first_input;
    int input_count;
    Affine *forms;       /* for each unknown: itself, or its value in unsolved unknowns */
    Ints solved;         /* unknowns */
    bool *is_in_form;    /* for each unknown: whether some solved one's form may have it */
    const Term **values; /* for each input: NULL, or what replaces it */
    bool *is_in_value;   /* for each input: whether one of the non-linear values has it */
} Solver;

static void collect_conjuncts(Arena *arena, const Term *formula, Terms *conjuncts) {
    if (formula->kind != TERM_AND)
        ARRAY_PUSH(arena, conjuncts, formula);
    else
        ARRAY_EACH (operand, *formula)
            collect_conjuncts(arena, *operand, conjuncts);
}

static bool is_unit(Num value) {
    return num_is(value, 1) || num_is(value, -1);
}

/* The unknown to solve `form` for, or -1: one that stands alone on a side, else the first. */
static int choose_pivot(const Solver *self, const Term *equation, Affine form) {
    ARRAY_EACH (side, *equation) {
        int unknown = self->first_input + (*side)->index;
        if ((*side)->kind == TERM_INPUT && is_unit(affine_coefficient(form, unknown)))
            return unknown;
    }
    ARRAY_EACH (monomial, form)
        if (monomial->variable >= self->first_input && is_unit(monomial->coefficient))
            return monomial->variable;
    return -1;
}

/* Pays for arithmetic on the form; false if that is too much. */
static bool afford(Solver *self, Affine form) {
    int bits = affine_bits(form);
    return budget_spend(self->budget, (int64_t)(form.count + 1) * (1 + bits / 8)) &&
           bits <= WIDEST_SOLVED_NUMBER;
}

static bool afford_substitution(Solver *self, Affine form) {
    ARRAY_EACH (monomial, form)
        if (!afford(self, self->forms[monomial->variable]))
            return false;
    return afford(self, form);
}

/* Whether the conjunct was used up. */
static bool solve_linear(Solver *self, const Term *conjunct) {
    Arena *scratch = self->scratch;
    Affine form;
    if (conjunct->kind != TERM_EQUAL ||
        !term_to_affine(scratch, term_subtract(scratch, conjunct->items[0], conjunct->items[1]),
                        self->first_input, &form) ||
        !afford_substitution(self, form))
        return false;
    form = affine_substitute(scratch, form, self->forms);
    int pivot = choose_pivot(self, conjunct, form);
    if (pivot < 0)
        return form.count == 0 && num_is_zero(form.constant);
    Affine value = affine_add_scaled(scratch, self->forms[pivot],
                                     num_negate(affine_coefficient(form, pivot)), form);
    if (self->is_in_form[pivot]) {
        ARRAY_EACH (unknown, self->solved)
            if (!afford(self, self->forms[*unknown]) || !afford(self, value))
                return false;
        ARRAY_EACH (unknown, self->solved)
            self->forms[*unknown] = affine_replace(scratch, self->forms[*unknown], pivot, value);
    }
    self->forms[pivot] = value;
    ARRAY_PUSH(scratch, &self->solved, pivot);
    ARRAY_EACH (monomial, value)
        self->is_in_form[monomial->variable] = true;
    return true;
}

/* The term of a form over the state and the inputs. */
static const Term *term_of(const Solver *self, Affine form) {
    Terms summands = {0};
    ARRAY_EACH (monomial, form) {
        int input = monomial->variable - self->first_input;
        const Term *leaf = input < 0 ? term_variable(self->arena, monomial->variable)
                                     : term_input(self->arena, input);
        ARRAY_PUSH(self->scratch, &summands, term_scale(self->arena, monomial->coefficient, leaf));
    }
    ARRAY_PUSH(self->scratch, &summands, term_constant(self->arena, form.constant));
    return term_make(self->arena, TERM_SUM, summands.items, summands.count);
}

static void mark_input(void *is_used, const Term *term) {
    if (term->kind == TERM_INPUT)
        ((bool *)is_used)[term->index] = true;
}

/* An input that an earlier value has is left alone, so that values never need revising. */
static bool solve_non_linear(Solver *self, const Term *conjunct) {
    if (conjunct->kind != TERM_EQUAL)
        return false;
    for (int side = 0; side < 2; side++) {
        const Term *input = conjunct->items[side];
        if (input->kind != TERM_INPUT || self->values[input->index])
            continue;
        const Term *value =
            term_substitute(self->arena, conjunct->items[1 - side], NULL, self->values);
        if (value->size > LARGEST_DEFINITION)
            continue;
        term_visit(value, mark_input, self->is_in_value);
        if (!self->is_in_value[input->index]) {
            self->values[input->index] = value;
            return true;
        }
    }
    return false;
}

static void substitute_all(Solver *self, Terms terms) {
    ARRAY_EACH (term, terms)
        *term = term_substitute(self->arena, *term, NULL, self->values);
    for (int i = 0; i < self->input_count; i++)
        self->values[i] = NULL;
}

/* Numbers the inputs that are left from 0 on. */
static void renumber_inputs(Solver *self, Terms terms, Strings names, Edge *edge) {
    bool *is_used = ARENA_NEW(self->scratch, bool, self->input_count);
    ARRAY_EACH (term, terms)
        term_visit(*term, mark_input, is_used);
    Strings kept = {0};
    for (int i = 0; i < self->input_count; i++)
        if (is_used[i]) {
            self->values[i] = term_input(self->arena, kept.count);
            ARRAY_PUSH(self->arena, &kept, names.items[i]);
        }
    substitute_all(self, terms);
    edge->input_count = kept.count;
    edge->input_names = kept.items;
}

static Solver solver_new(Arena *arena, Budget *budget, const EdgeRelation *relation) {
    Solver self = {.arena = arena,
                   .scratch = arena_new(),
                   .budget = budget,
                   .first_input = relation->variable_count,
                   .input_count = relation->input_names.count};
    int unknown_count = self.first_input + self.input_count;
    self.forms = ARENA_NEW(self.scratch, Affine, unknown_count);
    for (int v = 0; v < unknown_count; v++)
        self.forms[v] = affine_variable(self.scratch, v);
    self.is_in_form = ARENA_NEW(self.scratch, bool, unknown_count);
    self.values = ARENA_NEW(self.scratch, const Term *, self.input_count);
    self.is_in_value = ARENA_NEW(self.scratch, bool, self.input_count);
    return self;
}

void edge_from_relation(Arena *arena, Budget *budget, const EdgeRelation *relation, Edge *edge) {
    Solver self = solver_new(arena, budget, relation);
    Terms conjuncts = {0};
    collect_conjuncts(self.scratch, relation->formula, &conjuncts);

    /* The next values, and then the conjuncts of the guard. */
    Terms terms = {0};
    int first_conjunct = relation->next_count;
    for (int v = 0; v < first_conjunct; v++)
        ARRAY_PUSH(self.scratch, &terms, term_input(self.scratch, v));
    ARRAY_EACH (conjunct, conjuncts)
        if (!solve_linear(&self, *conjunct))
            ARRAY_PUSH(self.scratch, &terms, *conjunct);
    ARRAY_EACH (unknown, self.solved)
        self.values[*unknown - self.first_input] = term_of(&self, self.forms[*unknown]);
    substitute_all(&self, terms);

    for (int i = first_conjunct; i < terms.count; i++)
        if (solve_non_linear(&self, terms.items[i]))
            terms.items[i] = term_truth(true);
    substitute_all(&self, terms);
    renumber_inputs(&self, terms, relation->input_names, edge);

    Terms guard = {0};
    for (int i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        if (i >= first_conjunct)
            ARRAY_PUSH(self.scratch, &guard, term);
        else if (term->kind != TERM_VARIABLE || term->index != i)
            ARRAY_PUSH(arena, &edge->updates, (Update){i, term});
    }
    edge->guard = term_all(arena, guard);
    arena_delete(self.scratch);
}
