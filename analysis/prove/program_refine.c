/* A goal starts with the least precision, at the nearest start. Each system gets a short turn.
 *
 * A run that the Code does not have says what to add: the details or callees that its approximate
 * edges lack, or, if they lack none, a caller. Where the turn ends without a run, the next detail
 * is added. Once nothing is left, the systems whose turn ran out get a long one. But a run of one
 * system is a run of each with less precision, so it takes those off the list.
 *
 * Precision and callers add paths. So a brief goal stops growing once its systems have too many. */
#include "prove/program_refine.h"

#include "prove/program_attempt.h"
#include "prove/program_promises.h"
#include "prove/rounds.h"

/* In milliseconds of work; a short turn has one more for each edge. */
enum { SHORT_TURN = 15, TURN_OF_PART = 400, TURN_BEFORE_LAST = 2500 };
enum { WORK_FOR_PROMISES = 1000, WORK_FOR_ROUNDS = 2000, GLANCE = 100 };
enum { MOST_EDGES_OF_SMALL_LOOP = 50, MOST_NAMED_CALLEES = 6 };
/* For a brief goal. */
enum { LONGEST_BRIEF_TURN = 150, MOST_JAMS = 2, MOST_EDGES_OF_SMALL_SYSTEM = 100 };

/* How much a result that does not end the search tells the user. */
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
    int start; /* among those of the refinement */
    SystemPlan plan;
    ProgramSystem built;
    Attempt attempt;
    bool is_unfinished;
    bool is_jammed; /* its paths were not even listed */
} Trial;

typedef struct {
    Refinement refinement;
    Attempts attempts;
    Budget *budget;
    int start;
    Precision precision;
    bool has_sought_promises;
    bool has_counted_rounds;
    bool skips_links;
    Accusations *accusations;
    bool runs_on; /* an outline has a real run, so only invalid accesses could end it */
    int jams;     /* the short turns that were jammed; a large system counts for all */
    ARRAY(Trial) unfinished;
    Trial best;
    Merit merit; /* of the best trial */
    bool is_over;
} Search;

static bool is_outline(const Trial *trial) {
    return trial->built.is_outline;
}

static Merit merit_of(const Trial *trial) {
    const Attempt *attempt = &trial->attempt;
    if (attempt->finding == FINDING_VERDICT)
        return attempt->result.verdict == VERDICT_REFUTED ? MERIT_OUTLINED_RUN : MERIT_OBSTACLE;
    if (!trial->built.system)
        return MERIT_OBSTACLE;
    if (is_outline(trial))
        return MERIT_OUTLINE;
    bool is_real_start = trial->plan.start >= START_AT_FUNCTION;
    if (attempt->finding == FINDING_SPURIOUS)
        return is_real_start ? MERIT_APPROXIMATION : MERIT_LOCAL_APPROXIMATION;
    return is_real_start ? MERIT_NOTHING_FOUND : MERIT_PART;
}

static void confirm(const Search *self, Result *result) {
    run_confirm(self->refinement.goal, self->refinement.whole, (Terms){0}, result);
}

static void judge(Search *self, Trial *trial) {
    const RunGoal *goal = self->refinement.goal;
    Attempt *attempt = &trial->attempt;
    if (attempt->result.verdict == VERDICT_REFUTED && !is_outline(trial)) {
        confirm(self, &attempt->result);
        attempt->finding = attempt->result.verdict ? FINDING_VERDICT : FINDING_SPURIOUS;
    }
    Verdict verdict = attempt->result.verdict;
    Merit merit = merit_of(trial);
    if (verdict == VERDICT_PROVED && trial->plan.start == START_AT_MAIN && !goal->may_prove) {
        const char *name = goal->program->functions.items[goal->loop->function].name;
        attempt->result = (Result){.reason = {.kind = REASON_UNSEEN_CALLERS, .subject = name}};
    }
    /* A run through an outline shows fewer steps, so it is kept only for want of a better one. */
    bool is_outlined_run = verdict == VERDICT_REFUTED && is_outline(trial);
    self->runs_on |= is_outlined_run;
    self->is_over =
        (attempt->result.verdict && !is_outlined_run) || attempt->finding == FINDING_INVALID;
    if (self->is_over || merit >= self->merit) {
        self->best = *trial;
        self->merit = merit;
    }
}

