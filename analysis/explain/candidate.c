/* The user's `#@ rank` line. */
#include "check/obligations.h"
#include "check/ranking.h"
#include "explain/loop.h"
#include "math/smt.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Domain domain;
    const Loop *loop;
    Affines components;
} Examiner;

/* The steps of the path that the components do not rank. The terms suit both domains, and those
 * for the integers speak of the path itself and never of its closure. */
static const Term *violation_on(const Examiner *self, LoopPath *path, RankingKind kind) {
    Loop single = *self->loop;
    single.paths.items = path;
    single.paths.count = 1;
    Ranking ranking = {.kind = kind, .components = self->components};
    Obligations obligations = ranking_obligations(self->arena, DOMAIN_INTEGERS, &single, &ranking);
    Terms violations = {0};
    ARRAY_EACH (obligation, obligations)
        ARRAY_PUSH(self->arena, &violations, obligation->violation);
    return term_any(self->arena, violations);
}

static LoopPath *failing_path(const Examiner *self, RankingKind kind) {
    ARRAY_EACH (path, self->loop->paths)
        if (check_formula(self->budget, self->domain, violation_on(self, path, kind)) ==
            CHECK_FAILED)
            return path;
    return NULL;
}

static const Term *within(Arena *arena, int count, int size) {
    Terms bounds = {0};
    for (int v = 0; v < count; v++) {
        const Term *value = term_variable(arena, v);
        ARRAY_PUSH(arena, &bounds, term_at_most(arena, term_integer(arena, -size), value));
        ARRAY_PUSH(arena, &bounds, term_at_most(arena, value, term_integer(arena, size)));
    }
    return term_all(arena, bounds);
}

/* Small integers are the easiest to follow, so they come first. NULL if none is found. */
static const Num *find_step(const Examiner *self, const Term *violation) {
    static const int sizes[] = {2, 10, 1000};
    int count = 2 * self->loop->variable_count;
    Num *step = ARENA_NEW(self->arena, Num, count);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const Term *small = term_and(self->arena, violation, within(self->arena, count, sizes[i]));
        if (check_formula(self->budget, DOMAIN_INTEGERS, small) == CHECK_FAILED &&
            smt_solve(self->budget, DOMAIN_INTEGERS, small, step, count) == SEARCH_FOUND)
            return step;
    }
    return smt_solve(self->budget, self->domain, violation, step, count) == SEARCH_FOUND ? step
                                                                                         : NULL;
}

static StepValue sample_of(const Examiner *self, Affine form, const Num *step) {
    const Loop *loop = self->loop;
    return (StepValue){affine_string(self->arena, form, loop->names), affine_evaluate(form, step),
                       affine_evaluate(form, step + loop->variable_count), true};
}

/* Walks along the components as the definition of the kind does. One of them breaks a condition,
 * or else they all pass the step on: none falls, or in phases, none is at least 0. */
static void blame(const Examiner *self, RankingKind kind, const Num *step,
                  CandidateFailure *failure) {
    bool is_phased = kind == RANKING_MULTIPHASE;
    failure->condition = is_phased ? FAILS_ON_BOUND : FAILS_ON_DECREASE;
    ARRAY_EACH (component, self->components) {
        StepValue sample = sample_of(self, *component, step);
        Num drop = num_subtract(sample.before, sample.after);
        bool fails_to_fall = num_less(drop, num_of(is_phased));
        if (fails_to_fall || (!is_phased && num_sign(sample.before) < 0)) {
            failure->condition = fails_to_fall ? FAILS_ON_DECREASE : FAILS_ON_BOUND;
            failure->components.count = 0;
            ARRAY_PUSH(self->arena, &failure->components, sample);
            return;
        }
        ARRAY_PUSH(self->arena, &failure->components, sample);
    }
}

static const CandidateFailure *find_failure(const Examiner *self, LoopPath *path,
                                            RankingKind kind) {
    const Term *violation = violation_on(self, path, kind);
    const Num *step = find_step(self, violation);
    if (!step || !term_holds(violation, step, NULL))
        return NULL;
    CandidateFailure *failure = ARENA_NEW(self->arena, CandidateFailure, 1);
    failure->path = path->number;
    failure->is_reachable = true; /* a loop starts in every state */
    ARRAY_PUSH(self->arena, &failure->places, path->span);
    for (int v = 0; v < self->loop->variable_count; v++)
        ARRAY_PUSH(self->arena, &failure->variables,
                   sample_of(self, affine_variable(self->arena, v), step));
    blame(self, kind, step, failure);
    return failure;
}

/* After a first component that always falls, a lexicographic function would have no use for more.
 */
static bool is_meant_in_phases(const Examiner *self) {
    Arena *arena = self->arena;
    Affine first = self->components.items[0];
    Affine rise =
        affine_subtract(arena, affine_shift(arena, first, 0, self->loop->variable_count), first);
    bool is_phased = self->components.count > 1;
    ARRAY_EACH (path, self->loop->paths) {
        Constraints steps =
            constraints_with(arena, path->constraints, (Constraint){rise, RELATION_AT_LEAST});
        is_phased =
            is_phased && check_formula(self->budget, self->domain,
                                       term_from_constraints(arena, steps, NULL)) == CHECK_PASSED;
    }
    return is_phased;
}

/* A step that even a weak function would not get past says more than one on which the drop is
 * merely below 1. */
static void reject(const Examiner *self, CandidateCheck *candidate) {
    bool is_phased = is_meant_in_phases(self);
    candidate->ranking.kind = is_phased                    ? RANKING_MULTIPHASE
                              : self->components.count > 1 ? RANKING_LEX
                                                           : RANKING_LINEAR;
    RankingKind kind = is_phased ? RANKING_MULTIPHASE : RANKING_WEAK_LEX;
    LoopPath *path = failing_path(self, kind);
    if (!path && !is_phased) {
        kind = RANKING_LEX;
        path = failing_path(self, kind);
    }
    candidate->failure = path ? find_failure(self, path, kind) : NULL;
    candidate->fate = candidate->failure ? FATE_REJECTED : FATE_UNDECIDED;
}

CandidateCheck candidate_check(Arena *arena, Budget *budget, Domain domain, const Loop *loop,
                               Affines components) {
    static const RankingKind kinds[] = {RANKING_LINEAR, RANKING_LEX, RANKING_NESTED,
                                        RANKING_MULTIPHASE, RANKING_WEAK_LEX};
    CandidateCheck candidate = {.text = tuple_string(arena, components, loop->names),
                                .ranking.components = components};
    bool has_given_up = false;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i] != RANKING_WEAK_LEX && (kinds[i] == RANKING_LINEAR) != (components.count == 1))
            continue;
        candidate.ranking.kind = kinds[i];
        Check check =
            check_obligations(budget, ranking_obligations(arena, domain, loop, &candidate.ranking));
        has_given_up |= check.outcome == CHECK_GAVE_UP;
        if (check.outcome == CHECK_PASSED) {
            candidate.fate = FATE_ACCEPTED;
            return candidate;
        }
    }
    if (!has_given_up)
        reject(&(Examiner){arena, budget, domain, loop, components}, &candidate);
    if (candidate.fate == FATE_UNDECIDED)
        candidate.reason = REASON_CANDIDATE_OUT_OF_TIME;
    return candidate;
}
