#include "model/assumption.h"

#include <string.h>

bool assumption_same(const Assumption *a, const Assumption *b) {
    bool is_same = a->kind == b->kind && a->names.count == b->names.count;
    for (int i = 0; is_same && i < a->names.count; i++)
        is_same = !strcmp(a->names.items[i], b->names.items[i]);
    return is_same;
}

void assumptions_add(Arena *arena, Assumptions *self, Assumption assumption) {
    if (!assumptions_have(*self, &assumption))
        ARRAY_PUSH(arena, self, assumption);
}

void assumptions_add_kind(Arena *arena, Assumptions *self, AssumptionKind kind) {
    assumptions_add(arena, self, (Assumption){.kind = kind});
}

void assumptions_add_named(Arena *arena, Assumptions *self, AssumptionKind kind, const char *name) {
    Assumption assumption = {.kind = kind};
    ARRAY_PUSH(arena, &assumption.names, name);
    assumptions_add(arena, self, assumption);
}

bool assumptions_have(Assumptions self, const Assumption *assumption) {
    ARRAY_EACH (known, self)
        if (assumption_same(known, assumption))
            return true;
    return false;
}

bool assumptions_have_kind(Assumptions self, AssumptionKind kind) {
    ARRAY_EACH (known, self)
        if (known->kind == kind)
            return true;
    return false;
}
