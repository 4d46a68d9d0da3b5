#include "reader.h"

struct node { struct node *next; };
extern inline unsigned half(unsigned n);
const unsigned stride = 2;
static unsigned pace = 1;

static unsigned step(void) { return 1; }
unsigned reader_step(void) { return step(); }
unsigned reader_pace(void) { return pace; }
void reader_set_pace(unsigned value) { pace = value; }

int reader_take(struct reader *self, unsigned count) {
    if (count > self->left)
        return 0;
    self->left -= count;
    return 1;
}

struct node *node_next(struct node *self) { return self->next; }
void node_close_ring(struct node *self) { self->next = self; }

void odd(unsigned n);
void even(unsigned n) { if (n) odd(n - 1); } // expect: proved
