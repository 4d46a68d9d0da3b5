/* A copy of a pointer stays valid when the original is cleared. */
struct job { int id; } first;
struct { struct job *next; } queue = {&first};
int failed;
//@ ltl invariant no_failure: []AP(failed == 0); // expect: refuted
int main(int argc, char **argv) {
    if (argc > 1)
        return 0;
    struct job *pending = queue.next;
    struct job *running = pending;
    pending = 0;
    running->id = 1;
    failed = 1;
    return failed;
}
