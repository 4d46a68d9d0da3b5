/* Bytes kept between runs, each entry in a file that its key names. An entry is written whole and
 * then renamed, and starts with a digest of its key and its bytes. So runs may share the folder,
 * and whatever else lies there is only not found. Nothing here reports a failure. */
#ifndef DWINDLE_JOBS_CACHE_H
#define DWINDLE_JOBS_CACHE_H

#include "base/text.h"
#include "jobs/subject.h"

bool cache_is_on(const Options *options, const Subject *subject, bool is_linked);

/* What every key starts from: this build of Dwindle with its libraries, and the kind of entry. */
Digest cache_key(const char *kind);

bool cache_get(Arena *arena, Digest key, Text *bytes);
void cache_put(Digest key, Text bytes);
/* If the entries take more than that, removes those that were used longest ago. */
void cache_trim(int megabytes);

/* Of the contents of a regular file. For anything else, it says only whether that exists. */
Digest cache_digest_of_file(const char *path);

#endif
