/* An entry is the number of files, the path and the digest of each, and then the Code. */
#include "jobs/cache_units.h"

#include "jobs/cache.h"
#include "jobs/wire.h"
#include "clang/file_stamp.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Paths may be relative, and clang finds headers and compilers by these variables. */
static Digest key_of(Text request) {
    static const char *const VARIABLES[] = {"CPATH",   "C_INCLUDE_PATH",    "PATH", "COMPILER_PATH",
                                            "SDKROOT", "SOURCE_DATE_EPOCH", "PWD"};
    char folder[PATH_MAX];
    Digest key = digest_with_string(cache_key("unit"), getcwd(folder, sizeof folder) ? folder : "");
    for (size_t i = 0; i < sizeof VARIABLES / sizeof *VARIABLES; i++) {
        const char *value = getenv(VARIABLES[i]);
        key = digest_with_string(key, value ? value : "");
    }
    return digest_with_digest(key, digest_of(request.bytes, (size_t)request.length));
}

bool cache_get_unit(Arena *arena, Text request, Text *code) {
    Text entry;
    if (!cache_get(arena, key_of(request), &entry))
        return false;
    Wire wire = {.arena = arena, .input = entry.bytes, .available = (size_t)entry.length};
    int count = 0;
    wire_plain(&wire, &count, sizeof count);
    for (int i = 0; i < count; i++) {
        const char *path = NULL;
        Digest digest = {0};
        wire_string(&wire, &path);
        wire_plain(&wire, &digest, sizeof digest);
        if (!path || !digest_equal(digest, cache_digest_of_file(path)))
            return false;
    }
    *code = (Text){.arena = arena, .bytes = (char *)wire.input, .length = (int)wire.available};
    return !wire.is_cut_short;
}

void cache_put_unit(Text request, Text code, FilesRead files) {
    Text entry = {.arena = arena_new()};
    Wire wire = {.output = &entry};
    wire_plain(&wire, &files.count, sizeof files.count);
    bool is_as_read = true;
    ARRAY_EACH (file, files) {
        Digest digest = cache_digest_of_file(file->path);
        is_as_read &= !strcmp(file->stamp, file_stamp(entry.arena, file->path));
        wire_string(&wire, &file->path);
        wire_plain(&wire, &digest, sizeof digest);
    }
    text_add_bytes(&entry, code.bytes, (size_t)code.length);
    if (is_as_read)
        cache_put(key_of(request), entry);
    arena_delete(entry.arena);
}
