/* Walks over text end because each round reads further on. */
// options: --signed unbounded --assume valid-accesses --no-assume finite-input
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

int is_blank(int character);
static const char is_letter[256] = {['a'] = 1};

size_t by_index(const char *text) {
    size_t i = 0;
    while (text[i]) // expect: proved, "no invalid access"
        i++;
    return i;
}

/* The index wraps long before the end of memory. */
void by_narrow_index(const char *text) {
    for (unsigned char i = 0; text[i]; i++) { // expect: not proved
    }
    for (unsigned i = 0; text[i]; i++) { // expect: not proved
    }
}

void by_class(const char *text, const unsigned char *bytes, const wchar_t *wide) {
    while (isspace((unsigned char)*text)) // expect: proved, "end of memory"
        text++;
    while (is_letter[*bytes]) // expect: proved
        bytes++;
    while (iswspace(*wide)) // expect: proved
        wide++;
    while (is_blank(*text)) // expect: proved
        text++;
}

void without_moving(const char *text) {
    while (is_blank(*text)) { // expect: unknown, "is_blank"
    }
}

void by_searching(const char *text, size_t length) {
    for (const char *at = text; (at = strchr(at, ',')); at++) { // expect: proved
    }
    const char *comma;
    while ((comma = memchr(text, ',', length))) { // expect: proved
        length -= comma + 1 - text;
        text = comma + 1;
    }
}

void finding_the_same(const char *text) {
    while ((text = strchr(text, ','))) { // expect: not proved
    }
}

/* With no bytes to search, `memchr` reads nothing, so the end of a buffer is a valid argument. */
void searching_nothing(void) {
    char buffer[4] = "abc";
    for (int i = 4; !memchr(buffer + i, 0, 0);) { // expect: not proved
    }
}

void by_reading(FILE *file, char *buffer, size_t left) {
    while (left) { // expect: proved
        size_t count = fread(buffer, 1, left, file);
        if (!count)
            break;
        left -= count;
    }
    while (fread(buffer, 1, 8, file)) { // expect: refuted
    }
}

void reading_nothing(FILE *file, char *buffer) {
    while (fread(buffer, 0, 8, file)) { // expect: not refuted
    }
}
