/* The test is always true, so only an invalid read ends a search that fails. */
#include <stddef.h>
long last_slash(const char *s, size_t n) {
    for (size_t i = n - 1; i >= 0; i--) // expect: unknown (unless access)
        if (s[i] == '/')
            return i;
    return -1;
}
