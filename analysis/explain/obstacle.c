/* A function for some paths is one for each subset of them. So a set that has no function is
 * minimal once no single path can be left out, and leaving out blocks first gets there sooner. */
#include "explain/loop.h"
#include "model/counterexample.h"
#include "prove/loop_paths.h"
#include "prove/loop_search.h"
#include "prove/prove.h"

enum { MOST_PATHS = 12, MOST_VARIABLES = 8, SETUP_WORK = 40 /* for each path of a trial */ };

typedef struct {
    Arena *arena;
    Budget *budget;
    Options options;
    const Loop *loop;
    bool is_endless; /* the question is whether the paths can run for ever */
} Search;

static Loop loop_of(const Search *self, Arena *arena, Ints chosen) {
    Loop part = {self->loop->span, self->loop->variable_count, self->loop->names, {0}};
    ARRAY_EACH (path, chosen)
        ARRAY_PUSH(arena, &part.paths, self->loop->paths.items[*path]);
    return part;
}

/* SEARCH_FOUND: the paths have a function of the class; for `auto`, they terminate. */
static SearchOutcome rank_as(const Search *self, Ints chosen, Algorithm algorithm) {
    if (!budget_spend(self->budget, SETUP_WORK * (int64_t)chosen.count))
        return SEARCH_GAVE_UP;
    Arena *scratch = arena_new();
    Options options = self->options;
    options.algorithm = algorithm;
    Budget part = budget_part(self->budget, budget_work_left(self->budget) / 2);
    Loop loop = loop_of(self, scratch, chosen);
    Verdict verdict = prove_loop_plainly(scratch, &part, &options, &loop).verdict;
    arena_delete(scratch);
    return verdict == VERDICT_PROVED    ? SEARCH_FOUND
           : verdict == VERDICT_UNKNOWN ? SEARCH_GAVE_UP
                                        : SEARCH_NONE;
}

static SearchOutcome rank(const Search *self, Ints chosen) {
    if (self->is_endless || self->options.algorithm != ALGORITHM_AUTO)
        return rank_as(self, chosen, self->options.algorithm);
    SearchOutcome outcome = rank_as(self, chosen, ALGORITHM_LEX);
    return outcome == SEARCH_NONE ? rank_as(self, chosen, ALGORITHM_NESTED) : outcome;
}

/* Returns whether the result is minimal. */
static bool shrink(const Search *self, Ints *chosen) {
    bool is_sure = true;
    for (int size = chosen->count / 2; size > 0; size /= 2)
        for (int start = 0; start < chosen->count && size < chosen->count;) {
            Ints rest = {0};
            for (int i = 0; i < chosen->count; i++)
                if (i < start || i >= start + size)
                    ARRAY_PUSH(self->arena, &rest, chosen->items[i]);
            SearchOutcome outcome = rank(self, rest);
            if (outcome == SEARCH_NONE)
                *chosen = rest;
            else if (budget_is_used_up(self->budget))
                return false;
            else
                start += size;
            is_sure &= size > 1 || outcome != SEARCH_GAVE_UP;
        }
    return is_sure || chosen->count == 1;
}

/* Those of the recurrent set, or else all. */
static Ints suspects(Arena *arena, const Result *result) {
    int count = result->loop->paths.count;
    bool *is_taken = ARENA_NEW(arena, bool, count);
    if (result->counterexample)
        ARRAY_EACH (recurrent, result->counterexample->cases)
            ARRAY_EACH (move, recurrent->moves)
                ARRAY_EACH (stride, move->path)
                    is_taken[stride->edge] = true;
    Ints paths = {0};
    for (int path = 0; path < count; path++)
        if (is_taken[path] || !result->counterexample)
            ARRAY_PUSH(arena, &paths, path);
    return paths;
}

/* Of the sets that defeat a class, one that can run for ever tells most. */
static Ints first_suspects(const Search *self, const Result *result) {
    if (result->verdict != VERDICT_NO_FUNCTION || self->loop->paths.count <= 2)
        return suspects(self->arena, result);
    Options options = self->options;
    options.algorithm = ALGORITHM_AUTO;
    Budget part = budget_part(self->budget, budget_work_left(self->budget) / 4);
    Result whole = prove_loop_plainly(self->arena, &part, &options, self->loop);
    return suspects(self->arena, &whole);
}

