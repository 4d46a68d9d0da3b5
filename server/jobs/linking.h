/* A worker's part in linking: from a file to its unit, and from the units to a subject's Code. */
#ifndef DWINDLE_JOBS_LINKING_H
#define DWINDLE_JOBS_LINKING_H

#include "c/code/codec.h"
#include "jobs/subject.h"

/* Reads the file of a subject that `is_unit`. */
Outline linking_outline_unit(Arena *arena, const Options *options, const Subject *subject);

typedef struct {
    Strings atoms;
    int property_atoms; /* so many come first, and may name the variables of other files */
    bool is_whole;      /* the goals are about whole runs */
} Demand;

/* What the other files of a batch have, of those that the subject is linked with. */
typedef struct {
    bool has_main;
    bool has_property;
} Elsewhere;

typedef struct {
    /* Either there is a failure, or units are awaited, or it has the Code in both forms. */
    const char *failure;
    Awaited awaited;
    Text encoded;
    Code code;
    Elsewhere elsewhere;
    bool is_linked;
} Translated;

/* The subject's Code: linked, if the options or a compilation database say so. */
Translated linking_translate(Arena *arena, const Options *options, const Subject *subject,
                             Demand demand);

#endif
