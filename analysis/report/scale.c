#include "report/scale.h"

#include <math.h>
#include <string.h>

enum { FAR = 1000, PRECISION = 100000, MOST_TICKS = 10 };
enum { LONGEST_NUMBER = 40, FIRST_DIGITS = 12, LAST_DIGITS = 6 };

void scale_include(Interval *range, Num value) {
    Interval point = interval_between(value, value);
    *range = range->has_low ? interval_join(*range, point) : point;
}

cJSON *scale_position(Interval range, Num value) {
    Num width = num_subtract(range.high, range.low);
    if (num_is_zero(width))
        return cJSON_CreateNumber(0.5);
    Num position = num_divide(num_subtract(value, range.low), width);
    if (num_less(num_of(FAR), num_abs(position)))
        return cJSON_CreateNull();
    return cJSON_CreateNumber(round(num_to_double(position) * PRECISION) / PRECISION);
}

static const char *integer_label(Arena *arena, Num value) {
    const char *digits = num_string(arena, value);
    size_t length = strlen(digits);
    if (length <= LONGEST_NUMBER)
        return digits;
    return arena_format(arena, "%.*s…%s (%zu digits)", FIRST_DIGITS, digits,
                        digits + length - LAST_DIGITS, length - (digits[0] == '-'));
}

const char *scale_label(Arena *arena, Num value) {
    const char *numerator = integer_label(arena, num_numerator(value));
    if (num_is_integer(value))
        return numerator;
    return arena_format(arena, "%s/%s", numerator, integer_label(arena, num_denominator(value)));
}

/* The least of 1, 2, 5, 10, 20 and so on that leaves few enough ticks. */
static Num tick_distance(Arena *arena, Interval range) {
    Num least = num_ceiling(num_divide(num_subtract(range.high, range.low), num_of(MOST_TICKS)));
    size_t length = strlen(num_string(arena, least));
    const char *digits = arena_format(arena, "1%0*d", (int)length, 0);
    Num power;
    num_parse(digits, length, &power);
    int factor = 1;
    while (num_less(num_multiply(power, num_of(factor)), least))
        factor = factor == 2 ? 5 : 2 * factor;
    return num_multiply(power, num_of(factor));
}

cJSON *scale_ticks(Arena *arena, Interval range) {
    cJSON *ticks = cJSON_CreateArray();
    Num distance = tick_distance(arena, range);
    for (Num at = num_multiply(num_ceiling(num_divide(range.low, distance)), distance);
         !num_less(range.high, at); at = num_add(at, distance)) {
        cJSON *tick = cJSON_CreateArray();
        cJSON_AddItemToArray(tick, scale_position(range, at));
        cJSON_AddItemToArray(tick, cJSON_CreateString(scale_label(arena, at)));
        cJSON_AddItemToArray(ticks, tick);
    }
    return ticks;
}
