#include "library/oracle.h"

#include "support/expect.h"

#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_ERRNO = 77 };

Arguments the;

typedef struct {
    Arguments before, after;
    long long result;
    int error;
} Behaviour;

long long sign_of(int value) {
    return value == ANY ? ANY : (value > 0) - (value < 0);
}

long long bits_of(double value) {
    long long bits;
    memcpy(&bits, &value, sizeof bits);
    return value == ANY ? ANY : isnan(value) ? -1 : bits;
}

void random_text(Random *random, char *text, const char *alphabet, int longest) {
    for (int i = random_between(random, 0, longest); i > 0; i--)
        *text++ = alphabet[random_between(random, 0, (int)strlen(alphabet) - 1)];
    *text = 0;
}

static bool is_within(const char *byte, const void *start, size_t size) {
    return byte >= (const char *)start && byte < (const char *)start + size;
}

/* Each of the two texts counts as an object. */
static bool is_unknown(const char *byte) {
    if (machine.scrambles_arguments && is_within(byte, the.targets, sizeof the.targets))
        return true;
    for (int i = 0; i < machine.scramble_count; i++) {
        Scramble scramble = machine.scrambles[i];
        if (scramble.size == SIZE_MAX)
            scramble = (Scramble){scramble.start < the.b ? the.a : the.b, TEXT_SIZE};
        if (is_within(byte, scramble.start, scramble.size))
            return true;
    }
    return false;
}

static bool has_memory(const Arguments *expected) {
    const char *actual = (const char *)&the;
    for (size_t i = 0; i < sizeof the; i++)
        if (actual[i] != ((const char *)expected)[i] && !is_unknown(actual + i))
            return false;
    return true;
}

/* Counts through the values of the choices that the last call made, as far as texts reach. */
static bool choose_next(void) {
    for (int i = machine.choice_count - 1; i >= 0; i--) {
        Choice *choice = &machine.choices[i];
        if (choice->low + choice->offset < choice->high && choice->offset < TEXT_SIZE) {
            choice->offset++;
            return true;
        }
        choice->offset = 0;
    }
    return false;
}

/* Whether the last call chose no more than the size of a result whose sign it knew. */
static bool knows_sign(void) {
    return !machine.choice_count || (machine.choice_count == 1 &&
                                     (machine.choices[0].low > 0 || machine.choices[0].high < 0));
}

static long long result;

static void call_model(const Subject *subject, void *function) {
    RUN(result = subject->call(function));
}

static bool allows(const Subject *subject, void *function, const Behaviour *real) {
    int *error = machine_errno();
    memset(machine.choices, 0, sizeof machine.choices);
    do {
        memcpy(&the, &real->before, sizeof the);
        *error = FIRST_ERRNO;
        call_model(subject, function);
        if (machine.ending != RETURNED)
            return false;
        if ((result == real->result || result == ANY) && (*error == real->error || *error == ANY) &&
            has_memory(&real->after))
            return true;
    } while (choose_next());
    return false;
}

static void report(const char *name, const Behaviour *real) {
    const Arguments *in = &real->before;
    printf("    %s with a=\"%.40s\" b=\"%.40s\" n=%zu c=%d d=%d integer=%lld x=%a y=%a\n"
           "    glibc gives %lld, errno %d, a=\"%.40s\"; the model %lld, errno %d, a=\"%.40s\"\n",
           name, in->a, in->b, in->n, in->c, in->d, in->integer, in->x, in->y, real->result,
           real->error, real->after.a, result, *machine_errno(), the.a);
}

/* A sanitizer's wrappers differ from glibc in corners, such as strtol with a wrong base. */
static void *reference_of(const Subject *subject) {
    void *unwrapped = dlsym(dlopen("libc.so.6", RTLD_LAZY), subject->name);
    return unwrapped ? unwrapped : subject->reference;
}

static Behaviour observe(const Subject *subject, void *reference) {
    Behaviour real;
    memcpy(&real.before, &the, sizeof the);
    errno = FIRST_ERRNO;
    real.result = subject->call(reference);
    real.error = errno;
    memcpy(&real.after, &the, sizeof the);
    return real;
}

void oracle_check(const Subject *subject, void (*generate)(Random *), int rounds, int percent) {
    static const char builtin[] = "__dwindle_builtin_";
    bool is_builtin = !strncmp(subject->name, builtin, strlen(builtin));
    char summary_name[80];
    snprintf(summary_name, sizeof summary_name, "__dwindle_summary_%s",
             subject->name + (is_builtin ? strlen(builtin) : 0));
    void *definition = machine_symbol(subject->name), *summary = machine_find(summary_name);
    void *reference = reference_of(subject);
    Random random = {1};
    int exact = 0;
    for (int round = 0; round < rounds; round++) {
        memset(&the, 0, sizeof the);
        memset(the.a, '#', TEXT_SIZE - 1);
        memset(the.targets, '#', sizeof the.targets);
        generate(&random);
        Behaviour real = observe(subject, reference);
        bool is_allowed = allows(subject, definition, &real);
        exact += is_allowed && result != ANY && knows_sign() && !machine.scramble_count;
        if (!EXPECT(is_allowed || (summary && machine.ending == GAVE_UP))) {
            report(subject->name, &real);
            return;
        }
        if (summary && !EXPECT(allows(subject, summary, &real))) {
            report(summary_name, &real);
            return;
        }
    }
    if (!EXPECT(exact * 100 >= rounds * percent))
        printf("    %s is exact in %d of %d rounds\n", subject->name, exact, rounds);
}
