/* Two pointers may lead to one counter, which one operand then changes while the other reads it. */
struct queue { int in, out; char *to, *from; int items[8]; };

void same_counter(int *p) {
    int *q = p;
    *p = 0;
    int seen = *p + (*q)++;
    while (seen) {} // expect: not proved (unless order)
}

void same_element(int i) {
    int a[2] = {0, 0};
    if (i != 1) return;
    int seen = a[1] + a[i]++;
    while (seen) {} // expect: not proved (unless order)
}

void other_fields(struct queue *q) {
    q->in = q->out = 0;
    int seen = q->in + q->out++;
    while (seen) {} // expect: proved
}
