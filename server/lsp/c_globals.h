/* The names that C text declares for the whole file, as tree-sitter-c sees them. It reads no
 * header and expands no macro. */
#ifndef DWINDLE_LSP_C_GLOBALS_H
#define DWINDLE_LSP_C_GLOBALS_H

#include "base/dictionary.h"
#include "read/lexemes.h"

typedef struct {
    Span name;
    Span declaration;
    LexemeKind kind; /* a variable, a constant or a macro */
} Global;

typedef struct {
    ARRAY(Global *) list; /* each name once; a definition wins over an `extern` declaration */
    Dictionary by_name;
} Globals;

/* `tree` may be NULL. */
Globals c_find_globals(Arena *arena, const Source *source, const TSTree *tree);

#endif
