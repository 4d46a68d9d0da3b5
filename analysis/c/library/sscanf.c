/* Scanning strings for integers, characters, words and sets. It gives up on floating point,
 * pointers, wide characters and numbers out of range, and where glibc departs from C. */
#include "c/library/models.h"

typedef enum { SCAN_MATCHED, SCAN_MISMATCHED, SCAN_RAN_OUT } ScanOutcome;

typedef struct {
    const char *start, *text; /* all of the input, and what is left of it */
    const char *format;
    size_t limit; /* of the current conversion: its width */
    size_t size;  /* from its length modifier, or 0 */
    void *target; /* null if it is suppressed */
} Scanner;

static void scan_spaces(Scanner *self) {
    while (IS_SPACE(*self->text))
        self->text++;
}

static ScanOutcome scan_integer(Scanner *self, char letter) {
    int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
    ParsedInteger parsed;
    __model_parse_integer(self->text, self->limit, base, &parsed);
    if (!parsed.length)
        return SCAN_MISMATCHED;
    self->text += parsed.length;
    /* A prefix without digits is a mismatch in C, and 0 in glibc. */
    if (base % 16 == 0 && !parsed.magnitude && text_has("xX", *self->text))
        __dwindle_give_up();
    if (!self->target)
        return SCAN_MATCHED;
    size_t size = self->size ? self->size : sizeof(int);
    unsigned long long largest = -1ULL >> 8 * (sizeof largest - size);
    if (letter == 'd' || letter == 'i')
        largest = largest / 2 + parsed.is_negative;
    if (parsed.has_overflowed || parsed.magnitude > largest)
        __dwindle_give_up();
    __model_store_integer(self->target, size,
                          parsed.is_negative ? -parsed.magnitude : parsed.magnitude);
    return SCAN_MATCHED;
}

static ScanOutcome scan_take(Scanner *self, size_t length, int is_terminated) {
    if (!length)
        return SCAN_MISMATCHED;
    if (self->target) {
        __dwindle_copy(self->target, self->text, length);
        if (is_terminated)
            ((char *)self->target)[length] = 0;
    }
    self->text += length;
    return SCAN_MATCHED;
}

static ScanOutcome scan_characters(Scanner *self) {
    size_t length = self->limit == NO_LIMIT ? 1 : self->limit;
    /* Too few characters are a failure in C, and a match in glibc. */
    if (text_length(self->text, length) < length)
        __dwindle_give_up();
    return scan_take(self, length, 0);
}

static ScanOutcome scan_word(Scanner *self) {
    size_t length = 0;
    while (length < self->limit && self->text[length] && !IS_SPACE(self->text[length]))
        length++;
    return scan_take(self, length, 1);
}

/* C leaves a dash within a set to the implementation. Libraries agree on plain ranges. */
static int scan_set_has(const unsigned char *set, size_t count, unsigned char c) {
    int has = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned char low = set[i], high = low;
        if (i + 2 < count && set[i + 1] == '-') {
            i += 2;
            high = set[i];
            if (low > high || low == '-' || high == '-' || (i + 2 < count && set[i + 1] == '-'))
                __dwindle_give_up();
        }
        has |= IS_BETWEEN(c, low, high);
    }
    return has;
}

static ScanOutcome scan_set(Scanner *self) {
    int is_negated = *self->format == '^';
    const char *set = self->format + is_negated;
    size_t count = *set == ']', length = 0;
    for (; set[count] != ']'; count++)
        if (!set[count])
            __dwindle_give_up();
    self->format = set + count + 1;
    while (length < self->limit && self->text[length] &&
           scan_set_has((const unsigned char *)set, count, self->text[length]) != is_negated)
        length++;
    return scan_take(self, length, 1);
}

static ScanOutcome scan_item(Scanner *self, char letter) {
    int is_integer = text_has("diuoxX", letter);
    if (!is_integer && (self->size || !text_has("cs[", letter)))
        __dwindle_give_up();
    if (is_integer || letter == 's')
        scan_spaces(self);
    if (!*self->text)
        return SCAN_RAN_OUT;
    if (is_integer)
        return scan_integer(self, letter);
    return letter == 'c' ? scan_characters(self) : letter == 's' ? scan_word(self) : scan_set(self);
}

/* White space, an ordinary character, or a doubled percent sign. */
static ScanOutcome scan_literal(Scanner *self) {
    char c = *self->format;
    self->format += c == '%' ? 2 : 1;
    if (IS_SPACE(c) || c == '%')
        scan_spaces(self);
    if (IS_SPACE(c))
        return SCAN_MATCHED;
    if (*self->text != c)
        return *self->text ? SCAN_MISMATCHED : SCAN_RAN_OUT;
    self->text++;
    return SCAN_MATCHED;
}

/* Returns the conversion's letter. */
static char scan_specification(Scanner *self, va_list *arguments) {
    int is_suppressed = self->format[1] == '*';
    self->format += 1 + is_suppressed;
    int width = __model_take_width(&self->format);
    self->limit = width ? (size_t)width : NO_LIMIT;
    self->size = __model_take_modifier(&self->format);
    if (!text_has("diuoxXcs[n", *self->format))
        __dwindle_give_up();
    self->target = is_suppressed ? NULL : __builtin_va_arg(*arguments, void *);
    if (!is_suppressed && !self->target)
        __dwindle_give_up();
    return *self->format++;
}

static int scan_string(const char *text, const char *format, va_list arguments) {
    NEED_C_LOCALE();
    Scanner scanner = {.start = text, .text = text, .format = format};
    ScanOutcome outcome = SCAN_MATCHED;
    int converted = 0, assigned = 0;
    va_list rest;
    __builtin_va_copy(rest, arguments);
    while (*scanner.format && outcome == SCAN_MATCHED) {
        if (*scanner.format != '%' || scanner.format[1] == '%') {
            outcome = scan_literal(&scanner);
            continue;
        }
        char letter = scan_specification(&scanner, &rest);
        if (letter != 'n') {
            outcome = scan_item(&scanner, letter);
            converted += outcome == SCAN_MATCHED;
            assigned += outcome == SCAN_MATCHED && scanner.target;
        } else if (scanner.target) {
            __model_store_integer(scanner.target, scanner.size ? scanner.size : sizeof(int),
                                  (size_t)(scanner.text - scanner.start));
        }
    }
    __builtin_va_end(rest);
    SPOIL_ERRNO();
    if (outcome != SCAN_RAN_OUT || assigned)
        return assigned;
    /* After nothing but suppressed conversions, C gives 0 and glibc gives EOF. */
    return converted ? __dwindle_some_int(EOF, 0) : EOF;
}

#define SSCANF_SUMMARY(takes_list)                                                                 \
    SPOIL_ERRNO();                                                                                 \
    SCRAMBLE_TARGETS_##takes_list();                                                               \
    return __dwindle_some_int(EOF, INT_MAX)

#define SSCANF_PAIR(name, twin)                                                                    \
    FORMATTED_PAIR(name, twin, scan_string(text, format, arguments), SSCANF_SUMMARY,               \
                   const char *text, const char *format)

SSCANF_PAIR(sscanf, vsscanf)
SSCANF_PAIR(__isoc99_sscanf, __isoc99_vsscanf)
SSCANF_PAIR(__isoc23_sscanf, __isoc23_vsscanf)
