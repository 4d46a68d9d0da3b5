/* Linking this in replaces `open` for libclang, which has no setting to the same effect. It then
 * writes no file, and reads none that could block it or never end. */
#ifndef DWINDLE_CLANG_FILE_GUARD_H
#define DWINDLE_CLANG_FILE_GUARD_H

#include "base/diagnostic.h"

/* Adds the reason to the compiler's errors about files that were refused. */
void file_guard_explain(Arena *arena, Diagnostics *diagnostics);

#endif
