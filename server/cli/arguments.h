/* What the command line asks for. */
#ifndef DWINDLE_CLI_ARGUMENTS_H
#define DWINDLE_CLI_ARGUMENTS_H

#include "model/options.h"

typedef enum { COMMAND_PROVE, COMMAND_CHECK, COMMAND_LSP, COMMAND_HELP, COMMAND_VERSION } Command;

typedef struct {
    Command command;
    Settings flags;
    Strings files; /* for COMMAND_HELP: the topic, if there is one */
} Arguments;

/* `words` lacks the program's name. Returns NULL, or what is wrong with them. */
const char *arguments_parse(Arena *arena, int count, char *const *words, Arguments *result);

#endif
