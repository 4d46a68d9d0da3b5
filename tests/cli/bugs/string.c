#include <string.h>

int has_option(const char *text) {
    while (*text) {
        if (!strncmp(text, "\"*/?\\\n", 6)) {
#ifdef FIXED
            text += 6;
#endif
            continue;
        }
        text++;
    }
    return 0;
}
