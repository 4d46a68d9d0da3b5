/* Jumps between functions. */
#include "c/library/models.h"

#define RETURNS_TWICE(name, ...)                                                                   \
    int name(__VA_ARGS__) {                                                                        \
        __dwindle_unsupported();                                                                   \
        return 0;                                                                                  \
    }

RETURNS_TWICE(setjmp, void *context)
RETURNS_TWICE(_setjmp, void *context)
RETURNS_TWICE(sigsetjmp, void *context, int saves_mask)
RETURNS_TWICE(__sigsetjmp, void *context, int saves_mask)
RETURNS_TWICE(getcontext, void *context)
RETURNS_TWICE(swapcontext, void *context, const void *next)
RETURNS_TWICE(vfork, void)

/* The jump lands in a function that is unsupported or unseen, and leaves all that lies between.
 * For the code that is analysed, that is the end. */
#define JUMPS_AWAY(name)                                                                           \
    void name(void *context, int value) {                                                          \
        __dwindle_end();                                                                           \
    }

JUMPS_AWAY(longjmp)
JUMPS_AWAY(_longjmp)
JUMPS_AWAY(siglongjmp)
JUMPS_AWAY(__longjmp_chk)
