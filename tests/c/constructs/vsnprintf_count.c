// Compiled, it hangs; n is 2.
// options: --goal termination
#include <stdarg.h>
#include <stdio.h>
static void say(const char *format, ...) {
    char text[16];
    va_list rest;
    va_start(rest, format);
    vsnprintf(text, sizeof text, format, rest);
    va_end(rest);
}
int main(void) { // expect: refuted
    int n = 0;
    say("ab%n", &n);
    while (n) {}
    return 0;
}
