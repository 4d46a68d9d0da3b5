/* The part of a circuit that some demands depend on, and the two ways to meet them. */
#ifndef DWINDLE_MATH_CIRCUIT_SLICE_H
#define DWINDLE_MATH_CIRCUIT_SLICE_H

#include "math/circuit.h"

/* Its gates are numbered anew, and its demands are those that share an input with a wanted one,
 * or with another of them. */
typedef struct {
    Circuit part; /* its `inputs` lists the gates that are inputs, in their order */
    Demands demands;
    Signal *values; /* of each gate */
    bool has_reals;
} Slice;

/* circuit_smt.c: sets the values of the inputs by Z3's bit-vectors. There are no reals. */
bool slice_solve(Slice *self, Budget *budget);

#endif
