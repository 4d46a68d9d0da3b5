#include "c/read/build.h"

#include <string.h>

const char *patterns_find_last(const char *patterns, Strings words) {
    for (int i = words.count - 1; i >= 0; i--)
        if (patterns_match(patterns, words.items[i]))
            return words.items[i];
    return NULL;
}
