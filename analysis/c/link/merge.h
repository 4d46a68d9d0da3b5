/* Makes the Code of one file's goals from the units of its program. */
#ifndef DWINDLE_C_LINK_MERGE_H
#define DWINDLE_C_LINK_MERGE_H

#include "c/code/codec.h"
#include "c/link/slice.h"

/* Which models the slice needs. It has no wishes if it needs none. */
CRequest link_library_request(const Linkage *linkage, const Slice *slice);

/* Whether anything runs after `main` has returned. */
bool link_needs_exit(const Linkage *linkage);

/* `library` is the answer to that request, or NULL. Spans are those of the subject; all other
 * places have a file. */
Code link_merge(const Linkage *linkage, const Slice *slice, const Code *library);

#endif
