// Compiled, it hangs; the least argument is 0.
// options: --goal termination
#include <stdarg.h>

static int smallest(int count, ...)
{
    va_list rest;
    int least = 1000;

    va_start(rest, count);
    while (count-- > 0) {
        int next = va_arg(rest, int);

        if (next < least)
            least = next;
    }
    va_end(rest);
    return least;
}

int main(void) // expect: refuted
{
    int left = 100;

    while (left > 0)
        left -= smallest(3, 16, 0, 8);
    return 0;
}
