/* What tests ask of the reason for an `unknown`. */
#ifndef DWINDLE_TESTS_REASONS_H
#define DWINDLE_TESTS_REASONS_H

#include "model/reason.h"

/* Whether it shows a fault in Dwindle. */
static inline bool reason_is_bug(const Reason *self) {
    return self->kind == REASON_CHECK_FAILED || self->kind == REASON_RUN_SATISFIES_FORMULA;
}

#endif
