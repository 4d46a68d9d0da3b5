/* Text for a terminal: colours, widths and diagnostics. */
#ifndef DWINDLE_REPORT_TERMINAL_H
#define DWINDLE_REPORT_TERMINAL_H

#include "base/diagnostic.h"
#include "base/text.h"
#include "report/document.h"

/* Parameters of the escape sequence that sets the colour. */
#define INK_BOLD "1"
#define INK_FAINT "2"
#define INK_GOOD "1;32"
#define INK_BAD "1;31"
#define INK_DOUBT "1;33"
#define INK_CODE "36"

void terminal_paint(Text *text, TextStyle style, const char *ink, const char *string);

/* The columns that UTF-8 text takes, colours aside. */
int terminal_width(const char *string);

/* Words on one line. Code is coloured, or else keeps its backquotes. */
const char *terminal_words(Arena *arena, const Source *source, const char *words, TextStyle style);

/* Adds `line` after `lead`, wrapped at the style's width and indented to the end of `lead`. */
void terminal_wrap(Text *text, TextStyle style, const char *lead, const char *line);

/* As a compiler prints it: place, message, the source line with a caret, and the fixes. */
void terminal_diagnostic(Text *text, TextStyle style, const char *path, const Source *source,
                         const Diagnostic *diagnostic);
/* Only the place and the message. */
void terminal_diagnostic_line(Text *text, TextStyle style, const char *path, const Source *source,
                              const Diagnostic *diagnostic);

#endif
