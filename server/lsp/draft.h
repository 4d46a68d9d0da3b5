/* The text of an open file while it is edited, with a record of the latest edits. */
#ifndef DWINDLE_LSP_DRAFT_H
#define DWINDLE_LSP_DRAFT_H

#include "base/source.h"

#include <tree_sitter/api.h>

enum { DRAFT_SIZE_LIMIT = 64 << 20 };

/* The bytes of `replaced` became `length` others. */
typedef struct {
    Span replaced;
    int length;
} Edit;

typedef struct {
    Source source;
    Arena *arena; /* of the source, which is edited in place */
    int capacity;
    ARRAY(Edit) edits;
    Arena *edits_arena;
} Draft;

Draft draft_new(void);
void draft_free(Draft *self);

/* False, with no change, if the text would be over the size limit. */
bool draft_replace(Draft *self, Span span, const char *bytes, int length);
/* Moves `span` along the recorded edits; false if one of them changed what it covers. */
bool draft_follow(const Draft *self, Span *span);
void draft_forget_edits(Draft *self);

/* One edit that turns `before` into `after`, in tree-sitter's terms. */
TSInputEdit tree_edit_between(const Source *before, const Source *after);

#endif
