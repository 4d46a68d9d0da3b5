/* What the models share. One file of models uses another only through the names declared here:
 * it calls a function, or mentions a standard stream. No other token in it asks for a file.
 *
 * Some macros do nothing unless the user's file needs a certain function, and otherwise use a name
 * from the file that models that function. So `printf` costs a proof nothing for `errno` or for
 * `fmemopen` in a program that has neither. */
#ifndef DWINDLE_C_LIBRARY_MODELS_H
#define DWINDLE_C_LIBRARY_MODELS_H

#include "c/library/primitives.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

typedef void FILE;
typedef __WCHAR_TYPE__ wchar_t;
typedef __WINT_TYPE__ wint_t;

#define EOF (-1)
#define INT_MAX __INT_MAX__
#define SSIZE_MAX __PTRDIFF_MAX__
#define NO_LIMIT ((size_t)-1)
/* No object fills half of the memory, and a string has its terminator too. */
#define LONGEST_STRING ((size_t)SSIZE_MAX - 1)

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define IS_BETWEEN(c, low, high) ((c) >= (low) && (c) <= (high))

/* Of a comparison's result, C specifies only the sign. Libraries and compilers differ on the rest.
 */
static inline int some_with_sign(int difference) {
    if (difference < 0)
        return __dwindle_some_int(-INT_MAX, -1);
    return difference ? __dwindle_some_int(1, INT_MAX) : 0;
}

static inline size_t text_length(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}

static inline int text_has(const char *text, char c) {
    while (*text && *text != c)
        text++;
    return *text != 0;
}

/* The ghosts of strings. For proofs, c/abstract/lower_strings.c says what they mean. The bodies
 * serve a run in which a summary has taken over. */

/* Some number from 0 to the string's length. */
static inline size_t __string_span(const char *text) {
    return __dwindle_some_size(0, LONGEST_STRING);
}

static inline size_t __string_length(const char *text) {
    return __dwindle_some_size(0, LONGEST_STRING);
}

/* A span, which with `takes_digit` is not empty if the string starts with a digit. */
static inline size_t __string_number(const char *text, int takes_digit) {
    return __dwindle_some_size(0, LONGEST_STRING);
}

/* It is at least so long. */
static inline size_t __string_least_length(const char *text) {
    return 0;
}

/* 0 unless it is a literal. */
static inline size_t __string_literal_length(const char *text) {
    return 0;
}

/* As strspn, or else as strcspn. `is_inside` is a constant. */
static inline size_t __string_stretch(const char *text, const char *set, int is_inside) {
    return __dwindle_some_size(0, LONGEST_STRING);
}

/* Scrambles the bytes. If `is_terminated`, `text` is then a string. */
static inline void __string_terminate(char *text, size_t size, int is_terminated) {
    __dwindle_scramble(text, size);
}

/* Some characters of the string may become 0. */
static inline void __string_cut(char *text) {
    __dwindle_scramble(text, WHOLE_OBJECT);
}

/* `bit` is a constant, the class's number in glibc. */
static inline int __string_is_in_class(int c, int bit) {
    return __dwindle_some_int(0, 1);
}

/* Defines a function whose last named parameter is `format`, and its twin that takes a va_list,
 * each with a summary. `result` may use the list `arguments`; `summary` is a macro for a
 * function's body, and is told whether that function takes a list. */
#define FORMATTED_PAIR(name, twin, result, summary, ...)                                           \
    int name(__VA_ARGS__, ...) {                                                                   \
        va_list arguments;                                                                         \
        __builtin_va_start(arguments, format);                                                     \
        int outcome = result;                                                                      \
        __builtin_va_end(arguments);                                                               \
        return outcome;                                                                            \
    }                                                                                              \
    int SUMMARY(name)(__VA_ARGS__, ...) {                                                          \
        summary(0);                                                                                \
    }                                                                                              \
    int twin(__VA_ARGS__, va_list arguments) {                                                     \
        return result;                                                                             \
    }                                                                                              \
    int SUMMARY(twin)(__VA_ARGS__, va_list arguments) {                                            \
        summary(1);                                                                                \
    }

/* Characters, in the "C" locale */

#define IS_DIGIT(c) IS_BETWEEN(c, '0', '9')
#define IS_UPPER(c) IS_BETWEEN(c, 'A', 'Z')
#define IS_LOWER(c) IS_BETWEEN(c, 'a', 'z')
#define IS_ALPHA(c) (IS_LOWER(c) || IS_UPPER(c))
#define IS_ALNUM(c) (IS_ALPHA(c) || IS_DIGIT(c))
#define IS_XDIGIT(c) (IS_DIGIT(c) || IS_BETWEEN(c, 'a', 'f') || IS_BETWEEN(c, 'A', 'F'))
#define IS_BLANK(c) ((c) == ' ' || (c) == '\t')
#define IS_SPACE(c) ((c) == ' ' || IS_BETWEEN(c, '\t', '\r'))
#define IS_PRINT(c) IS_BETWEEN(c, ' ', '~')
#define IS_GRAPH(c) IS_BETWEEN(c, '!', '~')
#define IS_PUNCT(c) (IS_GRAPH(c) && !IS_ALNUM(c))
#define IS_CNTRL(c) (IS_BETWEEN(c, 0, 31) || (c) == 127)
#define TO_LOWER(c) (IS_UPPER(c) ? (c) + ('a' - 'A') : (c))
#define TO_UPPER(c) (IS_LOWER(c) ? (c) - ('a' - 'A') : (c))

