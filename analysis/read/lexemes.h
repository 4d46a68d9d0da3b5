/* The tokens of loop files and of `ltl` comments as an editor needs them: what each one is, what it
 * refers to, and the space that belongs before it. Broken text has them too. */
#ifndef DWINDLE_READ_LEXEMES_H
#define DWINDLE_READ_LEXEMES_H

#include "model/formula.h"
#include "read/loop/file.h"

typedef enum {
    LEXEME_KEYWORD,
    LEXEME_VARIABLE,
    LEXEME_PRIMED,
    LEXEME_CONSTANT, /* of an enum */
    LEXEME_MACRO,
    LEXEME_MEMBER,
    LEXEME_PROPERTY, /* a property's name */
    LEXEME_NUMBER,
    LEXEME_OPERATOR,
    LEXEME_COMMENT,
    LEXEME_SETTING, /* `#@ rank`, or the whole of another `#@` line */
    LEXEME_OTHER,
} LexemeKind;

typedef enum { SPACING_AS_WRITTEN, SPACING_NONE, SPACING_ONE } Spacing;

typedef struct {
    Span span;
    LexemeKind kind;
    Spacing spacing; /* after an earlier lexeme on its line */
    /* Shared by all that name one thing, or a variable and its primed twin; 0 for the others. */
    int symbol;
    bool is_declaration;
    bool is_disabled; /* it is part of the text of an `!ipath` */
    bool is_unread;   /* the reader passes over it, so its line must stay as it is */
    bool is_in_atom;  /* what follows it is C, inside `AP(...)` */
} Lexeme;

typedef ARRAY(Lexeme) Lexemes;

/* All of the text but its blanks. A variable's symbol is its number plus 1. */
Lexemes lexemes_of_loop_file(Arena *arena, const Source *source, const TSTree *tree,
                             const LoopFile *file);

/* Those of the properties that ltl_read_annotations found. Each name in an atom is a variable. */
Lexemes lexemes_of_properties(Arena *arena, const Source *source, const Properties *properties);

/* The last one that starts before `offset`, or NULL. */
const Lexeme *lexemes_before(Lexemes self, int offset);
/* The name that `offset` is on or just after, or NULL. */
const Lexeme *lexemes_name_at(Lexemes self, int offset);

#endif
