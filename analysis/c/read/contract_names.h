/* What the names in a contract stand for: the unit's declarations at file scope, and its macros. */
#ifndef DWINDLE_C_READ_CONTRACT_NAMES_H
#define DWINDLE_C_READ_CONTRACT_NAMES_H

#include "c/read/reader.h"
#include "read/acsl.h"

typedef struct {
    Reader *reader;
    Dictionary declarations; /* to cursors; a tag comes with its keyword: "struct node" */
    Dictionary macros;
} Names;

/* Why a clause was not read. */
typedef struct {
    const char *message; /* NULL if it was */
    Span span;
    bool is_unsupported; /* it may well be right */
} Flaw;

/* The unit must have its preprocessing record. */
Names names_new(Reader *reader, Cursors declarations);
/* NULL if there is none. */
const CXCursor *names_find(const Names *self, const char *name);
/* A struct or union with that tag, or that a typedef of that name stands for; or NULL. */
const CXCursor *names_find_record(const Names *self, const char *name);

/* Replaces the macros that have no parameters. Each token gets the span of the macro's use. */
AcslTokens names_expand(const Names *self, AcslTokens tokens, Flaw *flaw);

/* The type that the tokens from `*at` on spell, which are then passed over; or NULL. */
const Type *names_take_type(const Names *self, AcslTokens tokens, int *at);

#endif
