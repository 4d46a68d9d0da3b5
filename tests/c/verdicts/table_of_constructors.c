/* The start of the program calls what `.init_array` holds. */
// options: --goal termination
static int is_set;
static void set(void) { is_set = 1; }
static void (*entry)(void) __attribute__((section(".init_array"), used)) = set;

int main(void) { // expect: unknown
    while (is_set) {
    }
}
