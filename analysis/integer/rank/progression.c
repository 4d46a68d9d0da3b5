#include "integer/rank/progression.h"

/* The form's change from one step to the next: its linear part, over d and e. */
static Affine slope(Arena *arena, const Transition *step, Affine form) {
    form.constant = num_of(0);
    return affine_shift(arena, form, 0, transition_dimension(step));
}

/* The first step goes from x to x + d, and the successor moves by rate*d when the state moves by d.
 */
static Transition progression(Arena *arena, const Transition *step, int rate) {
    int n = step->variable_count;
    int dimension = transition_dimension(step);
    Affine *strides = ARENA_NEW(arena, Affine, n);
    Constraints guard = constraints_concat(arena, step->guard, (Constraints){0});
    for (int v = 0; v < n; v++) {
        strides[v] = affine_variable(arena, dimension + v);
        Affine change = affine_subtract(arena, step->next[v], affine_variable(arena, v));
        ARRAY_PUSH(arena, &guard,
                   (Constraint){affine_subtract(arena, change, strides[v]), RELATION_EQUAL});
        ARRAY_PUSH(arena, &guard,
                   (Constraint){affine_add_scaled(arena, slope(arena, step, step->next[v]),
                                                  num_of(-rate), strides[v]),
                                RELATION_EQUAL});
    }
    return (Transition){n, step->choice_count + dimension, guard, strides};
}

Transition progression_endless(Arena *arena, const Transition *step, int rate) {
    Transition result = progression(arena, step, rate);
    ARRAY_EACH (constraint, step->guard)
        ARRAY_PUSH(arena, &result.guard,
                   (Constraint){slope(arena, step, constraint->form),
                                constraint->relation == RELATION_EQUAL ? RELATION_EQUAL
                                                                       : RELATION_AT_LEAST});
    return result;
}

Transition progression_begun(Arena *arena, const Transition *step) {
    Transition result = progression(arena, step, 1);
    ARRAY_EACH (constraint, step->guard)
        ARRAY_PUSH(
            arena, &result.guard,
            (Constraint){affine_add(arena, constraint->form, slope(arena, step, constraint->form)),
                         constraint->relation});
    return result;
}

static Num slope_at(const Transition *step, Affine form, const Num *solution) {
    form.constant = num_of(0);
    return affine_evaluate(form, solution + transition_dimension(step));
}

Transition progression_repeat(Arena *arena, const Transition *step, const Num *solution) {
    int n = step->variable_count;
    Affine rounds = affine_variable(arena, n);
    Affine later_rounds = affine_plus(rounds, num_of(-1));
    Constraints guard = {0};
    ARRAY_PUSH(arena, &guard, (Constraint){later_rounds, RELATION_AT_LEAST});
    ARRAY_EACH (constraint, step->guard) {
        Affine form = affine_shift(arena, constraint->form, n, 1);
        Num change = slope_at(step, constraint->form, solution);
        if (num_sign(change) < 0)
            form = affine_add_scaled(arena, form, change, later_rounds);
        ARRAY_PUSH(arena, &guard, (Constraint){form, constraint->relation});
    }
    Affine *next = ARENA_NEW(arena, Affine, n);
    for (int v = 0; v < n; v++) {
        Affine before = affine_variable(arena, v);
        Num stride = solution[transition_dimension(step) + v];
        Affine first = affine_shift(arena, step->next[v], n, 1);
        ARRAY_PUSH(arena, &guard,
                   (Constraint){affine_subtract(arena, affine_plus(before, stride), first),
                                RELATION_EQUAL});
        next[v] = affine_add_scaled(arena, before, stride, rounds);
    }
    return (Transition){n, step->choice_count + 1, guard, next};
}

bool progression_length(const Transition *step, const Num *solution, Num *length) {
    bool is_limited = false;
    ARRAY_EACH (constraint, step->guard) {
        Num fall = num_negate(slope_at(step, constraint->form, solution));
        if (num_sign(fall) <= 0)
            continue;
        Num room = num_divide(affine_evaluate(constraint->form, solution), fall);
        Num limit = constraint->relation == RELATION_GREATER ? num_ceiling(room)
                                                             : num_add(num_floor(room), num_of(1));
        *length = is_limited ? num_min(*length, limit) : limit;
        is_limited = true;
    }
    return is_limited;
}
