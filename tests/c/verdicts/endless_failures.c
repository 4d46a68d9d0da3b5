/* Each of these may fail or not, which makes too many runs to follow. */
#include <stdlib.h>

int main(void) {
    for (int i = 0; i < 28; i++) // expect: proved
        free(malloc(1));
}
