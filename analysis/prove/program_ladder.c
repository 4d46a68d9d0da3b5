/* A goal is tried on ever more of the program: the loop alone, its function, then from `main`;
 * and each of these in outline, and then ever more precisely. Every such rung gets a short turn
 * before any gets a long one. */
#include "prove/program_ladder.h"

#include "prove/program_promises.h"

/* In edges. */
enum { SMALL_FUNCTION = 60, LARGE_FUNCTION = 1500, ANY_FUNCTION = 20000 };
enum { MOST_UNROLLING = 2, WORK_PER_EDGE_BUILT = 5 };
/* In milliseconds of work; a short turn has one more for each edge. */
enum { SHORT_TURN = 15, TURN_OF_PART = 400, TURN_BEFORE_LAST = 2500 };
enum { WORK_FOR_PROMISES = 1000 };

/* How much a result that does not end the climb tells the user. */
typedef enum {
    MERIT_OUTLINE,
    MERIT_PART,
    MERIT_NOTHING_FOUND,
    MERIT_LOCAL_APPROXIMATION,
    MERIT_APPROXIMATION,
    MERIT_OBSTACLE,
    MERIT_OUTLINED_RUN,
} Merit;

typedef struct {
    SystemPlan plan;
    ProgramSystem built;
} Rung;

typedef struct {
    const Attempts *attempts;
    Budget *budget;
    Ladder ladder;
    SystemPlan next[START_AT_MAIN + 1];
    bool has_next[START_AT_MAIN + 1];
    ARRAY(Rung) unfinished; /* those whose short turn ran out */
    bool runs_on;           /* an outline has an exact run, so only invalid accesses could end it */
    Promises promises;
    bool has_sought_promises;
    Attempt best;
    Merit merit; /* of the best attempt */
    Start start;
    bool is_over;
} Climb;

/* False if there is no more precise plan worth trying. */
static bool refine(const Climb *self, SystemPlan *plan, const ProgramSystem *built) {
    int largest = plan->start == START_AT_MAIN ? ANY_FUNCTION : LARGE_FUNCTION;
    bool may_refine_reads = built->has_reads_to_refine && !plan->refines_reads;
    bool is_part = plan->start < START_AT_FUNCTION;
    if (built->is_outline && built->has_exits_to_keep && !plan->keeps_exits) {
        plan->keeps_exits = true;
        return true;
    }
    bool ends_walks = self->attempts->program->rules.assumes[PREMISE_VALID_ACCESSES];
    if (built->is_outline && may_refine_reads && (plan->start == START_AT_LOOP) == ends_walks) {
        plan->refines_reads = true;
        return true;
    }
    plan->is_outline = false;
    if (built->is_outline)
        plan->refines_reads = is_part;
    else if (may_refine_reads && !self->runs_on)
        plan->refines_reads = true;
    else if (built->has_summaries && plan->inline_limit < largest)
        plan->inline_limit = plan->inline_limit < LARGE_FUNCTION ? LARGE_FUNCTION : largest;
    else if (built->has_recursion && plan->unrolling < MOST_UNROLLING)
        plan->unrolling++;
    else
        return false;
    return true;
}

static Merit merit_of(const Rung *rung, const Attempt *attempt) {
    if (attempt->finding == FINDING_VERDICT)
        return attempt->result.verdict == VERDICT_REFUTED ? MERIT_OUTLINED_RUN : MERIT_OBSTACLE;
    if (rung->built.is_outline)
        return MERIT_OUTLINE;
    bool is_real_start = rung->plan.start >= START_AT_FUNCTION;
    if (attempt->finding == FINDING_SPURIOUS)
        return is_real_start ? MERIT_APPROXIMATION : MERIT_LOCAL_APPROXIMATION;
    return is_real_start ? MERIT_NOTHING_FOUND : MERIT_PART;
}

static void confirm(const Climb *self, Result *result) {
    run_confirm(self->ladder.goal, self->ladder.whole, (Terms){0}, result);
}

static void record(Climb *self, const Rung *rung, Attempt attempt) {
    if (attempt.result.verdict == VERDICT_REFUTED && !rung->built.is_outline) {
        confirm(self, &attempt.result);
        attempt.finding = attempt.result.verdict ? FINDING_VERDICT : FINDING_SPURIOUS;
    }
    Verdict verdict = attempt.result.verdict;
    Merit merit = merit_of(rung, &attempt);
    bool is_unusable = verdict == VERDICT_PROVED && rung->plan.start == START_AT_MAIN &&
                       !self->ladder.proves_from_main;
    if (is_unusable) {
        attempt.result =
            (Result){.reason = {.kind = REASON_UNSEEN_CALLERS,
                                .subject = self->attempts->program->functions
                                               .items[self->ladder.goal->loop->function]
                                               .name}};
        self->has_next[START_AT_MAIN] = false;
    }
    /* A run through an outline shows fewer steps, so it is kept only for want of a better one. */
    bool is_outlined_run = verdict == VERDICT_REFUTED && rung->built.is_outline;
    self->runs_on |= is_outlined_run;
    self->is_over = (verdict != VERDICT_UNKNOWN && !is_unusable && !is_outlined_run) ||
                    attempt.finding == FINDING_INVALID;
    if (self->is_over || merit >= self->merit) {
        self->best = attempt;
        self->merit = merit;
        self->start = rung->plan.start;
    }
}

