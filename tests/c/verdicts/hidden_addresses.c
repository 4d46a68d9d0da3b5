/* Addresses that travel as text or as numbers, and counts that a format stores. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

void printed(void) {
    int x = 0;
    char text[32];
    void *p;
    sprintf(text, "%p", (void *)&x);
    sscanf(text, "%p", &p);
    *(int *)p = 1;
    while (x) { // expect: not proved
    }
}
void measured(void) {
    char x = 0;
    intptr_t n = &x - (char *)0;
    *(char *)n = 1;
    while (x) { // expect: not proved
    }
}
void counted(const char *format) {
    signed char n = 0;
    printf(format, &n);
    while (n) { // expect: not proved
    }
}
static void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}
void counted_through_list(void) {
    signed char n = 0;
    say("a%hhn", &n);
    while (n) { // expect: not proved
    }
}
void ordered(int which) {
    if (which == 0)
        while ((uintptr_t)printed < (uintptr_t)measured) { // expect: unknown
        }
    if (which == 1)
        while ((uintptr_t)printed > (uintptr_t)measured) { // expect: unknown
        }
    if (which == 2)
        while (printed > measured) { // expect: unknown
        }
    if (which == 3)
        while ((char *)printed > (char *)measured) { // expect: unknown
        }
    while (!(uintptr_t)printed) { // expect: proved
    }
}
