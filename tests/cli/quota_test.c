/* The quota of processors, from control groups that a folder mimics. */
#include "jobs/quota.h"
#include "support/expect.h"

#include <limits.h>
#include <stddef.h>

int main(void) {
    static const struct {
        const char *root;
        int processors;
    } CASES[] = {{"quotas/unified", 3},
                 {"quotas/parent", 1},
                 {"quotas/container", 2},
                 {"quotas/unlimited", INT_MAX},
                 {"quotas/missing", INT_MAX}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        EXPECT_STRING(quota_processors(CASES[i].root) == CASES[i].processors ? "" : CASES[i].root,
                      "");
    return expect_summary();
}
