/* Assertions for unit tests. A failed one prints its place and lets the test go on;
 * `main` ends with `return expect_summary();`. */
#ifndef DWINDLE_TESTS_EXPECT_H
#define DWINDLE_TESTS_EXPECT_H

#include <stdbool.h>

#define EXPECT(condition) expect_true((condition), #condition, __FILE__, __LINE__)
#define EXPECT_STRING(actual, expected) expect_string((actual), (expected), __FILE__, __LINE__)

bool expect_true(bool holds, const char *condition, const char *file, int line);
bool expect_string(const char *actual, const char *expected, const char *file, int line);

/* The exit status: a failure if an expectation failed, or if there was none. */
int expect_summary(void);

#endif
