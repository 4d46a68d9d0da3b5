/* What only clang compiles, and writes that pass through something without an exact meaning. */
// options: --without execution
typedef long Pair __attribute__((vector_size(16)));
struct device { int plain; volatile int status; };
struct odd { char a, b, c; };

static int __attribute__((overloadable)) which(int x) { return 1; }
static int __attribute__((overloadable)) which(double x) { return 2; }
int three(void) { return 3; }
#pragma weak second_name = three
int second_name(void);
#pragma redefine_extname renamed three
int renamed(void);

void overloaded(void) {
    while (which(1.0) == 2) { // expect: not proved
    }
}
void named_by_pragma(void) {
    while (second_name() != 3) { // expect: unknown (unless call-prevents)
    }
}
void renamed_by_pragma(void) {
    while (renamed() != 3) { // expect: proved
    }
}
void precise_width(void) {
    for (unsigned _BitInt(5) i = 0; i < 31; i++) { // expect: proved
    }
    for (unsigned _BitInt(5) i = 0; i < 32; i++) { // expect: refuted
    }
}
void padded_atomic(void) {
    _Atomic struct odd two[2];
    while ((char *)&two[1] - (char *)&two[0] == 4) { // expect: not proved
    }
}
void volatile_member(struct device *device) {
    device->status = 1;
    struct device copy = *device;
    while (copy.status != 1) { // expect: not proved
    }
}
void address_as_number(void) {
    int x = 1;
    __asm__("incl (%0)" : : "r"((long)&x) : "memory");
    while (x == 2) { // expect: not proved
    }
}
void named_in_assembly(void) {
    static int counter __asm__("counter") __attribute__((used));
    __asm__ volatile("incl counter(%%rip)" : : : "memory");
    while (counter) { // expect: not proved
    }
}
void address_in_vector(void) {
    int x = 1;
    Pair pair = {(long)&x, 0};
    *(int *)pair[0] = 2;
    while (x == 2) { // expect: not proved
    }
}
void address_by_builtin(void) {
    int x = 1;
    *__builtin_addressof(x) = 2;
    while (x == 2) { // expect: not proved
    }
}
