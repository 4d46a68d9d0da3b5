#include "reader.h"

extern const unsigned stride;
unsigned reader_step(void);
unsigned reader_pace(void);
void even(unsigned n);

static unsigned step(void) { return 0; }

void takes_one(struct reader *r) {
    while (reader_take(r, 1)) {} // expect: proved
}

void takes_none(struct reader *r) {
    while (reader_take(r, 0)) {} // expect: refuted
}

void statics_stay_apart(unsigned n) {
    while (n) n -= reader_step(); // expect: proved
    for (n = 1; n; n -= step()) {} // expect: refuted
}

void a_writer_that_nothing_here_calls(unsigned n) {
    while (n) n -= reader_pace(); // expect: refuted
}

void a_constant(void) {
    for (unsigned i = 0; i < 9; i += stride) {} // expect: proved
}

void an_inline_definition(unsigned n) {
    while (n) n = half(n); // expect: proved
}

void an_opaque_type(struct list *list) {
    for (struct node *n = list->first; n; n = node_next(n)) {} // expect: proved
}

void a_ring(struct node *n) {
    node_close_ring(n);
    while (n) n = node_next(n); // expect: refuted
}

void odd(unsigned n) { if (n) even(n - 1); } // expect: proved
