/* Pieces of generated C. Whatever a user's text holds, it stays text in them. */
#ifndef DWINDLE_REPORT_C_TEXT_H
#define DWINDLE_REPORT_C_TEXT_H

#include "base/text.h"
#include "c/run/machine.h"

/* Of a name in C. */
bool c_is_name_character(char character);

/* A string literal. */
const char *c_string(Arena *arena, const char *bytes, int64_t length);
/* A constant for an integer or a floating value of the type. */
const char *c_number(Arena *arena, const Type *type, Datum value);
/* What follows `#include` for an absolute path; NULL if C cannot say it. */
const char *c_header_name(Arena *arena, const char *path);
/* For a comment, on one line. */
const char *c_remark(Arena *arena, const char *text);
/* One word of a shell's command that stands in a comment. */
const char *c_shell_word(Arena *arena, const char *word);

/* Whether c_declaration gives the type itself, so that its fields can be named. */
bool c_can_spell(const Type *type);
/* Declares `name`, which may be "" or a declarator, without qualifiers. A pointer to what has no
 * name points to void, and such a struct becomes one of as many bytes. */
const char *c_declaration(Arena *arena, const Type *type, const char *name);
const char *c_pointer_declaration(Arena *arena, const Type *target, const char *name);

#endif
