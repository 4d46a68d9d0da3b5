/* The files of `--certificate`. */
#ifndef DWINDLE_CLI_CERTIFICATES_H
#define DWINDLE_CLI_CERTIFICATES_H

#include "base/dictionary.h"
#include "cli/output.h"

typedef struct {
    Arena *arena;
    const char *folder;
    Dictionary names; /* those that this run has used */
} Certificates;

/* Both report an error on standard error, and then return false or NULL. */
bool certificates_prepare(Certificates *self);
/* Returns the path of the new file. */
const char *certificates_write(Certificates *self, const Finding *finding);

#endif
