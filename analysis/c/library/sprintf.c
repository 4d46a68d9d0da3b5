/* Formatting into strings. The fortified variants ignore the size of the object: where they would
 * stop the program, these make an invalid access. */
#include "c/library/models.h"

#define SPRINTF_RETURN_ANY(size)                                                                   \
    SPOIL_ERRNO();                                                                                 \
    __dwindle_scramble(buffer, size);                                                              \
    __dwindle_scramble_counts(format);                                                             \
    return __dwindle_any_int(0)

#define SPRINTF_SUMMARY(takes_list) SPRINTF_RETURN_ANY(WHOLE_OBJECT)
#define SNPRINTF_SUMMARY(takes_list) SPRINTF_RETURN_ANY(size)

#define SPRINTF_PAIR(name, twin, ...)                                                              \
    FORMATTED_PAIR(name, twin, __model_format(buffer, NO_LIMIT, format, arguments),                \
                   SPRINTF_SUMMARY, char *buffer, ##__VA_ARGS__, const char *format)
#define SNPRINTF_PAIR(name, twin, ...)                                                             \
    FORMATTED_PAIR(name, twin, __model_format(buffer, size, format, arguments), SNPRINTF_SUMMARY,  \
                   char *buffer, size_t size, ##__VA_ARGS__, const char *format)

SPRINTF_PAIR(sprintf, vsprintf)
SPRINTF_PAIR(__sprintf_chk, __vsprintf_chk, int level, size_t room)
SNPRINTF_PAIR(snprintf, vsnprintf)
SNPRINTF_PAIR(__snprintf_chk, __vsnprintf_chk, int level, size_t room)
