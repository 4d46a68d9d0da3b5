/* Runs are concrete, and their shadows say which inputs would change a decision or make a round
 * repeat. The most promising such lead is followed next.
 *
 * The cycle is looked for first: from the loop's head, where all is arbitrary, and then from its
 * function's entry. Only if there is one does the way from a real start get much work, and it is
 * then steered towards the turns of that cycle. */
#include "c/search/search.h"

#include "c/code/examined.h"
#include "c/search/blame.h"

/* In milliseconds of work. */
enum { LONGEST_QUERY = 150, TO_DO_BETTER = 60 };
enum { COST_OF_REPEAT = 4, GAIN_OF_RECIPE = 5, LEADS_FOR_WORK = 64, MOST_LEADS = 20000 };

typedef struct {
    Arena *arena;
    const SearchRequest *request;
    Target target;
    Map recipe; /* the turns of the cycles that were found */
    SearchResult best;
} Search;

typedef struct {
    Lead lead;
    int *tries; /* of its turn */
} Chance;

typedef struct {
    Search *search;
    Stage *stage;
    ARRAY(Chance) chances;
    Map ways;  /* that were taken or are to be */
    Map tries; /* from a turn to its int */
    bool has_cycle;
} Exploration;

static void consider(Exploration *self, const Trial *trial) {
    Arena *arena = self->stage->arena;
    ARRAY_EACH (way, trial->ways)
        map_put(arena, &self->ways, *way, self);
    ARRAY_EACH (lead, trial->leads) {
        if (map_get(&self->ways, lead->way) || self->chances.count == MOST_LEADS)
            continue;
        map_put(arena, &self->ways, lead->way, self);
        Chance chance = {*lead, map_get(&self->tries, lead->turn)};
        if (!chance.tries)
            map_put(arena, &self->tries, lead->turn, chance.tries = ARENA_NEW(arena, int, 1));
        if (map_get(&self->search->recipe, lead->turn))
            chance.lead.cost -= GAIN_OF_RECIPE;
        ARRAY_PUSH(arena, &self->chances, chance);
    }
}

static int cost_of(const Chance *chance) {
    return chance->lead.cost + COST_OF_REPEAT * *chance->tries;
}

/* A turn that is taken again and again may be that of a scan, so some tries extend it far. */
static Lead take_best(Exploration *self) {
    static const int FILLS[] = {0, 0, 70, 0, 300};
    Chance *best = self->chances.items;
    ARRAY_EACH (chance, self->chances)
        best = cost_of(chance) < cost_of(best) ? chance : best;
    budget_spend(self->stage->world.budget, self->chances.count / LEADS_FOR_WORK);
    Lead lead = best->lead;
    int tries = (*best->tries)++;
    lead.fill.count = tries < (int)(sizeof FILLS / sizeof *FILLS) ? FILLS[tries] : 0;
    *best = self->chances.items[--self->chances.count];
    return lead;
}

static bool solve(Stage *stage, Lead *lead) {
    Arena *scratch = arena_new();
    Signal *values = ARENA_NEW(scratch, Signal, stage->circuit.inputs.count);
    ARRAY_EACH (cue, lead->script)
        values[cue->input] = cue->value;
    Budget part = budget_part(stage->world.budget, LONGEST_QUERY * WORK_PER_MILLISECOND);
    bool is_solved = circuit_solve(&stage->circuit, &part, lead->demands, values);
    if (!is_solved && lead->is_pressing) {
        is_solved = circuit_solve(&stage->circuit, &part, (Demands){.wanted = lead->demands.wanted},
                                  values);
        lead->time = 0;
    }
    bool may_fill = false;
    if (is_solved) {
        ARRAY_UNSHARE(stage->arena, lead->script);
        ARRAY_EACH (cue, lead->script) {
            const Choice *choice = &stage_source(stage, cue->input)->choice;
            bool is_element = choice->kind == CHOICE_MEMORY && choice->type->kind == TYPE_INTEGER &&
                              cue->value.integer != values[cue->input].integer;
            cue->value = values[cue->input];
            lead->fill.first = is_element ? *cue : lead->fill.first;
            may_fill |= is_element;
        }
    }
    lead->fill.count = may_fill ? lead->fill.count : 0;
    arena_delete(scratch);
    return is_solved;
}

