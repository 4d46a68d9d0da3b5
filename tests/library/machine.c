#include "library/machine.h"

#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef NULL
#include "c/library/primitives.h"

Machine machine;

static void *loaded;
static const char *loaded_path;
static struct {
    void *start;
    size_t size;
} blocks[64];
static int block_count;

void machine_load(const char *module) {
    if (loaded)
        dlclose(loaded);
    while (block_count)
        free(blocks[--block_count].start);
    machine = (Machine){0};
    loaded_path = module;
    loaded = dlopen(module, RTLD_NOW | RTLD_LOCAL);
    if (!loaded) {
        puts(dlerror());
        exit(2);
    }
}

/* dlsym falls back on glibc, which would then be compared with itself. */
void *machine_find(const char *name) {
    void *symbol = dlsym(loaded, name);
    Dl_info origin;
    return symbol && dladdr(symbol, &origin) && !strcmp(origin.dli_fname, loaded_path) ? symbol
                                                                                       : NULL;
}

void *machine_symbol(const char *name) {
    void *symbol = machine_find(name);
    if (!symbol) {
        printf("no model defines %s\n", name);
        exit(2);
    }
    return symbol;
}

int *machine_errno(void) {
    return dlsym(loaded, "model_errno");
}

int machine_block_count(void) {
    return block_count;
}

bool machine_has_scrambled(const void *byte) {
    for (int i = 0; i < machine.scramble_count; i++) {
        const Scramble *scramble = &machine.scrambles[i];
        if ((const char *)byte >= scramble->start &&
            (size_t)((const char *)byte - scramble->start) < scramble->size)
            return true;
    }
    return false;
}

void machine_begin(void) {
    machine.ending = RETURNED;
    machine.input_count = machine.choice_count = machine.scramble_count = 0;
    machine.received = 0;
    machine.scrambles_arguments = machine.scrambles_kept = false;
    machine.calls_unseen = machine.runs_destructors = false;
}

static __int128 take_input(__int128 low, __int128 high) {
    assert(low <= high && machine.input_count < MOST_CHOICES);
    machine.last_input = (Choice){.low = low, .high = high};
    __int128 value = machine.inputs[machine.input_count++];
    return value < low ? low : value > high ? high : value;
}

static __int128 choose(__int128 low, __int128 high) {
    assert(low <= high && machine.choice_count < MOST_CHOICES);
    Choice *choice = &machine.choices[machine.choice_count++];
    choice->low = low;
    choice->high = high;
    return low + choice->offset > high ? high : low + choice->offset;
}

#define INPUT(kind, Type, Low, High)                                                               \
    Type __dwindle_input_##kind(Low low, High high) {                                              \
        return (Type)take_input(low, high);                                                        \
    }

INPUT(int, int, int, int)
INPUT(count, ssize_t, int, size_t)
INPUT(size, size_t, size_t, size_t)
INPUT(long, long, long, long)
INPUT(long_long, long long, long long, long long)
INPUT(unsigned_long_long, unsigned long long, int, unsigned long long)

#define SOME(kind, Type, Low, High)                                                                \
    Type __dwindle_some_##kind(Low low, High high, ...) {                                          \
        return (Type)choose(low, high);                                                            \
    }

SOME(int, int, int, int)
SOME(unsigned, unsigned, unsigned, unsigned)
SOME(count, ssize_t, int, size_t)
SOME(size, size_t, size_t, size_t)

#define ANY_OF(kind, Type)                                                                         \
    Type __dwindle_any_##kind(int origin, ...) {                                                   \
        (void)origin;                                                                              \
        return (Type)ANY;                                                                          \
    }

ANY_OF(int, int)
ANY_OF(long, long)
ANY_OF(long_long, long long)
ANY_OF(unsigned_long, unsigned long)
ANY_OF(unsigned_long_long, unsigned long long)
ANY_OF(uint8, __UINT8_TYPE__)
ANY_OF(uint16, __UINT16_TYPE__)
ANY_OF(uint32, __UINT32_TYPE__)
ANY_OF(uint64, __UINT64_TYPE__)
ANY_OF(wint, __WINT_TYPE__)
ANY_OF(float, float)
ANY_OF(double, double)
ANY_OF(long_double, long double)
ANY_OF(pointer, void *)

int __dwindle_succeeds(void) {
    return !machine.allocations_fail;
}

void *__dwindle_allocate(size_t size, int is_zeroed) {
    assert(block_count < (int)(sizeof blocks / sizeof *blocks));
    blocks[block_count].size = size;
    return blocks[block_count++].start = memset(malloc(size), is_zeroed ? 0 : 0xa5, size);
}

static int block_at(const void *start) {
    for (int i = 0; i < block_count; i++)
        if (blocks[i].start == start)
            return i;
    abort();
}

void __dwindle_release(void *block) {
    if (!block)
        return;
    int found = block_at(block);
    blocks[found] = blocks[--block_count];
    free(block);
}

size_t __dwindle_size(const void *block) {
    return blocks[block_at(block)].size;
}

void __dwindle_copy(void *target, const void *source, size_t size) {
    if ((uintptr_t)target - (uintptr_t)source < size ||
        (uintptr_t)source - (uintptr_t)target < size)
        __dwindle_give_up();
    memmove(target, source, size);
}

void __dwindle_move(void *target, const void *source, size_t size) {
    memmove(target, source, size);
}

void __dwindle_fill(void *target, int byte, size_t size) {
    memset(target, byte, size);
}

void __dwindle_receive(void *target, size_t size) {
    memset(target, 0, size);
    machine.received += size;
}

void __dwindle_scramble(void *target, size_t size) {
    assert(machine.scramble_count < MOST_SCRAMBLES);
    if (target)
        machine.scrambles[machine.scramble_count++] = (Scramble){target, size};
}

void __dwindle_keep(const void *pointer) {
    (void)pointer;
}

void __dwindle_scramble_kept(void) {
    machine.scrambles_kept = true;
}

void __dwindle_scramble_arguments(void) {
    machine.scrambles_arguments = true;
}

void __dwindle_scramble_counts(const char *format) {
    machine.scrambles_arguments |= strchr(format, 'n') != NULL;
}

void __dwindle_unseen(int unused, ...) {
    (void)unused;
    machine.calls_unseen = true;
}

double __dwindle_square_root(double value) {
    return sqrt(value);
}

static void stop(Ending ending) {
    machine.ending = ending;
    longjmp(machine.stop, 1);
}

void __dwindle_end(void) {
    stop(ENDED);
}

void __dwindle_destructors(void) {
    machine.runs_destructors = true;
}

void __dwindle_assume(int condition) {
    if (!condition)
        stop(DISCARDED);
}

void __dwindle_give_up(void) {
    stop(GAVE_UP);
}

void __dwindle_unsupported(void) {
    stop(UNSUPPORTED);
}
