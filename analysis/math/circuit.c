#include "math/circuit.h"

#include <float.h>
#include <math.h>

enum { WIDEST = 100, LONGEST_SHIFT = 63 };

static const Wide LIMIT = (Wide)1 << WIDEST;

Sort sort_of_bits(int bits, bool is_signed) {
    Wide limit = (Wide)1 << (bits && bits <= WIDEST ? bits - is_signed : WIDEST + 1);
    return (Sort){.low = is_signed ? -limit : 0, .high = limit - 1};
}

static bool is_same(const Gate *a, const Gate *b) {
    return a->kind == b->kind && a->operands[0] == b->operands[0] &&
           a->operands[1] == b->operands[1] && a->input == b->input &&
           a->sort.digits == b->sort.digits && a->sort.low == b->sort.low &&
           a->sort.high == b->sort.high && a->real == b->real;
}

static int add(Circuit *self, Gate gate) {
    if (gate.sort.low < -LIMIT || gate.sort.high > LIMIT)
        return NO_GATE;
    if (!gate.sort.digits && gate.sort.low == gate.sort.high && gate.kind != GATE_INPUT)
        gate = (Gate){.kind = GATE_CONSTANT, .sort = gate.sort};
    uint64_t parts[] = {gate.kind,
                        (uint64_t)gate.operands[0],
                        (uint64_t)gate.operands[1],
                        (uint64_t)gate.input,
                        (uint64_t)gate.sort.digits,
                        (uint64_t)gate.sort.low,
                        (uint64_t)gate.sort.high};
    uint64_t hash = hash_bytes(0, &gate.real, sizeof gate.real);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        hash = hash_combine(hash, parts[i]);
    const int *known = map_get(&self->numbers, hash);
    if (known && is_same(circuit_gate(self, *known), &gate))
        return *known;
    if (!self->gates.count)
        ARRAY_PUSH(self->arena, &self->gates, (Gate){0});
    map_put(self->arena, &self->numbers, hash, ARENA_COPY(self->arena, int, &self->gates.count, 1));
    ARRAY_PUSH(self->arena, &self->gates, gate);
    return self->gates.count - 1;
}

int circuit_integer(Circuit *self, Wide value) {
    return add(self, (Gate){.kind = GATE_CONSTANT, .sort = {.low = value, .high = value}});
}

int circuit_real(Circuit *self, int digits, double value) {
    return add(self, (Gate){.kind = GATE_CONSTANT, .sort.digits = digits, .real = value});
}

int circuit_input(Circuit *self, Sort sort) {
    sort.low = sort.low < -LIMIT ? -LIMIT : sort.low;
    sort.high = sort.high > LIMIT ? LIMIT : sort.high;
    int gate = add(self, (Gate){.kind = GATE_INPUT, .input = self->inputs.count, .sort = sort});
    ARRAY_PUSH(self->arena, &self->inputs, gate);
    return gate;
}

int circuit_convert(Circuit *self, GateKind kind, int operand, Sort sort) {
    if (!operand)
        return NO_GATE;
    Sort given = circuit_gate(self, operand)->sort;
    if (given.digits == sort.digits && given.low >= sort.low && given.high <= sort.high)
        return operand;
    return add(self, (Gate){.kind = kind, .operands = {operand}, .sort = sort});
}

static Wide lesser(Wide a, Wide b) {
    return a < b ? a : b;
}

static Wide greater(Wide a, Wide b) {
    return a > b ? a : b;
}

static Wide magnitude(Sort self) {
    return greater(-self.low, self.high);
}

static Sort product_sort(Sort a, Sort b) {
    Wide largest;
    if (__builtin_mul_overflow(magnitude(a), magnitude(b), &largest) || largest > LIMIT)
        return (Sort){.high = LIMIT + 1};
    Wide corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (Sort){.low = lesser(lesser(corners[0], corners[1]), lesser(corners[2], corners[3])),
                  .high =
                      greater(greater(corners[0], corners[1]), greater(corners[2], corners[3]))};
}