/* Returns whether more work might find more. `work` is 0 for all that is left. */
static bool take_turn(Climb *self, const Rung *rung, int64_t work) {
    static const char *const starts[] = {"the loop", "any call of its function", "its function",
                                         "main"};
    const System *system = rung->built.system;
    log_step(self->attempts->log, "from %s%s: %d locations, %d edges, %d variables",
             starts[rung->plan.start], rung->built.is_outline ? ", in outline" : "",
             system->locations.count, system->edges.count, system->variables.count);
    Budget part = budget_part(self->budget, work * WORK_PER_MILLISECOND);
    Budget *budget = work ? &part : self->budget;
    Attempt attempt = attempt_plan(self->attempts, budget, rung->plan, &rung->built);
    self->runs_on |= attempt.finding == FINDING_ELSEWHERE && rung->built.is_outline &&
                     rung->plan.start != START_AT_LOOP;
    record(self, rung, attempt);
    return budget_is_used_up(budget);
}

/* Gives the next rung of that start its first turn. False if there is none. */
static bool step(Climb *self, Start start) {
    if (!self->has_next[start] || self->is_over || budget_is_used_up(self->budget))
        return false;
    const Attempts *attempts = self->attempts;
    Rung rung = {.plan = self->next[start]};
    rung.plan.refines_reads &= !self->runs_on;
    /* Such a proof only tells the user that nothing but an invalid access stands in the way. */
    rung.plan.checks_accesses = attempts->program->rules.assumes[PREMISE_VALID_ACCESSES] &&
                                !self->ladder.goal->own.assumes[PREMISE_VALID_ACCESSES];
    if (rung.plan.unrolling && !self->has_sought_promises) {
        Budget part = budget_part(self->budget, WORK_FOR_PROMISES * WORK_PER_MILLISECOND);
        self->promises = promises_find(attempts, &part, self->ladder.loop);
        self->has_sought_promises = true;
    }
    if (rung.plan.unrolling)
        rung.plan.promises = self->promises;
    rung.built = program_system_for_plan(attempts->arena, attempts->program, rung.plan);
    if (!rung.built.system) {
        self->has_next[start] = false;
        if (self->merit < MERIT_OBSTACLE) {
            self->best.result = (Result){.reason = rung.built.reason};
            self->merit = MERIT_OBSTACLE;
        }
        return false;
    }
    budget_spend(self->budget, WORK_PER_EDGE_BUILT * (int64_t)rung.built.system->edges.count);
    self->has_next[start] = refine(self, &self->next[start], &rung.built);

    bool is_only_hope = !self->has_next[start] && self->ladder.loop == NO_INDEX &&
                        !self->unfinished.count && !self->runs_on;
    if (take_turn(self, &rung, is_only_hope ? 0 : SHORT_TURN + rung.built.system->edges.count))
        ARRAY_PUSH(attempts->arena, &self->unfinished, rung);
    return true;
}

static void take_short_turns(Climb *self) {
    for (Start start = START_AT_LOOP; start <= START_AT_MAIN; start++)
        while (self->next[start].is_outline &&
               (start < START_AT_MAIN || !self->ladder.starts[START_IN_ANY_CALL]) &&
               step(self, start))
            continue;
    for (Start start = START_AT_LOOP; start <= START_AT_MAIN; start++)
        while (step(self, start))
            continue;
}

/* An outline is worth a long turn only if it is much smaller than what follows it. */
static bool is_worth_long_turn(const Climb *self, int number) {
    const Rung *rung = &self->unfinished.items[number];
    for (int i = number + 1; rung->built.is_outline && i < self->unfinished.count; i++) {
        const Rung *later = &self->unfinished.items[i];
        if (later->plan.start == rung->plan.start && !later->built.is_outline)
            return 3 * rung->built.system->edges.count < later->built.system->edges.count;
    }
    return true;
}

static void take_long_turns(Climb *self) {
    for (int i = 0; i < self->unfinished.count && !self->is_over; i++) {
        const Rung *rung = &self->unfinished.items[i];
        if (budget_is_used_up(self->budget) || self->best.result.verdict == VERDICT_REFUTED)
            return;
        bool is_part = rung->plan.start < START_AT_FUNCTION || rung->built.is_outline;
        if (is_worth_long_turn(self, i))
            take_turn(self, rung,
                      is_part                          ? TURN_OF_PART
                      : i + 1 < self->unfinished.count ? TURN_BEFORE_LAST
                                                       : 0);
    }
}

Result ladder_climb(const Attempts *attempts, Budget *budget, Ladder ladder, Start *start) {
    Climb self = {.attempts = attempts,
                  .budget = budget,
                  .ladder = ladder,
                  .best.result.reason.kind = REASON_OUT_OF_TIME};
    for (Start each = START_AT_LOOP; each <= START_AT_MAIN; each++) {
        self.has_next[each] = ladder.starts[each];
        self.next[each] = (SystemPlan){
            .loop = ladder.loop,
            .start = each,
            .has_unseen_callers = each == START_AT_FUNCTION ||
                                  (each == START_IN_ANY_CALL && !ladder.proves_from_main),
            .inline_limit = ladder.loop == NO_INDEX ? ANY_FUNCTION : SMALL_FUNCTION,
            .is_outline = true};
    }
    take_short_turns(&self);
    take_long_turns(&self);
    if (self.best.result.verdict == VERDICT_REFUTED && !self.is_over)
        confirm(&self, &self.best.result);
    *start = self.start;
    return self.best.result;
}
