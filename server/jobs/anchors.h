/* Keeps the places in a stored answer right while text is added and removed elsewhere.
 *
 * An anchor is a stretch of whole lines that moves as one: a function, a clause or a property. A
 * place is known by the anchor that it lies in, and can be found again for as long as nothing
 * moves within that. */
#ifndef DWINDLE_JOBS_ANCHORS_H
#define DWINDLE_JOBS_ANCHORS_H

#include "jobs/answer.h"
#include "jobs/wire.h"

typedef struct {
    Digest identity;  /* of its name and of what lies where in it */
    const char *file; /* NULL for the subject's own */
    int first_line;
    int last_line;
    Span span; /* in the subject's own */
} Anchor;

typedef ARRAY(Anchor) Anchors;

typedef struct AnchorTable AnchorTable;

/* It borrows the subject and the Code. */
AnchorTable *anchor_table_new(Arena *arena, const Subject *subject, const Code *code);

/* Those of the places in the answer. False if one has none. */
bool anchors_of_answer(Arena *arena, const AnchorTable *table, const Answer *answer,
                       Anchors *found);
/* Moves the places of an answer from where `old` has them to where the table does. False if one of
 * those anchors is gone or has changed. */
bool anchors_move_answer(const AnchorTable *table, Anchors old, Answer *answer);

void anchors_wire(Wire *wire, Anchors *anchors);

#endif
