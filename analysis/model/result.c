#include "model/result.h"

#include <limits.h>

bool result_has_unless(const Result *self, UnlessKind kind) {
    ARRAY_EACH (unless, self->unless)
        if (unless->kind == kind)
            return true;
    return false;
}

int result_flaws(const Result *self) {
    if (!result_has_run(self))
        return INT_MAX;
    bool flaws[] = {result_has_unless(self, UNLESS_CALLERS),
                    self->verdict != VERDICT_REFUTED,
                    self->unless.count > 0,
                    self->waits_for.count > 0,
                    self->undefined.kind != UNDEFINED_NONE,
                    span_is_set(self->through)};
    int number = 0;
    for (size_t i = 0; i < sizeof flaws / sizeof *flaws; i++)
        number = 2 * number + flaws[i];
    return number;
}

void result_withhold(Result *self) {
    if (self->verdict == VERDICT_UNKNOWN)
        return;
    self->apparent = self->verdict;
    self->verdict = VERDICT_UNKNOWN;
}

void result_add_unless(Arena *arena, Result *self, Unless unless) {
    result_withhold(self);
    if (self->apparent != VERDICT_UNKNOWN)
        ARRAY_PUSH(arena, &self->unless, unless);
}