#if defined USES_setlocale || defined USES_uselocale
#define NEED_C_LOCALE() __dwindle_give_up()
#else
#define NEED_C_LOCALE() ((void)0)
#endif

/* errno.c. These numbers are the same in glibc, musl, newlib and the BSDs. */

#define EINTR 4
#define EIO 5
#define EBADF 9
#define ENOMEM 12
#define EINVAL 22
#define ERANGE 34

#if defined __APPLE__ || defined __FreeBSD__ || defined __NetBSD__ || defined __OpenBSD__
#define EAGAIN 35
#else
#define EAGAIN 11
#endif

#if defined USES___errno_location || defined USES___errno || defined USES___error ||               \
    defined USES_errno
#define HAS_ERRNO
extern int errno;
#define SET_ERRNO(value) ((void)(errno = (value)))
#else
#define SET_ERRNO(value) ((void)0)
#endif
#define SPOIL_ERRNO() SET_ERRNO(__dwindle_any_int(0))

/* heap.c and exit.c */

void *malloc(size_t size);
void *realloc(void *block, size_t size);
void exit(int status);

/* digits.c */

#define IS_BASE(base) (!(base) || IS_BETWEEN(base, 2, 36))

typedef struct {
    size_t length; /* 0 if the text does not start with a number */
    unsigned long long magnitude;
    int is_negative, has_overflowed;
} ParsedInteger;

/* Takes a sign, a prefix and digits from the first `limit` characters. `base` is as for strtol. */
void __model_parse_integer(const char *text, size_t limit, int base, ParsedInteger *parsed);

/* conversions.c */

/* Passes over a conversion's length modifier. Gives the size of its integer type, or 0 if it has
 * none. */
size_t __model_take_modifier(const char **format);
/* Passes over a width or a precision. Gives 0 if there are no digits. */
int __model_take_width(const char **format);
void __model_store_integer(void *target, size_t size, unsigned long long value);

/* What a scanning function may write: through its further arguments, or through a list. */
#define SCRAMBLE_TARGETS_0() __dwindle_scramble_arguments()
#define SCRAMBLE_TARGETS_1() __dwindle_scramble_kept()

/* format.c */

/* Like vsnprintf, but it gives up on what it does not cover. */
int __model_format(char *buffer, size_t size, const char *format, va_list arguments);

/* standard_streams.c */

extern FILE *stdin, *stdout, *stderr;

/* buffers.c. USE_STREAM does what every operation on a stream may do. The others serve the one
 * memory stream that is followed exactly. */

#if defined USES_fmemopen || defined USES_open_memstream || defined USES_setbuf ||                 \
    defined USES_setvbuf || defined USES_setbuffer
void __model_use_stream(FILE *stream);
#define USE_STREAM(stream) (SPOIL_ERRNO(), __model_use_stream(stream))
#else
#define USE_STREAM(stream) SPOIL_ERRNO()
#endif

#if defined USES_fmemopen || defined USES_open_memstream
#define FOLLOWS_STREAM
int __model_is_followed(FILE *stream);
void __model_append(const void *bytes, size_t size);
void __model_flush(int closes);
/* The next byte, or EOF. */
int __model_take_byte(void);
int __model_has_met_end(void);
#endif

/* Defines a function on a stream by its summary. Only where there is a memory stream to follow does
 * it need a definition too, which gives `result` for that stream. */
#ifdef FOLLOWS_STREAM
#define STREAM_FUNCTION(Type, name, stream, result, summary, ...)                                  \
    Type name(__VA_ARGS__) {                                                                       \
        if (!__model_is_followed(stream))                                                          \
            __dwindle_give_up();                                                                   \
        return result;                                                                             \
    }                                                                                              \
    Type SUMMARY(name)(__VA_ARGS__) {                                                              \
        return summary;                                                                            \
    }
#else
#define STREAM_FUNCTION(Type, name, stream, result, summary, ...)                                  \
    Type name(__VA_ARGS__) {                                                                       \
        return summary;                                                                            \
    }
#endif

/* pushback.c and scanf.c. What a stream gives is an input, unless the program may have put it
 * there. MOVE_STREAM is USE_STREAM for the operations that read, seek or discard. */

#if (defined USES_pipe || defined USES_pipe2 || defined USES_socketpair) && !defined USES_fork
#define HOLDS_BOTH_ENDS
#endif

#if defined USES_fmemopen || defined USES_tmpfile || defined USES_tmpfile64 ||                     \
    (defined HOLDS_BOTH_ENDS && defined USES_fdopen)
#define READS_OWN_OUTPUT
#endif

