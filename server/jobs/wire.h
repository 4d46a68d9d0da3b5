/* What a worker tells its parent. Each function writes its argument or reads into it, as the wire
 * is set up, so the two sides cannot disagree. Both run the same image, which lets a pointer into
 * the option table or a plain struct pass as it is. */
#ifndef DWINDLE_JOBS_WIRE_H
#define DWINDLE_JOBS_WIRE_H

#include "base/text.h"
#include "jobs/answer.h"
#include "jobs/subject.h"
#include "read/loop/file.h"

/* A worker sends any number of steps, then a reply. A later reply replaces it. */
typedef enum { RECORD_NONE, RECORD_STEP, RECORD_REPLY } Record;

typedef struct {
    Text *output; /* NULL when reading */
    Arena *arena; /* for what is read */
    const char *input;
    size_t available;
    bool is_cut_short; /* the input ended early; what was missing reads as zero */
} Wire;

/* Of a value without pointers. */
void wire_plain(Wire *self, void *bytes, size_t size);
void wire_record(Wire *self, Record *record);
void wire_string(Wire *self, const char **string);
void wire_outline(Wire *self, Outline *outline);
/* Saves the worker that proves a loop from parsing it again. */
void wire_put_loop(Arena *arena, Outline *outline, LoopFile *file);
const Loop *wire_take_loop(Arena *arena, const Outline *outline, LoopCandidates *candidates);
/* All but the arena and the steps. */
void wire_answer(Wire *self, Answer *answer);

#endif
