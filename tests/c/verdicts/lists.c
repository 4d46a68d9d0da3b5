/* Without `finite-data`, a caller may pass a list with a cycle. But a counterexample must not invent
 * other memory. */
// options: --no-assume finite-data
#include <stdlib.h>

struct node {
    struct node *next;
    struct owner *owner;
    int value;
};

struct owner {
    int limit;
    char name[8];
};

struct node *head;
void release(struct node *);

int length(const struct node *list) {
    int count = 0;
    for (; list; list = list->next) // expect: refuted, "`list->next` may lead back to the same object"
        count++;
    return count;
}

struct node *find(int value) {
    struct node *each = head;
    while (each && each->value != value) // expect: refuted, not "terminates_if"
        each = each->next;
    return each;
}

void unlink_node(struct node *gone) {
    for (struct node *each = head; each; each = each->next) // expect: refuted
        if (each->next == gone) {
            each->next = gone->next;
            break;
        }
}

int over_limit(struct node *list) {
    for (; list; list = list->next) // expect: refuted
        if (list->value > list->owner->limit || list->owner->name[0] == 0)
            return 1;
    return 0;
}

/* With a cycle, these would read a node that has gone. */
void free_all(struct node *list) {
    while (list) { // expect: unknown
        struct node *next = list->next;
        free(list);
        list = next;
    }
}

void release_all(struct node *list) {
    while (list) { // expect: unknown
        struct node *next = list->next;
        release(list);
        list = next;
    }
}

/* These end on every list, even one with a cycle. */
void cut(struct node *list) {
    while (list) { // expect: not refuted
        struct node *next = list->next;
        list->next = NULL;
        list = next;
    }
}

void mark(struct node *list) {
    for (; list && !list->value; list = list->next) // expect: not refuted
        list->value = 1;
}

void mark_through_alias(struct node *list) {
    while (list && !list->value) { // expect: not refuted
        int *value = &list->value;
        *value = 1;
        list = list->next;
    }
}

void mark_by_bytes(struct node *list) {
    for (; list && !list->value; list = list->next) // expect: not refuted
        ((char *)list)[16] = 1;
}

void first_ten(struct node *list) {
    for (int i = 0; list && i < 10; i++) // expect: proved
        list = list->next;
}

/* These walk lists that the caller did not choose. */
void own_list(void) {
    struct node last = {NULL}, first = {&last};
    for (struct node *each = &first; each; each = each->next) { // expect: not refuted
    }
}

void own_list_behind(struct node *holder) {
    struct node last = {NULL};
    holder->next = &last;
    for (struct node *each = holder; each; each = each->next) { // expect: not refuted
    }
}

void own_list_in_a_global(void) {
    static struct node last;
    last.next = NULL;
    head = &last;
    for (struct node *each = head; each; each = each->next) { // expect: not refuted
    }
}

void new_list(void) {
    struct node *list = NULL;
    for (int i = 0; i < 3; i++) { // expect: proved
        struct node *node = malloc(sizeof *node);
        node->next = list;
        list = node;
    }
    while (list) // expect: not refuted
        list = list->next;
}

static const struct node constant_last = {NULL}, constant_first = {(struct node *)&constant_last};

void constant_list(void) {
    for (const struct node *each = constant_first.next; each; each = each->next) { // expect: not refuted
    }
}

void ended_first(struct node *list, struct node *same) {
    if (list != same)
        return;
    same->next = NULL;
    while (list) // expect: not refuted
        list = list->next;
}

void no_list_at_all(int choice, struct node *list) {
    struct node *each;
    if (choice)
        each = list;
    while (!choice && each->next) // expect: not refuted
        each = each->next;
}

void after_freeing(struct node *old, struct node *list) {
    free(old);
    while (list) // expect: refuted
        list = list->next;
}

struct scale {
    int count;
    double weight;
};

struct item {
    struct item *next;
    struct scale *scale;
};

void through_null(struct item *list) {
    for (; list && !list->scale; list = list->next) // expect: not refuted
        list->scale->weight = 1;
}

void field_of_null(struct node *node) {
    node->value = 1;
    while (!node) { // expect: not refuted
    }
}

void misaligned(int *a, int *b) {
    *a = 1;
    while (a != b && b - a == 0) { // expect: not refuted
    }
}

struct team {
    struct member *first;
};

struct member {
    struct team *next_team;
};

void two_steps(struct team *team) {
    while (team) // expect: refuted, "lists may have cycles"
        team = team->first->next_team;
}
