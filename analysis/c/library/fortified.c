/* The variants of string.h for _FORTIFY_SOURCE. They ignore the size of the object: where they
 * would stop the program, these make an invalid access. */
#include "c/library/models.h"

void *__memcpy_chk(void *target, const void *source, size_t size, size_t room) {
    return memcpy(target, source, size);
}

void *__memmove_chk(void *target, const void *source, size_t size, size_t room) {
    return memmove(target, source, size);
}

void *__mempcpy_chk(void *target, const void *source, size_t size, size_t room) {
    return mempcpy(target, source, size);
}

void *__memset_chk(void *target, int byte, size_t size, size_t room) {
    return memset(target, byte, size);
}

void __explicit_bzero_chk(void *target, size_t size, size_t room) {
    memset(target, 0, size);
}

char *__strcpy_chk(char *target, const char *source, size_t room) {
    return strcpy(target, source);
}

char *__stpcpy_chk(char *target, const char *source, size_t room) {
    return stpcpy(target, source);
}

char *__strncpy_chk(char *target, const char *source, size_t size, size_t room) {
    return strncpy(target, source, size);
}

char *__stpncpy_chk(char *target, const char *source, size_t size, size_t room) {
    return stpncpy(target, source, size);
}

char *__strcat_chk(char *target, const char *source, size_t room) {
    return strcat(target, source);
}

char *__strncat_chk(char *target, const char *source, size_t limit, size_t room) {
    return strncat(target, source, limit);
}

size_t __strlcpy_chk(char *target, const char *source, size_t size, size_t room) {
    return strlcpy(target, source, size);
}

size_t __strlcat_chk(char *target, const char *source, size_t size, size_t room) {
    return strlcat(target, source, size);
}
