/* The functions of ctype.h. */
#include "c/library/models.h"

/* C says only that a true result is not 0, and a run needs a value: on Linux, that of glibc. */
#ifdef __linux__
#define CTYPE_TRUE(bit) ((int)CLASS_MASK(bit))
#else
#define CTYPE_TRUE(bit) 1
#endif

/* A negative char is undefined too, but it is passed so often that libraries allow for it. */
#define CTYPE_FUNCTION(name, lowest, result)                                                       \
    int name(int c) {                                                                              \
        NEED_C_LOCALE();                                                                           \
        if (!IS_BETWEEN(c, lowest, 255))                                                           \
            __dwindle_give_up();                                                                   \
        return result;                                                                             \
    }                                                                                              \
    int SUMMARY(name)(int c) {                                                                     \
        return __dwindle_any_int(c);                                                               \
    }

#define CTYPE_CLASS(name, test, bit) CTYPE_FUNCTION(name, -128, test(c) ? CTYPE_TRUE(bit) : 0)

CTYPE_CLASS(isupper, IS_UPPER, 0)
CTYPE_CLASS(islower, IS_LOWER, 1)
CTYPE_CLASS(isalpha, IS_ALPHA, 2)
CTYPE_CLASS(isdigit, IS_DIGIT, 3)
CTYPE_CLASS(isxdigit, IS_XDIGIT, 4)
CTYPE_CLASS(isspace, IS_SPACE, 5)
CTYPE_CLASS(isprint, IS_PRINT, 6)
CTYPE_CLASS(isgraph, IS_GRAPH, 7)
CTYPE_CLASS(isblank, IS_BLANK, 8)
CTYPE_CLASS(iscntrl, IS_CNTRL, 9)
CTYPE_CLASS(ispunct, IS_PUNCT, 10)
CTYPE_CLASS(isalnum, IS_ALNUM, 11)
CTYPE_FUNCTION(tolower, EOF, TO_LOWER(c))
CTYPE_FUNCTION(toupper, EOF, TO_UPPER(c))

int isascii(int c) {
    return IS_BETWEEN(c, 0, 127);
}

int toascii(int c) {
    return c & 127;
}

int tolower_l(int c, void *locale) {
    return __dwindle_any_int(c);
}

int toupper_l(int c, void *locale) {
    return __dwindle_any_int(c);
}
