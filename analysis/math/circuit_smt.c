/* A gate becomes a signed bit-vector that holds all of its values. Its operation is done at a width
 * that also holds those of its operands, so it is exact. */
#include "math/circuit_slice.h"
#include "math/solver.h"

enum { WORD = 64, WORK_FOR_GATE = 6, WORK_FOR_CELL = 4, CELLS_THAT_SLOW_DOWN = 2000 };
enum { MOST_OVERDRAFT = 20 * WORK_PER_MILLISECOND };

typedef struct {
    Slice *slice;
    Z3_context context;
    Z3_solver solver;
    Z3_ast *vectors;
} Translation;

static unsigned width_of(Sort sort) {
    unsigned width = 1;
    while (sort.low < -((Wide)1 << (width - 1)) || sort.high >= (Wide)1 << (width - 1))
        width++;
    return width;
}

static Z3_ast resize(const Translation *self, Z3_ast vector, unsigned width) {
    Z3_context z3 = self->context;
    unsigned given = Z3_get_bv_sort_size(z3, Z3_get_sort(z3, vector));
    return given == width  ? vector
           : given < width ? Z3_mk_sign_ext(z3, width - given, vector)
                           : Z3_mk_extract(z3, width - 1, 0, vector);
}

static Z3_ast numeral(const Translation *self, Wide value, unsigned width) {
    Z3_context z3 = self->context;
    Z3_sort word = Z3_mk_bv_sort(z3, WORD);
    Z3_ast low = Z3_mk_unsigned_int64(z3, (uint64_t)value, word);
    if (width > WORD)
        low = Z3_mk_concat(z3, Z3_mk_unsigned_int64(z3, (uint64_t)(value >> WORD), word), low);
    return resize(self, low, width);
}

/* Its lowest bits, as a value of the sort. */
static Z3_ast wrap(const Translation *self, Z3_ast vector, Sort sort) {
    unsigned width = width_of(sort);
    return sort.low || width == 1
               ? resize(self, vector, width)
               : Z3_mk_zero_ext(self->context, 1, resize(self, vector, width - 1));
}

static Z3_ast operate(const Translation *self, const Gate *gate) {
    static Z3_ast (*const OPERATIONS[])(Z3_context, Z3_ast,
                                        Z3_ast) = {[GATE_MULTIPLY] = Z3_mk_bvmul,
                                                   [GATE_DIVIDE] = Z3_mk_bvsdiv,
                                                   [GATE_REMAINDER] = Z3_mk_bvsrem,
                                                   [GATE_ADD] = Z3_mk_bvadd,
                                                   [GATE_SUBTRACT] = Z3_mk_bvsub,
                                                   [GATE_SHIFT_LEFT] = Z3_mk_bvshl,
                                                   [GATE_SHIFT_RIGHT] = Z3_mk_bvashr,
                                                   [GATE_AND] = Z3_mk_bvand,
                                                   [GATE_XOR] = Z3_mk_bvxor,
                                                   [GATE_OR] = Z3_mk_bvor,
                                                   [GATE_LESS] = Z3_mk_bvslt,
                                                   [GATE_AT_MOST] = Z3_mk_bvsle,
                                                   [GATE_EQUAL] = Z3_mk_eq};
    Z3_context z3 = self->context;
    unsigned width = width_of(gate->sort);
    unsigned common = width;
    for (int i = 0; i < 2; i++) {
        unsigned own = width_of(circuit_gate(&self->slice->part, gate->operands[i])->sort);
        common = own > common ? own : common;
    }
    Z3_ast result =
        OPERATIONS[gate->kind](z3, resize(self, self->vectors[gate->operands[0]], common),
                               resize(self, self->vectors[gate->operands[1]], common));
    return gate->kind >= GATE_LESS
               ? Z3_mk_ite(z3, result, numeral(self, 1, width), numeral(self, 0, width))
               : resize(self, result, width);
}

static void limit(const Translation *self, int input, Wide low, Wide high) {
    Z3_context z3 = self->context;
    Sort sort = circuit_gate(&self->slice->part, input)->sort;
    unsigned width = width_of(sort);
    Z3_ast vector = self->vectors[input];
    if (low >= sort.low && low <= sort.high)
        Z3_solver_assert(z3, self->solver, Z3_mk_bvsle(z3, numeral(self, low, width), vector));
    if (high <= sort.high && high >= sort.low)
        Z3_solver_assert(z3, self->solver, Z3_mk_bvsle(z3, vector, numeral(self, high, width)));
}

static void translate(Translation *self) {
    Z3_context z3 = self->context;
    for (int i = 1; i < self->slice->part.gates.count; i++) {
        const Gate *gate = circuit_gate(&self->slice->part, i);
        unsigned width = width_of(gate->sort);
        if (gate->kind == GATE_CONSTANT) {
            self->vectors[i] = numeral(self, gate->sort.low, width);
        } else if (gate->kind == GATE_INPUT) {
            self->vectors[i] = Z3_mk_const(z3, Z3_mk_int_symbol(z3, i), Z3_mk_bv_sort(z3, width));
            limit(self, i, gate->sort.low, gate->sort.high);
        } else {
            self->vectors[i] = gate->kind == GATE_WRAP
                                   ? wrap(self, self->vectors[gate->operands[0]], gate->sort)
                                   : operate(self, gate);
        }
    }
}

