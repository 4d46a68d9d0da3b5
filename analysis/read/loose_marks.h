/* Comments that are meant as annotations, although their `@` does not follow the comment's mark at
 * once: `// @ ltl`, `///@ ltl`, or a line of a documentation comment. Documentation has `@` words
 * of its own, so such a line counts only if it goes on as one of our clauses does. */
#ifndef DWINDLE_READ_LOOSE_MARKS_H
#define DWINDLE_READ_LOOSE_MARKS_H

#include "base/source.h"

typedef enum {
    LOOSE_NOTHING,
    LOOSE_MARK,     /* an `@`, and then something else */
    LOOSE_CLAUSE,   /* an `@`, and then `ltl …`, `loop …` or a contract's clause */
    LOOSE_UNMARKED, /* a property, `loop endless;` or `loop accept`, without the `@` */
} LooseKind;

/* What one line of a comment's text begins with. Moves `line` past the margin and the `@`. */
LooseKind loose_mark_read(const Source *source, Span *line);

#endif
