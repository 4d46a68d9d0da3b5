#include "math/double_description.h"

#include <assert.h>
#include <ppl_c.h>

/* PPL counts its work, and can stop at a given count, but its C interface cannot read the count.
 * This is the counter, Parma_Polyhedra_Library::Weightwatch_Traits::weight. */
#define QUOTED(text) #text
#define SYMBOL(prefix, name) QUOTED(prefix) name
extern unsigned long long ppl_weight __asm__(
    SYMBOL(__USER_LABEL_PREFIX__, "_ZN23Parma_Polyhedra_Library18Weightwatch_Traits6weightE"));

enum { WEIGHT_PER_WORK = 3000, WORK_PER_CALL = 8, WORK_PER_ROW = 2 };
static const int64_t MOST_WORK = INT64_C(1) << 40;

/* One computation, with its limit and its scratch numbers. */
typedef struct {
    Arena *arena;
    Budget *budget;
    int dimension;
    bool has_strict;
    bool timed_out;
    unsigned long long weight_before;
    int64_t rows;
    mpq_t rational;
    ppl_Coefficient_t coefficient;
} Call;

/* Passes on the result of a function of PPL. */
static int checked(Call *self, int status) {
    if (status == PPL_ERROR_OUT_OF_MEMORY)
        exit_out_of_memory();
    if (status == PPL_TIMEOUT_EXCEPTION)
        self->timed_out = true;
    assert(status >= 0 || status == PPL_TIMEOUT_EXCEPTION);
    return status;
}

static int64_t work_allowed(const Budget *budget) {
    int64_t work = budget_work_left(budget);
    double until_deadline = budget_seconds_left(budget) * 1000 * WORK_PER_MILLISECOND;
    if (until_deadline >= 0 && until_deadline < (double)work)
        work = (int64_t)until_deadline;
    return work < MOST_WORK ? work + 1 : MOST_WORK;
}

static void call_begin(Call *self, Arena *arena, Budget *budget, int dimension) {
    static bool is_initialized;
    *self = (Call){.arena = arena, .budget = budget, .dimension = dimension};
    if (!is_initialized) {
        checked(self, ppl_initialize());
        /* PPL sets upward rounding for the whole process; only its float domains need that. */
        checked(self, ppl_restore_pre_PPL_rounding());
        is_initialized = true;
    }
    mpq_init(self->rational);
    checked(self, ppl_new_Coefficient(&self->coefficient));
    self->weight_before = ppl_weight;
    checked(self, ppl_set_deterministic_timeout(
                      (unsigned long)(work_allowed(budget) * WEIGHT_PER_WORK), 0));
}

/* False if the computation was cut short. */
static bool call_end(Call *self) {
    ppl_reset_deterministic_timeout();
    ppl_delete_Coefficient(self->coefficient);
    mpq_clear(self->rational);
    int64_t counted = (int64_t)((ppl_weight - self->weight_before) / WEIGHT_PER_WORK);
    budget_spend(self->budget, WORK_PER_CALL + WORK_PER_ROW * self->rows + counted);
    return !self->timed_out;
}

static ppl_const_Coefficient_t write_integer(Call *self, Num integer) {
    num_to_mpq(self->rational, integer);
    checked(self, ppl_assign_Coefficient_from_mpz_t(self->coefficient, mpq_numref(self->rational)));
    return self->coefficient;
}

/* The value of the scratch coefficient. */
static Num read_integer(Call *self) {
    checked(self, ppl_Coefficient_to_mpz_t(self->coefficient, mpq_numref(self->rational)));
    return num_from_mpz(mpq_numref(self->rational));
}

/* `form` times its denominator. The caller deletes it. */
static ppl_Linear_Expression_t write_form(Call *self, Affine form) {
    Num scale = affine_denominator(form);
    ppl_Linear_Expression_t expression;
    checked(self, ppl_new_Linear_Expression_with_dimension(&expression, self->dimension));
    ARRAY_EACH (monomial, form)
        checked(self, ppl_Linear_Expression_add_to_coefficient(
                          expression, monomial->variable,
                          write_integer(self, num_multiply(scale, monomial->coefficient))));
    checked(self, ppl_Linear_Expression_add_to_inhomogeneous(
                      expression, write_integer(self, num_multiply(scale, form.constant))));
    self->rows++;
    return expression;
}

static void note_strict(Call *self, Constraints constraints) {
    ARRAY_EACH (constraint, constraints)
        self->has_strict |= constraint->relation == RELATION_GREATER;
}

