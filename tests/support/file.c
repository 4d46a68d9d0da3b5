#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>

Text file_read(Arena *arena, const char *path) {
    Text text = {.arena = arena};
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(2);
    }
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, file));)
        text_add_bytes(&text, block, length);
    (void)fclose(file);
    return text;
}
