/* The models of the heap, sorting, options, memory streams and errno. */
#define _GNU_SOURCE
#include <errno.h>
#include <error.h>
#include <getopt.h>
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (long long)(__VA_ARGS__), __VERIFIER_ltl_step())

static void show_bytes(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        SHOW(((const unsigned char *)bytes)[i]);
}

static size_t too_large = SIZE_MAX;
static void *kept;

static void allocate(void) {
    int *block = calloc(3, sizeof *block), **table = malloc(sizeof *table);
    block[2] = 5, *table = block;
    table = realloc(table, 4 * sizeof *table);
    SHOW(table[0][1] + table[0][2]);
    errno = 0;
    SHOW(!(kept = realloc(block, too_large))), SHOW(errno), SHOW(block[2]);
    SHOW(!(kept = malloc(too_large))), SHOW(!(kept = calloc(too_large, 2)));
    SHOW(!(kept = reallocarray(NULL, too_large, 2))), SHOW(posix_memalign(&kept, 3, 8));
    SHOW(posix_memalign(&kept, 16, 8)), SHOW((uintptr_t)kept % 16);
    free(kept), free(block), free(table), free(NULL);
}

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int by_text(const void *a, const void *b) { return strcmp(*(char **)a, *(char **)b); }

static void sort(void) {
    int items[] = {5, -2, 9, 5, 0, 7, 1};
    const char *words[] = {"pear", "apple", "fig"};
    qsort(items, 7, sizeof *items, ascending), qsort(words, 3, sizeof *words, by_text);
    show_bytes(items, sizeof items), SHOW(*words[0]), SHOW(*words[2]);
    SHOW((int *)bsearch(&(int){7}, items, 7, sizeof *items, ascending) - items);
    SHOW(!bsearch(&(int){8}, items, 7, sizeof *items, ascending));
    size_t count = 2;
    SHOW((int *)lsearch(&(int){8}, items, &count, sizeof *items, ascending) - items), SHOW(count);
    SHOW((int *)lfind(&(int){0}, items, &count, sizeof *items, ascending) - items);
}

static void read_options(void) {
    char *words[] = {"name", "-ab", "value", "-cx", "-z", "--", "-a", NULL};
    opterr = 0;
    for (int letter; (letter = getopt(7, words, "ab:c:")) != -1;)
        SHOW(letter), SHOW(optind), SHOW(letter == '?' ? optopt : letter == 'a' ? 0 : *optarg);
    SHOW(optind);

    int flag = 0, which = -1;
    const struct option options[] = {{"go", no_argument, &flag, 7},
                                     {"gone", required_argument, NULL, 'g'},
                                     {"level", optional_argument, NULL, 'l'},
                                     {0}};
    char *others[] = {"name", "--gone", "x", "--go", "-a", "--level=3", "--level", "--gone=y", NULL};
    optind = 1;
    for (int letter; (letter = getopt_long(8, others, "a", options, &which)) != -1;)
        SHOW(letter), SHOW(optind), SHOW(which), SHOW(flag), SHOW(letter > 'a' && optarg ? *optarg : 0);
}

static void write_memory(void) {
    char text[16];
    FILE *stream = fmemopen(text, sizeof text, "w");
    memset(text, '#', sizeof text);
    SHOW(fputc('a', stream)), fputs("bc", stream), SHOW(fprintf(stream, "%d", 12));
    show_bytes(text, sizeof text);
    SHOW(fflush(stream)), show_bytes(text, sizeof text);
    SHOW(fwrite("xy", 1, 2, stream)), SHOW(fclose(stream)), show_bytes(text, sizeof text);
}

static void read_memory(void) {
    char text[] = "ab\ncdefgh", line[6] = "#####";
    FILE *stream = fmemopen(text, strlen(text), "r");
    SHOW(fgetc(stream)), SHOW(fgets(line, sizeof line, stream) == line), show_bytes(line, 6);
    SHOW(fread(line, 2, 2, stream)), SHOW(feof(stream)), show_bytes(line, 6);
    SHOW(!fgets(line, sizeof line, stream)), SHOW(!feof(stream)), SHOW(ferror(stream));
    SHOW(getc(stream)), SHOW(!fgets(line, sizeof line, stream)), show_bytes(line, 6);
    SHOW(fclose(stream));
}

static void grow_memory(void) {
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    fflush(stream), SHOW(length), SHOW(*text);
    fputs("ab", stream), fflush(stream), SHOW(length), show_bytes(text, length + 1);
    text[0] = 'x';
    fprintf(stream, "%d", 34), SHOW(length), fclose(stream), show_bytes(text, length + 1);
    free(text);
}

static void at_end(int status, void *argument) { SHOW(status), SHOW(*(char *)argument); }

int main(void) {
    allocate(), sort(), read_options(), write_memory(), read_memory(), grow_memory();
    errno = 0;
    SHOW(close(-1)), SHOW(errno), SHOW(write(-1, "", 1)), SHOW(read(-1, &kept, 1));
    on_exit(at_end, "x");
    error(0, 0, "goes on"), SHOW(error_message_count);
    error(3, 0, "ends"), SHOW(-1);
}
