/* Unseen code may call the callback. */
struct ops { void (*on_event)(void); };
void lib_register(const struct ops *); void lib_run(void);
static int failed;
static void on_event(void) { failed = 1; }
static const struct ops my_ops = { on_event };
//@ ltl invariant ok: []AP(failed == 0); // expect: unknown (unless writes), "`lib_run`"
int main(void) {
    lib_register(&my_ops);
    lib_run();
    return failed;
}
