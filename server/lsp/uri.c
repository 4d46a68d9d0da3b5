#include "lsp/uri.h"

#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *after_prefix(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

const char *uri_to_path(Arena *arena, const char *uri) {
    const char *at = after_prefix(uri, "file://localhost");
    at = at ? at : after_prefix(uri, "file://");
    at = at ? at : after_prefix(uri, "file:");
    if (!at || *at != '/')
        return NULL;
    Text path = {.arena = arena};
    for (; *at; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        if (!byte)
            return NULL;
        text_add_bytes(&path, &byte, 1);
    }
    return text_string(&path);
}

const char *path_absolute(Arena *arena, const char *path) {
    char folder[PATH_MAX];
    if (*path == '/' || !getcwd(folder, sizeof folder))
        return path;
    return arena_format(arena, "%s/%s", folder, path);
}

const char *uri_from_path(Arena *arena, const char *path) {
    Text uri = {.arena = arena};
    text_add(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        text_format(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return text_string(&uri);
}
