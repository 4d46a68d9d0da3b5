#include "support/expect.h"

#include <stdio.h>
#include <string.h>

static int checked;
static int failed;

bool expect_true(bool holds, const char *condition, const char *file, int line) {
    checked++;
    if (!holds) {
        failed++;
        printf("%s:%d: expected %s\n", file, line, condition);
    }
    return holds;
}

bool expect_string(const char *actual, const char *expected, const char *file, int line) {
    if (expect_true(actual && strcmp(actual, expected) == 0, expected, file, line))
        return true;
    printf("    but got %s\n", actual ? actual : "NULL");
    return false;
}

int expect_summary(void) {
    printf("%d expectations, %d not met\n", checked, failed);
    return failed > 0 || checked == 0;
}
