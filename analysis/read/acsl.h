/* The tokens and clauses of ACSL's function contracts. c/read gives them their meaning. */
#ifndef DWINDLE_READ_ACSL_H
#define DWINDLE_READ_ACSL_H

#include "read/annotations.h"

typedef enum { ACSL_NAME, ACSL_NUMBER, ACSL_CHARACTER, ACSL_SYMBOL } AcslKind;

typedef struct {
    AcslKind kind;
    const char *text; /* a name may start with a backslash; `≤` and the like are in ASCII */
    Span span;
    bool starts_line;
} AcslToken;

typedef ARRAY(AcslToken) AcslTokens;
typedef ARRAY(AcslTokens) AcslParts;

typedef struct {
    AcslTokens tokens; /* from its keyword, without the semicolon */
    bool is_in_behavior;
} AcslClause;

/* The clauses in the annotations that stand before one piece of code. */
typedef struct {
    ARRAY(AcslClause) clauses;
    int code; /* the offset of that */
} AcslContract;

typedef ARRAY(AcslContract) AcslContracts;

AcslTokens acsl_tokenize(Arena *arena, const char *text);
/* Whether it is one of the `choices`, which have spaces between them. */
bool acsl_token_is(const AcslToken *self, const char *choices);
/* With one space wherever there is any. */
const char *acsl_text(Arena *arena, AcslTokens tokens);
AcslTokens acsl_slice(AcslTokens tokens, int start, int end);

/* In order. Other annotations are left out, unless their first word is a misspelt keyword. */
AcslContracts acsl_find_contracts(Arena *arena, const Source *source);
/* `requires`, `assigns` or `ensures` if the word is close to it; otherwise NULL. */
const char *acsl_keyword_like(const char *word);

/* The operands of the outermost `&&`, or else the whole; without the predicate's names. */
AcslParts acsl_conjuncts(Arena *arena, AcslTokens predicate);
/* What an `assigns` lists, without its `\from`. */
AcslParts acsl_locations(Arena *arena, AcslTokens list);

#endif
