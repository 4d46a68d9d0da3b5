/* From the tokens of one conjunct or location to its Clause. */
#ifndef DWINDLE_C_READ_CONTRACT_TERMS_H
#define DWINDLE_C_READ_CONTRACT_TERMS_H

#include "c/read/contract_names.h"

/* What a clause can name besides the file's declarations. */
typedef struct {
    const Type *type;   /* of the function; or the struct of a fact, whose fields have names */
    Strings parameters; /* "" for one without a name */
} Signature;

/* Sets the clause's `value` and what belongs to it, unless it returns a flaw. */
Flaw terms_read(const Names *names, const Signature *signature, AcslTokens tokens, Clause *clause);

/* The field of that name, also within nameless ones; or NULL. */
const Expr *terms_member(Arena *arena, const Expr *record, const char *name);

#endif
