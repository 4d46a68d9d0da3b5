// Compiled, it hangs after main has returned.
// options: --goal termination
#include <stdlib.h>

static int queued;

static void drain(void)
{
    while (queued != 0)
        queued -= queued >= 2 ? 2 : 0;
}

int main(void) // expect: refuted
{
    atexit(drain);
    queued = 5;
    return 0;
}
