#include "read/loop/empty_paths.h"

#include "math/lp.h"

enum { MILLISECONDS = 20 };

void empty_paths_report(Arena *arena, const Loop *loop, Domain domain, Diagnostics *diagnostics) {
    Budget unlimited = budget_new(0);
    Budget budget = budget_part(&unlimited, MILLISECONDS * WORK_PER_MILLISECOND);
    ARRAY_EACH (path, loop->paths) {
        Constraints tidy;
        if (!constraints_tidy(arena, path->constraints, domain, &tidy) ||
            (!budget_is_used_up(&budget) && lp_find_point(&budget, tidy, NULL, 0) == SEARCH_NONE))
            diagnostics_add(arena, diagnostics, SEVERITY_WARNING, "empty-path", path->span,
                            "this path can never run: no %s meet its constraints",
                            domain == DOMAIN_INTEGERS ? "integers" : "rationals");
    }
}
