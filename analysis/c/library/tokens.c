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

/* A token has a character, and the rest comes after that. */
#define TOKEN_RETURN_SOME(text, rest, may_clear)                                                   \
    char *start = (text);                                                                          \
    if (!start)                                                                                    \
        start = (rest);                                                                            \
    size_t after = __string_span(start);                                                           \
    ssize_t found = __dwindle_some_count(-1, start ? after : 0) - 1;                               \
    int is_cleared = (may_clear) ? __dwindle_some_int(0, 1) : 0;                                   \
    (rest) = is_cleared ? NULL : start + after;                                                    \
    __string_cut(start);                                                                           \
    return found >= 0 ? start + found : NULL

char *strtok(char *text, const char *separators) {
    __dwindle_keep(text);
    char *rest = __model_token_rest;
    char *token = token_next(text, separators, &rest);
    __model_token_rest = rest;
    return token;
}

char *SUMMARY(strtok)(char *text, const char *separators) {
    __dwindle_keep(text);
    TOKEN_RETURN_SOME(text, __model_token_rest, 0);
}

char *strtok_r(char *text, const char *separators, char **rest) {
    return token_next(text, separators, rest);
}

char *SUMMARY(strtok_r)(char *text, const char *separators, char **rest) {
    TOKEN_RETURN_SOME(text, *rest, 1);
}

char *strsep(char **rest, const char *separators) {
    char *text = *rest;
    if (text)
        *rest = token_cut(text, separators);
    return text;
}

char *SUMMARY(strsep)(char **rest, const char *separators) {
    char *text = *rest;
    if (!text)
        return NULL;
    size_t after = __string_span(text);
    *rest = after ? text + after : NULL;
    __string_cut(text);
    return text;
}
