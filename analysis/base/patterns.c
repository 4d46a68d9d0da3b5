#include "base/patterns.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_PATTERN = 80 };

bool patterns_match(const char *patterns, const char *word) {
    for (const char *at = patterns; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (strncmp(at, word, strcspn(at, " *?[")) == 0) {
            char pattern[LONGEST_PATTERN];
            (void)snprintf(pattern, sizeof pattern, "%.*s", (int)length, at);
            if (fnmatch(pattern, word, 0) == 0)
                return true;
        }
        at += length;
    }
    return false;
}
