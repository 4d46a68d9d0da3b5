/* A run of the search says what it needs of the code that the file does not have. */
#include <pthread.h>
#include <stdint.h>
#include <time.h>

struct masks {
    unsigned first, second;
};

struct errors {
    void (*die)(void);
};

extern const unsigned FORBIDDEN;
struct masks get_masks(void);
void get(unsigned *number);
void receive(uint8_t *bytes);
void poll(void);
void fatal(void);

void record_result(unsigned n) {
    struct masks m = get_masks();
    for (unsigned i = 0; i < n; i += m.first & m.second) { // expect: unknown (unless result)
    }
}

void record_result_in_round(void) {
    for (;;) { // expect: unknown (waits)
        struct masks m = get_masks();
        if (m.first & m.second)
            break;
    }
}

void volatile_record(volatile struct masks *device) {
    for (;;) { // expect: refuted (waits)
        struct masks m = *device;
        if (m.first & m.second)
            break;
    }
}

volatile unsigned counter;

void long_delay(void) {
    for (counter = 0; counter < 100000; counter++) { // expect: unknown (waits, unless volatile)
    }
}

void kept_pointer(unsigned n) {
    unsigned step;
    get(&step);
    step = 0;
    poll();
    for (unsigned i = 0; i < n; i += step & n) { // expect: unknown (unless writes), "poll"
    }
}

void fixed_address(unsigned mask) {
    while (*(uint8_t *)0x20000000 & mask) // expect: unknown (waits)
        poll();
}

int is_ready;
pthread_cond_t changed;
pthread_mutex_t lock;

void condition_variable(void) {
    while (!is_ready) // expect: unknown (waits)
        pthread_cond_wait(&changed, &lock);
}

void interrupt_wait(void) {
    while (!is_ready) // expect: unknown (waits)
        __asm__ volatile("wfi" ::: "memory");
}

void guarded_by_pointer(const struct errors *errors, const uint8_t *p, unsigned n) {
    unsigned step = p[0] & p[1];
    if (!step)
        errors->die();
    for (unsigned i = 0; i < n; i += step) { // expect: unknown (unless never-returns)
    }
}

void guarded_in_round(const uint8_t *p, unsigned n) {
    unsigned step = (p[0] ^ p[1]) - 7u;
    for (unsigned i = 0; i < n && step < 2; i += step) // expect: unknown (unless never-returns)
        if (!step)
            fatal();
}

void reported_in_round(const uint8_t *p, unsigned n) {
    unsigned step = (p[0] ^ p[1]) - 7u;
    for (unsigned i = 0; i < n && step < 2;) { // expect: refuted (plain)
        if (!step) {
            poll();
            continue;
        }
        i++;
    }
}

/* A helper's callers get no more credit. */
static void after_guess(unsigned step, unsigned n) {
    while (n > step) // expect: unknown (unless result)
        n -= step;
}

void guesses(unsigned n) {
    time_t now = time(0);
    if ((now ^ now >> 9) == 2)
        after_guess(0, n);
}

static void after_constant(unsigned step, unsigned n) {
    while (n > step) // expect: unknown (unless extern-const)
        n -= step;
}

void tests_constant(unsigned n) {
    if (!(FORBIDDEN & n))
        after_constant(0, n);
}

static void after_output(unsigned step, unsigned n) {
    while (n > step) // expect: unknown (unless writes)
        n -= step;
}

void asks(unsigned n) {
    unsigned step = 0;
    get(&step);
    after_output(step, n);
}

static void after_bytes(const uint8_t *p) {
    for (unsigned i = 0; i < 8; i += p[i]) { // expect: refuted (plain)
    }
}

void receives(void) {
    uint8_t bytes[8] = {0};
    receive(bytes);
    after_bytes(bytes);
}
