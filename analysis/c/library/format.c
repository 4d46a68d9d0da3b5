/* The formats of printf: integers, characters, strings and counts. It gives up on floating point,
 * pointers, wide characters, numbered arguments, and whatever C leaves undefined. */
#include "c/library/models.h"

#define FORMAT_LONGEST 30000 /* fits in any int */

typedef struct {
    char *buffer;
    size_t room;   /* for characters, without the terminator */
    size_t length; /* of the whole result so far */
} FormatOutput;

typedef struct {
    int is_left, pads_with_zeroes, is_alternative;
    char positive_sign;   /* or 0 */
    int width, precision; /* a negative precision stands for none */
    size_t size;          /* from the length modifier, or 0 */
    char letter;
} FormatConversion;

static void format_put(FormatOutput *output, const char *bytes, size_t count) {
    if (output->length < output->room)
        __dwindle_copy(output->buffer + output->length, bytes,
                       LESSER(count, output->room - output->length));
    output->length += count;
}

static void format_pad(FormatOutput *output, char c, int count) {
    if (count <= 0)
        return;
    if (output->length < output->room)
        __dwindle_fill(output->buffer + output->length, c,
                       LESSER((size_t)count, output->room - output->length));
    output->length += count;
}

/* The prefix, then zeroes, then the body, with spaces on one side to fill the width. */
static void format_field(FormatOutput *output, const FormatConversion *conversion,
                         const char *prefix, int zeroes, const char *body, size_t length) {
    if (length > FORMAT_LONGEST)
        __dwindle_give_up();
    int prefix_length = (int)text_length(prefix, NO_LIMIT);
    int spaces = conversion->width - prefix_length - zeroes - (int)length;
    if (conversion->pads_with_zeroes && !conversion->is_left && conversion->precision < 0 &&
        spaces > 0) {
        zeroes += spaces;
        spaces = 0;
    }
    format_pad(output, ' ', conversion->is_left ? 0 : spaces);
    format_put(output, prefix, prefix_length);
    format_pad(output, '0', zeroes);
    format_put(output, body, length);
    format_pad(output, ' ', conversion->is_left ? spaces : 0);
}

static int format_take_star(const char **format, va_list *arguments) {
    int value = __builtin_va_arg(*arguments, int);
    if (!IS_BETWEEN(value, -FORMAT_LONGEST, FORMAT_LONGEST))
        __dwindle_give_up();
    ++*format;
    return value;
}

/* `format` points after the percent sign. Returns the place after the conversion. */
static const char *format_parse(const char *format, va_list *arguments,
                                FormatConversion *conversion) {
    *conversion = (FormatConversion){.precision = -1};
    for (;; format++) {
        if (*format == '-')
            conversion->is_left = 1;
        else if (*format == '0')
            conversion->pads_with_zeroes = 1;
        else if (*format == '#')
            conversion->is_alternative = 1;
        else if (*format == '+' || *format == ' ')
            conversion->positive_sign = conversion->positive_sign == '+' ? '+' : *format;
        else
            break;
    }
    int width = *format == '*' ? format_take_star(&format, arguments) : __model_take_width(&format);
    conversion->is_left |= width < 0;
    conversion->width = width < 0 ? -width : width;
    if (*format == '.') {
        format++;
        conversion->precision =
            *format == '*' ? format_take_star(&format, arguments) : __model_take_width(&format);
    }
    conversion->size = __model_take_modifier(&format);
    conversion->letter = *format;
    return format + 1;
}

static long long format_take_signed(va_list *arguments, size_t size) {
    if (size > sizeof(long))
        return __builtin_va_arg(*arguments, long long);
    if (size > sizeof(int))
        return __builtin_va_arg(*arguments, long);
    int value = __builtin_va_arg(*arguments, int);
    return size == sizeof(char) ? (signed char)value : size == sizeof(short) ? (short)value : value;
}

static void format_integer(FormatOutput *output, const FormatConversion *conversion,
                           va_list *arguments) {
    size_t size = conversion->size ? conversion->size : sizeof(int);
    long long value = format_take_signed(arguments, size);
    unsigned long long magnitude = (unsigned long long)value;
    char letter = conversion->letter, prefix[3] = {0};
    unsigned base = letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
    if (conversion->is_alternative && base == 10)
        __dwindle_give_up();
    if (letter == 'd' || letter == 'i') {
        prefix[0] = value < 0 ? '-' : conversion->positive_sign;
        magnitude = value < 0 ? -magnitude : magnitude;
    } else {
        magnitude &= -1ULL >> 8 * (sizeof magnitude - size);
    }
    if (conversion->is_alternative && base == 16 && magnitude) {
        prefix[0] = '0';
        prefix[1] = letter;
    }
    const char *alphabet = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    char digits[3 * sizeof magnitude];
    int count = 0;
    for (; magnitude; magnitude /= base)
        digits[sizeof digits - ++count] = alphabet[magnitude % base];
    int zeroes = (conversion->precision < 0 ? 1 : conversion->precision) - count;
    if (zeroes <= 0)
        zeroes = conversion->is_alternative && base == 8;
    format_field(output, conversion, prefix, zeroes, digits + sizeof digits - count, count);
}

static void format_text(FormatOutput *output, const FormatConversion *conversion,
                        va_list *arguments) {
    if (conversion->size || conversion->pads_with_zeroes || conversion->is_alternative)
        __dwindle_give_up();
    if (conversion->letter == 'c') {
        char c = (char)__builtin_va_arg(*arguments, int);
        format_field(output, conversion, "", 0, &c, 1);
        return;
    }
    const char *text = __builtin_va_arg(*arguments, const char *);
    if (!text)
        __dwindle_give_up();
    size_t limit = conversion->precision < 0 ? NO_LIMIT : (size_t)conversion->precision;
    format_field(output, conversion, "", 0, text, text_length(text, limit));
}

static void format_convert(FormatOutput *output, const FormatConversion *conversion,
                           va_list *arguments) {
    if (text_has("diuxXo", conversion->letter))
        format_integer(output, conversion, arguments);
    else if (text_has("sc", conversion->letter))
        format_text(output, conversion, arguments);
    else if (conversion->letter == 'n')
        __model_store_integer(__builtin_va_arg(*arguments, void *),
                              conversion->size ? conversion->size : sizeof(int), output->length);
    else
        __dwindle_give_up();
}

int __model_format(char *buffer, size_t size, const char *format, va_list arguments) {
    FormatOutput output = {buffer, size ? size - 1 : 0, 0};
    va_list rest;
    __builtin_va_copy(rest, arguments);
    while (*format) {
        if (*format != '%' || format[1] == '%') {
            format_put(&output, format, 1);
            format += *format == '%' ? 2 : 1;
        } else {
            FormatConversion conversion;
            format = format_parse(format + 1, &rest, &conversion);
            format_convert(&output, &conversion, &rest);
        }
        if (output.length > FORMAT_LONGEST)
            __dwindle_give_up();
    }
    __builtin_va_end(rest);
    if (size)
        buffer[LESSER(output.length, output.room)] = 0;
    return (int)output.length;
}
