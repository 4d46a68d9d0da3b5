/* The models of string.h, ctype.h and wchar.h. */
#define _GNU_SOURCE
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <wchar.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (long long)(__VA_ARGS__), __VERIFIER_ltl_step())
#define SIGN(value) (((value) > 0) - ((value) < 0))
#define PLACE(found, text) ((found) ? (char *)(found) - (char *)(text) : -1)

static void show_bytes(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        SHOW(((const unsigned char *)bytes)[i]);
}

static void compare(const char *a, const char *b) {
    SHOW(SIGN(strcmp(a, b))), SHOW(SIGN(strncmp(a, b, 2))), SHOW(SIGN(strcasecmp(a, b)));
    SHOW(SIGN(strncasecmp(a, b, 1))), SHOW(SIGN(strcoll(a, b))), SHOW(SIGN(-memcmp(a, b, 1)));
    SHOW(PLACE(strstr(a, b), a)), SHOW(PLACE(strcasestr(a, b), a)), SHOW(PLACE(strpbrk(a, b), a));
    SHOW(strspn(a, b)), SHOW(strcspn(a, b)), SHOW(PLACE(memmem(a, strlen(a), b, strlen(b)), a));
    SHOW(PLACE(strchr(a, *b), a)), SHOW(PLACE(strrchr(a, *b), a)), SHOW(strchrnul(a, *b) - a);
    SHOW(PLACE(memchr(a, *b, strlen(a)), a)), SHOW(PLACE(memrchr(a, *b, strlen(a)), a));
}

static void copy(void) {
    char text[16];
    memset(text, '#', sizeof text);
    SHOW(stpcpy(text, "ab") - text), strcat(text, "cd"), strncat(text, "efgh", 2);
    show_bytes(text, sizeof text);
    strncpy(text, "x", 3), SHOW(stpncpy(text + 8, "yzw", 2) - text), memmove(text + 1, text, 10);
    show_bytes(text, sizeof text);
    SHOW((char *)mempcpy(text, "12", 2) - text), SHOW((char *)memccpy(text, "a,b", ',', 3) - text);
    bzero(text + 3, 2), bcopy(text, text + 1, 4), SHOW(strxfrm(text + 8, "abc", 8));
    show_bytes(text, sizeof text);
    char *first = strdup("abc"), *second = strndup(first, 2);
    show_bytes(first, 4), show_bytes(second, 3), SHOW(strnlen(first, 2));
    free(first), free(second);

    struct {
        int *pointer;
        double real;
    } from = {&(int){7}, 2.5}, to;
    memcpy(&to, &from, sizeof to);
    SHOW(*to.pointer + to.real * 2);
    int words[3];
    memset(words, 0x81, sizeof words);
    SHOW(words[1]);
}

static void cut(void) {
    char text[] = ",a,,bc;d", other[] = "x y  z", third[] = "1,,2", *rest;
    for (char *token = strtok(text, ",;"); token; token = strtok(NULL, ",;"))
        SHOW(token - text);
    for (char *token = strtok_r(other, " ", &rest); token; token = strtok_r(NULL, " ", &rest))
        SHOW(token - other);
    for (rest = third; rest;)
        SHOW(strsep(&rest, ",") - third);
    show_bytes(text, sizeof text), show_bytes(other, sizeof other), show_bytes(third, sizeof third);
}

int main(void) {
    static const char *const texts[] = {"", "a", "abca", "ABC", "bc", "\xe9"};
    for (int i = 0; i < 36; i++)
        compare(texts[i / 6], texts[i % 6]);
    copy();
    cut();
    for (int c = -1; c < 256; c += 3) {
        SHOW(!isalpha(c) + 2 * !isdigit(c) + 4 * !isspace(c) + 8 * !ispunct(c) + 16 * !isxdigit(c));
        SHOW(!(isalnum)(c) + 2 * !(isupper)(c) + 4 * !(iscntrl)(c) + 8 * !(isprint)(c));
        SHOW(tolower(c) * 256 + toupper(c));
    }
    wchar_t wide[8];
    wcscpy(wide, L"ab");
    SHOW(wcslen(wide)), SHOW(SIGN(wcscmp(wide, L"b"))), SHOW(wcsncmp(wide, L"ac", 1));
    wmemset(wide + 3, 'z', 5), wcscat(wide, L"c"), wcsncat(wide, L"def", 1), wcsncpy(wide, L"", 2);
    wmemmove(wide + 1, wide + 2, 3), wmemcpy(wide + 6, L"q", 1), show_bytes(wide, sizeof wide);
    char narrow[6] = "#####";
    SHOW(mbstowcs(wide, "xy", 8)), SHOW(mbstowcs(NULL, "xyz", 0)), SHOW(wcstombs(narrow, wide, 2));
    SHOW(mbtowc(wide, "k", 1)), SHOW(wctomb(narrow + 2, *wide)), swab("12", narrow + 3, 2);
    show_bytes(wide, sizeof wide), show_bytes(narrow, sizeof narrow);
}
