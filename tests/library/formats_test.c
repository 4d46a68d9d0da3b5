/* The models of sprintf and sscanf. */
#include "library/oracle.h"
#include "support/expect.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Each format takes a width, a precision, one value, and the place for a count. */
enum { VALUE_INT, VALUE_LONG, VALUE_TEXT, VALUE_DOUBLE };

#define PRINT(...)                                                                                 \
    (the.z == VALUE_INT    ? f(__VA_ARGS__, (int)the.integer, the.targets[0])                      \
     : the.z == VALUE_LONG ? f(__VA_ARGS__, the.integer, the.targets[0])                           \
     : the.z == VALUE_TEXT ? f(__VA_ARGS__, the.targets[1], the.targets[0])                        \
                           : f(__VA_ARGS__, 1.5, the.targets[0]))
#define PRINT_WITH_STARS(...)                                                                      \
    (strchr(the.b, '*') ? PRINT(__VA_ARGS__, the.b, the.c, the.d) : PRINT(__VA_ARGS__, the.b))

SUBJECT(sprintf, PRINT_WITH_STARS(the.a));
SUBJECT(snprintf, PRINT_WITH_STARS(the.a, the.n));

static void generate_print(Random *random) {
    static const long long values[] = {
        0, 0, 1, -1, 8, 255, -128, 300, 65536, INT_MAX, INT_MIN, UINT_MAX, LLONG_MAX, LLONG_MIN};
    static const char *const sizes[] = {"", "", "", "1", "7", "24", ".", ".0", ".3", "9.5", "*.*"};
    static const char *const modifiers[] = {"", "", "h", "hh", "l", "ll", "j", "z", "t"};
    static const char *const ends[] = {"", "!", "%%n", "%n", " %hhn.", "%hn", "%lln"};
    char flags[4], letter = "ddiuxXoocssf"[random_between(random, 0, 11)];
    const char *modifier = strchr("csf", letter) ? "" : PICK(random, modifiers);
    const char *size = PICK(random, sizes);
    random_text(random, flags, "--++  00#", 3);
    sprintf(the.b, "<%%%s%s%s%c%s", flags, size, modifier, letter, PICK(random, ends));
    the.z = letter == 's'                   ? VALUE_TEXT
            : letter == 'f'                 ? VALUE_DOUBLE
            : *modifier && *modifier != 'h' ? VALUE_LONG
                                            : VALUE_INT;
    the.integer =
        random_between(random, 0, 2) ? PICK(random, values) : (long long)random_next(random);
    random_text(random, the.targets[1], "abc%", 8);
    the.c = random_between(random, -12, 12);
    the.d = random_between(random, -2, 12);
    the.n = random_between(random, 0, 16);
}

SUBJECT(sscanf, f(the.a, the.b, the.targets[0], the.targets[1], the.targets[2]));

static void generate_scan(Random *random) {
    static const char *const directives[] = {
        "%d",   "%d",    "%i",    "%u",      "%x",     "%o",     "%2d",     "%1i", "%3x",
        "%hhd", "%hu",   "%ld",   "%lli",    "%zu",    "%*d",    "%s",      "%3s", "%*s",
        "%c",   "%2c",   " %c",   "%n",      "%hn",    ",",      " ,",      " ",   "%%",
        "a",    "%[ab]", "%[^,]", "%2[0-9]", "%[]a-]", "%[^]1]", "%*[a-f]", "%f"};
    static const char *const words[] = {"1",  "23",  "-4",   "+5", "017", "0x1f",      "0x",
                                        "08", "128", "-128", "-",  " ",   " ",         "\n",
                                        ",",  ",",   "ab",   "%",  "]",   "2147483648"};
    for (int i = random_between(random, 0, 3); i > 0; i--)
        strncat(the.b, PICK(random, directives), sizeof the.b - strlen(the.b) - 1);
    the.a[0] = 0;
    for (int i = random_between(random, 0, 5); i > 0; i--)
        strncat(the.a, PICK(random, words), sizeof the.a - strlen(the.a) - 1);
    the.a[TARGET_SIZE - 1] = 0;
}

static int say(char *buffer, size_t size, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    int length = MODEL(vsnprintf)(buffer, size, format, rest);
    va_end(rest);
    return length;
}

static void test_other_printers(void) {
    char text[8], *made = NULL;
    static int count;
    EXPECT(say(text, sizeof text, "%s%n=%03d", "abcd", &count, 7) == 8 && count == 4);
    EXPECT_STRING(text, "abcd=00");
    EXPECT(MODEL(asprintf)(&made, "%d-%c", 12, 'x') == 4);
    EXPECT_STRING(made, "12-x");
    RUN(MODEL(printf)("%d%%n %f\n", 1, 1.0));
    EXPECT(machine.ending == RETURNED && count == 4);
    RUN(MODEL(fprintf)(stderr, "%5ld%n", 1L, &count));
    EXPECT(machine.ending == RETURNED && count == 5);
    RUN(MODEL(printf)("%f%n", 1.0, &count));
    EXPECT(machine.ending == GAVE_UP);
}

int main(void) {
    machine_load(PLAIN_MODELS);
    oracle_check(&subject_sprintf, generate_print, 20000, 75);
    oracle_check(&subject_snprintf, generate_print, 20000, 75);
    oracle_check(&subject_sscanf, generate_scan, 40000, 85);
    test_other_printers();
    return expect_summary();
}
