/* Options on the command line. The definition covers what POSIX and glibc agree on: it gives up
 * where glibc would move an operand behind a later option, and on the extensions. */
#include "c/library/models.h"

char *optarg;
int optind = 1;
int opterr = 1;
int optopt = '?';

/* The next letter within a cluster such as -abc, or null between words. */
static char *getopt_cluster;
static int getopt_cluster_index;

static int getopt_is_option(const char *word) {
    return word && word[0] == '-' && word[1];
}

/* Returns the first letter of the next word, or null at the end of the options. */
static char *getopt_next_word(int count, char *const *words, int may_permute) {
    if (optind >= count)
        return NULL;
    char *word = words[optind];
    if (!getopt_is_option(word)) {
        for (int i = optind + 1; may_permute && i < count; i++)
            if (getopt_is_option(words[i]))
                __dwindle_give_up();
        return NULL;
    }
    if (word[1] == '-' && !word[2]) {
        optind++;
        return NULL;
    }
    return word + 1;
}

static int getopt_complain(int letter, int result) {
    USE_STREAM(stderr);
    optopt = letter;
    return result;
}

static int getopt_run(int count, char *const *words, const char *letters) {
    if (optind < 1 || optind > count || *letters == '-' || text_has(letters, ';') ||
        (getopt_cluster && optind != getopt_cluster_index))
        __dwindle_give_up();
    int may_permute = *letters != '+';
    letters += !may_permute;
    /* POSIX says what these hold only after an option's argument and after an error. */
    optarg = __dwindle_any_pointer(0);
    optopt = __dwindle_any_int(0);
    char *at = getopt_cluster ? getopt_cluster : getopt_next_word(count, words, may_permute);
    if (!at)
        return -1;
    char letter = *at++;
    if (!IS_GRAPH(letter))
        __dwindle_give_up();
    getopt_cluster = *at ? at : NULL;
    getopt_cluster_index = optind += !*at;
    const char *known = letters;
    while (*known && (*known != letter || letter == ':'))
        known++;
    if (!*known)
        return getopt_complain(letter, '?');
    if (known[1] != ':')
        return letter;
    if (known[2] == ':')
        __dwindle_give_up();
    if (!*at && optind == count) {
        optind = __dwindle_some_int(count, count + 1);
        return getopt_complain(letter, *letters == ':' ? ':' : '?');
    }
    optarg = *at ? at : words[optind];
    getopt_cluster = NULL;
    optind++;
    return letter;
}

#define GETOPT_RETURN_ANY()                                                                        \
    USE_STREAM(stderr);                                                                            \
    __dwindle_scramble((void *)words, WHOLE_OBJECT);                                               \
    optarg = __dwindle_any_pointer(0);                                                             \
    optind = __dwindle_any_int(0);                                                                 \
    optopt = __dwindle_any_int(0);                                                                 \
    getopt_cluster = __dwindle_any_pointer(0);                                                     \
    return __dwindle_any_int(0)

#define SHORT_OPTION_READER(name)                                                                  \
    int name(int count, char *const *words, const char *letters) {                                 \
        return getopt_run(count, words, letters);                                                  \
    }                                                                                              \
    int SUMMARY(name)(int count, char *const *words, const char *letters) {                        \
        GETOPT_RETURN_ANY();                                                                       \
    }

SHORT_OPTION_READER(getopt)
SHORT_OPTION_READER(__posix_getopt)

/* An option's description may point to a flag to set. */
#define LONG_OPTION_READER(name)                                                                   \
    int name(int count, char *const *words, const char *letters, const void *options,              \
             int *which) {                                                                         \
        __dwindle_scramble(which, sizeof *which);                                                  \
        __dwindle_scramble_kept();                                                                 \
        GETOPT_RETURN_ANY();                                                                       \
    }

LONG_OPTION_READER(getopt_long)
LONG_OPTION_READER(getopt_long_only)