#if defined USES_ungetc || defined READS_OWN_OUTPUT
#define STREAM_INPUT(type, low, high) __dwindle_some_##type(low, high)
#else
#define STREAM_INPUT(type, low, high) __dwindle_input_##type(low, high)
#endif

/* A definition covers only input that has not been pushed back or written by the program. */
#ifdef READS_OWN_OUTPUT
#define NEED_FRESH_INPUT() __dwindle_give_up()
#elif defined USES_ungetc
void __model_need_no_pushback(void);
#define NEED_FRESH_INPUT() __model_need_no_pushback()
#else
#define NEED_FRESH_INPUT() ((void)0)
#endif

#ifdef USES_ungetc
int __model_pop_character(FILE *stream);
void __model_forget_pushback(void);
#define MOVE_STREAM(stream) (USE_STREAM(stream), __model_forget_pushback())
#else
#define MOVE_STREAM(stream) USE_STREAM(stream)
#endif

#if defined USES_scanf || defined USES___isoc99_scanf || defined USES___isoc23_scanf ||            \
    defined USES_fscanf || defined USES___isoc99_fscanf || defined USES___isoc23_fscanf ||         \
    defined USES_vscanf || defined USES___isoc99_vscanf || defined USES___isoc23_vscanf ||         \
    defined USES_vfscanf || defined USES___isoc99_vfscanf || defined USES___isoc23_vfscanf
#define SCANS_STREAMS
int __model_character_after_scan(FILE *stream);
#define CHARACTER_AFTER_SCAN(stream) __model_character_after_scan(stream)
#endif

#ifdef USES_ungetc
#define NEXT_CHARACTER(stream) __model_pop_character(stream)
#elif defined SCANS_STREAMS
#define NEXT_CHARACTER(stream) CHARACTER_AFTER_SCAN(stream)
#endif

/* source.c */

#if defined USES_feof || defined USES_feof_unlocked || defined USES_ferror ||                      \
    defined USES_ferror_unlocked
#define ASKS_INDICATORS
#endif

enum { SEEK_SET, SEEK_CUR };
enum { STREAM_DESCRIPTOR = -1 };

/* A stream with STREAM_DESCRIPTOR, or a descriptor with a null stream. */
typedef struct {
    FILE *stream;
    int descriptor;
    int is_open;
    int has_ended;             /* for good, unless it is moved back */
    int is_at_end, has_failed; /* the indicators */
    long long position;
} Source;

#define HAS_MORE(source) (!(source)->has_ended && !(source)->is_at_end)

/* Gives up if it cannot be followed. */
Source *__model_source(FILE *stream, int descriptor);
/* It is then in use. */
int __model_unused_descriptor(void);
void __model_close_source(Source *source);
void __model_advance(Source *source, long long count);
void __model_seek(Source *source, long long offset, int origin);
/* Chooses `errno`. */
void __model_fail(void);
void __model_end(Source *source);
/* A read of a stream has got less than it wanted: chooses between the end and an error. */
void __model_fall_short(Source *source);
int __model_next_byte(FILE *stream);

/* ghosts.c */

enum { STOP_UNKNOWN, STOP_AT_END, STOP_BY_ERROR };

int __model_input_is_finite(void);
int __model_has_lost_sources(void);
/* Whether a read may get anything. One that does is then taken. */
int __ghost_has_more(void);
void __ghost_take(int has_taken);
void __ghost_give_back(int has_given);
/* The indicators may have been cleared, and with `may_go_back` any stream may have more to give. */
void __ghost_move(int may_go_back);
/* The stream's address may come to mean another file, and if so a descriptor's number. The argument
 * is a constant. */
void __ghost_close(int frees_descriptor);
/* If so, one of the stream's indicators is set. */
void __ghost_stop(int has_stopped);
int __ghost_stop_reason(void);
/* Whether it is known that the first item of a scan cannot be a mismatch. */
int __ghost_matches_anything(const char *format);

/* A program that reads what it writes has no input that ends. */
#ifdef READS_OWN_OUTPUT
#define STREAM_HAS_MORE() 1
#else
#define STREAM_HAS_MORE() __ghost_has_more()
#endif

#ifdef ASKS_INDICATORS
#define STREAM_STOP(has_stopped) __ghost_stop(has_stopped)
#else
#define STREAM_STOP(has_stopped) ((void)0)
#endif

/* What fortified.c passes its calls on to */

void *memcpy(void *target, const void *source, size_t size);
void *memmove(void *target, const void *source, size_t size);
void *mempcpy(void *target, const void *source, size_t size);
void *memset(void *target, int byte, size_t size);
char *strcpy(char *target, const char *source);
char *stpcpy(char *target, const char *source);
char *strncpy(char *target, const char *source, size_t size);
char *stpncpy(char *target, const char *source, size_t size);
char *strcat(char *target, const char *source);
char *strncat(char *target, const char *source, size_t limit);
size_t strlcpy(char *target, const char *source, size_t size);
size_t strlcat(char *target, const char *source, size_t size);

#endif
