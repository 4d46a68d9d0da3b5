/* The syntax of integers, for numbers.c and sscanf.c. */
#include "c/library/models.h"

/* More than any base if there is no digit at that place. */
static int digit_at(const char *text, size_t limit, size_t at) {
    int c = at < limit ? text[at] : 0;
    return IS_DIGIT(c) ? c - '0' : IS_ALPHA(c) ? TO_LOWER(c) - 'a' + 10 : 36;
}

static int digits_have_prefix(const char *text, size_t limit, size_t at, char letter, int base) {
    return digit_at(text, limit, at) == 0 && digit_at(text, limit, at + 1) == letter - 'a' + 10 &&
           digit_at(text, limit, at + 2) < base;
}

void __model_parse_integer(const char *text, size_t limit, int base, ParsedInteger *parsed) {
    size_t at = *text == '-' || *text == '+';
    /* C23 added the prefix 0b, so it depends on the library's version. */
    if ((base == 0 || base == 2) && digits_have_prefix(text, limit, at, 'b', 2))
        __dwindle_give_up();
    if ((base == 0 || base == 16) && digits_have_prefix(text, limit, at, 'x', 16)) {
        at += 2;
        base = 16;
    } else if (base == 0) {
        base = digit_at(text, limit, at) == 0 ? 8 : 10;
    }
    size_t first = at;
    unsigned long long magnitude = 0;
    int has_overflowed = 0;
    for (int digit; (digit = digit_at(text, limit, at)) < base; at++) {
        has_overflowed |= magnitude > (-1ULL - digit) / base;
        magnitude = magnitude * base + digit;
    }
    parsed->length = at > first ? at : 0;
    parsed->magnitude = magnitude;
    parsed->is_negative = *text == '-';
    parsed->has_overflowed = has_overflowed;
}
