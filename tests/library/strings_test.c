/* The models of string.h, ctype.h and wchar.h. */
#include "library/oracle.h"
#include "support/expect.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

SUBJECT(strlen, f(the.a));
SUBJECT(strnlen, f(the.a, the.n));
SUBJECT(strcmp, sign_of(f(the.a, the.b)));
SUBJECT(strcasecmp, sign_of(f(the.a, the.b)));
SUBJECT(strcoll, sign_of(f(the.a, the.b)));
SUBJECT(strncmp, sign_of(f(the.a, the.b, the.n)));
SUBJECT(strncasecmp, sign_of(f(the.a, the.b, the.n)));
SUBJECT(memcmp, sign_of(f(the.a, the.b, the.n)));
SUBJECT(bcmp, llabs(sign_of(f(the.a, the.b, the.n))));
SUBJECT(strcpy, f(the.a, the.b));
SUBJECT(stpcpy, f(the.a, the.b));
SUBJECT(strcat, f(the.a, the.b));
SUBJECT(strstr, f(the.a, the.b));
SUBJECT(strcasestr, f(the.a, the.b));
SUBJECT(strspn, f(the.a, the.b));
SUBJECT(strcspn, f(the.a, the.b));
SUBJECT(strpbrk, f(the.a, the.b));
SUBJECT(strncpy, f(the.a, the.b, the.n));
SUBJECT(stpncpy, f(the.a, the.b, the.n));
SUBJECT(strncat, f(the.a, the.b, the.n));
SUBJECT(memcpy, f(the.a, the.b, the.n));
SUBJECT(mempcpy, f(the.a, the.b, the.n));
SUBJECT(memmove, f(the.a + the.d, the.a + 2, the.n));
SUBJECT(bcopy, (f(the.a + 2, the.a + the.d, the.n), 0));
SUBJECT(bzero, (f(the.a, the.n), 0));
SUBJECT(memccpy, f(the.a, the.b, the.c, the.n));
SUBJECT(memmem, f(the.a, the.n, the.b, the.d));
SUBJECT(memset, f(the.a, the.c, the.n));
SUBJECT(memchr, f(the.a, the.c, the.n));
SUBJECT(memrchr, f(the.a, the.c, the.n));
SUBJECT(strchr, f(the.a, the.c));
SUBJECT(strrchr, f(the.a, the.c));
SUBJECT(strchrnul, f(the.a, the.c));
SUBJECT(index, f(the.a, the.c));
SUBJECT(rindex, f(the.a, the.c));
SUBJECT(strtok_r, f(the.d ? NULL : the.a, the.b, &the.rest));
SUBJECT(strsep, f(&the.rest, the.b));
SUBJECT(strxfrm, f(the.a, the.b, the.n));

static const Subject *const string_functions[] = {
    &subject_strlen,     &subject_strnlen, &subject_strcmp,      &subject_strcasecmp,
    &subject_strcoll,    &subject_strncmp, &subject_strncasecmp, &subject_memcmp,
    &subject_strcpy,     &subject_stpcpy,  &subject_strcat,      &subject_strstr,
    &subject_strcasestr, &subject_strspn,  &subject_strcspn,     &subject_strpbrk,
    &subject_strncpy,    &subject_stpncpy, &subject_strncat,     &subject_memcpy,
    &subject_mempcpy,    &subject_memmove, &subject_bcopy,       &subject_bzero,
    &subject_memccpy,    &subject_memmem,  &subject_memset,      &subject_memchr,
    &subject_memrchr,    &subject_strchr,  &subject_strrchr,     &subject_strchrnul,
    &subject_index,      &subject_rindex,  &subject_strtok_r,    &subject_strsep};

static void generate_strings(Random *random) {
    static const int characters[] = {0, 'a', 'b', ',', 'z', 0xe9, (signed char)0xe9, 256 + 'a'};
    random_text(random, the.a, "aabA,\xe9", 10);
    random_text(random, the.b, "aabA,\xe9", 3);
    if (!random_between(random, 0, 7))
        memcpy(the.b, the.a, strlen(the.a) + 1);
    the.n = random_between(random, 0, 12);
    the.c = PICK(random, characters);
    the.d = random_between(random, 0, 3);
    the.rest = the.a + strlen(the.a) / 2;
}

