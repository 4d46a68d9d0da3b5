/* error.h of glibc, and err.h of the BSDs. */
#include "c/library/models.h"

typedef void (*NamePrinter)(void);

unsigned error_message_count;
int error_one_per_line;
NamePrinter error_print_progname;

static void message_report(int status) {
#ifdef USES_error_print_progname
    if (error_print_progname)
        error_print_progname();
#endif
#ifdef USES_error_message_count
    error_message_count++;
#endif
    USE_STREAM(NULL);
    if (status)
        exit(status);
}

IF_DECLARED void error(int status, int number, const char *format, ...) {
    __dwindle_scramble_counts(format);
    message_report(status);
}

void error_at_line(int status, int number, const char *file, unsigned line, const char *format,
                   ...) {
#ifdef USES_error_one_per_line
    if (error_one_per_line && __dwindle_some_int(0, 1))
        return;
#endif
    __dwindle_scramble_counts(format);
    message_report(status);
}

#define MESSAGE_WARNS(name, ...)                                                                   \
    IF_DECLARED void name(const char *format, __VA_ARGS__) {                                       \
        __dwindle_scramble_counts(format);                                                         \
        USE_STREAM(NULL);                                                                          \
    }

#define MESSAGE_EXITS(name, ...)                                                                   \
    IF_DECLARED void name(int status, const char *format, __VA_ARGS__) {                           \
        __dwindle_scramble_counts(format);                                                         \
        USE_STREAM(NULL);                                                                          \
        exit(status);                                                                              \
    }

MESSAGE_WARNS(warn, ...)
MESSAGE_WARNS(warnx, ...)
MESSAGE_WARNS(vwarn, va_list arguments)
MESSAGE_WARNS(vwarnx, va_list arguments)
MESSAGE_EXITS(err, ...)
MESSAGE_EXITS(errx, ...)
MESSAGE_EXITS(verr, va_list arguments)
MESSAGE_EXITS(verrx, va_list arguments)