static void demand(const Translation *self, Ints gates) {
    Z3_context z3 = self->context;
    ARRAY_EACH (gate, gates) {
        Z3_ast zero = numeral(self, 0, width_of(circuit_gate(&self->slice->part, *gate)->sort));
        Z3_solver_assert(z3, self->solver, Z3_mk_not(z3, Z3_mk_eq(z3, self->vectors[*gate], zero)));
    }
}

static Wide value_in(const Translation *self, Z3_model model, Z3_ast vector) {
    Z3_context z3 = self->context;
    Z3_ast wide = resize(self, vector, 2 * WORD);
    uint64_t words[2] = {0};
    for (unsigned i = 0; i < 2; i++) {
        Z3_ast word = NULL;
        if (Z3_model_eval(z3, model, Z3_mk_extract(z3, WORD * (i + 1) - 1, WORD * i, wide), true,
                          &word))
            Z3_get_numeral_uint64(z3, word, &words[i]);
    }
    return (Wide)(int64_t)words[1] * ((Wide)1 << WORD) + words[0];
}

/* Sets the values if there are some, and `*largest` to the greatest magnitude among them. */
static SearchOutcome check(const Translation *self, Budget *budget, Wide *largest) {
    Z3_model model = NULL;
    SearchOutcome outcome = solver_check(self->solver, budget, &model);
    if (!model)
        return outcome;
    *largest = 0;
    ARRAY_EACH (input, self->slice->part.inputs) {
        Wide value = self->slice->values[*input].integer =
            value_in(self, model, self->vectors[*input]);
        value = value < 0 ? -value : value;
        *largest = value > *largest ? value : *largest;
    }
    Z3_model_dec_ref(self->context, model);
    return outcome;
}

static void shrink(const Translation *self, Budget *budget, Wide largest) {
    static const Sort SMALL[] = {{.low = 0, .high = 255}, {.low = -1024, .high = 1 << 17}};
    for (size_t i = 0; i < sizeof SMALL / sizeof *SMALL && largest > SMALL[i].high; i++) {
        Z3_solver_push(self->context, self->solver);
        ARRAY_EACH (input, self->slice->part.inputs)
            limit(self, *input, SMALL[i].low, SMALL[i].high);
        check(self, budget, &largest);
        Z3_solver_pop(self->context, self->solver, 1);
    }
}

/* A divider, or a multiplier of two unknowns, has as many cells as the square of its width. */
static int64_t count_cells(const Circuit *circuit) {
    int64_t cells = 0;
    ARRAY_EACH (gate, circuit->gates) {
        if (gate->kind != GATE_DIVIDE && gate->kind != GATE_REMAINDER &&
            gate->kind != GATE_MULTIPLY)
            continue;
        const Gate *left = circuit_gate(circuit, gate->operands[0]);
        const Gate *right = circuit_gate(circuit, gate->operands[1]);
        int64_t width = width_of(gate->kind == GATE_MULTIPLY ? gate->sort : left->sort);
        if (gate->kind != GATE_MULTIPLY ||
            (left->kind != GATE_CONSTANT && right->kind != GATE_CONSTANT))
            cells += width * width;
    }
    return cells;
}

static bool solve(Slice *self, Budget *budget) {
    Translation translation = {self, solver_context(), solver_take(),
                               ARENA_NEW(self->part.arena, Z3_ast, self->part.gates.count)};
    translate(&translation);
    demand(&translation, self->demands.wanted);
    demand(&translation, self->demands.kept);
    Z3_solver_push(translation.context, translation.solver);
    demand(&translation, self->demands.preferred);
    Wide largest = 0;
    SearchOutcome outcome = check(&translation, budget, &largest);
    bool gives_up_some = outcome == SEARCH_NONE && self->demands.preferred.count;
    if (gives_up_some) {
        Z3_solver_pop(translation.context, translation.solver, 1);
        outcome = check(&translation, budget, &largest);
    }
    shrink(&translation, budget, largest);
    solver_return(translation.solver, !gives_up_some);
    return outcome == SEARCH_FOUND;
}

/* Z3 neither counts nor interrupts the work of turning cells into clauses, and the more there are,
 * the longer each step that it does count takes. */
bool slice_solve(Slice *self, Budget *budget) {
    int64_t cells = count_cells(&self->part);
    if (WORK_FOR_CELL * cells > budget_work_left(budget) + MOST_OVERDRAFT ||
        !budget_spend(budget, (int64_t)WORK_FOR_GATE * self->part.gates.count))
        return false;
    int64_t slowness = 1 + cells / CELLS_THAT_SLOW_DOWN;
    Budget part = budget_part(budget, 1 + budget_work_left(budget) / slowness);
    bool is_solved = solve(self, &part);
    budget_spend(budget, WORK_FOR_CELL * cells + (slowness - 1) * part.spent);
    return is_solved;
}
