/* None of these loops can go on as its environment pleases. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void own_file(void) {
    FILE *file = tmpfile();
    fputs("a", file);
    rewind(file);
    while (fgetc(file) != EOF) {} // expect: not refuted
}

void own_pipe(void) {
    int ends[2];
    char byte;
    pipe(ends);
    write(ends[1], "a", 1);
    close(ends[1]);
    while (read(ends[0], &byte, 1) > 0) {} // expect: not refuted
}

void larger_blocks(void) {
    void *block;
    for (size_t size = 1; (block = malloc(size)); size++) // expect: not refuted
        free(block);
}

static int is_ready;
static void prepare(void) { is_ready = 1; }

void called_back(void) {
    pthread_once_t once = PTHREAD_ONCE_INIT;
    is_ready = 0;
    pthread_once(&once, prepare);
    while (!is_ready) {} // expect: not refuted
}
