// A `static` function whose address is not taken has only the callers that the file shows.
#include <assert.h>

static void pad(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: proved, "as called from `"
        count -= chunk;
}
void pad_row(unsigned count) {
    pad(count, 16);
}
void pad_column(unsigned count, unsigned width) {
    if (width)
        pad(count, width);
}

static void trim(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: refuted, "`trim_any` may be called"
        count -= chunk;
}
void trim_row(unsigned count) {
    trim(count, 16);
}
void trim_any(unsigned count, unsigned chunk) {
    trim(count, chunk);
}

static void deep(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: proved, "as called from `"
        count -= chunk;
}
static void first(unsigned count, unsigned chunk) {
    deep(count, chunk);
}
static void second(unsigned count, unsigned chunk) {
    first(count, chunk);
}
static void third(unsigned count, unsigned chunk) {
    second(count, chunk);
}
static void fourth(unsigned count, unsigned chunk) {
    third(count, chunk);
}
void fifth(unsigned count) {
    fourth(count, 3);
}

static void handed_out(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: refuted
        count -= chunk;
}
void (*hook)(unsigned, unsigned) = handed_out;
void use_hook(unsigned count) {
    handed_out(count, 2);
}

static void behind_hook(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: refuted
        count -= chunk;
}
static void other_hook(unsigned count, unsigned chunk) {
    behind_hook(count, chunk);
}
void (*second_hook)(unsigned, unsigned) = other_hook;
void use_second_hook(unsigned count) {
    other_hook(count, 2);
}

static void shrinking(unsigned count, unsigned chunk) { // expect: refuted
    while (count > chunk)                               // expect: refuted
        count -= chunk;
    if (chunk)
        shrinking(100, chunk - 1);
}
void shrink(void) {
    shrinking(100, 1);
}

static void later_call(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: refuted
        count -= chunk;
}
void twice(unsigned count) {
    later_call(count, 1);
    later_call(count, 0);
}

static int down(int n) { // expect: proved, "as called from `"
    return n == 0 ? 0 : down(n - 1);
}
int from_natural(unsigned char n) {
    return down(n);
}

static unsigned stride;
void set_stride(unsigned value) {
    stride = value;
}
static void by_global(unsigned count) {
    while (count > stride) // expect: refuted
        count -= stride;
}
void use_global(unsigned count) {
    by_global(count);
}

// What is asserted before a loop is a fact.
_Noreturn void panic(const char *why);
#define CHECK(x) ((x) ? (void)0 : panic(#x))

void asserted(unsigned count, unsigned chunk) {
    assert(chunk > 0);
    while (count > chunk) // expect: proved
        count -= chunk;
}
void checked(unsigned count, unsigned chunk) {
    CHECK(chunk > 0 && chunk < 100);
    while (count > chunk) // expect: proved
        count -= chunk;
}
void unreachable(unsigned count, unsigned chunk) {
    if (!chunk)
        __builtin_unreachable();
    while (count > chunk) // expect: proved
        count -= chunk;
}
void trapped(unsigned count, unsigned chunk) {
    if (!chunk)
        __builtin_trap();
    while (count > chunk) // expect: proved
        count -= chunk;
}
void asserts_too_little(unsigned count, unsigned chunk) {
    assert(count > 0);
    while (count > chunk) // expect: refuted
        count -= chunk;
}

// Text that the real compiler may keep, and the program's end, have calls of their own.
static void for_new_compilers(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: not proved
        count -= chunk;
}
void for_all_compilers(unsigned count) { for_new_compilers(count, 2); }
#define STALL(count) for_new_compilers(count, 0)
#if __GNUC__ > 7
void only_for_new(unsigned count) { STALL(count); }
#endif

static unsigned last_chunk;
static void at_end(unsigned chunk) {
    for (unsigned count = 9; count > chunk;) // expect: refuted
        count -= chunk;
}
__attribute__((destructor)) static void finish(void) { at_end(last_chunk); }
void finish_early(void) {
    last_chunk = 1;
    finish();
    last_chunk = 0;
}
