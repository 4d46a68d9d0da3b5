#ifndef DWINDLE_BASE_PATTERNS_H
#define DWINDLE_BASE_PATTERNS_H

#include <stdbool.h>

/* Whether one of the shell patterns, which spaces separate, matches the whole word. */
bool patterns_match(const char *patterns, const char *word);

#endif
