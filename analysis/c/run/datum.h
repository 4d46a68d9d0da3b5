/* Values, and C's operations on them. An operation that fails sets the machine's status. */
#ifndef DWINDLE_C_RUN_DATUM_H
#define DWINDLE_C_RUN_DATUM_H

#include "c/run/machine.h"

#define UNKNOWN_DATUM ((Datum){.kind = DATUM_UNKNOWN})

static inline Datum datum_of(Wide number) {
    return (Datum){.kind = DATUM_INTEGER, .number = number};
}

static inline Datum datum_pointer(int space, Wide offset) {
    return (Datum){.kind = DATUM_POINTER, .object = space, .number = offset};
}

static inline bool datum_is_concrete(Datum self) {
    return self.kind == DATUM_INTEGER && !self.term;
}

/* Sums and products of two such numbers need no care. */
static inline bool datum_is_short(Datum self) {
    return datum_is_concrete(self) && self.number > -((Wide)1 << 60) && self.number < (Wide)1 << 60;
}

static inline bool datum_is_zero(Datum self) {
    return datum_is_concrete(self) && !self.number;
}

static inline bool datum_is_null(Datum self) {
    return self.kind == DATUM_POINTER && self.object == SPACE_NULL && !self.term && !self.number;
}

/* An integer's value, or a pointer's offset, as an integer. */
static inline Datum datum_number(Datum self) {
    return (Datum){
        .kind = DATUM_INTEGER, .shadow = self.shadow, .term = self.term, .number = self.number};
}

/* The pointer or integer with that offset or value. */
static inline Datum datum_with_number(Datum self, Datum number) {
    if (number.kind != DATUM_INTEGER)
        return UNKNOWN_DATUM;
    self.shadow = number.shadow;
    self.term = number.term;
    self.number = number.number;
    return self;
}

/* The first failure counts. */
static inline Datum machine_fail(Machine *self, Status status) {
    if (self->status == STATUS_RUNNING)
        self->status = status;
    return UNKNOWN_DATUM;
}

/* integer.c */

Datum datum_from_num(Arena *arena, Num number);
/* Of a concrete integer. */
Num datum_num(Datum self);
/* A formula gives 1 or 0. What has grown too large is unknown. */
Datum datum_from_term(Arena *arena, const Term *term);
/* Of an integer, or the offset of a pointer. */
const Term *datum_term(Arena *arena, Datum self);

/* That `value` is in the range of an integer type. */
const Term *integer_fits(Arena *arena, const Term *value, int bits, bool is_signed);
/* The congruent value in that range. */
Datum integer_wrap(Machine *machine, Datum value, int bits, bool is_signed);
/* From EXPR_MULTIPLY to EXPR_UNEQUAL, on values of the kind DATUM_INTEGER. */
Datum integer_operate(Machine *machine, ExprKind kind, const Type *type, Datum a, Datum b);

/* range.c */

/* Some integer of the type between these bounds, each of which may be a range or unknown. */
Datum range_between(Datum low, Datum high, const Type *type);
/* Whether each value that `other` may have is in the range. */
bool range_contains(Datum self, Datum other);
/* The range if the integer type holds all of it, and otherwise unknown. */
Datum range_convert(Datum self, int bits, bool is_signed);
/* Like integer_operate, where an operand is a range. */
Datum range_operate(ExprKind kind, const Type *type, Datum a, Datum b);

/* floating.c */

/* The two zeroes differ, and no NaN can be told from another. */
bool floating_is_same(long double a, long double b);
Datum floating_operate(Machine *machine, ExprKind kind, const Type *type, Datum a, Datum b);
Datum floating_negate(Machine *machine, Datum value);
/* `sum` if it is also what a * b + c gives when it is rounded only once; otherwise unknown. */
Datum floating_unless_fused(const Type *type, Datum sum, Datum a, Datum b, Datum c);
Datum floating_square_root(Machine *machine, const Type *type, Datum value);
/* Between two scalar types, of which one is floating. */
Datum floating_convert(Machine *machine, Datum value, const Type *to);
/* Its representation as an unsigned integer of that many bits, and back; unknown for what is
 * neither binary32 nor binary64. */
Datum floating_to_bits(Datum value, int64_t bits);
Datum floating_from_bits(Datum value, const Type *type);

/* pointer.c */

/* Where an operand is of the kind DATUM_POINTER, whatever its type. */
Datum pointer_operate(Machine *machine, ExprKind kind, const Type *type, Datum a, Datum b);
Datum pointer_advance(Machine *machine, Datum pointer, Datum count, Datum stride);
Datum pointer_from_integer(Machine *machine, Datum value);

/* evaluate.c */

Datum datum_convert(Machine *machine, Datum value, const Type *from, const Type *to);
/* 1 or 0, perhaps as a term, or unknown. */
Datum datum_truth(Machine *machine, Datum value);
/* The formula for which that is 1; NULL if it is unknown. */
const Term *datum_formula(Machine *machine, Datum value);
Truth datum_decide(Machine *machine, Datum value);

#endif