static int shift_count(Wide count) {
    return (int)greater(0, lesser(count, LONGEST_SHIFT));
}

static Sort bitwise_sort(GateKind kind, Sort a, Sort b) {
    if (kind == GATE_AND && (a.low >= 0 || b.low >= 0))
        return (Sort){.high = a.low < 0 ? b.high : b.low < 0 ? a.high : lesser(a.high, b.high)};
    Wide limit = 1;
    while (limit <= greater(a.high, b.high) || -limit > lesser(a.low, b.low))
        limit *= 2;
    return (Sort){.low = a.low < 0 || b.low < 0 ? -limit : 0, .high = limit - 1};
}

static Sort sort_of_result(GateKind kind, Sort a, Sort b) {
    bool is_natural = a.low >= 0 && b.low >= 0;
    Wide most = kind == GATE_REMAINDER ? lesser(magnitude(a), magnitude(b)) : magnitude(a);
    switch (kind) {
    case GATE_MULTIPLY:
        return product_sort(a, b);
    case GATE_DIVIDE:
    case GATE_REMAINDER:
        return (Sort){.low = is_natural ? 0 : -most, .high = most};
    case GATE_ADD:
        return (Sort){.low = a.low + b.low, .high = a.high + b.high};
    case GATE_SUBTRACT:
        return (Sort){.low = a.low - b.high, .high = a.high - b.low};
    case GATE_SHIFT_LEFT:
        return product_sort(a, (Sort){.low = (Wide)1 << shift_count(b.low),
                                      .high = (Wide)1 << shift_count(b.high)});
    case GATE_SHIFT_RIGHT:
        return (Sort){.low = lesser(0, a.low >> shift_count(b.low)),
                      .high = greater(0, a.high >> shift_count(b.low))};
    case GATE_LESS:
        return (Sort){.low = a.high < b.low, .high = a.low < b.high};
    case GATE_AT_MOST:
        return (Sort){.low = a.high <= b.low, .high = a.low <= b.high};
    case GATE_EQUAL:
        return (Sort){.high = a.low <= b.high && b.low <= a.high};
    default:
        return bitwise_sort(kind, a, b);
    }
}

static bool is_integer(const Gate *self, Wide value) {
    return self->kind == GATE_CONSTANT && self->sort.low == value;
}

/* An integer operation that needs no gate of its own; otherwise NO_GATE. */
static int simplify(Circuit *self, GateKind kind, int a, int b) {
    Gate left = *circuit_gate(self, a);
    Gate right = *circuit_gate(self, b);
    if (left.kind == GATE_CONSTANT && right.kind == GATE_CONSTANT &&
        sort_of_result(kind, left.sort, right.sort).high <= LIMIT)
        return circuit_integer(self, gate_evaluate(self, &(Gate){.kind = kind, .operands = {a, b}},
                                                   (Signal){.integer = left.sort.low},
                                                   (Signal){.integer = right.sort.low})
                                         .integer);
    if (a == b && (kind >= GATE_LESS || kind == GATE_SUBTRACT))
        return circuit_integer(self, kind > GATE_LESS);
    if (left.kind == GATE_CONSTANT && (kind == GATE_ADD || kind == GATE_MULTIPLY))
        return circuit_operate(self, kind, b, a);
    if (right.kind != GATE_CONSTANT)
        return NO_GATE;
    if (kind == GATE_MULTIPLY || kind == GATE_DIVIDE)
        return is_integer(&right, 1) ? a : NO_GATE;
    if (kind == GATE_SUBTRACT)
        return circuit_operate(self, GATE_ADD, a, circuit_integer(self, -right.sort.low));
    if (is_integer(&right, 0) && kind >= GATE_ADD && kind <= GATE_OR && kind != GATE_AND)
        return a;
    const Gate *inner = left.operands[1] ? circuit_gate(self, left.operands[1]) : NULL;
    if (kind == GATE_ADD && left.kind == GATE_ADD && inner && inner->kind == GATE_CONSTANT)
        return circuit_operate(self, GATE_ADD, left.operands[0],
                               circuit_integer(self, inner->sort.low + right.sort.low));
    bool is_double_negation = kind == GATE_EQUAL && is_integer(&right, 0) &&
                              left.kind == GATE_EQUAL && inner && !inner->sort.digits &&
                              is_integer(inner, 0) &&
                              circuit_gate(self, left.operands[0])->kind >= GATE_LESS;
    return is_double_negation ? left.operands[0] : NO_GATE;
}

