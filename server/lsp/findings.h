/* What a worker's reading adds to what the text alone shows: names that do not resolve, loops
 * inside macros, goals that the preprocessor skips. Findings follow the edits until the next
 * reading, so that lenses and squiggles do not flicker. All zeroes is none. */
#ifndef DWINDLE_LSP_FINDINGS_H
#define DWINDLE_LSP_FINDINGS_H

#include "lsp/draft.h"
#include "lsp/revision.h"

typedef struct {
    Arena *arena;
    Diagnostics diagnostics;
    Sites hidden;  /* goals that only the worker sees */
    Sites skipped; /* goals that only the text shows */
} Findings;

/* Of a revision whose subject has been read. The caller deletes the arena. */
Findings findings_of(const Revision *revision);
/* Drops what the draft's edits have touched, and moves the rest. */
void findings_follow(Findings *self, const Draft *draft);

/* These two put the findings together with the syntax, in the order of the text. */
Sites findings_sites(Arena *arena, const Findings *self, const Syntax *syntax);
Diagnostics findings_diagnostics(Arena *arena, const Findings *self, const Syntax *syntax);

/* The site of each of the outline's questions. */
Sites outline_sites(Arena *arena, const Outline *outline);
void sites_mark_namesakes(Arena *arena, Sites sites);
/* Whether both are one goal of one text. A property is known by its name, so that it stays the
 * same while it is edited; one with a namesake, by its place as well. */
bool site_is_same(const Site *a, const Site *b);
/* The position of `site` among `sites`, or -1. */
int sites_find(Sites sites, const Site *site);

#endif
