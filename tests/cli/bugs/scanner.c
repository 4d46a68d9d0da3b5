#include <stdio.h>

int main(void) {
    int level, step;
    if (scanf("%d %x", &level, (unsigned *)&step) != 2 || step != 26)
        return 1;
    while (level == -12) {
#ifdef FIXED
        level++;
#endif
    }
    return 0;
}
