/* The error number: a variable in avr-libc, and behind a function in glibc, newlib and the BSDs. */
#include "c/library/models.h"

int errno;

int *__errno_location(void) {
    return &errno;
}

int *__errno(void) {
    return &errno;
}

int *__error(void) {
    return &errno;
}
