/* What the user states of a function or a struct. Clauses are no part of what the Code does:
 * c/code/weave.h makes another Code of both. */
#ifndef DWINDLE_C_CODE_CLAUSE_H
#define DWINDLE_C_CODE_CLAUSE_H

#include "base/source.h"
#include "c/code/expression.h"

typedef enum { CLAUSE_REQUIRES, CLAUSE_ASSIGNS, CLAUSE_ENSURES, CLAUSE_FACT } ClauseKind;

/* The `index` of an EXPR_PLACEHOLDER. A fact has its struct as the first argument. */
enum { PLACEHOLDER_RESULT, FIRST_ARGUMENT, FIRST_OLD = FIRST_ARGUMENT + 256 };

/* One conjunct of a `requires`, an `ensures` or a fact, or one location of an `assigns`. */
typedef struct {
    ClauseKind kind;
    int function;       /* NO_INDEX if it is about a struct */
    const char *record; /* that struct, by the name of its Type */
    const char *field;  /* unless it is a fact, the field through which the calls go */
    /* A condition; or the lvalue that may be assigned, and for `\nothing` a constant. NULL if it
     * could not be read. */
    const Expr *value;
    const Expr *count; /* NULL, or how many elements from `value` on may be assigned */
    Exprs olds;        /* what its placeholders from FIRST_OLD on had as values before the call */
    bool is_weakened;  /* it is a `\valid`, and `value` says only that a pointer is not null */
    const char *text;  /* as the user wrote it, with its keyword */
    Place place;
} Clause;

typedef ARRAY(Clause) Clauses;

/* Text that a file other than the source gives for a clause. */
typedef struct {
    ClauseKind kind;
    const char *subject; /* a function, `STRUCT.FIELD`, or of a fact the struct */
    Strings parameters;  /* none, or the names in place of those that are declared */
    const char *text;    /* without the keyword */
    Place place;
} Statement;

typedef ARRAY(Statement) Statements;

#endif
