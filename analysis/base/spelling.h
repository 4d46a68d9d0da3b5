/* Finds what a misspelt word was meant to be. */
#ifndef DWINDLE_BASE_SPELLING_H
#define DWINDLE_BASE_SPELLING_H

/* How many bytes must be inserted, removed, replaced or swapped with a neighbour to make the words
 * equal, case aside. Only the first 48 bytes count. */
int spelling_distance(const char *a, const char *b);
/* The position of the first of the closest `names`, however far it is; -1 if there is none. */
int spelling_nearest(const char *word, const char *const *names, int count);

#endif
