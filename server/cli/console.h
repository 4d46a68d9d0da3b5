/* Standard output and standard error, and the exit status. */
#ifndef DWINDLE_CLI_CONSOLE_H
#define DWINDLE_CLI_CONSOLE_H

#include "report/document.h"

typedef enum { STATUS_OK, STATUS_REFUTED, STATUS_BAD_INPUT, STATUS_UNDECIDED } Status;

/* Bad input wins over a refutation, and that over no decision. */
Status status_worst(Status a, Status b);

/* Colour on a terminal, unless NO_COLOR is set; the width of the terminal, or a fixed one. */
TextStyle console_style(int descriptor);
/* Whether it is a terminal that can redraw a line. */
bool console_is_interactive(int descriptor);

/* Writes to standard output at once. If that fails, says so and returns false. */
bool console_print(const char *text);
/* Writes words to standard error that do not change the exit status. */
void console_note(Arena *arena, const char *words);
/* Both write words to standard error, and return STATUS_BAD_INPUT. */
Status console_error(Arena *arena, const char *words);
Status console_usage_error(Arena *arena, const char *words);

#endif
