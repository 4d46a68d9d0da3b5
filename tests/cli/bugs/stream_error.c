#include <stdio.h>

long count_bytes(FILE *file) {
    long count = 0;
    while (!feof(file)) {
#ifdef FIXED
        if (ferror(file))
            return -1;
#endif
        count |= fgetc(file);
    }
    return count;
}
