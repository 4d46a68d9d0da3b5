/* Runs `dwindle-clang`, which lies beside this program. */
#ifndef DWINDLE_JOBS_FRONT_END_H
#define DWINDLE_JOBS_FRONT_END_H

#include "c/code/codec.h"
#include "jobs/subject.h"

/* For the subject's file alone. */
CRequest front_end_request(Arena *arena, const Options *options, const Subject *subject,
                           Strings atoms);

/* Waits for the translation, and gives it in both forms. Returns NULL, or why there is none. */
const char *front_end_translate(Arena *arena, const CRequest *request, bool is_cached,
                                Text *encoded, Code *code);
/* Of its executable. */
const char *front_end_path(Arena *arena);

#endif
