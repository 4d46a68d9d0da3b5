/* The commands `check` and `prove`: files go through the workers together, and are printed in
 * the order given. */
#ifndef DWINDLE_CLI_BATCH_H
#define DWINDLE_CLI_BATCH_H

#include "cli/arguments.h"
#include "cli/console.h"

Status batch_run(Arena *arena, const Arguments *arguments);

#endif
