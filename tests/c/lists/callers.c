/* What the file's own code links is not assumed to be finite. */
#include <stdlib.h>

struct node {
    struct node *next;
};

void given_a_cycle(struct node *list) {
    while (list) // expect: not proved (unless links), "`makes_a_cycle`"
        list = list->next;
}

void makes_a_cycle(struct node *node) {
    node->next = node;
    given_a_cycle(node);
}

void given_a_longer_list(struct node *list) {
    while (list) // expect: proved
        list = list->next;
}

void pushes(struct node *list) {
    struct node first = {list};
    given_a_longer_list(&first);
}

static void private(struct node *list) {
    while (list) // expect: not proved
        list = list->next;
}

void calls_private(void) {
    struct node a, b = {&a};
    a.next = &b;
    private(&a);
}

static struct node *tasks, idle;

void start(void) {
    idle.next = &idle;
    tasks = &idle;
}

void run(void) {
    for (struct node *each = tasks; each; each = each->next) { // expect: not proved (unless links)
    }
}

static struct node self = {&self}, pair[2] = {{NULL}, {&pair[1]}};

void initialised(void) {
    for (struct node *each = &self; each; each = each->next) { // expect: not proved
    }
}

void initialised_in_an_array(void) {
    for (struct node *each = &pair[1]; each; each = each->next) { // expect: not proved
    }
}

struct node *same(struct node *);

void handed_back(void) {
    struct node node = {&node};
    for (struct node *each = same(&node); each; each = each->next) { // expect: not proved
    }
}

static int hands_on(struct node *list) {
    int count = 0;
    for (; list; list = list->next) // expect: proved, "following"
        count = 1;
    return count;
}

int calls_unseen_code_first(struct node *list, void (*callback)(void)) {
    callback();
    return hands_on(list);
}
