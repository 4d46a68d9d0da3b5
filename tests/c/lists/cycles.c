/* Cycles that the file makes elsewhere than just before a call by name. */
#include <stddef.h>

struct node {
    struct node *next;
};

static struct node first, second, *ring;

void start(void) {
    ring = &first;
    first.next = &second;
    second.next = &first;
}

void after_start(void) {
    for (struct node *each = ring; each; each = each->next) { // expect: not proved (unless links)
    }
}

static struct node pair[2] = {{&pair[1]}, {pair}}, *way_in = pair;
static struct node chain[2] = {{&chain[1]}, {NULL}};

void given_first_values(struct node *list) {
    while (list) // expect: not proved (unless links), "`way_in`"
        list = list->next;
}

void given_a_chain(struct node *list) {
    while (list) // expect: proved
        list = list->next;
}

void passes_the_ring(void) {
    given_first_values(way_in);
}

void passes_the_chain(void) {
    given_a_chain(chain);
}

void called_by_pointer(struct node *list, int unused) {
    while (list) // expect: not proved (unless links), "`calls_by_pointer`"
        list = list->next;
}

void (*visitor)(struct node *, int) = called_by_pointer;

void calls_by_pointer(void) {
    struct node node;
    node.next = &node;
    visitor(&node, 0);
}
