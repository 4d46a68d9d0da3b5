/* The missing header may define the macro. */
#include "config.h" // warning: file not found
int main(void) {
    int tries = 0;
    while (tries < 3) { // expect: unknown (unless missing-header), "RETRY_FOREVER"
#ifndef RETRY_FOREVER
        tries++;
#endif
    }
    return 0;
}
