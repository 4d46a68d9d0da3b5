/* What another thread writes may change at any time. */
#include <pthread.h>

static int left, jobs;

static void *refill(void *place) {
    left = 5;
    *(int *)place = 5;
    while (jobs > 0) // expect: unknown, "changes `jobs` in another thread"
        jobs--;
    return 0;
}
int main(void) {
    pthread_t thread;
    int own = 5;
    pthread_create(&thread, 0, refill, &own);
    jobs = 5;
    while (left > 0) // expect: unknown, "`refill` changes `left` in another thread"
        left--;
    while (own > 0) // expect: unknown, "`refill` changes `own` in another thread"
        own--;
    for (int i = 0; i < 3; i++) { // expect: proved, not "threads"
    }
}
