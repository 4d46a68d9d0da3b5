/* A file that is opened anew may get the address or the number of the one that was closed. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void at_the_same_address(FILE *in, const char *path) {
    while (getc(in) != EOF) { // expect: not proved
        fclose(in);
        if (fopen(path, "r") != in)
            break;
    }
}

void with_the_same_number(int fd, const char *path) {
    char c;
    while (read(fd, &c, 1) > 0) { // expect: not proved
        fclose(fdopen(fd, "r"));
        open(path, O_RDONLY);
    }
}

void each_that_is_listed(FILE *list) {
    char path[80];
    while (fgets(path, sizeof path, list)) // expect: proved
        fclose(fopen(path, "r"));
}
