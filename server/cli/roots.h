/* Names for files that depend neither on the working folder nor on where a checkout lies. */
#ifndef DWINDLE_CLI_ROOTS_H
#define DWINDLE_CLI_ROOTS_H

#include "base/arena.h"

#include <stdbool.h>

/* A folder here is absolute, has no links in it, and ends in a slash. */

/* The folder that has the file, which need not exist itself; or NULL, with errno set. */
const char *root_folder_of(Arena *arena, const char *path);
/* The top of the Git checkout that holds `input`, or NULL. Of nested ones, that of the working
 * folder is preferred. */
const char *root_checkout(Arena *arena, const char *input);
bool root_holds(const char *folder, const char *absolute_path);

/* NULL if the path leads through no folder that exists. */
const char *root_absolute(Arena *arena, const char *path);
/* The way from the folder to the file, with `..` if need be. */
const char *root_relative(Arena *arena, const char *folder, const char *absolute_path);

#endif
