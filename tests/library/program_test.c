/* The models of the heap, of the ends of a program, of getopt and of sorting. */
#include "library/oracle.h"
#include "support/expect.h"

#include <err.h>
#include <errno.h>
#include <error.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_refused(const void *block) {
    bool has_error = *machine_errno() == ENOMEM;
    *machine_errno() = 0;
    return !block && has_error;
}

static void test_heap(void) {
    machine_load(PLAIN_MODELS);
    volatile size_t most = SIZE_MAX; /* compilers warn about such a constant */
    char *block = MODEL(calloc)(3, 2);
    EXPECT(!memcmp(block, "\0\0\0\0\0", 6));
    memcpy(block, "abcde", 6);
    EXPECT(is_refused(MODEL(malloc)(most / 2 + 1)));
    EXPECT(is_refused(MODEL(calloc)(most, most)));
    EXPECT(is_refused(MODEL(realloc)(block, most)));
    EXPECT(is_refused(MODEL(reallocarray)(block, most / 2 + 2, 2)));
    machine.allocations_fail = true;
    EXPECT(!MODEL(realloc)(block, 9));
    EXPECT_STRING(block, "abcde");
    EXPECT(!MODEL(strdup)("a") && !SUMMARY_OF(malloc)(1) && !SUMMARY_OF(calloc)(1, 1));
    machine.allocations_fail = false;

    int count = machine_block_count();
    block = MODEL(realloc)(block, 9);
    EXPECT_STRING(block, "abcde");
    block = MODEL(realloc)(block, 2);
    EXPECT(!memcmp(block, "ab", 2) && machine_block_count() == count);
    MODEL(free)(block);
    MODEL(free)(NULL);
    EXPECT(machine_block_count() == count - 1);

    EXPECT_STRING(MODEL(strdup)("abc"), "abc");
    EXPECT_STRING(MODEL(strndup)("abc", 2), "ab");
    void *aligned = NULL;
    EXPECT(MODEL(posix_memalign)(&aligned, 24, 8) == EINVAL && !aligned);
    EXPECT(MODEL(posix_memalign)(&aligned, 16, most) == ENOMEM && !aligned);
    EXPECT(MODEL(posix_memalign)(&aligned, 16, 8) == 0 && aligned);
}

static char trace[16];

static void note_letter(char letter) {
    sprintf(trace + strlen(trace), "%c", letter);
}

static void note_a(void) {
    note_letter('a');
}

static void note_status(int status, void *label) {
    sprintf(trace + strlen(trace), "%s%d", (const char *)label, status);
}

static void register_more(void) {
    note_letter('r');
    MODEL(on_exit)(note_status, "m");
}

static void exit_again(void) {
    note_letter('e');
    MODEL(exit)(9);
}

static void start_program(void) {
    machine_load(PLAIN_MODELS);
    trace[0] = 0;
}

static void test_exit_handlers(void) {
    start_program();
    EXPECT(!MODEL(atexit)(note_a) && !MODEL(on_exit)(note_status, "s"));
    MODEL(atexit)(register_more);
    RUN(MODEL(exit)(3));
    EXPECT_STRING(trace, "rm3s3a");
    EXPECT(machine.ending == ENDED && machine.runs_destructors && !machine.calls_unseen);

    start_program();
    MODEL(on_exit)(note_status, "s");
    MODEL(atexit)(exit_again);
    RUN(MODEL(errx)(3, "stop"));
    EXPECT_STRING(trace, "es9");

    start_program();
    for (int i = 0; i < 5; i++)
        MODEL(atexit)(note_a);
    RUN(MODEL(exit)(0));
    EXPECT(machine.ending == ENDED && machine.calls_unseen);

    start_program();
    MODEL(atexit)(exit_again);
    MODEL(at_quick_exit)(note_a);
    RUN(MODEL(_exit)(0));
    EXPECT(machine.ending == ENDED && !trace[0] && !machine.runs_destructors);
    RUN(MODEL(quick_exit)(0));
    EXPECT(machine.ending == ENDED && !strcmp(trace, "a") && !machine.runs_destructors);
}

