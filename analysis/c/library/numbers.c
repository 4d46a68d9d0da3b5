/* Numbers from strings. */
#include "c/library/models.h"

static void number_parse(const char *text, char **end, int base, ParsedInteger *parsed) {
    if (!IS_BASE(base))
        __dwindle_give_up();
    const char *start = text;
    while (IS_SPACE(*start))
        start++;
    __model_parse_integer(start, NO_LIMIT, base, parsed);
    if (!parsed->length)
        SPOIL_ERRNO(); /* POSIX allows EINVAL */
    if (end)
        *end = (char *)(parsed->length ? start + parsed->length : text);
}

/* If it `saturates`, a number out of range gives the nearest one. Otherwise it is undefined. */
static long long number_signed(const char *text, char **end, int base, long long largest,
                               int saturates) {
    ParsedInteger parsed;
    number_parse(text, end, base, &parsed);
    if (parsed.has_overflowed ||
        parsed.magnitude > (unsigned long long)largest + parsed.is_negative) {
        if (!saturates)
            __dwindle_give_up();
        SET_ERRNO(ERANGE);
        return parsed.is_negative ? -largest - 1 : largest;
    }
    return (long long)(parsed.is_negative ? -parsed.magnitude : parsed.magnitude);
}

static unsigned long long number_unsigned(const char *text, char **end, int base,
                                          unsigned long long largest) {
    ParsedInteger parsed;
    number_parse(text, end, base, &parsed);
    if (parsed.has_overflowed || parsed.magnitude > largest) {
        SET_ERRNO(ERANGE);
        return largest;
    }
    return parsed.is_negative ? -parsed.magnitude : parsed.magnitude;
}

#define NUMBER_RETURN_ANY(kind, is_stored, is_decimal)                                             \
    if (end && (is_stored))                                                                        \
        *end = (char *)text + __string_number(text, is_decimal);                                   \
    SPOIL_ERRNO();                                                                                 \
    return __dwindle_any_##kind(0)

/* With a wrong base, glibc leaves `*end` alone. */
#define NUMBER_READER(name, Type, kind, value)                                                     \
    Type name(const char *text, char **end, int base) {                                            \
        return (Type)(value);                                                                      \
    }                                                                                              \
    Type SUMMARY(name)(const char *text, char **end, int base) {                                   \
        NUMBER_RETURN_ANY(kind, IS_BASE(base) || __dwindle_some_int(0, 1),                         \
                          !base || IS_BETWEEN(base, 10, 36));                                      \
    }

#define LONG_READER(name)                                                                          \
    NUMBER_READER(name, long, long, number_signed(text, end, base, __LONG_MAX__, 1))
#define LONG_LONG_READER(name)                                                                     \
    NUMBER_READER(name, long long, long_long, number_signed(text, end, base, __LONG_LONG_MAX__, 1))
#define UNSIGNED_LONG_READER(name)                                                                 \
    NUMBER_READER(name, unsigned long, unsigned_long, number_unsigned(text, end, base, -1UL))
#define UNSIGNED_LONG_LONG_READER(name)                                                            \
    NUMBER_READER(name, unsigned long long, unsigned_long_long,                                    \
                  number_unsigned(text, end, base, -1ULL))

LONG_READER(strtol)
LONG_READER(__isoc23_strtol)
LONG_LONG_READER(strtoll)
LONG_LONG_READER(__isoc23_strtoll)
LONG_LONG_READER(strtoimax)
LONG_LONG_READER(__isoc23_strtoimax)
UNSIGNED_LONG_READER(strtoul)
UNSIGNED_LONG_READER(__isoc23_strtoul)
UNSIGNED_LONG_LONG_READER(strtoull)
UNSIGNED_LONG_LONG_READER(__isoc23_strtoull)
UNSIGNED_LONG_LONG_READER(strtoumax)
UNSIGNED_LONG_LONG_READER(__isoc23_strtoumax)

#define DECIMAL_READER(name, Type, kind, largest)                                                  \
    Type name(const char *text) {                                                                  \
        return (Type)number_signed(text, NULL, 10, largest, 0);                                    \
    }                                                                                              \
    Type SUMMARY(name)(const char *text) {                                                         \
        SPOIL_ERRNO();                                                                             \
        return __dwindle_any_##kind(0);                                                            \
    }

DECIMAL_READER(atoi, int, int, INT_MAX)
DECIMAL_READER(atol, long, long, __LONG_MAX__)
DECIMAL_READER(atoll, long long, long_long, __LONG_LONG_MAX__)

/* Passes over an exponent. Covers one that leaves the digits and the scale within `precision`
 * digits, or takes the number beyond every type. */
static double number_raise(const char **text, double digits, int precision, double *scale) {
    ParsedInteger exponent;
    __model_parse_integer(*text + 1, NO_LIMIT, 10, &exponent);
    if (!exponent.length || exponent.has_overflowed)
        __dwindle_give_up();
    *text += 1 + exponent.length;
    if (digits != 0 && !exponent.is_negative &&
        exponent.magnitude > __DBL_MAX_10_EXP__ + __DBL_DIG__) {
        SET_ERRNO(ERANGE);
        return __builtin_inf();
    }
    double limit = 1;
    while (precision--)
        limit *= 10;
    double *raised = exponent.is_negative ? scale : &digits;
    for (unsigned long long i = 0; i < exponent.magnitude; i++) {
        *raised *= 10;
        if (*raised == 0 || *raised > limit)
            __dwindle_give_up();
    }
    return digits;
}

/* Covers decimals with at most `precision` digits. Their digits and their power of ten are
 * exact in the type, so that one division gives the correctly rounded result. */
static double number_split(const char *text, char **end, int precision, double *scale) {
    NEED_C_LOCALE();
    while (IS_SPACE(*text))
        text++;
    int is_negative = *text == '-', has_point = 0, count = 0;
    double digits = 0;
    *scale = 1;
    for (text += is_negative || *text == '+';; text++) {
        if (*text == '.' && !has_point) {
            has_point = 1;
        } else if (IS_DIGIT(*text) && count < precision) {
            count++;
            digits = digits * 10 + (*text - '0');
            *scale *= has_point ? 10 : 1;
        } else {
            break;
        }
    }
    if (!count || IS_DIGIT(*text) || text_has("xX", *text))
        __dwindle_give_up();
    if (text_has("eE", *text))
        digits = number_raise(&text, digits, precision, scale);
    if (end)
        *end = (char *)text;
    return is_negative ? -digits : digits;
}

#define FRACTION_READER(name, Type, precision)                                                     \
    Type name(const char *text, char **end) {                                                      \
        double scale, digits = number_split(text, end, precision, &scale);                         \
        return (Type)digits / (Type)scale;                                                         \
    }                                                                                              \
    Type SUMMARY(name)(const char *text, char **end) {                                             \
        NUMBER_RETURN_ANY(Type, 1, 1);                                                             \
    }

FRACTION_READER(strtod, double, __DBL_DIG__)
FRACTION_READER(strtof, float, __FLT_DIG__)

long double strtold(const char *text, char **end) {
    NUMBER_RETURN_ANY(long_double, 1, 1);
}

double atof(const char *text) {
    double scale, digits = number_split(text, NULL, __DBL_DIG__, &scale);
    return digits / scale;
}

double SUMMARY(atof)(const char *text) {
    SPOIL_ERRNO();
    return __dwindle_any_double(0);
}
