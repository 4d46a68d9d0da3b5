/* The files of `--certificate`. */
#ifndef DWINDLE_CLI_CERTIFICATES_H
#define DWINDLE_CLI_CERTIFICATES_H

#include "base/dictionary.h"
#include "cli/output.h"

typedef struct {
    Arena *arena;
    const char *folder;
    Dictionary names; /* those that this run has used */
    Strings earlier;  /* the names, without `.smt2`, that the folder had before */
} Certificates;

/* All report an error on standard error, and then return false or NULL. */
bool certificates_prepare(Certificates *self);
/* Returns the path of the new file. */
const char *certificates_write(Certificates *self, const Finding *finding);
/* Whether the verdict is one that usually has a certificate, but rests on running a C program. */
bool certificates_miss(const Certificates *self, const Finding *finding);
/* Says so on standard error. */
void certificates_excuse(const Certificates *self, const Finding *finding);
/* Once the subject's certificates are written: removes those that earlier runs wrote for the same
 * kind of goal in it, and that this run has not renewed. */
bool certificates_remove_stale(Certificates *self, const Subject *subject);

#endif
