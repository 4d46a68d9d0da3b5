/* What runs before main, at the end of a scope, and after main. */
#include <stdlib.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

static int state = 1;

__attribute__((constructor)) static void plain_constructor(void) { SHOW(state = state * 10 + 4); }
__attribute__((constructor(300))) static void late_constructor(void) { SHOW(state = state * 10 + 3); }
static void early_constructor(void) __attribute__((__constructor__(200)));
static void early_constructor(void) { SHOW(state = state * 10 + 2); }
#define AT_START(priority, name) __attribute__((constructor(priority + 100))) void name(void)
AT_START(1, earliest_constructor) { SHOW(state = 9); }

__attribute__((destructor(200))) static void last_destructor(void) { SHOW(-200); }
__attribute__((destructor)) static void first_destructor(void) { SHOW(-1); }
__attribute__((destructor(300))) static void middle_destructor(void) { SHOW(-300); }
__attribute__((constructor(400), destructor(400))) static void both(void) { SHOW(400); }

static void registered_late(void) { SHOW(30); }
static void twice(void) { SHOW(++state); }
static void registers(void) { SHOW(20), atexit(registered_late); }

static void release(int *variable) { SHOW(1000 + *variable), *variable = 0; }
#define SCOPED __attribute__((cleanup(release)))

static int returns_before_cleanup(void) {
    SCOPED int a = 1, b = 2;
    return a + b;
}
static _Noreturn void leave(void) {
    SCOPED int never_released = 99;
    exit(0);
}

int main(void) {
    SHOW(state);
    atexit(twice), atexit(registers), atexit(twice);
    SHOW(returns_before_cleanup());
    for (SCOPED int i = 0; i < 4; i++) {
        SCOPED int inner = 10 + i;
        if (i == 0)
            continue;
        if (i == 2)
            break;
        SHOW(i);
    }
    int rounds = 0;
again:
    {
        SCOPED int outer = 20 + rounds;
        {
            SCOPED int inner = 30 + rounds;
            if (rounds++ == 0)
                goto again;
            goto done;
        }
    }
done:
    SHOW(({ SCOPED int value = 40; value + 1; }));
    leave();
}