/* Returns whether the exploration is over. */
static bool judge(Exploration *self, const Lasso *lasso, int entry) {
    Search *search = self->search;
    Arena *arena = arena_new();
    Result result = blame_lasso(arena, self->stage, lasso);
    bool repeats = result_evident_verdict(&result) == VERDICT_REFUTED;
    ARRAY_EACH (turn, lasso->turns)
        if (repeats)
            map_put(search->arena, &search->recipe, *turn, search);
    self->has_cycle |= repeats;
    int flaws = result_flaws(&result);
    if (flaws < result_flaws(&search->best.result)) {
        arena_adopt(search->arena, arena);
        search->best.result = result;
        search->best.entry = entry;
    } else {
        arena_delete(arena);
    }
    return self->stage->kind == STAGE_REAL ? !flaws : repeats;
}

/* Returns whether it has found a cycle. */
static bool explore(Search *search, Budget *whole, int64_t work, int entry, StageKind kind) {
    Budget budget = budget_part(whole, work);
    Stage *stage = stage_new(&budget, search->request, &search->target, entry, kind);
    Exploration self = {.search = search, .stage = stage};
    int64_t least_work_left = 0;
    for (Lead lead = {0}; stage->start->status == STATUS_RUNNING;) {
        Trial trial = trial_run(stage, &lead);
        bool had_cycle = self.has_cycle;
        if (trial.lasso.round_visits && judge(&self, &trial.lasso, entry))
            break;
        if (self.has_cycle && !had_cycle)
            least_work_left =
                budget_work_left(&budget) - budget.spent - TO_DO_BETTER * WORK_PER_MILLISECOND;
        consider(&self, &trial);
        bool is_solved = false;
        while (!is_solved && self.chances.count && !budget_is_used_up(&budget) &&
               budget_work_left(&budget) > least_work_left) {
            lead = take_best(&self);
            is_solved = solve(stage, &lead);
        }
        if (!is_solved)
            break;
    }
    search->best.is_unfinished |= self.chances.count && !self.has_cycle;
    stage_delete(stage);
    return self.has_cycle;
}

static void explore_entries(Search *self, Budget *budget, int64_t work) {
    Ints entries = self->request->entries;
    for (int i = 0; i < entries.count && result_flaws(&self->best.result); i++) {
        int64_t before = budget->spent;
        explore(self, budget, work / (entries.count - i), entries.items[i], STAGE_REAL);
        work -= budget->spent - before;
    }
}

static void follow_waits(Search *self, Budget *budget) {
    const SearchRequest *request = self->request;
    InnerWaits waits =
        inner_waits_find(self->arena, request->code, request->function, request->loop);
    for (int i = 0; i < waits.count && !result_has_run(&self->best.result); i++) {
        InnerWait wait = waits.items[i];
        Search inner = {.arena = self->arena,
                        .request = request,
                        .target = target_new(self->arena, request->code, wait.function, wait.loop)};
        if (!explore(&inner, budget, request->work, wait.function, STAGE_AT_HEAD))
            continue;
        inner.target.outer = &self->target;
        inner.best = (SearchResult){.inner = wait};
        explore_entries(&inner, budget, request->hopeful_work / (waits.count - i));
        self->best.is_unfinished |= inner.best.is_unfinished;
        if (result_has_run(&inner.best.result))
            self->best = inner.best;
    }
}

SearchResult search_hang(Arena *arena, Budget *budget, const SearchRequest *request) {
    Search self = {.arena = arena,
                   .request = request,
                   .target = target_new(arena, request->code, request->function, request->loop)};
    bool starts_inside = ints_find(request->entries, request->function) >= 0;
    bool is_hopeful =
        request->loop && explore(&self, budget, request->work, request->function, STAGE_AT_HEAD);
    if (!starts_inside && (is_hopeful || !request->loop || !request->is_helper))
        is_hopeful = explore(&self, budget, is_hopeful ? request->hopeful_work / 2 : request->work,
                             request->function, STAGE_IN_ANY_CALL);
    int examined = examined_count();
    if (is_hopeful || starts_inside || !request->needs_hope)
        explore_entries(&self, budget, is_hopeful ? request->hopeful_work : request->work);
    /* No cycle was found from any state, so other code on the way there would not give one. */
    if (!starts_inside && !self.recipe.count && !result_has_run(&self.best.result))
        examined_keep_first(examined);
    if (request->follows_waits && request->loop && request->loop->keyword)
        follow_waits(&self, budget);
    return self.best;
}
