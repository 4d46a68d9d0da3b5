#include "base/spelling.h"

#include <ctype.h>
#include <limits.h>

enum { LONGEST_WORD = 48 };

/* Returns the length. */
static int fold_case(const char *word, int folded[LONGEST_WORD]) {
    int length = 0;
    for (; length < LONGEST_WORD && word[length]; length++)
        folded[length] = tolower((unsigned char)word[length]);
    return length;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* cost[i][j] is the distance between the first i bytes of `a` and the first j of `b`. */
int spelling_distance(const char *a, const char *b) {
    int x[LONGEST_WORD];
    int y[LONGEST_WORD];
    int rows = fold_case(a, x);
    int columns = fold_case(b, y);
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    int last = 0;
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            last = i + j;
            if (i > 0 && j > 0)
                last = least(cost[i - 1][j - 1] + (x[i - 1] != y[j - 1]),
                             least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1])
                last = least(last, cost[i - 2][j - 2] + 1);
            cost[i][j] = last;
        }
    return last;
}

int spelling_nearest(const char *word, const char *const *names, int count) {
    int nearest = -1;
    int best = INT_MAX;
    for (int i = 0; i < count; i++) {
        int distance = spelling_distance(word, names[i]);
        if (distance < best) {
            best = distance;
            nearest = i;
        }
    }
    return nearest;
}