int circuit_operate(Circuit *self, GateKind kind, int a, int b) {
    if (!a || !b)
        return NO_GATE;
    Sort left = circuit_gate(self, a)->sort;
    Sort right = circuit_gate(self, b)->sort;
    if (left.digits != right.digits)
        return NO_GATE;
    int simple = left.digits ? NO_GATE : simplify(self, kind, a, b);
    if (simple)
        return simple;
    Sort sort = !left.digits        ? sort_of_result(kind, left, right)
                : kind >= GATE_LESS ? (Sort){.high = 1}
                                    : left;
    return add(self, (Gate){.kind = kind, .operands = {a, b}, .sort = sort});
}

int circuit_not(Circuit *self, int operand) {
    return circuit_operate(self, GATE_EQUAL, operand, circuit_integer(self, 0));
}

static Signal rounded(int digits, double value) {
    return (Signal){.real = digits == FLT_MANT_DIG ? (float)value : value};
}

static Signal evaluate_real(const Gate *self, double a, double b) {
    int digits = self->sort.digits;
    switch (self->kind) {
    case GATE_CONVERT:
        return digits
                   ? rounded(digits, a)
                   : (Signal){.integer = a >= (double)self->sort.low && a < (double)self->sort.high
                                             ? (Wide)a
                                             : 0};
    case GATE_MULTIPLY:
        return rounded(digits, a * b);
    case GATE_DIVIDE:
        return rounded(digits, b != 0 ? a / b : a * copysign(INFINITY, b));
    case GATE_ADD:
        return rounded(digits, a + b);
    case GATE_SUBTRACT:
        return rounded(digits, a - b);
    default:
        return (Signal){.integer = self->kind == GATE_LESS      ? a < b
                                   : self->kind == GATE_AT_MOST ? a <= b
                                                                : a == b};
    }
}

static Wide evaluate_integer(const Gate *self, Wide a, Wide b) {
    switch (self->kind) {
    case GATE_WRAP:
        return ((a - self->sort.low) & (self->sort.high - self->sort.low)) + self->sort.low;
    case GATE_MULTIPLY:
        return a * b;
    case GATE_DIVIDE:
        return b ? a / b : 0;
    case GATE_REMAINDER:
        return b ? a % b : 0;
    case GATE_ADD:
        return a + b;
    case GATE_SUBTRACT:
        return a - b;
    case GATE_SHIFT_LEFT:
        return a * ((Wide)1 << shift_count(b));
    case GATE_SHIFT_RIGHT:
        return a >> shift_count(b);
    case GATE_AND:
        return a & b;
    case GATE_XOR:
        return a ^ b;
    case GATE_OR:
        return a | b;
    default:
        return self->kind == GATE_LESS ? a < b : self->kind == GATE_AT_MOST ? a <= b : a == b;
    }
}

Signal gate_evaluate(const Circuit *circuit, const Gate *self, Signal a, Signal b) {
    if (self->kind == GATE_CONSTANT)
        return (Signal){self->sort.low, self->real};
    if (circuit_gate(circuit, self->operands[0])->sort.digits)
        return evaluate_real(self, a.real, b.real);
    if (self->kind == GATE_CONVERT)
        return rounded(self->sort.digits, (double)a.integer);
    return (Signal){.integer = evaluate_integer(self, a.integer, b.integer)};
}
