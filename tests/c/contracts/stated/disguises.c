/* Ways to write a struct, or to come by one, that name none of its fields. */
#include <stdint.h>

struct pooled { unsigned step; };
struct numbered { unsigned step; };
struct allocated { unsigned step; };
struct unconst { unsigned step; };
struct punned { unsigned step; };
struct mapped { unsigned step; };
union pun { void *raw; struct punned *typed; };

static char memory[64];

static void allocate(void **p) {
    *p = memory;
}

static void wipe(const void *p) {
    *(unsigned *)p = 0;
}

struct pooled *from_pool(char *pool) {
    return (struct pooled *)(((uintptr_t)pool + 3) & ~3ul); // note: was not shown to keep
}

void walk_pooled(const struct pooled *p) {
    for (unsigned i = 0; i < 9; i += p->step) { // expect: unknown (unless contract)
    }
}

void by_number(struct numbered *p) {
    *(unsigned *)(uintptr_t)p = 0; // note: was not shown to keep
}

void walk_numbered(const struct numbered *p) {
    for (unsigned i = 0; i < 9; i += p->step) { // expect: unknown (unless contract)
    }
}

void by_allocator(struct allocated **p) {
    allocate((void **)p); // note: was not shown to keep
}

void walk_allocated(const struct allocated *p) {
    for (unsigned i = 0; i < 9; i += p->step) { // expect: unknown (unless contract)
    }
}

void by_const(struct unconst *p) {
    wipe(p); // note: was not shown to keep
}

void walk_unconst(const struct unconst *p) {
    for (unsigned i = 0; i < 9; i += p->step) { // expect: unknown (unless contract)
    }
}

struct punned *from_union(union pun p) {
    return p.typed; // note: was not shown to keep
}

void walk_punned(const struct punned *p) {
    for (unsigned i = 0; i < 9; i += p->step) { // expect: unknown (unless contract)
    }
}

struct mapped *fixed(void) {
    return (struct mapped *)0x4000;
}

void walk_mapped(const struct mapped *p) {
    for (unsigned i = 0; i < 9; i += p->step) { // expect: proved
    }
}
