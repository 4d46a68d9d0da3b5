/* Cutting strings into tokens. */
#include "c/library/models.h"

/* Where strtok goes on. It is not static, since unseen code may call strtok too. */
char *__model_token_rest;

/* Returns the place after the separator that it overwrites, or null if there is none. */
static char *token_cut(char *text, const char *separators) {
    for (; *text; text++) {
        if (text_has(separators, *text)) {
            *text = 0;
            return text + 1;
        }
    }
    return NULL;
}

/* After the last token, libraries leave either null or the string's end in `*rest`. This leaves
 * the end, as glibc does. */
static char *token_next(char *text, const char *separators, char **rest) {
    if (!text)
        text = *rest;
    while (*text && text_has(separators, *text))
        text++;
    char *after = token_cut(text, separators);
    *rest = after ? after : text + text_length(text, NO_LIMIT);
    return after || *text ? text : NULL;
}

#define TOKEN_RETURN_SOME(text, rest)                                                              \
    char *start = (text) ? (text) : (rest);                                                        \
    __dwindle_scramble(start, WHOLE_OBJECT);                                                       \
    ssize_t found = __dwindle_some_count(-1, LONGEST_STRING);                                      \
    ssize_t after = __dwindle_some_count(-1, LONGEST_STRING);                                      \
    (rest) = after >= 0 ? start + after : NULL;                                                    \
    return found >= 0 ? start + found : NULL

char *strtok(char *text, const char *separators) {
    __dwindle_keep(text);
    return token_next(text, separators, &__model_token_rest);
}

char *SUMMARY(strtok)(char *text, const char *separators) {
    __dwindle_keep(text);
    TOKEN_RETURN_SOME(text, __model_token_rest);
}

char *strtok_r(char *text, const char *separators, char **rest) {
    return token_next(text, separators, rest);
}

char *SUMMARY(strtok_r)(char *text, const char *separators, char **rest) {
    TOKEN_RETURN_SOME(text, *rest);
}

char *strsep(char **rest, const char *separators) {
    char *text = *rest;
    if (text)
        *rest = token_cut(text, separators);
    return text;
}

char *SUMMARY(strsep)(char **rest, const char *separators) {
    char *text = *rest;
    __dwindle_scramble(text, WHOLE_OBJECT);
    size_t after = __dwindle_some_size(0, text ? LONGEST_STRING : 0);
    *rest = after ? text + after : NULL;
    return text;
}
