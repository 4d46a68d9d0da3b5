#ifndef DWINDLE_TESTS_FILE_H
#define DWINDLE_TESTS_FILE_H

#include "base/text.h"

/* The whole file. Ends the program with status 2 if it cannot be read. */
Text file_read(Arena *arena, const char *path);

#endif
