/* What a compiler's name says about it. It is never run. */
#ifndef DWINDLE_CLANG_TOOLCHAIN_H
#define DWINDLE_CLANG_TOOLCHAIN_H

#include "c/read/build.h"

typedef enum {
    FAMILY_UNKNOWN,
    FAMILY_GCC,
    FAMILY_CLANG,
    FAMILY_EITHER, /* `cc` */
} Family;

typedef struct {
    int position;       /* of the compiler among the command's words, after any wrappers */
    const char *name;   /* without its folder */
    const char *prefix; /* "arm-none-eabi"; "" if it has none */
    Family family;
    bool is_for_cpp;
    const char *target;     /* for clang; NULL for this machine, or if it is not known */
    bool is_target_unknown; /* so nothing is known of its types */
    bool is_stand_in;       /* `target` only has the same types */
    bool is_bare_metal;
    const char *headers; /* NULL, or the folder of its own C library */
    Strings flags;       /* that make clang's defaults the compiler's */
} Toolchain;

/* `directory` is where the command runs. */
Toolchain toolchain_of(Arena *arena, const char *directory, Strings words);

/* gcc computes with a wide bit-field in its width, and clang in its declared type. */
void toolchain_doubt_arithmetic(Arena *arena, Family family, Build *build);
/* Adds the doubts about the macros that tell compilers and their versions apart. */
void toolchain_doubt_identity(Arena *arena, Family family, Build *build);
/* Adds those about all other predefined macros. */
void toolchain_doubt_macros(Arena *arena, const Toolchain *self, Build *build);

/* The macros that describe a processor, as for patterns_match. */
extern const char PROCESSOR_MACROS[];

#endif
