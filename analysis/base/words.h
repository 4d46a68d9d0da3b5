/* Words are sentences for people, which every output format can render: plain text in which
 * `backquotes` mark code, and which may refer to places in the user's file. */
#ifndef DWINDLE_BASE_WORDS_H
#define DWINDLE_BASE_WORDS_H

#include "base/source.h"

/* `text` as code, whatever it contains: backquotes and control characters are safe. */
const char *words_code(Arena *arena, const char *text);
/* The user's text at `span` as code, on one line, cut short if it is long. */
const char *words_excerpt(Arena *arena, const Source *source, Span span);
/* A reference that is shown as "line 8", and stays right when the line moves. Not inside code. */
const char *words_place(Arena *arena, Span span);

/* "a", "a and b" or "a, b and c" */
const char *words_list(Arena *arena, Strings items);

typedef enum { PIECE_TEXT, PIECE_CODE, PIECE_PLACE } PieceKind;

typedef struct {
    PieceKind kind;
    const char *text; /* of text and code: printable UTF-8 on one line */
    Span span;        /* of a place */
} Piece;

typedef ARRAY(Piece) Pieces;

Pieces words_split(Arena *arena, const char *words);
/* For JSON and other plain text: backquotes stay, and places become "line 8". */
const char *words_plain(Arena *arena, const Source *source, const char *words);
/* The same without the backquotes. */
const char *words_unmarked(Arena *arena, const Source *source, const char *words);

/* Where the text that was at `span` is now. */
typedef Span SpanMover(void *context, Span span);
const char *words_move(Arena *arena, const char *words, SpanMover *move, void *context);

/* Valid UTF-8 that cannot steer a terminal: white space becomes a space, and other control
 * characters, those that reorder text included, become U+FFFD. */
const char *printable(Arena *arena, const char *bytes, int length);

#endif
