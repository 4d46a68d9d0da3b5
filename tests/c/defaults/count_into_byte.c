/* The format may be "%hhn", which sets the counter back. */
#include <stdarg.h>
#include <stdio.h>
static void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}
void count(const char *format) {
    for (signed char i = 0; i < 9; i++) // expect: not proved
        say(format, &i);
}
