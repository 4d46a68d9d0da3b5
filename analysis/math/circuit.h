/* Circuits: expressions over bounded integers and floating-point numbers, with shared parts.
 *
 * An integer gate has its mathematical value, and only GATE_WRAP reduces one. Each knows bounds on
 * that value, so it can be a bit-vector that is just wide enough. */
#ifndef DWINDLE_MATH_CIRCUIT_H
#define DWINDLE_MATH_CIRCUIT_H

#include "base/array.h"
#include "base/budget.h"
#include "base/map.h"

__extension__ typedef __int128 Wide;

typedef struct {
    Wide integer;
    double real;
} Signal;

typedef enum {
    GATE_CONSTANT,
    GATE_INPUT,
    GATE_WRAP,    /* the congruent value within the gate's bounds, which span a power of 2 */
    GATE_CONVERT, /* to or from a floating-point number */
    GATE_MULTIPLY,
    GATE_DIVIDE, /* as in C */
    GATE_REMAINDER,
    GATE_ADD,
    GATE_SUBTRACT,
    GATE_SHIFT_LEFT,
    GATE_SHIFT_RIGHT,
    GATE_AND,
    GATE_XOR,
    GATE_OR,
    /* These give 1 or 0. */
    GATE_LESS,
    GATE_AT_MOST,
    GATE_EQUAL,
} GateKind;

/* The values that a gate may have. */
typedef struct {
    int digits; /* of a significand: 24 or 53; 0 for an integer */
    Wide low;
    Wide high;
} Sort;

typedef struct {
    GateKind kind;
    int operands[2]; /* earlier gates, or NO_GATE */
    int input;       /* the number of a GATE_INPUT */
    Sort sort;
    double real; /* of a constant */
} Gate;

/* What the functions below give for a value that may be too large, or if given it. */
enum { NO_GATE };

/* All zeroes but the arena is the empty circuit. */
typedef struct {
    Arena *arena;
    ARRAY(Gate) gates;
    Ints inputs; /* their gates */
    Map numbers; /* from the hash of a gate to its int */
} Circuit;

static inline const Gate *circuit_gate(const Circuit *self, int gate) {
    return &self->gates.items[gate];
}

Sort sort_of_bits(int bits, bool is_signed);

int circuit_integer(Circuit *self, Wide value);
int circuit_real(Circuit *self, int digits, double value);
/* A new one, whose number is the count of those before it. */
int circuit_input(Circuit *self, Sort sort);
/* GATE_WRAP or GATE_CONVERT. */
int circuit_convert(Circuit *self, GateKind kind, int operand, Sort sort);
/* The operands are both integers, or have the same digits. */
int circuit_operate(Circuit *self, GateKind kind, int a, int b);
/* 1 if the integer is 0, and else 0. */
int circuit_not(Circuit *self, int operand);

/* What the gate gives for those values of its operands. A quotient by 0 is 0. */
Signal gate_evaluate(const Circuit *circuit, const Gate *self, Signal a, Signal b);

/* Each list holds integer gates that are to be other than 0. */
typedef struct {
    Ints wanted;
    Ints kept;      /* they are so now */
    Ints preferred; /* likewise, but they are given up if there is no other way */
} Demands;

/* Changes the values of the inputs, by their numbers, so that the demands are met. It changes few,
 * and prefers small values. Floating-point ones are only guessed, so false proves nothing. */
bool circuit_solve(const Circuit *self, Budget *budget, Demands demands, Signal *values);

#endif
