#include <stdio.h>

int skip_comment(const char *path) {
    FILE *file = fopen(path, "r");
    char magic[4], line[8];
    if (!file || fread(magic, 2, 2, file) != 2 || magic[2] != 'P' || !fgets(line, 8, file) ||
        line[0] != '#' || getc(file) != '(')
        return -1;
    while (getc(file) != ')') {
#ifdef FIXED
        if (feof(file))
            return -1;
#endif
    }
    return fclose(file);
}
