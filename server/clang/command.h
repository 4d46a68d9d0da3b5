/* From a compiler's command line to the flags with which clang reads the file in the same way. */
#ifndef DWINDLE_CLANG_COMMAND_H
#define DWINDLE_CLANG_COMMAND_H

#include "c/read/build.h"
#include "clang/database.h"

typedef struct {
    Strings flags;
    Build build;
    Strings type_flags;  /* those among `flags` that may change types or arithmetic */
    Strings macro_flags; /* the command's own -D and -U */
} Translation;

/* `own_flags` are the user's, which come last. Of a file that `is_preprocessed`, no macros and
 * headers are wanted. Unless it `asks_clang`, that is taken to know every machine's flags. */
typedef struct {
    Strings own_flags;
    bool is_preprocessed;
    bool asks_clang;
} Circumstances;

Translation command_translate(Arena *arena, const Entry *entry, Circumstances circumstances);

#endif