static void test_other_ends(void) {
    start_program();
    RUN(MODEL(error)(0, 0, "go on"));
    EXPECT(machine.ending == RETURNED);
    RUN(MODEL(error)(1, 0, "stop"));
    EXPECT(machine.ending == ENDED);
    RUN(MODEL(raise)(SIGUSR1));
    EXPECT(machine.ending == RETURNED);
    machine.choices[0].offset = 1;
    RUN(MODEL(raise)(SIGUSR1));
    EXPECT(machine.ending == ENDED);
    RUN(MODEL(raise)(0));
    EXPECT(machine.ending == RETURNED);
    RUN(MODEL(_setjmp)(machine.stop));
    EXPECT(machine.ending == UNSUPPORTED);
}

static int option;

static void next_option(int count, char *const *words, const char *letters) {
    RUN(option = MODEL(getopt)(count, words, letters));
}

/* Returns whether the model followed glibc to the end of the options. */
static bool compare_options(int count, char **words, const char *letters) {
    char *permuted[8];
    memcpy(permuted, words, (count + 1) * sizeof *words);
    machine_load(PLAIN_MODELS);
    int *next = MODEL(optind), *wrong = MODEL(optopt);
    char **argument = MODEL(optarg);
    optind = 0;
    opterr = 0;
    for (;;) {
        int expected = getopt(count, permuted, letters);
        next_option(count, words, letters);
        if (machine.ending == GAVE_UP)
            return false;
        bool is_error = expected == '?' || expected == ':';
        if (!EXPECT(option == expected && *next == optind && (!optarg || *argument == optarg) &&
                    (!is_error || *wrong == optopt) &&
                    !memcmp(permuted, words, count * sizeof *words)))
            printf("    with %s, before word %d\n", letters, optind);
        if (expected == -1)
            return true;
    }
}

static void test_getopt(void) {
    static char *const samples[] = {"-a",  "-b", "-ab", "-c", "-cx", "-acb", "-z",
                                    "-a:", "--", "-",   "x",  "--a", ""};
    static const char *const formats[] = {"abc:", ":abc:", "+abc:", "+:a:c", "", "ab::c", "-abc:"};
    Random random = {3};
    int followed = 0;
    for (int round = 0; round < 1500; round++) {
        char *words[8] = {"name"};
        int count = random_between(&random, 1, 5);
        for (int i = 1; i < count; i++)
            words[i] = PICK(&random, samples);
        followed += compare_options(count, words, PICK(&random, formats));
    }
    EXPECT(followed > 900);
}

static int compare_numbers(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static int compare_tens(const void *a, const void *b) {
    return *(const int *)a / 10 - *(const int *)b / 10;
}

SUBJECT(qsort, (f(the.targets, the.n, sizeof(int), the.d ? compare_numbers : compare_tens), 0));
SUBJECT(bsearch, f(&the.c, the.targets, the.n, sizeof(int), compare_numbers));

static void generate_items(Random *random) {
    int items[20];
    the.n = random_between(random, 0, COUNT_OF(items));
    for (size_t i = 0; i < the.n; i++)
        items[i] = random_between(random, 0, 40);
    memcpy(the.targets, items, the.n * sizeof *items);
    the.c = random_between(random, 0, 40);
    the.d = random_between(random, 0, 99);
}

static void generate_sorted_items(Random *random) {
    generate_items(random);
    qsort(the.targets, the.n, sizeof(int), compare_numbers);
}

static void test_sorting(void) {
    static int tied[] = {12, 11};
    machine_load(PLAIN_MODELS);
    oracle_check(&subject_qsort, generate_items, 1000, 95);
    oracle_check(&subject_bsearch, generate_sorted_items, 1000, 90);
    RUN(MODEL(qsort)(tied, 2, sizeof(int), compare_tens));
    EXPECT(machine.ending == GAVE_UP);
    RUN(SUMMARY_OF(qsort)(tied, 2, sizeof(int), compare_tens));
    EXPECT(machine.calls_unseen);
}

int main(void) {
    test_heap();
    test_exit_handlers();
    test_other_ends();
    test_getopt();
    test_sorting();
    return expect_summary();
}
