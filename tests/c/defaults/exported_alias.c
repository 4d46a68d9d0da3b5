/* Other files can name what an exported alias stands for. */
static int count;
extern int shared __attribute__((alias("count")));
void poll(void);
void wait_for_count(void) {
    for (count = 0; count < 9; count++) // expect: not proved (unless writes)
        poll();
}

static void walk(int step) {
    for (int i = 0; i < 9; i += step) {} // expect: not proved
}
void walk_any(int) __attribute__((alias("walk")));
void walk_by_two(void) { walk(2); }
