void run(void *);
int is_done;

static void finish(void) {
    is_done = 1;
}
//@ ltl invariant never: []AP(!is_done); // expect: not proved
int main(void) {
    run((void *)finish);
}
