#include "base/log.h"

void log_step(Log *self, const char *format, ...) {
    if (!self)
        return;
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(self->arena, &self->lines, arena_vformat(self->arena, format, arguments));
    va_end(arguments);
    if (self->listener)
        self->listener(self->context, ARRAY_LAST(self->lines));
}
