/* What is left of a text without its ordinary comments and its spacing. Two texts with one essence
 * mean the same, and each place in the one has its twin in the other. */
#ifndef DWINDLE_LSP_ESSENCE_H
#define DWINDLE_LSP_ESSENCE_H

#include "base/source.h"
#include "base/text.h"

/* Bytes that stand together in the text and in the key. */
typedef struct {
    int in_text;
    int in_key;
} Stretch;

typedef struct {
    Text key;
    ARRAY(Stretch) stretches;
} Essence;

/* Spacing is dropped altogether, so `x y` and `xy` are alike: compare the loops as well. */
Essence essence_of_loop_file(Arena *arena, const Source *source);
/* Spacing becomes one blank or one line break, as for the preprocessor. */
Essence essence_of_c(Arena *arena, const Source *source);

/* The twin in `to` of a span in `from`. Their keys are equal. */
Span essence_move(const Essence *from, const Essence *to, Span span);

#endif
