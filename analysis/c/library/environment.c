/* Strings that the world supplies. */
#include "c/library/models.h"

char *getenv(const char *name) {
    return __dwindle_any_pointer(0);
}

char *secure_getenv(const char *name) {
    return __dwindle_any_pointer(0);
}

char *strerror(int number) {
    SPOIL_ERRNO();
    return __dwindle_any_pointer(0, number);
}

/* The models that depend on the locale give up in a program that calls this. */
char *setlocale(int category, const char *name) {
    SPOIL_ERRNO();
    return __dwindle_any_pointer(0);
}
