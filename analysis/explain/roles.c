/* Which component of a ranking function falls on each path, and what bounds it.
 *
 * The components are taken in turn, each on the steps that the earlier ones leave: those on which
 * they do not fall, or in a function with phases, those on which they are negative. */
#include "check/obligations.h"
#include "explain/loop.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Domain domain;
    const Loop *loop;
    const Ranking *ranking;
    const LoopPath *path;
    const Term *left; /* what the earlier components leave */
    bool has_given_up;
} Walk;

static bool implies(Walk *self, Constraints constraints, const Term *conclusion) {
    Arena *arena = self->arena;
    const Term *steps =
        term_and(arena, term_from_constraints(arena, constraints, NULL), self->left);
    CheckOutcome outcome = check_formula(self->budget, self->domain,
                                         term_and(arena, steps, term_not(arena, conclusion)));
    self->has_given_up |= outcome == CHECK_GAVE_UP;
    return outcome == CHECK_PASSED;
}

/* Later constraints are left out first, since people write the guard before the updates. */
static Spans needed_for(Walk *self, const Term *conclusion) {
    Constraints all = self->path->constraints;
    Constraints kept = {0};
    Ints needed = {0};
    for (int i = all.count - 1; i >= 0 && !self->has_given_up; i--) {
        Constraints earlier = {all.items, i, i};
        if (!implies(self, constraints_concat(self->arena, earlier, kept), conclusion)) {
            ARRAY_PUSH(self->arena, &kept, all.items[i]);
            ARRAY_PUSH(self->arena, &needed, i);
        }
    }
    Spans spans = {0};
    while (needed.count)
        ARRAY_PUSH(self->arena, &spans, self->path->constraint_spans[needed.items[--needed.count]]);
    return spans;
}

/* Sets *is_last if the component leaves no step to the next. */
static Duty find_duty(Walk *self, int component, bool *is_last) {
    Arena *arena = self->arena;
    RankingKind kind = self->ranking->kind;
    Constraints path = self->path->constraints;
    Affine level = self->ranking->components.items[component];
    Affine drop =
        affine_subtract(arena, level, affine_shift(arena, level, 0, self->loop->variable_count));
    Constraint enough = kind == RANKING_WEAK_LEX
                            ? (Constraint){drop, RELATION_GREATER}
                            : (Constraint){affine_plus(drop, num_of(-1)), RELATION_AT_LEAST};
    const Term *falls = term_from_constraint(arena, enough, NULL);
    const Term *bounded = term_from_constraint(arena, (Constraint){level, RELATION_AT_LEAST}, NULL);

    Duty duty = {.component = component, .is_bounded = implies(self, path, bounded)};
    duty.falls = implies(self, path, falls)                    ? FALLS_ALWAYS
                 : implies(self, path, term_not(arena, falls)) ? FALLS_NEVER
                                                               : FALLS_SOMETIMES;
    if (duty.is_bounded && duty.falls != FALLS_NEVER)
        duty.bounds = needed_for(self, bounded);
    bool is_phased = kind == RANKING_MULTIPHASE || kind == RANKING_NESTED;
    *is_last = duty.is_bounded && duty.falls == FALLS_ALWAYS;
    self->left = term_and(arena, self->left, term_not(arena, is_phased ? bounded : falls));
    return duty;
}

PathRoles roles_find(Arena *arena, Budget *budget, Domain domain, const Loop *loop,
                     const Ranking *ranking) {
    PathRoles roles = {0};
    ARRAY_EACH (path, loop->paths) {
        Walk walk = {arena, budget, domain, loop, ranking, path, term_truth(true), false};
        PathRole role = {.path = path};
        bool is_done = implies(&walk, path->constraints, term_truth(false));
        for (int i = 0; i < ranking->components.count && !is_done; i++)
            ARRAY_PUSH(arena, &role.duties, find_duty(&walk, i, &is_done));
        if (walk.has_given_up)
            break;
        ARRAY_PUSH(arena, &roles, role);
    }
    return roles;
}
