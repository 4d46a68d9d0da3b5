#include "model/reason.h"

#include <string.h>

const Reason *reason_new(Arena *arena, ReasonKind kind, const char *subject) {
    return reason_copy(arena, (Reason){.kind = kind, .subject = subject});
}

const Reason *reason_copy(Arena *arena, Reason reason) {
    return ARENA_COPY(arena, Reason, &reason, 1);
}

Reason reason_at(const Reason *self, Span span) {
    Reason placed = *self;
    if (!place_is_set(placed.place))
        placed.place.span = span;
    return placed;
}

bool reason_same(const Reason *a, const Reason *b) {
    if (!a || !b || a == b)
        return a == b;
    return a->kind == b->kind && a->construct == b->construct && a->number == b->number &&
           a->seconds == b->seconds && a->algorithm == b->algorithm && a->domain == b->domain &&
           (a->subject && b->subject ? !strcmp(a->subject, b->subject)
                                     : a->subject == b->subject) &&
           reason_same(a->cause, b->cause);
}
