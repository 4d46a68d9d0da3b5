/* A progress bar on standard error. */
#ifndef DWINDLE_CLI_PROGRESS_H
#define DWINDLE_CLI_PROGRESS_H

#include "report/document.h"

typedef struct {
    int done;
    int total;
    const char *unit; /* "files" */
    int seconds;
    const char *current; /* what the output waits for */
} Progress;

/* Draws over the line that the cursor is in. */
void progress_draw(Arena *arena, const Progress *self);
void progress_erase(void);

#endif
