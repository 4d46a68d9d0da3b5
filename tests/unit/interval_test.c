/* Whatever interval arithmetic says of a term must hold at each point inside the ranges. */
#include "math/interval.h"
#include "support/expect.h"
#include "support/random_term.h"

enum { VARIABLES = 3 };

static bool contains(Interval range, Num value) {
    return !interval_is_empty(interval_meet(range, interval_between(value, value)));
}

static Interval range_around(Random *random, Num value) {
    Interval range = {0};
    range.low = num_subtract(value, num_of(random_between(random, 0, 3)));
    range.high = num_add(value, num_of(random_between(random, 0, 3)));
    range.has_low = random_between(random, 0, 3) > 0;
    range.has_high = random_between(random, 0, 3) > 0;
    return range;
}

int main(void) {
    Random random = {3};
    int decided = 0;
    int bounded = 0;
    for (int round = 0; round < 60000; round++) {
        Arena *arena = arena_new();
        Num point[VARIABLES];
        Interval box[VARIABLES];
        for (int v = 0; v < VARIABLES; v++) {
            point[v] = num_of(random_between(&random, -6, 6));
            box[v] = range_around(&random, point[v]);
        }
        Ranges ranges = {DOMAIN_INTEGERS, box, NULL};
        const Term *number = random_number_term(arena, &random, VARIABLES, 1 + round % 3);
        Interval value = ranges_value(&ranges, number);
        EXPECT(contains(value, term_evaluate(number, point, NULL)));
        bounded += value.has_low && value.has_high;

        const Term *formula = random_formula_term(arena, &random, VARIABLES, round % 4);
        const Term *simple = ranges_simplify(arena, &ranges, formula);
        bool holds = term_holds(formula, point, NULL);
        EXPECT(term_holds(simple, point, NULL) == holds);
        Sieve sieve = sieve_new(arena, formula);
        EXPECT(term_same(sieve_simplify(arena, &ranges, &sieve), simple));
        decided += simple->count == 0 && formula->count > 0;

        EXPECT(ranges_assume(&ranges, holds ? formula : term_not(arena, formula)));
        for (int v = 0; v < VARIABLES; v++)
            EXPECT(contains(box[v], point[v]));
        arena_delete(arena);
    }
    EXPECT(decided > 10000 && bounded > 10000);
    return expect_summary();
}