static void test_strtok_goes_on(void) {
    Random random = {2};
    for (int round = 0; round < 500; round++) {
        char real[16] = {0}, modelled[16], separators[4];
        random_text(&random, real, "ab,; ", 15);
        memcpy(modelled, real, sizeof real);
        for (int i = 0; i < 6; i++) {
            random_text(&random, separators, ",; ", 3);
            char *expected = strtok(i ? NULL : real, separators);
            char *actual = MODEL(strtok)(i ? NULL : modelled, separators);
            EXPECT(expected ? actual == modelled + (expected - real) : !actual);
            EXPECT(!memcmp(real, modelled, sizeof real));
        }
    }
    static char text[] = "a,b,c";
    MODEL(strtok)(text, ",");
    RUN(SUMMARY_OF(strtok)(NULL, ","));
    EXPECT(machine_has_scrambled(&text[3]));
}

static void test_bounded_copies(void) {
    size_t (*copy)(char *, const char *, size_t) = machine_symbol("strlcpy");
    size_t (*append)(char *, const char *, size_t) = machine_symbol("strlcat");
    char text[6] = "#####";
    EXPECT(copy(text, "abc", 0) == 3 && text[0] == '#');
    EXPECT(copy(text, "abc", 3) == 3 && !strcmp(text, "ab") && text[3] == '#');
    EXPECT(append(text, "xyz", 1) == 4 && !strcmp(text, "ab"));
    EXPECT(append(text, "wxyz", 6) == 6 && !strcmp(text, "abwxy"));
}

static void test_characters(void) {
    static const struct {
        const char *name;
        int (*reference)(int);
    } functions[] = {
        {"isalnum", isalnum}, {"isalpha", isalpha}, {"isblank", isblank}, {"iscntrl", iscntrl},
        {"isdigit", isdigit}, {"isgraph", isgraph}, {"islower", islower}, {"isprint", isprint},
        {"ispunct", ispunct}, {"isspace", isspace}, {"isupper", isupper}, {"isxdigit", isxdigit},
        {"tolower", tolower}, {"toupper", toupper}, {"isascii", isascii}, {"toascii", toascii}};
    for (int i = 0; i < COUNT_OF(functions); i++) {
        int (*model)(int) = machine_symbol(functions[i].name);
        int (*volatile reference)(int) = functions[i].reference;
        for (int c = EOF; c < 256; c++, machine_begin())
            if (!EXPECT(strncmp(functions[i].name, "is", 2) ? model(c) == reference(c)
                                                            : !model(c) == !reference(c)))
                printf("    %s(%d)\n", functions[i].name, c);
    }
    for (int c = -128; c < 256; c++) {
        EXPECT((*MODEL(__ctype_b_loc)())[c] == (*__ctype_b_loc())[c]);
        EXPECT((*MODEL(__ctype_tolower_loc)())[c] == (*__ctype_tolower_loc())[c]);
        EXPECT((*MODEL(__ctype_toupper_loc)())[c] == (*__ctype_toupper_loc())[c]);
    }
}

static void test_wide_strings(void) {
    wchar_t text[5] = L"####";
    EXPECT(MODEL(wcscpy)(text, L"ab") == text && !wcscmp(text, L"ab") && text[3] == '#');
    EXPECT(MODEL(wcslen)(text) == 2 && MODEL(wcsnlen)(text, 1) == 1);
    EXPECT(MODEL(wcscmp)(text, L"abc") < 0 && MODEL(wcsncmp)(text, L"abc", 2) == 0);
    EXPECT(MODEL(wcsncmp)(text, L"ab\0!", 4) == 0 && MODEL(wmemcmp)(text, L"ab\0!", 4) > 0);
}

static void test_other_locales(void) {
    static volatile int result;
    machine_load(LENDING_MODELS);
    RUN(result = MODEL(isalpha)(0xe9));
    EXPECT(machine.ending == GAVE_UP);
    RUN(result = MODEL(strcoll)("a", "B"));
    EXPECT(machine.ending == GAVE_UP && !result);
}

int main(void) {
    machine_load(PLAIN_MODELS);
    for (int i = 0; i < COUNT_OF(string_functions); i++)
        oracle_check(string_functions[i], generate_strings, 1000, 100);
    oracle_check(&subject_strxfrm, generate_strings, 1000, 50);
    oracle_check(&subject_bcmp, generate_strings, 1000, 5);
    test_strtok_goes_on();
    test_bounded_copies();
    test_characters();
    test_wide_strings();
    test_other_locales();
    return expect_summary();
}
