/* The functions of ctype.h. */
#include "c/library/models.h"

/* A negative char is undefined too, but it is passed so often that libraries allow for it. The null
 * character is the same in every locale, and a scan needs it to stop at the end of its string. */
#define CTYPE_FUNCTION(name, lowest, result, for_null)                                             \
    int name(int c) {                                                                              \
        NEED_C_LOCALE();                                                                           \
        if (!IS_BETWEEN(c, lowest, 255))                                                           \
            __dwindle_give_up();                                                                   \
        return result;                                                                             \
    }                                                                                              \
    int SUMMARY(name)(int c) {                                                                     \
        return c ? __dwindle_any_int(c) : (for_null);                                              \
    }

/* True is 1 where a compiler computes it, and a mask in most libraries. */
#define CTYPE_CLASS(name, test)                                                                    \
    CTYPE_FUNCTION(name, -128, some_with_sign(test(c)), test(0) ? __dwindle_any_int(c) : 0)

CTYPE_CLASS(isupper, IS_UPPER)
CTYPE_CLASS(islower, IS_LOWER)
CTYPE_CLASS(isalpha, IS_ALPHA)
CTYPE_CLASS(isdigit, IS_DIGIT)
CTYPE_CLASS(isxdigit, IS_XDIGIT)
CTYPE_CLASS(isspace, IS_SPACE)
CTYPE_CLASS(isprint, IS_PRINT)
CTYPE_CLASS(isgraph, IS_GRAPH)
CTYPE_CLASS(isblank, IS_BLANK)
CTYPE_CLASS(iscntrl, IS_CNTRL)
CTYPE_CLASS(ispunct, IS_PUNCT)
CTYPE_CLASS(isalnum, IS_ALNUM)
CTYPE_FUNCTION(tolower, EOF, TO_LOWER(c), 0)
CTYPE_FUNCTION(toupper, EOF, TO_UPPER(c), 0)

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