static ppl_Polyhedron_t write_constraints(Call *self, Constraints constraints) {
    ppl_Polyhedron_t polyhedron;
    checked(self, self->has_strict
                      ? ppl_new_NNC_Polyhedron_from_space_dimension(&polyhedron, self->dimension, 0)
                      : ppl_new_C_Polyhedron_from_space_dimension(&polyhedron, self->dimension, 0));
    ARRAY_EACH (constraint, constraints) {
        enum ppl_enum_Constraint_Type type = PPL_CONSTRAINT_TYPE_GREATER_OR_EQUAL;
        if (constraint->relation == RELATION_EQUAL)
            type = PPL_CONSTRAINT_TYPE_EQUAL;
        if (constraint->relation == RELATION_GREATER && self->has_strict)
            type = PPL_CONSTRAINT_TYPE_GREATER_THAN;
        ppl_Linear_Expression_t expression = write_form(self, constraint->form);
        ppl_Constraint_t row;
        checked(self, ppl_new_Constraint(&row, expression, type));
        checked(self, ppl_Polyhedron_add_constraint(polyhedron, row));
        ppl_delete_Constraint(row);
        ppl_delete_Linear_Expression(expression);
    }
    return polyhedron;
}

static void write_generator(Call *self, ppl_Polyhedron_t polyhedron, Generator generator) {
    static const enum ppl_enum_Generator_Type types[] = {
        [GENERATOR_POINT] = PPL_GENERATOR_TYPE_POINT,
        [GENERATOR_RAY] = PPL_GENERATOR_TYPE_RAY,
        [GENERATOR_LINE] = PPL_GENERATOR_TYPE_LINE,
    };
    Affine form = affine_from_dense(self->arena, generator.coordinates, self->dimension, num_of(0));
    if (self->timed_out || (generator.kind != GENERATOR_POINT && form.count == 0))
        return;
    ppl_Linear_Expression_t expression = write_form(self, form);
    ppl_Generator_t row;
    checked(self, ppl_new_Generator(&row, expression, types[generator.kind],
                                    write_integer(self, affine_denominator(form))));
    checked(self, ppl_Polyhedron_add_generator(polyhedron, row));
    ppl_delete_Generator(row);
    ppl_delete_Linear_Expression(expression);
}

static Constraint read_constraint(Call *self, ppl_const_Constraint_t row) {
    ppl_dimension_type dimension;
    checked(self, ppl_Constraint_space_dimension(row, &dimension));
    Monomials monomials = {0};
    for (ppl_dimension_type v = 0; v < dimension; v++) {
        checked(self, ppl_Constraint_coefficient(row, v, self->coefficient));
        Monomial monomial = {(int)v, read_integer(self)};
        if (!num_is_zero(monomial.coefficient))
            ARRAY_PUSH(self->arena, &monomials, monomial);
    }
    checked(self, ppl_Constraint_inhomogeneous_term(row, self->coefficient));
    Constraint constraint = {{monomials.items, monomials.count, read_integer(self)},
                             RELATION_AT_LEAST};
    if (ppl_Constraint_type(row) == PPL_CONSTRAINT_TYPE_EQUAL)
        constraint.relation = RELATION_EQUAL;
    if (ppl_Constraint_type(row) == PPL_CONSTRAINT_TYPE_GREATER_THAN)
        constraint.relation = RELATION_GREATER;
    self->rows++;
    return constraint_normalize(self->arena, constraint, DOMAIN_RATIONALS);
}

static Constraints read_constraints(Call *self, ppl_const_Polyhedron_t polyhedron) {
    Constraints result = {0};
    ppl_const_Constraint_System_t system;
    if (self->timed_out ||
        checked(self, ppl_Polyhedron_get_minimized_constraints(polyhedron, &system)) < 0)
        return result;
    ppl_Constraint_System_const_iterator_t at;
    ppl_Constraint_System_const_iterator_t end;
    checked(self, ppl_new_Constraint_System_const_iterator(&at));
    checked(self, ppl_new_Constraint_System_const_iterator(&end));
    ppl_Constraint_System_begin(system, at);
    ppl_Constraint_System_end(system, end);
    for (; !ppl_Constraint_System_const_iterator_equal_test(at, end);
         ppl_Constraint_System_const_iterator_increment(at)) {
        ppl_const_Constraint_t row;
        ppl_Constraint_System_const_iterator_dereference(at, &row);
        Constraint constraint = read_constraint(self, row);
        if (!constraint_is_true(constraint))
            ARRAY_PUSH(self->arena, &result,
                       constraint_is_false(constraint) ? constraint_false() : constraint);
    }
    ppl_delete_Constraint_System_const_iterator(at);
    ppl_delete_Constraint_System_const_iterator(end);
    return result;
}