static const char *start_name(const SystemPlan *plan) {
    static const char *const names[][2] = {
        [START_AT_LOOP] = {"the loop"},
        [START_IN_ANY_CALL] = {"any call of its function", "any call of its callers"},
        [START_AT_FUNCTION] = {"its function", "its callers"},
        [START_AT_MAIN] = {"main"}};
    return names[plan->start][plan->callers.count > 0];
}

/* `work` is 0 for all that is left. */
static void take_turn(Search *self, Trial *trial, int64_t work) {
    const System *system = trial->built.system;
    log_step(self->attempts.log, "from %s%s: %d locations, %d edges, %d variables",
             start_name(&trial->plan), is_outline(trial) ? ", in outline" : "",
             system->locations.count, system->edges.count, system->variables.count);
    Budget part = budget_part(self->budget, work * WORK_PER_MILLISECOND);
    Budget *budget = work ? &part : self->budget;
    trial->attempt = attempt_plan(&self->attempts, budget, trial->plan, &trial->built);
    trial->is_unfinished = budget_is_used_up(budget);
    trial->is_jammed = trial->attempt.result.reason.kind == REASON_TOO_MANY_PATHS;
    judge(self, trial);
}

static Trial build(Search *self) {
    const RunGoal *goal = self->refinement.goal;
    Trial trial = {.start = self->start, .plan = self->refinement.starts.items[self->start]};
    if (self->precision.details & DETAIL_RECURSION && !self->has_sought_promises) {
        Budget part = budget_part(self->budget, WORK_FOR_PROMISES * WORK_PER_MILLISECOND);
        self->precision.promises = promises_find(&self->attempts, &part, trial.plan.loop);
        self->has_sought_promises = true;
    }
    trial.plan.precision = self->precision;
    /* Such a proof only tells the user that nothing but an invalid access stands in the way. */
    trial.plan.checks_accesses = goal->program->rules.assumes[PREMISE_VALID_ACCESSES] &&
                                 !goal->own.assumes[PREMISE_VALID_ACCESSES];
    trial.plan.skips_links = self->skips_links;
    trial.plan.accusations = self->accusations;
    trial.built = program_system_for_plan(goal->arena, goal->program, trial.plan);
    self->skips_links |= goal->is_brief && trial.built.has_too_many_links;
    budget_spend(self->budget, trial.built.work);
    return trial;
}

static Details open_details(const Search *self, const Trial *trial) {
    return trial->built.missing & ~self->precision.details &
           ~(self->runs_on ? (Details)DETAIL_CONTENTS : 0);
}

static bool has_caller(const Search *self) {
    return self->start + 1 < self->refinement.starts.count;
}

static bool add_details(Search *self, Details details) {
    for (Details rest = details; rest; rest &= rest - 1)
        log_step(self->attempts.log, "adding %s", detail_name(details_first(rest)));
    self->precision.details |= details & DETAIL_STEM ? details | DETAILS_OF_CONTROL : details;
    return details != 0;
}

/* False if the run has no callee to inline, or too many have been named already. */
static bool add_callees(Search *self, Ints callees) {
    Ints *known = &self->precision.callees;
    int count = known->count;
    ARRAY_EACH (callee, callees) {
        if (count >= MOST_NAMED_CALLEES || ints_find(*known, *callee) >= 0)
            continue;
        ARRAY_PUSH(self->attempts.arena, known, *callee);
        log_step(self->attempts.log, "adding the callee `%s`",
                 self->attempts.program->functions.items[*callee].name);
    }
    return known->count > count;
}

static bool is_small_loop(const Trial *trial) {
    int count = 0;
    ARRAY_EACH (edge, trial->built.system->edges)
        count += edge->is_accepting;
    return !trial->is_unfinished && count <= MOST_EDGES_OF_SMALL_LOOP;
}

