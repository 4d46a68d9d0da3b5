/* The four classes of ranking functions over both domains. */
#include "explain/loop.h"
#include "prove/loop_search.h"
#include "prove/prove.h"

enum { MOST_WORK_FOR_EACH = 2000 * WORK_PER_MILLISECOND };

const ClassComparison *classes_compare(Arena *arena, Budget *budget, const Options *options,
                                       const Loop *loop) {
    ClassComparison *self = ARENA_NEW(arena, ClassComparison, 1);
    self->max_depth = options->max_depth;
    int64_t share = share_of_budget(budget, 2 * COMPARED_CLASSES * COMPARED_DOMAINS);
    for (int row = 0; row < COMPARED_CLASSES; row++)
        for (int domain = 0; domain < COMPARED_DOMAINS; domain++) {
            Options chosen = *options;
            chosen.algorithm = ALGORITHM_LINEAR + row;
            chosen.domain = domain;
            Budget part =
                budget_part(budget, share < MOST_WORK_FOR_EACH ? share : MOST_WORK_FOR_EACH);
            Result result = prove_loop_plainly(arena, &part, &chosen, loop);
            self->results[row][domain] = ARENA_COPY(arena, Result, &result, 1);
        }
    return self;
}
