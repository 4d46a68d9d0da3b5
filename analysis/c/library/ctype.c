/* The functions of ctype.h. */
#include "c/library/models.h"

/* A negative char is undefined too, but it is passed so often that libraries allow for it. The null
 * character is the same in every locale, and a scan needs it to stop at the end of its string. */
#define CTYPE_FUNCTION(name, lowest, result, some)                                                 \
    int name(int c) {                                                                              \
        NEED_C_LOCALE();                                                                           \
        if (!IS_BETWEEN(c, lowest, 255))                                                           \
            __dwindle_give_up();                                                                   \
        return result;                                                                             \
    }                                                                                              \
    int SUMMARY(name)(int c) {                                                                     \
        return some;                                                                               \
    }

/* True is 1 where a compiler computes it, and a mask in most libraries. */
#define CTYPE_CLASS(name, test, bit)                                                               \
    CTYPE_FUNCTION(name, -128, some_with_sign(test(c)),                                            \
                   ctype_some_truth(__string_is_in_class(c, bit)))
#define CTYPE_CASE(name, result) CTYPE_FUNCTION(name, EOF, result, c ? __dwindle_any_int(c) : 0)

static int ctype_some_truth(int holds) {
    int truth = __dwindle_some_int(1, INT_MAX);
    return holds ? truth : 0;
}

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
CTYPE_CASE(tolower, TO_LOWER(c))
CTYPE_CASE(toupper, TO_UPPER(c))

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
