/* The checker accepts each kind of function, and rejects it after any small tampering. */
#include "check/cases.h"
#include "check/obligations.h"
#include "check/ranking.h"
#include "support/expect.h"
#include "support/polyhedra.h"

#include <stdio.h>

static Arena *arena;

static const char COUNTDOWN[] = "x >= 0, x' = x - 1";
static const char RESET[] = "x >= 0, x' = x - 1\n!path\nx >= 0, y >= 0, x' = x, y' = y - 1";
static const char HALF_RESET[] =
    "x >= 0, x' = x - 1/2\n!path\nx >= 0, y >= 0, x' = x, y' < y - 1/3";
static const char TWO_PHASES[] = "x >= 0, x' = x + y, y' = y - 1";
static const char HAVOC_PHASE[] =
    "y >= 0, y' = y - 1\n!path\nx >= 0, y < 0, y' = y - 1, x' = x - 1";

/* `function` is the text between < and >, or NULL for no components. */
static Obligations obligations_of(const char *paths, Domain domain, RankingKind kind,
                                  const char *function) {
    const char *candidate = function ? arena_format(arena, "#@ rank <%s>\n", function) : "";
    LoopFile *file = ARENA_NEW(arena, LoopFile, 1);
    *file = loop_file_of(arena, arena_format(arena, "!vars\nx y\n%s!path\n%s\n", candidate, paths));
    Ranking ranking = {.kind = kind};
    if (function)
        ranking.components = file->candidates.items[0].components;
    return ranking_obligations(arena, domain, &file->loop, &ranking);
}

static Check check(Obligations obligations) {
    Budget budget = budget_new(0);
    return check_obligations(&budget, obligations);
}

static const struct {
    const char *paths;
    RankingKind kind;
    const char *function;
    bool over_q;
    bool over_z;
} CASES[] = {
    {COUNTDOWN, RANKING_LINEAR, "x", true, true},
    {COUNTDOWN, RANKING_LINEAR, "x - 1/1000", false, false},
    {COUNTDOWN, RANKING_LINEAR, "999*x/1000", false, false},
    {COUNTDOWN, RANKING_LINEAR, "x + y", false, false},
    {COUNTDOWN, RANKING_LINEAR, "x, x", false, false},
    {COUNTDOWN, RANKING_LINEAR, NULL, false, false},
    {"x >= 0, x' < x", RANKING_LINEAR, "x", false, true},
    {"x + x' = 1, x >= x'", RANKING_LINEAR, "x", false, true},
    {"x >= 0, x' = x - 1\n!path\nx' = x", RANKING_LINEAR, "x", false, false},

    {RESET, RANKING_LEX, "x, y", true, true},
    {RESET, RANKING_LEX, "y, x", false, false},
    {RESET, RANKING_LEX, "x", false, false},
    {RESET, RANKING_LEX, "x - 1, y", false, false},
    {RESET, RANKING_LEX, "x, y - 1", false, false},
    {RESET, RANKING_LEX, "x, y/2", false, false},
    {"x >= 0, y >= 0, x' = x + 1, y' = y - 1", RANKING_LEX, "x, y", false, false},
    {"y >= 0, x' = x, y' = y - 1", RANKING_LEX, "x, y", false, false},
    {TWO_PHASES, RANKING_LEX, "y + 1, x", false, false},

    {HALF_RESET, RANKING_WEAK_LEX, "x, y", true, true},
    {HALF_RESET, RANKING_LEX, "x, y", false, true},
    {RESET, RANKING_WEAK_LEX, "y, x", false, false},
    {HALF_RESET, RANKING_WEAK_LEX, "x, y - 1", false, false},
    {"x >= 0, x' <= x", RANKING_WEAK_LEX, "x", false, false},
    /* Each step drops, yet over Q the first never ends. The second has no step. */
    {"x > 0, 2*x' <= x", RANKING_WEAK_LEX, "x", false, true},
    {"x > 0, x < 0, x' = x", RANKING_WEAK_LEX, "x", true, true},

    {TWO_PHASES, RANKING_NESTED, "y + 1, x", true, true},
    {TWO_PHASES, RANKING_NESTED, "y, x", false, false},
    {TWO_PHASES, RANKING_NESTED, "y + 1, x - 1", false, false},
    {TWO_PHASES, RANKING_NESTED, "x, y + 1", false, false},
    {TWO_PHASES, RANKING_NESTED, "x", false, false},
    {TWO_PHASES, RANKING_NESTED, "y/2 + 1, x/2", false, false},

    {TWO_PHASES, RANKING_MULTIPHASE, "y + 1, x", true, true},
    {TWO_PHASES, RANKING_MULTIPHASE, "y, x", false, true},
    {TWO_PHASES, RANKING_MULTIPHASE, "y - 1, x", false, false},
    {TWO_PHASES, RANKING_MULTIPHASE, "y + 1", false, false},
    {TWO_PHASES, RANKING_MULTIPHASE, "y + 1, x - 1", false, false},
    {HAVOC_PHASE, RANKING_MULTIPHASE, "y, x", true, true},
    {HAVOC_PHASE, RANKING_NESTED, "y, x", false, false},
    {RESET, RANKING_MULTIPHASE, "x, y", false, false},

    {"x > 0, x < 0", RANKING_LEX, NULL, true, true},
    {"2*x = 2*y + 1", RANKING_NESTED, NULL, false, true},
    {"x > 0, x < 0\n!path\nx = 7", RANKING_MULTIPHASE, NULL, false, false},
};

static void test_case(size_t index, Domain domain, bool is_valid) {
    Obligations obligations =
        obligations_of(CASES[index].paths, domain, CASES[index].kind, CASES[index].function);
    if (!EXPECT(check(obligations).outcome == (is_valid ? CHECK_PASSED : CHECK_FAILED)))
        printf("  case %zu over %c\n", index, domain == DOMAIN_INTEGERS ? 'Z' : 'Q');
    /* None of these needs Z3. */
    Budget budget = budget_new(0);
    ARRAY_EACH (obligation, obligations)
        EXPECT(cases_solve(&budget, domain, obligation->violation, 1) != SEARCH_GAVE_UP);
}

static void test_primed_variable_is_refused(void) {
    Loop loop = loop_file_of(arena, "!vars\nx\n!path\nx' >= 0\n").loop;
    Ranking ranking = {.kind = RANKING_LINEAR};
    ARRAY_PUSH(arena, &ranking.components, affine_variable(arena, 1));
    EXPECT_STRING(check(ranking_obligations(arena, DOMAIN_INTEGERS, &loop, &ranking)).claim,
                  "the function has the shape of its kind, over the loop's variables");
}

int main(void) {
    arena = arena_new();
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        test_case(i, DOMAIN_RATIONALS, CASES[i].over_q);
        test_case(i, DOMAIN_INTEGERS, CASES[i].over_z);
    }
    EXPECT_STRING(check(obligations_of(RESET, DOMAIN_INTEGERS, RANKING_LINEAR, "x")).claim,
                  "the function drops by at least 1 on path 2");
    test_primed_variable_is_refused();
    arena_delete(arena);
    return expect_summary();
}
