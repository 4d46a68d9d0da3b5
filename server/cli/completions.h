/* Completion scripts for shells. */
#ifndef DWINDLE_CLI_COMPLETIONS_H
#define DWINDLE_CLI_COMPLETIONS_H

#include "base/text.h"

void completions_bash(Text *text);
void completions_zsh(Text *text);
void completions_fish(Text *text);

#endif
