/* The steps that `--verbose` shows. A NULL log discards them. */
#ifndef DWINDLE_BASE_LOG_H
#define DWINDLE_BASE_LOG_H

#include "base/array.h"

typedef struct {
    Arena *arena;
    Strings lines;
    /* If set, it hears of each step at once. */
    void (*listener)(void *context, const char *step);
    void *context;
} Log;

void log_step(Log *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
