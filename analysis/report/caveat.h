/* The words for what stands between a tick and a cross. */
#ifndef DWINDLE_REPORT_CAVEAT_H
#define DWINDLE_REPORT_CAVEAT_H

#include "model/result.h"

/* "overflow", "access" or "division" */
const char *undefined_kind_name(UndefinedKind kind);
/* "`p *= 2` overflows" */
const char *undefined_words(Arena *arena, const Undefined *self);
/* Of a run that stops there: "Leaves `table`", "Divides by 0 in `n / d`". */
const char *undefined_headline(Arena *arena, const Undefined *self);

/* As JSON has it: "overflow", "missing-header". */
const char *unless_kind_name(UnlessKind kind);
/* What follows the word "unless". `apparent` is the verdict that it would overturn. */
const char *unless_words(Arena *arena, const Unless *self, Verdict apparent);
/* What the user can do to get a verdict. */
const char *unless_remedy(Arena *arena, const Unless *self);

#endif