/* The caller's code comes in outline. So does a large loop once more, since its conditions have
 * not helped, and may be all that keeps the prover from using what the caller says. Callers that
 * are private themselves are worth a stop only if nothing but the start is to blame. */
static bool add_caller(Search *self, const Trial *trial) {
    if (!has_caller(self))
        return false;
    const SystemPlan *starts = self->refinement.starts.items;
    do
        self->start++;
    while (has_caller(self) && starts[self->start].callers.count &&
           !starts[self->start].has_unseen_callers && trial->attempt.finding != FINDING_ELSEWHERE);
    self->precision.details &=
        ~(Details)(DETAIL_STEM | DETAIL_ALIASES | DETAIL_CALLEES | DETAIL_TIMES);
    if (trial->built.system && !is_small_loop(trial))
        self->precision.details &= ~(Details)DETAIL_CONDITIONS;
    return true;
}

/* False if nothing is left to add. */
static bool grow(Search *self, const Trial *trial) {
    const Attempt *attempt = &trial->attempt;
    if (attempt->finding == FINDING_VERDICT && attempt->result.verdict != VERDICT_REFUTED)
        return false;
    Details open = open_details(self, trial);
    if (self->runs_on && is_outline(trial)) {
        self->precision.details &= ~(Details)DETAIL_CONTENTS;
        return add_details(self, DETAIL_STEM);
    }
    Details wanted = attempt->has_run ? open & attempt->lacks : open;
    Detail first = details_first(wanted);
    /* The ranks of links are carried across a call by its summary, and seldom through its body. */
    if (trial->built.has_unmeasured_links && first >= DETAIL_COPIES &&
        open & (DETAIL_CALLEES | DETAIL_RECURSION) && add_caller(self, trial))
        return true;
    /* With no proof left to hope for, one system may still have a real run. */
    return (first == DETAIL_CALLEES && add_callees(self, attempt->callees)) ||
           add_details(self, first) || add_caller(self, trial) || add_details(self, open);
}

/* Whether the later trial keeps all that the earlier one does. */
static bool includes(const Trial *later, const Trial *earlier) {
    Details details = later->plan.precision.details | ~later->built.missing;
    return !(earlier->plan.precision.details & ~details);
}

static void drop_included(Search *self, const Trial *later) {
    int kept = 0;
    ARRAY_EACH (trial, self->unfinished)
        if (!includes(later, trial))
            self->unfinished.items[kept++] = *trial;
    self->unfinished.count = kept;
}

static void accept_proof(Search *self, Trial *trial, Result result) {
    trial->attempt = (Attempt){.finding = FINDING_VERDICT, .result = result};
    if (result.verdict == VERDICT_PROVED)
        judge(self, trial);
}

/* A run, if there is one, is mostly found at a glance. */
static void try_few_rounds(Search *self, Trial trial) {
    if (self->has_counted_rounds || trial.plan.loop != NO_INDEX || is_outline(&trial) ||
        !system_has_many_paths(self->attempts.arena, trial.built.system))
        return;
    self->has_counted_rounds = true;
    take_turn(self, &trial, GLANCE);
    if (self->is_over || trial.attempt.has_run)
        return;
    Budget part = budget_part(self->budget, WORK_FOR_ROUNDS * WORK_PER_MILLISECOND);
    accept_proof(
        self, &trial,
        prove_few_rounds(self->attempts.arena, &part, self->attempts.log, trial.built.system));
}

static bool is_on_cycle(const Attempt *attempt, const Predicate *predicate) {
    ARRAY_EACH (read, attempt->reads)
        if (read->site == predicate->site)
            return true;
    return false;
}

/* A predicate may be false, so each is tried by itself, and only a proof counts. */
static void try_predicates(Search *self, const Trial *last) {
    self->precision.details |= DETAILS_OF_CONTROL | DETAIL_ALIASES;
    ARRAY_EACH (predicate, last->built.predicates) {
        if (self->is_over || budget_is_used_up(self->budget) ||
            !is_on_cycle(&last->attempt, predicate))
            continue;
        log_step(self->attempts.log, "adding a predicate on `%s`", predicate->name);
        self->precision.predicate = *predicate;
        Trial trial = build(self);
        Budget part = budget_part(self->budget, TURN_OF_PART * WORK_PER_MILLISECOND);
        accept_proof(self, &trial,
                     attempt_system(&self->attempts, &part, trial.built.system, true));
    }
}

