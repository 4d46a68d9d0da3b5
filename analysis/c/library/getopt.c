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

typedef struct {
    const char *name;
    int argument; /* 0 for none, 1 if it is required, 2 if it is optional */
    int *flag;
    int value;
} LongOption;

/* What follows the name in the word; null unless it is spelt out there. */
static char *getopt_after_name(char *word, const char *name) {
    while (*name && *word == *name)
        word++, name++;
    return !*name && (!*word || *word == '=') ? word : NULL;
}

/* It gives up on abbreviations and on errors. */
static int getopt_take_long(int count, char *const *words, const LongOption *options, int *which) {
    const LongOption *option = options;
    char *rest = NULL;
    while (option->name && !(rest = getopt_after_name(words[optind] + 2, option->name)))
        option++;
    int takes_next = rest && !*rest && option->argument == 1;
    if (!rest || (*rest && !option->argument) || (takes_next && optind + 1 == count))
        __dwindle_give_up();
    optarg = takes_next ? words[optind + 1] : *rest ? rest + 1 : NULL;
    optopt = __dwindle_any_int(0);
    optind += 1 + takes_next;
    if (which)
        *which = (int)(option - options);
    if (option->flag)
        *option->flag = option->value;
    return option->flag ? 0 : option->value;
}

int getopt_long(int count, char *const *words, const char *letters, const void *options,
                int *which) {
    const char *word = !getopt_cluster && IS_BETWEEN(optind, 1, count - 1) ? words[optind] : NULL;
    return getopt_is_option(word) && word[1] == '-' && word[2]
               ? getopt_take_long(count, words, options, which)
               : getopt_run(count, words, letters);
}

/* An option's description may point to a flag to set. */
#define LONG_OPTION_RETURN_ANY()                                                                   \
    __dwindle_scramble(which, sizeof *which);                                                      \
    __dwindle_scramble_kept();                                                                     \
    GETOPT_RETURN_ANY()

int SUMMARY(getopt_long)(int count, char *const *words, const char *letters, const void *options,
                         int *which) {
    LONG_OPTION_RETURN_ANY();
}

int getopt_long_only(int count, char *const *words, const char *letters, const void *options,
                     int *which) {
    LONG_OPTION_RETURN_ANY();
}
