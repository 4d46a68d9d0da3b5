#include "subject.h"

#include "c/read/read.h"
#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>

const Code *subject_read(Arena *arena, const char *path, bool has_strict_aliasing) {
    Text text = file_read(arena, path);
    CRequest request = {.path = path, .text = text.bytes, .length = text.length};
    ARRAY_PUSH(arena, &request.atoms, "out");
    if (!has_strict_aliasing)
        ARRAY_PUSH(arena, &request.flags, "-fno-strict-aliasing");
    Code read = c_read(arena, &request);
    Text bytes = code_encode(arena, &read);
    Code *code = ARENA_NEW(arena, Code, 1);
    ARRAY_EACH (diagnostic, read.diagnostics)
        printf("%s\n", diagnostic->message);
    if (read.diagnostics.count || read.entry == NO_INDEX ||
        !code_decode(arena, bytes.bytes, (size_t)bytes.length, code)) {
        printf("%s cannot be read\n", path);
        exit(2);
    }
    return code;
}
