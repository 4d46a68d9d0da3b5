#include "model/clock.h"

#include <ctype.h>
#include <string.h>

static bool is_separator(char byte) {
    return byte == ':' || byte == ',' || isspace((unsigned char)byte);
}

static bool is_word(const char *text, int length, const char *word) {
    return (size_t)length == strlen(word) && !memcmp(text, word, (size_t)length);
}

/* 0 unless it is a number of bits that a clock can have. */
static int bits_in(const char *text, int length) {
    int bits = 0;
    for (int i = 0; i < length && bits <= MOST_CLOCK_BITS; i++) {
        if (!isdigit((unsigned char)text[i]))
            return 0;
        bits = 10 * bits + (text[i] - '0');
    }
    return bits >= FEWEST_CLOCK_BITS && bits <= MOST_CLOCK_BITS ? bits : 0;
}

ClockMark clock_mark_read(const char *text, int length) {
    ClockMark mark = {.is_clock = true};
    bool is_after_number = false;
    for (int start = 0, end = 0; start < length; start = ++end) {
        while (end < length && !is_separator(text[end]))
            end++;
        if (end == start)
            continue;
        int bits = bits_in(text + start, end - start);
        if (bits && !mark.bits)
            mark.bits = bits;
        else if (!mark.counts_down && is_word(text + start, end - start, "down"))
            mark.counts_down = true;
        else if (!is_after_number || !is_word(text + start, end - start, "bits"))
            return (ClockMark){0};
        is_after_number = bits;
    }
    return mark;
}

static int identifier_length(const char *text) {
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '$' ||
           (unsigned char)text[length] > 127)
        length++;
    return isdigit((unsigned char)*text) ? 0 : length;
}

int clock_name_length(const char *value) {
    int length = identifier_length(value);
    int field = length && value[length] == '.' ? identifier_length(value + length + 1) : 0;
    return field ? length + 1 + field : length;
}

ClockMark clock_option_read(const char *value) {
    const char *rest = value + clock_name_length(value);
    return rest > value && (!*rest || *rest == ':') ? clock_mark_read(rest, (int)strlen(rest))
                                                    : (ClockMark){0};
}
