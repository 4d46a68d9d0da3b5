#include <string.h> // warning: the first value of `blank` can break

typedef struct { unsigned step, size; } ring_t;
struct plan { unsigned step; };
struct table { unsigned step; };
struct blank { unsigned step; };
struct wiped { unsigned step; };
struct leaked { unsigned step; };
void use(ring_t *);

void kept(const ring_t *r) {
    for (unsigned i = 0; i < 9; i += r->step) { // expect: proved
    }
}

void fills_in(ring_t *other) {
    ring_t r;
    r.size = 4;
    r.step = 1;
    use(&r);
    *other = r;
}

void stored(struct plan *p) {
    p->step = 0; // warning: this can break `step == 1` of `struct plan`
    for (unsigned i = 0; i < 9; i += p->step) { // expect: unknown (unless contract)
    }
}

const struct table tables[2] = {{1}, {1}};

void initialised(const struct table *t) {
    for (unsigned i = 0; i < 9; i += t->step) { // expect: proved
    }
}

struct blank blank;

void zeroed(const struct blank *b) {
    for (unsigned i = 0; i < 9; i += b->step) { // expect: unknown (unless contract)
    }
}

void by_memset(struct wiped *w) {
    memset(w, 0, sizeof *w); // note: was not shown to keep
    for (unsigned i = 0; i < 9; i += w->step) { // expect: unknown (unless contract)
    }
}

void by_pointer(struct leaked *l) {
    unsigned *step = &l->step; // note: was not shown to keep
    *step = 0;
    for (unsigned i = 0; i < 9; i += l->step) { // expect: unknown (unless contract)
    }
}
