/* The models of printf, sscanf and strtol. */
#define _GNU_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (long long)(__VA_ARGS__), __VERIFIER_ltl_step())

static void show_bytes(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        SHOW(((const unsigned char *)bytes)[i]);
}

static char text[80];
#define PRINT(...) (SHOW(snprintf(text, sizeof text, __VA_ARGS__)), show_bytes(text, strlen(text)))

static int print_twice(const char *format, ...) {
    va_list first, second;
    va_start(first, format);
    va_copy(second, first);
    int length = vsnprintf(NULL, 0, format, first);
    length += vsprintf(text, format, second);
    va_end(second), va_end(first);
    return length;
}

static void print(void) {
    PRINT("%d|%5i|%-5u|%05d|%+d|% d", INT_MIN, 12, 3u, -42, 7, 7);
    PRINT("%#x|%#o|%.0d|%8.3X|%hhd|%hu", 255, 8, 0, 10, 300, 70000);
    PRINT("%ld|%llu|%zu|%jd", LONG_MIN, ULLONG_MAX, sizeof text, INTMAX_MAX);
    PRINT("%c|%3s|%-3s|%.2s|%*d|%.*s|%%", 'x', "a", "b", "cde", -4, 1, 1, "fg");
    int count = 0;
    signed char small = 0;
    long large = 0;
    SHOW(snprintf(text, 3, "abcd%n%5d%hhn", &count, 1, &small)), SHOW(count), SHOW(small);
    show_bytes(text, 3);
    SHOW(print_twice("%s%ln", "abc", &large)), SHOW(large);
    printf("%n", &count), SHOW(count);
    char *made;
    SHOW(asprintf(&made, "%d-%s", 12, "x")), show_bytes(made, 5), free(made);
}

static void scan(void) {
    int a = -1, b = -1, count = -1;
    unsigned short c = 0;
    char word[8] = "", set[8] = "", letter = 0;
    SHOW(sscanf(" -12, 0x1f 77", "%d,%i%ho%n", &a, &b, &c, &count));
    SHOW(a), SHOW(b), SHOW(c), SHOW(count);
    SHOW(sscanf("key=ab1 z", "%7[^=]=%2s%*d %c", set, word, &letter));
    show_bytes(set, sizeof set), show_bytes(word, sizeof word), SHOW(letter);
    SHOW(sscanf("", "%d", &a)), SHOW(sscanf("x", "%d", &a)), SHOW(sscanf("5", "%d%d", &a, &b));
    SHOW(a), SHOW(b);
}

int main(void) {
    print();
    scan();
    static const char *const numbers[] = {"12x", " -0x1F", "077", "9223372036854775808",
                                          "-99999999999999999999", "+0"};
    for (int i = 0; i < 18; i++) {
        const char *number = numbers[i / 3];
        int base = (int[]){0, 10, 36}[i % 3];
        char *end;
        errno = 0;
        SHOW(strtol(number, &end, base)), SHOW(end - number), SHOW(errno);
        errno = 0;
        SHOW(strtoull(number, NULL, base)), SHOW(errno);
    }
    char *end;
    SHOW(atoi(" 42z")), SHOW(atoll("-5")), SHOW(atof("2.5") * 2);
    SHOW(strtod("-0.125s", &end) * 8), SHOW(*end);
    SHOW(strtod("1.5e3,", &end)), SHOW(*end), SHOW(strtof("25E-2", NULL) * 4);
    errno = 0;
    SHOW(strtod("-1e999", NULL) < -1e308), SHOW(errno);
}
