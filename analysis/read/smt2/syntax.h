/* The S-expressions of an SMT-LIB file, as one array in preorder. Nothing here recurses. */
#ifndef DWINDLE_READ_SMT2_SYNTAX_H
#define DWINDLE_READ_SMT2_SYNTAX_H

#include "base/diagnostic.h"

typedef enum { SEXP_LIST, SEXP_SYMBOL, SEXP_NUMBER, SEXP_STRING } SexpKind;

/* A list's first item is the node after it. */
typedef struct {
    const char *text; /* of an atom, without the bars of a quoted symbol; not NUL-terminated */
    int length;
    SexpKind kind;
    Span span;
    int count; /* of a list's items */
    int size;  /* how many nodes its subtree has, itself included */
} Sexp;

typedef ARRAY(const Sexp *) Sexps;

/* The list of the file's commands, in `scratch`; or NULL, with an error in `arena`. */
const Sexp *sexp_parse(Arena *scratch, const Source *source, Arena *arena, Diagnostics *errors);

static inline const Sexp *sexp_after(const Sexp *self) {
    return self + self->size;
}

/* Item `index` of a list that is long enough. */
const Sexp *sexp_item(const Sexp *self, int index);
bool sexp_is(const Sexp *self, const char *symbol);
bool sexp_same_symbol(const Sexp *a, const Sexp *b);
/* Whether it is a list that starts with `symbol`. */
bool sexp_applies(const Sexp *self, const char *symbol);
/* The operands of `symbol`, however its applications nest; just `self` if it is none. */
Sexps sexp_operands(Arena *arena, const Sexp *self, const char *symbol);

/* Loops over the items of `list` from position `first` on. */
#define SEXP_ITEMS(item, list, first)                                                              \
    for (const Sexp *item = sexp_item((list), (first)); item < sexp_after(list);                   \
         item = sexp_after(item))

#endif
