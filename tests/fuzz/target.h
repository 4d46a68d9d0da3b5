/* A fuzz target defines fuzz_text. It is driven by libFuzzer, or else by replay.c. */
#ifndef DWINDLE_TESTS_FUZZ_TARGET_H
#define DWINDLE_TESTS_FUZZ_TARGET_H

#include "base/diagnostic.h"
#include "model/formula.h"

#include <stddef.h>
#include <stdint.h>

/* Aborts on a fault. Returns whether the reader took the text as valid. */
bool fuzz_text(Arena *arena, const Source *source);

/* Calls fuzz_text on a copy of exactly `size` bytes, so that reading past them is caught. */
bool fuzz_bytes(const void *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Asserts that all places lie in the text, and that each message can be shown.
 * Returns whether none of them is an error. */
bool fuzz_diagnostics(Arena *arena, const Source *source, Diagnostics diagnostics);
/* The same for all that is said of properties before a program is known. */
bool fuzz_properties(Arena *arena, const Source *source, Properties properties);
void fuzz_span(const Source *source, Span span);
void fuzz_utf8(Arena *arena, const char *string);

#endif
