/* Random numbers are inputs, whatever the seed. */
#include "c/library/models.h"

int rand(void) {
    return __dwindle_input_int(0, INT_MAX);
}

void srand(unsigned seed) {
}

IF_DECLARED long random(void) {
    return __dwindle_input_long(0, 0x7fffffff);
}

IF_DECLARED void srandom(unsigned seed) {
}
