// options: --no-assume finite-data
struct node {
    struct node *next;
};

void walk(const struct node *list) {
    while (list) // expect: refuted (plain), "`list->next` may lead back"
        list = list->next;
}
