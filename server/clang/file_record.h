/* The files that the front end has read, or has looked for in vain. Linking this in replaces `stat`
 * and `access`, since libclang names only the headers that it has found. */
#ifndef DWINDLE_CLANG_FILE_RECORD_H
#define DWINDLE_CLANG_FILE_RECORD_H

#include "c/code/code.h"

/* Nothing is recorded outside of these two. */
void file_record_start(Arena *arena);
FilesRead file_record_finish(void);

/* Call it before the file is read, so that a change in between shows. */
void file_record_add(const char *path);

#endif
