/* A loop that is undecided because of its callees says which calls it depends on, and gets no
 * verdict from a guess about them. */
struct queue {
    unsigned used;
};

static int mix(int x) {
    int __attribute__((vector_size(16))) lanes = {x};
    while (lanes[0]) // expect: unknown
        lanes >>= 1;
    return x;
}

void counted(int x) {
    for (int i = 0; i < 4; i++) // expect: unknown (unless call-hangs), "Ends if the call of `mix` does"
        mix(x);
}

void (*drain)(struct queue *);

void bounded_in_memory(struct queue *queue) {
    while (queue->used > 0) { // expect: unknown (unless call-hangs, unless call-interferes), "`drain`"
        drain(queue);
        queue->used--;
    }
}

void driven_by_result(int x) {
    while (mix(x) > 1) { // expect: unknown (unless call-prevents), "what `mix` returns or writes"
    }
}
