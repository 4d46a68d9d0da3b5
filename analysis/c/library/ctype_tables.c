/* The tables behind the macros of glibc's ctype.h, with indices from -128 to 255. They are filled
 * at their first use, so that proofs never see their contents. */
#include "c/library/models.h"

/* The mask of glibc's class number `bit`, which it keeps in network byte order. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define CLASS_MASK(bit) (1U << (bit))
#else
#define CLASS_MASK(bit) (1U << ((bit) ^ 8))
#endif

#define TABLE_BIT(test, bit) (test(c) ? CLASS_MASK(bit) : 0)

static unsigned short table_classes(int c) {
    return TABLE_BIT(IS_UPPER, 0) | TABLE_BIT(IS_LOWER, 1) | TABLE_BIT(IS_ALPHA, 2) |
           TABLE_BIT(IS_DIGIT, 3) | TABLE_BIT(IS_XDIGIT, 4) | TABLE_BIT(IS_SPACE, 5) |
           TABLE_BIT(IS_PRINT, 6) | TABLE_BIT(IS_GRAPH, 7) | TABLE_BIT(IS_BLANK, 8) |
           TABLE_BIT(IS_CNTRL, 9) | TABLE_BIT(IS_PUNCT, 10) | TABLE_BIT(IS_ALNUM, 11);
}

#define CTYPE_TABLE(name, Entry, entry)                                                            \
    const Entry **name(void) {                                                                     \
        static Entry entries[384];                                                                 \
        static const Entry *origin;                                                                \
        NEED_C_LOCALE();                                                                           \
        if (!origin) {                                                                             \
            for (int c = -128; c < 256; c++)                                                       \
                entries[c + 128] = (entry);                                                        \
            origin = entries + 128;                                                                \
        }                                                                                          \
        return &origin;                                                                            \
    }                                                                                              \
    const Entry **SUMMARY(name)(void) {                                                            \
        return __dwindle_any_pointer(0);                                                           \
    }

CTYPE_TABLE(__ctype_b_loc, unsigned short, IS_BETWEEN(c, 0, 127) ? table_classes(c) : 0)
CTYPE_TABLE(__ctype_tolower_loc, __INT32_TYPE__, c < EOF ? c + 256 : TO_LOWER(c))
CTYPE_TABLE(__ctype_toupper_loc, __INT32_TYPE__, c < EOF ? c + 256 : TO_UPPER(c))
