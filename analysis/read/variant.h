/* Reading `//@ loop variant EXPRESSION;`. As with LTL properties it takes two steps: variants_find
 * needs only the text, and variants_resolve the program, translated together with variants_names.
 */
#ifndef DWINDLE_READ_VARIANT_H
#define DWINDLE_READ_VARIANT_H

#include "model/program.h"
#include "read/annotations.h"
#include "read/ltl/tokens.h"

/* What a variant reads: a variable, a place in memory, or the distance of two pointers. */
typedef struct {
    const char *name;
    const Term *value; /* over the program's variables and the variant's inputs */
} Operand;

typedef struct {
    Span span;             /* from `loop` to `;` */
    Annotation annotation; /* that it stands in */
    LtlTokens tokens;      /* of the expression, and then the `;` or LTL_END */
    /* The rest is known once it is resolved. */
    int loop;
    const char *text;
    const Term *function; /* over exact integers; variable i is operand i */
    ARRAY(Operand) operands;
    Inputs inputs;
} Variant;

typedef ARRAY(Variant) Variants;

Variants variants_find(Arena *arena, const Source *source);

/* The words that may be macros or enum constants. They go last among the program's atoms. */
Strings variants_names(Arena *arena, Variants variants);

/* The variants that are well formed and belong to a loop. Each other one gets a warning. */
Variants variants_resolve(Arena *arena, const Source *source, Variants variants,
                          const Program *program, Diagnostics *diagnostics);

/* Reads an expression without named constants as a variant of the loop; false if it is none. */
bool variant_from_text(Arena *arena, const char *text, const Program *program, int loop,
                       Variant *variant);

/* variant_expression.c */

/* The name or the `sizeof(...)` that starts at the token, or NULL. Sets *end, unless that is NULL,
 * to the token after it. */
const char *variant_constant_at(Arena *arena, const LtlToken *token, const LtlToken **end);
/* Reads the tokens of a variant whose loop is set; false after a warning. `names` are the texts of
 * the program's last atoms. */
bool variant_read_expression(Arena *arena, Variant *self, const Program *program, Strings names,
                             Diagnostics *diagnostics);

#endif
