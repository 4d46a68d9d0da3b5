/* What the formats of printf and scanf have in common. */
#include "c/library/models.h"

size_t __model_take_modifier(const char **format) {
    const char *at = *format;
    int is_doubled = (*at == 'h' || *at == 'l') && at[1] == *at;
    size_t size = *at == 'h'                 ? (is_doubled ? sizeof(char) : sizeof(short))
                  : *at == 'l'               ? (is_doubled ? sizeof(long long) : sizeof(long))
                  : *at == 'j'               ? sizeof(__INTMAX_TYPE__)
                  : *at == 'z' || *at == 't' ? sizeof(size_t)
                                             : 0;
    if (size)
        *format += 1 + is_doubled;
    return size;
}

int __model_take_width(const char **format) {
    int width = 0;
    for (; IS_DIGIT(**format); ++*format) {
        if (width >= 1000)
            __dwindle_give_up();
        width = width * 10 + (**format - '0');
    }
    return width;
}

void __model_store_integer(void *target, size_t size, unsigned long long value) {
    if (size == sizeof(char))
        *(signed char *)target = (signed char)value;
    else if (size == sizeof(int))
        *(int *)target = (int)value;
    else if (size == sizeof(short))
        *(short *)target = (short)value;
    else if (size == sizeof(long))
        *(long *)target = (long)value;
    else
        *(long long *)target = (long long)value;
}