static Generator read_generator(Call *self, ppl_const_Generator_t row) {
    GeneratorKind kind =
        ppl_Generator_type(row) == PPL_GENERATOR_TYPE_LINE ? GENERATOR_LINE : GENERATOR_RAY;
    Num divisor = num_of(1);
    if (ppl_Generator_type(row) == PPL_GENERATOR_TYPE_POINT) {
        kind = GENERATOR_POINT;
        checked(self, ppl_Generator_divisor(row, self->coefficient));
        divisor = read_integer(self);
    }
    Num *coordinates = ARENA_NEW(self->arena, Num, self->dimension);
    for (int v = 0; v < self->dimension; v++) {
        checked(self, ppl_Generator_coefficient(row, v, self->coefficient));
        coordinates[v] = num_divide(read_integer(self), divisor);
    }
    self->rows++;
    return (Generator){kind, coordinates};
}

static Generators read_generators(Call *self, ppl_const_Polyhedron_t polyhedron) {
    Generators result = {0};
    ppl_const_Generator_System_t system;
    if (self->timed_out ||
        checked(self, ppl_Polyhedron_get_minimized_generators(polyhedron, &system)) < 0)
        return result;
    ppl_Generator_System_const_iterator_t at;
    ppl_Generator_System_const_iterator_t end;
    checked(self, ppl_new_Generator_System_const_iterator(&at));
    checked(self, ppl_new_Generator_System_const_iterator(&end));
    ppl_Generator_System_begin(system, at);
    ppl_Generator_System_end(system, end);
    for (; !ppl_Generator_System_const_iterator_equal_test(at, end);
         ppl_Generator_System_const_iterator_increment(at)) {
        ppl_const_Generator_t row;
        ppl_Generator_System_const_iterator_dereference(at, &row);
        ARRAY_PUSH(self->arena, &result, read_generator(self, row));
    }
    ppl_delete_Generator_System_const_iterator(at);
    ppl_delete_Generator_System_const_iterator(end);
    return result;
}

bool double_description_project(Arena *arena, Budget *budget, Constraints self, int dimension,
                                int kept, Constraints *result) {
    Call call;
    call_begin(&call, arena, budget, dimension);
    note_strict(&call, self);
    ppl_Polyhedron_t polyhedron = write_constraints(&call, self);
    if (kept < dimension && !call.timed_out)
        checked(&call, ppl_Polyhedron_remove_higher_space_dimensions(polyhedron, kept));
    *result = read_constraints(&call, polyhedron);
    ppl_delete_Polyhedron(polyhedron);
    return call_end(&call);
}

bool double_description_join(Arena *arena, Budget *budget, Constraints a, Constraints b,
                             int dimension, Constraints *result) {
    Call call;
    call_begin(&call, arena, budget, dimension);
    note_strict(&call, a);
    note_strict(&call, b);
    ppl_Polyhedron_t first = write_constraints(&call, a);
    ppl_Polyhedron_t second = write_constraints(&call, b);
    if (!call.timed_out)
        checked(&call, ppl_Polyhedron_poly_hull_assign(first, second));
    *result = read_constraints(&call, first);
    ppl_delete_Polyhedron(first);
    ppl_delete_Polyhedron(second);
    return call_end(&call);
}

bool double_description_generators(Arena *arena, Budget *budget, Constraints self, int dimension,
                                   Generators *result) {
    Call call;
    call_begin(&call, arena, budget, dimension);
    ppl_Polyhedron_t polyhedron = write_constraints(&call, self);
    *result = read_generators(&call, polyhedron);
    ppl_delete_Polyhedron(polyhedron);
    return call_end(&call);
}

bool envelope_grow(Arena *arena, Budget *budget, Envelope *self, Generators generators,
                   Constraints *result) {
    Call call;
    call_begin(&call, arena, budget, self->dimension);
    if (!self->polyhedron)
        checked(&call,
                ppl_new_C_Polyhedron_from_space_dimension(&self->polyhedron, self->dimension, 1));
    /* PPL takes rays and lines only once it has a point. */
    ARRAY_EACH (generator, generators)
        if (generator->kind == GENERATOR_POINT)
            write_generator(&call, self->polyhedron, *generator);
    ARRAY_EACH (generator, generators)
        if (generator->kind != GENERATOR_POINT)
            write_generator(&call, self->polyhedron, *generator);
    *result = read_constraints(&call, self->polyhedron);
    return call_end(&call);
}

void envelope_clear(Envelope *self) {
    if (self->polyhedron)
        ppl_delete_Polyhedron(self->polyhedron);
    self->polyhedron = NULL;
}
