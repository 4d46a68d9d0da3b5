/* Walks that end at the head of a ring, at a sentinel, or at a node that links to itself. */
#include <stddef.h>

struct ring {
    struct ring *next, *prev;
};

struct device {
    int number;
    struct ring peers;
};

struct bus {
    int count;
    struct ring devices;
    struct ring *stop;
};

#define DEVICE(at) ((struct device *)((char *)(at)-offsetof(struct device, peers)))

static struct ring buses = {&buses, &buses};

void forth(struct ring *head) {
    for (struct ring *at = head->next; at != head; at = at->next) { // expect: proved, "`next`"
    }
}

void back(struct ring *head) {
    for (struct ring *at = head->prev; at != head; at = at->prev) { // expect: proved, "`prev`"
    }
}

void all_round(struct ring *head) {
    struct ring *at = head;
    do // expect: proved
        at = at->next;
    while (at != head);
}

void to_the_last(struct ring *head) {
    for (struct ring *at = head; at->next != head; at = at->next) { // expect: proved
    }
}

void static_head(void) {
    for (struct ring *at = buses.next; at != &buses; at = at->next) { // expect: proved
    }
}

void entries(struct bus *bus) {
    struct device *each = DEVICE(bus->devices.next);
    for (; &each->peers != &bus->devices; each = DEVICE(each->peers.next)) // expect: proved
        each->number = 0;
}

void entries_after(struct bus *bus, struct device *each) {
    for (; &each->peers != &bus->devices; each = DEVICE(each->peers.next)) { // expect: proved
    }
}

#define BY_INTEGERS(at) ((struct device *)((size_t)(at) - offsetof(struct device, peers)))

void entries_by_integers(struct bus *bus) {
    struct device *each = BY_INTEGERS(bus->devices.next);
    for (; &each->peers != &bus->devices; each = BY_INTEGERS(each->peers.next)) { // expect: proved
    }
}

void dissolve(struct ring *head) {
    for (struct ring *at = head->next, *next = at->next; at != head; at = next, next = at->next) // expect: proved
        at->next = at->prev = at;
}

void to_a_stored_end(struct bus *bus, struct ring *at) {
    while (at != bus->stop) // expect: proved
        at = at->next;
}

void two_at_a_time(struct ring *head) {
    for (struct ring *at = head->next; at != head; at = at->next->next) { // expect: not proved
    }
}

void end_moves(struct ring *a, struct ring *b) {
    for (; a != b; a = a->next) // expect: not proved
        b = b->next;
}

void forth_and_back(struct ring *head, int (*choice)[2]) {
    for (struct ring *at = head->next; at != head;) // expect: not proved
        at = (*choice)[at->next == head] ? at->next : at->prev;
}

void unlinks_without_a_copy(struct ring *head) {
    for (struct ring *at = head->next; at != head; at = at->next) // expect: not proved
        at->next = at->prev = at;
}

void head_taken_out(struct ring *head) {
    head->prev->next = head->next;
    for (struct ring *at = head->next; at != head; at = at->next) { // expect: not proved
    }
}

void own_head(struct ring *at) {
    struct ring head;
    while (at != &head) // expect: not proved
        at = at->next;
}

struct set {
    struct set *parent;
};

struct set *root(struct set *set) {
    while (set->parent != set) // expect: proved
        set = set->parent;
    return set;
}

struct set *root_by_halving(struct set *set) {
    while (set->parent != set) { // expect: proved
        set->parent = set->parent->parent;
        set = set->parent;
    }
    return set;
}

void unites_twice(struct set *a, struct set *b) {
    a->parent = b;
    while (a->parent != a) // expect: not proved
        a = a->parent;
}
