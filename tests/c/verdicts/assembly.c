/* Assembly changes its outputs and what it says that it clobbers. */
// options: --target armv7m-none-eabi
#define STRING(text) #text
#define READ(name, into) __asm__ volatile("mrs %0, " STRING(name) : "=r"(into))

unsigned left;

void without_a_clobber(void) {
    for (unsigned mask; left > 0; left--) // expect: proved
        READ(primask, mask);
}

void into_the_counter(void) {
    for (; left > 0; left--) // expect: not proved
        READ(primask, left);
}

void with_a_clobber(void) {
    for (; left > 0; left--) // expect: not proved
        __asm__ volatile("svc 0" : : : "r0", "memory");
}

void without_operands(void) {
    for (; left > 0; left--) // expect: not proved
        __asm__ volatile("svc 0");
}

void doing_nothing(void) {
    for (; left > 0; left--) // expect: proved
        __asm__ volatile("nop\n\tnop");
}

void from_memory(unsigned *count) {
    for (unsigned copy; *count > 0; --*count) // expect: proved
        __asm__("ldr %0, %1" : "=r"(copy) : "m"(*count));
}

void into_memory(unsigned *count) {
    for (; *count > 0; --*count) // expect: not proved
        __asm__("str %1, %0" : "=m"(*count) : "r"(left ? 1 : ':'));
}

/* The step is read before the body, and printed before it. */
void in_another_order(unsigned n, unsigned other) {
    for (; n > 0; ({ __asm__("" : : "r"(other)); })) { // expect: not proved
        n--;
        __asm__("adds %0, #1" : "+r"(n));
    }
}

static unsigned load_exclusive(volatile unsigned *at) {
    unsigned value;
    __asm__ volatile("ldrex %0, %1" : "=r"(value) : "Q"(*at));
    return value;
}

static unsigned store_exclusive(unsigned value, volatile unsigned *at) {
    unsigned status;
    __asm__ volatile("strex %0, %2, %1" : "=&r"(status), "=Q"(*at) : "r"(value));
    return status;
}

void increment(volatile unsigned *count) {
    while (store_exclusive(load_exclusive(count) + 1, count)) { // expect: proved, "store-exclusive"
    }
}

void until_it_fails(volatile unsigned *count) {
    while (!store_exclusive(load_exclusive(count) + 1, count)) { // expect: not proved
    }
}

void lock(volatile unsigned *state) {
    while (load_exclusive(state) || store_exclusive(1, state)) { // expect: not proved
    }
}

void fault(void) {
    for (;;) // expect: refuted, "halts"
        __asm__ volatile("dsb 0xf\n\twfi" : : : "memory");
}

void without_a_new_load(volatile unsigned *count) {
    unsigned value = load_exclusive(count);
    while (store_exclusive(value + 1, count)) { // expect: not proved
    }
}

void after_clearing(volatile unsigned *count) {
    unsigned value;
    do { // expect: not proved
        value = load_exclusive(count);
        __asm__ volatile("clrex");
    } while (store_exclusive(value + 1, count));
}