static int short_turn(const Search *self, const Trial *trial) {
    int work = SHORT_TURN + trial->built.system->edges.count;
    bool is_cut = self->refinement.goal->is_brief && trial->plan.start == START_AT_LOOP;
    return is_cut && work > LONGEST_BRIEF_TURN ? LONGEST_BRIEF_TURN : work;
}

static void take_short_turns(Search *self) {
    for (bool grows = true; grows && !budget_is_used_up(self->budget);) {
        Trial trial = build(self);
        if (!trial.built.system) {
            trial.attempt.result.reason = trial.built.reason;
            if (self->merit < MERIT_OBSTACLE)
                judge(self, &trial);
            grows = add_caller(self, &trial);
            continue;
        }
        try_few_rounds(self, trial);
        if (self->is_over)
            return;
        bool is_last = !has_caller(self) && !open_details(self, &trial) &&
                       !self->unfinished.count && !self->runs_on;
        take_turn(self, &trial, is_last ? 0 : short_turn(self, &trial));
        if (trial.attempt.has_run)
            drop_included(self, &trial);
        if (trial.is_unfinished && !is_last)
            ARRAY_PUSH(self->attempts.arena, &self->unfinished, trial);
        if (trial.is_jammed)
            self->jams +=
                trial.built.system->edges.count > MOST_EDGES_OF_SMALL_SYSTEM ? MOST_JAMS : 1;
        if (self->refinement.goal->is_brief && self->jams >= MOST_JAMS)
            return;
        grows = !self->is_over && grow(self, &trial);
        if (!grows && trial.attempt.finding == FINDING_SPURIOUS)
            try_predicates(self, &trial);
    }
}

/* An outline is worth a long turn only if it is much smaller than what follows it. */
static bool is_worth_long_turn(const Search *self, const Trial *trial) {
    if (self->refinement.goal->is_brief && trial->is_jammed &&
        (trial->built.system->edges.count > MOST_EDGES_OF_SMALL_SYSTEM ||
         trial != self->unfinished.items))
        return false;
    const Trial *end = self->unfinished.items + self->unfinished.count;
    for (const Trial *later = trial + 1; is_outline(trial) && later < end; later++)
        if (later->start == trial->start && !is_outline(later))
            return 3 * trial->built.system->edges.count < later->built.system->edges.count;
    return true;
}

static void take_long_turns(Search *self) {
    ARRAY_EACH (trial, self->unfinished) {
        if (self->is_over || budget_is_used_up(self->budget) ||
            self->best.attempt.result.verdict == VERDICT_REFUTED)
            return;
        bool is_part = trial->plan.start < START_AT_FUNCTION || is_outline(trial);
        if (is_worth_long_turn(self, trial))
            take_turn(self, trial,
                      self->refinement.goal->is_brief && trial->is_jammed ? LONGEST_BRIEF_TURN
                      : is_part                                           ? TURN_OF_PART
                      : trial != &ARRAY_LAST(self->unfinished)            ? TURN_BEFORE_LAST
                                                                          : 0);
    }
}

Result refinement_decide(Refinement refinement, Budget *budget, SystemPlan *plan) {
    const RunGoal *goal = refinement.goal;
    Search self = {.refinement = refinement,
                   .attempts = {goal->arena, goal->log, goal->options, goal->program, goal->memo},
                   .budget = budget,
                   .accusations = ARENA_NEW(goal->arena, Accusations, 1),
                   .best.attempt.result.reason.kind = REASON_OUT_OF_TIME};
    take_short_turns(&self);
    take_long_turns(&self);
    Result *result = &self.best.attempt.result;
    if (result->verdict == VERDICT_REFUTED && !self.is_over)
        confirm(&self, result);
    *plan = self.best.plan;
    return *result;
}
