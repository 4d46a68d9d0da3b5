#define LIMIT 100
enum { SLACK = 2 };
struct queue { int head, count; };

void plain(unsigned n) {
    //@ loop variant n - i;
    for (unsigned i = 0; i < n; i++)
        ;
    /*@ loop invariant 0 <= i;
      @ loop variant LIMIT + SLACK - i; */
    for (int i = 0; i < LIMIT; i++)
        ;
}

void needs_invariant(int n, int step) {
    if (step < 1)
        return;
    //@ loop variant n;
    while (n > 0)
        n -= step;
}

void memory(struct queue *q, const int *p, const int *end) {
    //@ loop variant q->count;
    while (q->count > 0)
        q->count--;
    //@ loop variant end - p;
    while (p < end)
        p++;
}

void wrong_on_one_branch(int a, int b) {
    //@ loop variant a;
    while (a > 0 && b > 0) {
        if (a > b)
            a--;
        else
            b--;
    }
}

void wrong_bound(int n) {
    //@ loop variant n - 5;
    while (n > 0)
        n--;
}

void not_linear(int a, int b) {
    //@ loop variant a > b ? a : b;
    while (a > 0 && b > 0 && a != b)
        if (a > b)
            a--;
        else
            b--;
}