/* False if the budget ended. */
static bool find_movement(const Ranker *ranker, Path *path, int variable, Movement *movement) {
    Paths only = {path, 1, 1};
    Affine up = affine_variable(ranker->arena, variable);
    Affine down = affine_negate(ranker->arena, up);
    Num least_drop = num_of(0);
    SearchOutcome least = paths_minimum(ranker, only, (Measure){.drop = down}, &movement->least);
    SearchOutcome greatest = paths_minimum(ranker, only, (Measure){.drop = up}, &least_drop);
    movement->has_least = least == SEARCH_FOUND;
    movement->has_greatest = greatest == SEARCH_FOUND;
    movement->greatest = num_negate(least_drop);
    if (ranker->options->domain == DOMAIN_INTEGERS) {
        movement->least = num_ceiling(movement->least);
        movement->greatest = num_floor(movement->greatest);
    }
    if (affine_dimension(path->step.next[variable]) <= ranker->variable_count)
        movement->next = &path->step.next[variable];
    movement->lacks_floor =
        path_is_above(ranker, path, (Measure){.level = up}, NULL) == SEARCH_NONE;
    movement->lacks_ceiling =
        path_is_above(ranker, path, (Measure){.level = down}, NULL) == SEARCH_NONE;
    return least != SEARCH_GAVE_UP && greatest != SEARCH_GAVE_UP;
}

static bool is_changed(Paths paths, int variable) {
    ARRAY_EACH (path, paths) {
        Affine next = path->step.next[variable];
        if (next.count != 1 || !num_is(affine_coefficient(next, variable), 1) ||
            !num_is_zero(next.constant))
            return true;
    }
    return false;
}

static Ints telling_variables(Arena *arena, Paths paths, int count) {
    Ints variables = {0};
    for (int v = 0; v < count && variables.count < MOST_VARIABLES; v++)
        if (count <= MOST_VARIABLES || is_changed(paths, v))
            ARRAY_PUSH(arena, &variables, v);
    return variables;
}

/* False if the budget ended. */
static bool tabulate(const Search *self, Ints chosen, RankingObstacle *obstacle) {
    Arena *arena = self->arena;
    Loop loop = loop_of(self, arena, chosen);
    Ranker ranker = {arena, self->budget, NULL, &self->options, loop.variable_count, loop.names};
    LoopPaths read;
    if (!loop_paths_read(&ranker, &loop, &read))
        return false;
    obstacle->variables = telling_variables(arena, read.paths, loop.variable_count);
    const LoopPath *written = loop.paths.items;
    ARRAY_EACH (path, read.paths) {
        while (written->number != path->number)
            written++;
        Movement *movements = ARENA_NEW(arena, Movement, obstacle->variables.count);
        for (int i = 0; i < obstacle->variables.count; i++)
            if (!find_movement(&ranker, path, obstacle->variables.items[i], &movements[i]))
                return false;
        ARRAY_PUSH(arena, &obstacle->paths, (ObstaclePath){written, movements});
    }
    return obstacle->paths.count > 0;
}

static const char *describe_class(Arena *arena, const Options *options) {
    const char *domain = domain_letter(options->domain);
    if (options->algorithm == ALGORITHM_AUTO)
        return arena_format(arena,
                            "lexicographic ranking function over %s, and no nested one of depth at "
                            "most %d",
                            domain, options->max_depth);
    bool has_depth = options->algorithm >= ALGORITHM_MULTIPHASE;
    return arena_format(
        arena, "%s ranking function%s over %s", class_name(options->algorithm),
        has_depth ? arena_format(arena, " of depth at most %d", options->max_depth) : "", domain);
}

const RankingObstacle *obstacle_find(Arena *arena, Budget *budget, const Options *options,
                                     const Result *result) {
    Budget most = budget_part(budget, budget_work_left(budget) / 4 * 3);
    Search search = {arena, &most, *options, result->loop, result->verdict == VERDICT_REFUTED};
    Ints chosen = first_suspects(&search, result);
    bool is_shown = search.is_endless || result->verdict == VERDICT_NO_FUNCTION;
    if (!is_shown && (options->algorithm != ALGORITHM_AUTO || rank(&search, chosen) != SEARCH_NONE))
        return NULL;
    RankingObstacle obstacle = {.lacks = search.is_endless ? NULL : describe_class(arena, options),
                                .is_minimal = shrink(&search, &chosen)};
    search.budget = budget;
    if (chosen.count > MOST_PATHS || !tabulate(&search, chosen, &obstacle))
        return NULL;
    return ARENA_COPY(arena, RankingObstacle, &obstacle, 1);
}
