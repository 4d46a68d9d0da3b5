/* Each system is first tried as if all its edges were exact. An infinite run of it then shows at
 * once that it allows no proof, and which approximation is to blame. */
#include "prove/program_attempt.h"

#include "model/counterexample.h"

enum { SMALL_FUNCTION = 60, LARGE_FUNCTION = 1500, ANY_FUNCTION = 20000, MOST_UNROLLING = 2 };
enum {
    WORK_FOR_OUTLINE = 100,
    WORK_FOR_PART = 400,
    WORK_BEFORE_NEXT_PLAN = 2500,
    WORK_FOR_EXACT_RUN = 1500
}; /* ms */

static const char invalid_access[] =
    "some runs do not end before they make an invalid access to memory";

static const System *as_if_exact(Arena *arena, const System *system) {
    System *copy = ARENA_COPY(arena, System, system, 1);
    copy->edges.items = ARENA_COPY(arena, Edge, system->edges.items, system->edges.count);
    ARRAY_EACH (edge, copy->edges)
        edge->approximation = NULL;
    return copy;
}

static const Edge *approximate_stride(const System *system, Strides path) {
    ARRAY_EACH (stride, path)
        if (system->edges.items[stride->edge].approximation)
            return &system->edges.items[stride->edge];
    return NULL;
}

/* An approximate edge of the run, from its cycle if there is one; NULL if the run is real. */
static const Edge *spurious_edge(const System *system, const Counterexample *run) {
    const Edge *found = NULL;
    ARRAY_EACH (recurrent, run->cases)
        ARRAY_EACH (move, recurrent->moves)
            if (!found)
                found = approximate_stride(system, move->path);
    for (int i = run->stem.count - 1; i >= 0 && !found; i--)
        found = approximate_stride(system, run->stem.items[i].path);
    return found;
}

static Result unknown(const System *system, const char *reason, Span span) {
    return (Result){.reason = reason, .reason_span = span, .system = system};
}

static Result prove_within(const Attempts *self, Budget *budget, const System *system) {
    return prove_system(self->arena, budget, self->log, self->options, system);
}

/* A run counts only if it makes no access that is known to be invalid. */
static Result confirm_run(const Attempts *self, Budget *budget, SystemPlan plan, Result found) {
    plan.checks_accesses = true;
    const System *checked = program_system_for_plan(self->arena, self->program, plan).system;
    Result result = prove_within(self, budget, checked);
    if (result.verdict == VERDICT_REFUTED)
        return result;
    if (found.verdict != VERDICT_REFUTED)
        return found;
    return unknown(checked,
                   result.verdict == VERDICT_PROVED
                       ? invalid_access
                       : "an endless run was found, but it may make an invalid access to memory",
                   (Span){0});
}

static Result attempt_plan(const Attempts *self, Budget *budget, SystemPlan plan,
                           const ProgramSystem *built) {
    const System *system = built->system;
    Result result = prove_within(self, budget, as_if_exact(self->arena, system));
    result.system = system;
    if (result.verdict == VERDICT_PROVED)
        return result;
    bool is_real_start = plan.start >= START_AT_FUNCTION;
    const Edge *blamed =
        result.verdict == VERDICT_REFUTED ? spurious_edge(system, result.counterexample) : NULL;
    if (blamed)
        result = unknown(system, blamed->approximation, blamed->span);
    else if (result.verdict == VERDICT_REFUTED && !is_real_start)
        result = unknown(system, "whether it ends depends on the code before it", (Span){0});
    if (!is_real_start || built->is_outline || (result.verdict == VERDICT_UNKNOWN && !blamed))
        return result;
    Budget part = budget_part(budget, WORK_FOR_EXACT_RUN * WORK_PER_MILLISECOND);
    if (built->has_accesses_to_check)
        return confirm_run(self, blamed ? &part : budget, plan, result);
    Result exact = blamed ? prove_within(self, &part, system) : result;
    return exact.verdict == VERDICT_REFUTED ? exact : result;
}

/* False if there is no more precise plan worth trying. */
static bool refine(SystemPlan *plan, const ProgramSystem *built) {
    int largest = plan->start == START_AT_MAIN ? ANY_FUNCTION : LARGE_FUNCTION;
    plan->is_outline = false;
    if (built->is_outline)
        return true;
    if (built->has_reads_to_refine && !plan->refines_reads)
        plan->refines_reads = true;
    else if (built->has_summaries && plan->inline_limit < largest)
        plan->inline_limit = plan->inline_limit < LARGE_FUNCTION ? LARGE_FUNCTION : largest;
    else if (built->has_recursion && plan->unrolling < MOST_UNROLLING)
        plan->unrolling++;
    else
        return false;
    return true;
}

Result attempt_goal(const Attempts *self, int loop, Start start) {
    static const char *const starts[] = {"the loop", "any call of its function", "its function",
                                         "main"};
    SystemPlan plan = {.loop = loop,
                       .start = start,
                       .is_outline = true,
                       .inline_limit = loop == NO_INDEX ? ANY_FUNCTION : SMALL_FUNCTION};
    Result outlined = {0}; /* a run through the outline, which shows fewer steps */
    for (;;) {
        ProgramSystem built = program_system_for_plan(self->arena, self->program, plan);
        if (!built.system)
            return unknown(NULL, built.reason, built.reason_span);
        log_step(self->log, "from %s%s: %d locations, %d edges, %d variables", starts[start],
                 built.is_outline ? ", in outline" : "", built.system->locations.count,
                 built.system->edges.count, built.system->variables.count);
        SystemPlan next = plan;
        bool has_next = refine(&next, &built);
        bool is_brief = start < START_AT_FUNCTION || outlined.verdict;
        int64_t work = built.is_outline ? WORK_FOR_OUTLINE
                       : is_brief       ? WORK_FOR_PART
                                        : WORK_BEFORE_NEXT_PLAN;
        Budget part = budget_part(self->budget, work * WORK_PER_MILLISECOND);
        Result result =
            attempt_plan(self, has_next || is_brief ? &part : self->budget, plan, &built);
        if (built.is_outline && result.verdict == VERDICT_REFUTED)
            outlined = result;
        else if (result.verdict == VERDICT_UNKNOWN && outlined.verdict)
            return result.reason == invalid_access ? result : outlined;
        else if (result.verdict != VERDICT_UNKNOWN || !has_next || budget_is_used_up(self->budget))
            return result;
        plan = next;
    }
}
