#include "model/result.h"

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
