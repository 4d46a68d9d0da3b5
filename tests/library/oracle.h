/* Holds a function's definition and its summary to what glibc does, on seeded arguments. */
#ifndef DWINDLE_TESTS_LIBRARY_ORACLE_H
#define DWINDLE_TESTS_LIBRARY_ORACLE_H

#include "base/random.h"
#include "library/machine.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define PICK(random, array) (array)[random_between(random, 0, COUNT_OF(array) - 1)]

enum { TEXT_SIZE = 96, TARGET_SIZE = 32 };

/* A call's arguments, and all the memory that it may write. */
typedef struct {
    char a[TEXT_SIZE], b[TEXT_SIZE];
    _Alignas(long long) char targets[3][TARGET_SIZE]; /* for further arguments */
    char *rest;
    long long integer;
    size_t n;
    double x, y;
    float z;
    int c, d;
} Arguments;

extern Arguments the;

typedef struct {
    const char *name;
    void *reference;
    long long (*call)(void *function);
} Subject;

/* Defines `subject_name`. In `result`, `f` is the function and `the` has its arguments. */
#define SUBJECT_LIKE(name, symbol, reference, result)                                              \
    static long long call_##name(void *function) {                                                 \
        __typeof__(&reference) f = (__typeof__(&reference))function;                               \
        return (long long)(result);                                                                \
    }                                                                                              \
    static const Subject subject_##name = {symbol, (void *)reference, call_##name}
#define SUBJECT(name, result) SUBJECT_LIKE(name, #name, name, result)

/* For results of which only the sign counts, and for floating ones. Both keep ANY. */
long long sign_of(int value);
long long bits_of(double value);

/* Up to `longest` characters, and a terminator. */
void random_text(Random *random, char *text, const char *alphabet, int longest);

/* In each round, the definition must give up or allow what glibc does, and the summary must allow
 * it. The definition must be exact in at least `percent` of the rounds. */
void oracle_check(const Subject *subject, void (*generate)(Random *), int rounds, int percent);

#endif
