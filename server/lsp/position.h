/* The protocol's positions: a line and a number of code units, both counted from 0.
 * A byte that is part of no UTF-8 character is one unit in every encoding. */
#ifndef DWINDLE_LSP_POSITION_H
#define DWINDLE_LSP_POSITION_H

#include "base/source.h"

#include <cjson/cJSON.h>

typedef enum { ENCODING_UTF16, ENCODING_UTF8, ENCODING_UTF32 } Encoding;

/* The first of the client's `general.positionEncodings` that is known, else UTF-16. */
Encoding encoding_choose(const cJSON *offered);
const char *encoding_name(Encoding self);

/* False if the position is malformed. One past the end of its line or of the text means that end,
 * and one inside a character means the character's start. */
bool position_read(const Source *source, Encoding encoding, const cJSON *position, int *offset);
/* False if the range is malformed, or ends before it starts. */
bool range_read(const Source *source, Encoding encoding, const cJSON *range, Span *span);
cJSON *position_write(const Source *source, Encoding encoding, int offset);
cJSON *range_write(const Source *source, Encoding encoding, Span span);

/* Finds positions in the order of the text without measuring a long line again and again. */
typedef struct {
    const Source *source;
    Encoding encoding;
    int offset;
    int line;
    int units;
} Ruler;

Ruler ruler_new(const Source *source, Encoding encoding);
void ruler_move(Ruler *self, int offset);
/* Leaves it at the span's start. */
cJSON *ruler_range(Ruler *self, Span span);

#endif
