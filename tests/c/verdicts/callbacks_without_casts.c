/* Without casts, a pointer leads only to functions of its type. */
#include <stdlib.h>

static void stall(long a, long b) {
    while (a != b) { // expect: refuted
    }
}

void (*handler)(long, long) = stall;

void other_type(void (*visit)(int, int)) {
    for (int i = 0; i < 10; i++) // expect: proved, "called through a pointer returns"
        visit(i, 0);
}

void same_type(void (*visit)(long, long)) {
    for (int i = 0; i < 10; i++) // expect: not proved
        visit(i, 0);
}

static int compare(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

void sort_rows(int (*rows)[8]) {
    for (int i = 0; i < 10; i++) // expect: proved, "`qsort` returns"
        qsort(rows[i], 8, sizeof(int), compare);
}

void run_later(void (*task)(long, long));

void hand_over(void) {
    for (int i = 0; i < 10; i++) // expect: unknown (unless calls-back), "`run_later` calls"
        run_later(stall);
    for (int i = 0; i < 10; i++) // expect: unknown (unless calls-back), "`run_later` calls"
        run_later(handler);
}
