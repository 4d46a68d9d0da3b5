static int is_ready;
[[gnu::constructor]] static void prepare(void);

static void prepare(void) {
    is_ready = 1;
}
int main(void) {
    while (!is_ready) { // expect: proved
    }
}
