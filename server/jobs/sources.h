/* Which files a C file is linked with. */
#ifndef DWINDLE_JOBS_SOURCES_H
#define DWINDLE_JOBS_SOURCES_H

#include "jobs/subject.h"

typedef struct {
    Strings paths;        /* of the C files, as they are shown; none if the file stands alone */
    ARRAY(Ints) targets;  /* from a database, for each: one for each of its entries, or NO_INDEX */
    int own;              /* the file's position among them */
    const char *database; /* NULL, or the folder of the compilation database that lists them */
    const char *other_language; /* as of a Project */
    bool has_others;            /* that also lists sources that are no C */
} Sources;

Sources sources_of(Arena *arena, const Options *options, const Subject *subject);
/* Those of the database in the folder. False if that is missing or broken. */
bool sources_of_database(Arena *arena, const char *folder, Sources *result);

/* The build's targets that have one of the `count` builds of a file; none unless all are known. */
Ints sources_targets(const Sources *self, int file, int build, int count);

/* Whether the name is that of a file that a compiler would translate as C. */
bool sources_is_c(const char *path);

#endif
