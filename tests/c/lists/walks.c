/* Walks that change no link. */
#include <assert.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

struct node {
    struct node *next;
    int key;
    char flag;
    char name[8];
    const char *text;
};

struct list {
    struct node *head;
    int count;
};

struct node *all;
static struct node *buckets[16];

int length(const struct node *list) {
    int count = 0;
    for (; list; list = list->next) // expect: proved, "following `next` leads"
        count = 1;
    return count;
}

struct node *last(struct node *list) {
    while (list->next) // expect: proved
        list = list->next;
    return list;
}

void at_least_once(struct node *list) {
    do // expect: proved
        list = list->next;
    while (list != NULL);
}

void in_the_test(struct node *list) {
    while ((list = list->next)) { // expect: proved
    }
}

struct node *middle(struct node *slow) {
    for (struct node *fast = slow; fast && fast->next; fast = fast->next->next) // expect: proved
        slow = slow->next;
    return slow;
}

void with_break(struct list *list) {
    struct node *each = list->head;
    for (;;) { // expect: proved
        if (!each)
            break;
        each = each->next;
    }
}

struct node *by_name(const char *name) {
    for (struct node *each = all; each; each = each->next) // expect: proved
        if (!strcmp(each->text, name))
            return each;
    return NULL;
}

void other_fields(struct list *list) {
    for (struct node *each = list->head; each; each = each->next) { // expect: proved
        each->key = 0;
        each->flag = 1;
        each->name[list->count & 7] = 0;
        each->text = "";
        list->count = 1;
        printf("%d\n", each->key);
    }
}

void local_buffer(struct node *list) {
    char line[32];
    for (; list; list = list->next) { // expect: proved
        snprintf(line, sizeof line, "%d", list->key);
        puts(line);
    }
}

static struct node *after(struct node *node) { return node ? node->next : NULL; }

void by_helper(struct node *list) {
    while (list) // expect: proved
        list = after(list);
}

void both(struct node *a, struct node *b) {
    while (a && b) // expect: proved
        if (a->key < b->key)
            a = a->next;
        else
            b = b->next;
}

void pairs(struct node *list) {
    for (struct node *a = list; a; a = a->next)           // expect: proved
        for (struct node *b = a->next; b; b = b->next)    // expect: proved
            b->key = a->key;
}

void table(void) {
    for (int i = 0; i < 16; i++)                                      // expect: proved
        for (struct node *each = buckets[i]; each; each = each->next) // expect: proved
            each->key = 0;
}

struct node **place(struct list *list, int key) {
    struct node **at = &list->head;
    while (*at && (*at)->key < key) // expect: proved
        at = &(*at)->next;
    return at;
}

struct node *first(void);

void from_unseen_code(void) {
    for (struct node *each = first(); each; each = each->next) { // expect: proved, "following"
    }
}

void first_ten(struct node *list) {
    for (int i = 0; list && i < 10; i++) // expect: proved, not "following"
        list = list->next;
}

void stuck(struct node *list, int key) {
    while (list && list->key != key) // expect: not proved
        if (list->key < key)
            list = list->next;
}

void starts_again(struct node *list) {
    for (struct node *each = list; each;) // expect: not proved
        each = each->key ? list : each->next;
}

/* These never test for an end, so they may be meant for a ring. */
void no_test(struct node *list) {
    while (list->key) // expect: not proved
        list = list->next;
}

void only_asserts(struct node *list) {
    while (list->key) { // expect: not proved
        list = list->next;
        assert(list);
    }
}

void stays_at_the_end(struct node *list) {
    for (;;) // expect: not proved
        if (list)
            list = list->next;
}
