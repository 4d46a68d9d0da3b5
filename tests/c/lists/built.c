/* Lists that the program builds need no assumption. */
// options: --no-assume finite-data
#include <stdlib.h>

struct node {
    int key;
    struct node *next;
};

struct queue {
    struct node *head, *tail;
};

static struct node *made(int key) {
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    node->key = key;
    return node;
}

void supplied(struct node *list) {
    while (list) // expect: refuted, "lists may have cycles"
        list = list->next;
}

void pushes(int count) {
    struct node *list = NULL;
    for (int i = 0; i < count; i++) { // expect: proved
        struct node *node = made(i);
        node->next = list;
        list = node;
    }
    while (list) { // expect: proved, not "following"
        struct node *next = list->next;
        free(list);
        list = next;
    }
}

void appends(int count) {
    struct node *head = made(0), *tail = head;
    for (int i = 0; i < count; i++) { // expect: proved
        tail->next = made(i);
        tail = tail->next;
    }
    tail->next = NULL;
    while (head) // expect: proved
        head = head->next;
}

void appends_to_nothing(int count) {
    struct queue queue = {NULL, NULL};
    for (int i = 0; i < count; i++) { // expect: proved
        struct node *node = made(i);
        node->next = NULL;
        if (queue.tail)
            queue.tail->next = node;
        else
            queue.head = node;
        queue.tail = node;
    }
    for (struct node *each = queue.head; each; each = each->next) { // expect: proved
    }
}

void appends_in_place(int count) {
    struct node *head = NULL, **tail = &head;
    for (int i = 0; i < count; i++) { // expect: proved
        *tail = made(i);
        tail = &(*tail)->next;
    }
    *tail = NULL;
    for (struct node *each = head; each; each = each->next) { // expect: proved
    }
}

static struct node *chain(unsigned count) { // expect: proved
    if (!count)
        return NULL;
    struct node *node = made(0);
    node->next = chain(count - 1);
    return node;
}

void joins(unsigned count) {
    struct node *a = chain(count), *b = chain(count), *last = a;
    if (!a)
        return;
    while (last->next) // expect: proved
        last = last->next;
    last->next = b;
    while (a) // expect: proved
        a = a->next;
}

void joins_with_itself(unsigned count) {
    struct node *a = chain(count), *last = a;
    if (!a)
        return;
    while (last->next) // expect: proved
        last = last->next;
    last->next = a;
    while (a) // expect: not proved
        a = a->next;
}

void never_ends_it(int count) {
    struct node *head = made(0), *tail = head;
    for (int i = 0; i < count; i++) // expect: proved
        tail = tail->next = made(i);
    while (head) // expect: not proved
        head = head->next;
}

void pushes_one_node(int count) {
    struct node *list = NULL, *node = made(0);
    for (int i = 0; i < count; i++) { // expect: proved
        node->next = list;
        list = node;
    }
    while (list) // expect: not proved
        list = list->next;
}

void on_the_stack(void) {
    struct node last = {0, NULL}, first = {0, &last};
    for (struct node *each = &first; each; each = each->next) { // expect: proved
    }
}

static struct node *ring_of(int count) {
    struct node *head = made(0), *tail = head;
    for (int i = 0; i < count; i++) { // expect: proved
        tail->next = made(i);
        tail = tail->next;
    }
    tail->next = head;
    return head;
}

void goes_round(int count) {
    struct node *head = ring_of(count), *last = head;
    while (last->next != head) // expect: proved
        last = last->next;
    for (struct node *each = head; each != last; each = each->next) // expect: proved
        each->key = 0;
}

void other_ring(int count) {
    struct node *a = ring_of(count), *b = ring_of(count);
    while (b != a) // expect: not proved
        b = b->next;
}

void leaves_the_ring(int count) {
    struct node *head = ring_of(count), *each = head->next;
    each->next = each;
    while (each != head) // expect: not proved
        each = each->next;
}

void ring_has_no_null(int count) {
    for (struct node *each = ring_of(count); each; each = each->next) { // expect: not proved
    }
}

void ends_in_itself(int count) {
    struct node *head = made(0), *tail = head;
    for (int i = 0; i < count; i++) // expect: proved
        tail = tail->next = made(i);
    tail->next = tail;
    while (head && head->next != head) // expect: proved
        head = head->next;
}

void ends_in_a_longer_cycle(int count) {
    struct node *head = ring_of(count);
    while (head->next != head) // expect: not proved
        head = head->next;
}

static void share(struct node *a, struct node *b, int depth) { // expect: proved
    if (depth > 0) {
        share(a, b, depth - 1);
        return;
    }
    struct node *shared = made(0);
    shared->next = NULL;
    a->next = b->next = shared;
}

void joins_what_shares(int depth) {
    struct node *a = made(0), *b = made(1), *hidden[2] = {a, b};
    a->next = b->next = NULL;
    share(hidden[depth > 1], hidden[depth <= 1], depth);
    if (a->next)
        a->next->next = b;
    while (a) // expect: not proved
        a = a->next;
}
