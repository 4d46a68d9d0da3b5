/* A linear relation between states, solved for the next state as far as possible.
 * Its forms range over the state, 0..variable_count-1, and then over `choice_count` further
 * values that the step chooses. The relation is
 *     { (x, next(x, c)) | guard(x, c) }. */
#ifndef DWINDLE_MATH_TRANSITION_H
#define DWINDLE_MATH_TRANSITION_H

#include "base/budget.h"
#include "math/affine.h"

typedef struct {
    int variable_count;
    int choice_count;
    Constraints guard;
    const Affine *next; /* for each state variable; over the integers, with integers only */
} Transition;

static inline int transition_dimension(const Transition *self) {
    return self->variable_count + self->choice_count;
}

Transition transition_identity(Arena *arena, int variable_count);
/* From every state to every state. */
Transition transition_havoc(Arena *arena, int variable_count);
/* A deep copy. */
Transition transition_copy(Arena *arena, const Transition *self);

/* From constraints over x = 0..n-1 and x' = n..2n-1, simplified. */
Transition transition_from_relation(Arena *arena, Domain domain, int variable_count,
                                    Constraints relation);

/* The same relation over `domain`, with fewer choices where that is exact. Uses no LP;
 * a contradiction that it finds leaves the guard 0 >= 1. */
Transition transition_simplify(Arena *arena, Domain domain, const Transition *self);
/* `first`, then `second`, not simplified. The choices of `first` come first. */
Transition transition_compose(Arena *arena, const Transition *first, const Transition *second);
/* Only the steps that start in `before` and end in `after`, both over the state. */
Transition transition_restrict(Arena *arena, const Transition *self, Constraints before,
                               Constraints after);

/* f(x') and f(x) - f(x'), as forms over the state and the choices. */
Affine transition_after(Arena *arena, const Transition *self, Affine function);
Affine transition_decrease(Arena *arena, const Transition *self, Affine function);

/* Constraints over the state that hold after each step. They are the exact projection over the
 * rationals unless that is large, and speak only of the variables marked in `wanted`. */
Constraints transition_image(Arena *arena, Domain domain, const Transition *self,
                             const bool *wanted);

/* True only if there is no step; over the integers it only rounds each constraint. */
bool transition_is_empty(Budget *budget, Domain domain, const Transition *self);

#endif
