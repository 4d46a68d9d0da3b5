/* A missing header may define any macro that is tested after it. */
#ifndef EARLY
#define EARLY 1
#endif
#include "config.h" // warning: 'config.h' file not found
#ifndef STEP
#define STEP 1
#endif
#define KNOWN 1
#define LEVEL CONFIG_LEVEL
#ifndef GUARD_H
#define GUARD_H
enum { ONE = 1 };
#endif

void tested(int tries) {
    while (tries < 3) { // expect: unknown, "`config.h` defines `RETRY_FOREVER`"
#ifndef RETRY_FOREVER
        tries++;
#endif
    }
}
void defaulted(int n) {
    while (n > 0) // expect: unknown, "`config.h` defines `STEP`"
        n -= STEP;
}
void tested_through_a_macro(int n) {
    while (n > 0) { // expect: unknown, "`CONFIG_LEVEL`"
#if LEVEL < 2
        n--;
#endif
    }
}
void settled(int n) {
    while (n > 0) { // expect: proved
#if KNOWN && !defined(__cplusplus)
        n -= EARLY * ONE;
#endif
    }
}
