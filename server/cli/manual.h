/* The help text, the manual page, the reference table and the shell completions, all made from
 * the option table. */
#ifndef DWINDLE_CLI_MANUAL_H
#define DWINDLE_CLI_MANUAL_H

#include "cli/console.h"

/* `topic` is NULL for the help text. */
Status manual_print(Arena *arena, const char *topic);

#endif
