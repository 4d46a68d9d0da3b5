/* One version of an open file, with its settings and what the text alone shows.
 * A result keeps the revision that it was found for. */
#ifndef DWINDLE_LSP_REVISION_H
#define DWINDLE_LSP_REVISION_H

#include "lsp/language.h"

typedef struct {
    Arena *arena;
    int references;
    const Language *language;
    Subject *subject;
    const Source *source;
    Syntax syntax;
    const Essence *essence; /* NULL until it is needed */
} Revision;

/* Takes over the reference to `subject`, whose text `tree` belongs to. */
Revision *revision_new(const Language *language, Subject *subject, const TSTree *tree);
Revision *revision_retain(Revision *self);
/* Accepts NULL. */
void revision_release(Revision *self);

/* Whether they differ only in ordinary comments, spacing and limits, so that a result for the one
 * is a result for the other. */
bool revision_is_alike(Revision *a, Revision *b);

typedef struct {
    Revision *from;
    Revision *to;
} RevisionPair;

/* A SpanMover for a RevisionPair whose two are alike. */
Span revision_move(void *pair, Span span);

#endif
