/* Walks that write links, or free nodes. */
#include <stdlib.h>
#include <string.h>

struct node {
    struct node *next;
    int key;
    char *text;
};

struct list {
    struct node *head;
};

struct node *spare;
void visit(struct node *);

struct node *reverse(struct node *list) {
    struct node *done = NULL;
    while (list) { // expect: proved
        struct node *rest = list->next;
        list->next = done;
        done = list;
        list = rest;
    }
    for (list = done; list; list = list->next) { // expect: proved
    }
    return done;
}

void free_all(struct node *list) {
    while (list) { // expect: proved
        struct node *next = list->next;
        free(list->text);
        memset(list, 0, sizeof *list);
        free(list);
        list = next;
    }
}

void drain(struct list *list) {
    while (list->head) { // expect: proved
        struct node *first = list->head;
        list->head = first->next;
        free(first);
    }
}

void free_table(struct node **table, int count) {
    for (int i = 0; i < count; i++)                                     // expect: proved
        for (struct node *each = table[i], *next; each; each = next) {  // expect: proved
            next = each->next;
            free(each);
        }
}

void recycle(struct node *list) {
    for (struct node *next; list; list = next) { // expect: proved
        next = list->next;
        list->next = spare;
        spare = list;
    }
}

void filter(struct list *list, int key) {
    struct node *before = NULL;
    for (struct node *each = list->head, *next; each; each = next) { // expect: proved
        next = each->next;
        if (each->key != key) {
            before = each;
            continue;
        }
        if (before)
            before->next = next;
        else
            list->head = next;
        free(each);
    }
}

void filter_in_place(struct node **at, int key) {
    while (*at) { // expect: proved
        struct node *each = *at;
        if (each->key == key) {
            *at = each->next;
            free(each);
        } else {
            at = &each->next;
        }
    }
}

void unique(struct node *list) {
    for (struct node *a = list; a; a = a->next) { // expect: proved
        struct node *b = a;
        while (b->next) // expect: proved
            if (b->next->key == a->key)
                b->next = b->next->next;
            else
                b = b->next;
    }
}

void duplicate_each(struct node *list) {
    while (list) { // expect: proved
        struct node *copy = malloc(sizeof *copy);
        if (!copy)
            return;
        copy->next = list->next;
        list->next = copy;
        list = copy->next;
    }
}

struct node *copy_all(const struct node *list) {
    struct node *head = NULL, **tail = &head;
    for (; list; list = list->next) { // expect: proved
        struct node *copy = malloc(sizeof *copy);
        if (!copy)
            break;
        *copy = *list;
        *tail = copy;
        tail = &copy->next;
    }
    *tail = NULL;
    return head;
}

struct node *sort(struct node *list) {
    struct node *sorted = NULL;
    while (list) { // expect: proved
        struct node *each = list, **at = &sorted;
        list = list->next;
        while (*at && (*at)->key < each->key) // expect: proved
            at = &(*at)->next;
        each->next = *at;
        *at = each;
    }
    return sorted;
}

void duplicate_for_ever(struct node *list) {
    for (; list; list = list->next) { // expect: not proved
        struct node *copy = malloc(sizeof *copy);
        if (!copy)
            return;
        copy->next = list->next;
        list->next = copy;
    }
}

void frees_too_early(struct node *list) {
    for (; list; list = list->next) // expect: not proved (unless access)
        free(list);
}

void pushes_what_may_be_there(struct node *list, struct node *added) {
    added->next = list;
    for (; added; added = added->next) { // expect: not proved
    }
}

void links_another(struct node *list, struct node *other) {
    for (struct node *each = list; each; each = each->next) // expect: not proved
        other->next = list;
}

void links_through_a_pointer(struct node *list, struct node **out) {
    for (struct node *each = list; each; each = each->next) // expect: not proved
        *out = each;
}

void copies_bytes(struct node *list, void *to) {
    for (struct node *each = list; each; each = each->next) // expect: not proved
        memcpy(to, &list, sizeof list);
}

void calls_unseen_code(struct node *list) {
    for (; list; list = list->next) // expect: not proved
        visit(list);
}

void moves_to_the_end(struct node *list, struct node *tail) {
    for (struct node *next; list; list = next) { // expect: not proved
        next = list->next;
        list->next = NULL;
        tail->next = list;
        tail = list;
    }
}
