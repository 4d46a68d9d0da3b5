/* Walks along several links, by loops and by recursion. */
#include <stdlib.h>

struct tree {
    struct tree *left, *right, *parent;
    int key;
};

void clear(struct tree *tree) { // expect: proved, "`left` and `right`"
    if (!tree)
        return;
    clear(tree->left);
    tree->key = 0;
    clear(tree->right);
}

void tests_first(struct tree *tree) { // expect: proved
    if (tree->left)
        tests_first(tree->left);
    if (tree->right)
        tests_first(tree->right);
}

struct tree *find(struct tree *tree, int key) {
    while (tree && tree->key != key) // expect: proved
        tree = key < tree->key ? tree->left : tree->right;
    return tree;
}

struct tree **place(struct tree **at, int key) {
    while (*at) // expect: proved
        at = key < (*at)->key ? &(*at)->left : &(*at)->right;
    return at;
}

void climb(struct tree *tree) {
    while (tree->parent && tree == tree->parent->right) // expect: proved, "`parent`"
        tree = tree->parent;
}

void mirror(struct tree *tree) { // expect: proved
    if (!tree)
        return;
    struct tree *left = tree->left;
    tree->left = tree->right;
    tree->right = left;
    mirror(tree->left);
    mirror(tree->right);
}

void destroy(struct tree *tree) { // expect: proved
    if (!tree)
        return;
    destroy(tree->left);
    tree->left = NULL;
    destroy(tree->right);
    free(tree);
}

struct tree *insert(struct tree *tree, int key) { // expect: proved
    if (!tree)
        return calloc(1, sizeof *tree);
    if (key < tree->key)
        tree->left = insert(tree->left, key);
    else
        tree->right = insert(tree->right, key);
    return tree;
}

struct tree *copy(const struct tree *tree) { // expect: proved
    struct tree *made = tree ? malloc(sizeof *made) : NULL;
    if (!made)
        return NULL;
    made->left = copy(tree->left);
    made->right = copy(tree->right);
    return made;
}

void wander(struct tree *tree) {
    while (tree) // expect: not proved
        tree = tree->key ? tree->left : tree->parent;
}

void same_node(struct tree *tree) { // expect: not proved
    if (!tree)
        return;
    same_node(tree->left);
    same_node(tree);
}

void grows(struct tree *tree) { // expect: not proved
    if (!tree)
        return;
    tree->right = calloc(1, sizeof *tree);
    grows(tree->right);
}

void threads(struct tree *tree, struct tree *above) { // expect: not proved
    if (!tree)
        return;
    threads(tree->left, tree);
    if (!tree->right)
        tree->right = above;
    threads(tree->right, above);
}

struct item {
    struct item *next, *prev, *child;
    int seen;
};

void visit(struct item *item) { // expect: proved, "`next`"
    for (; item; item = item->next) { // expect: proved
        item->seen = 1;
        if (item->child)
            visit(item->child);
    }
}

struct trie {
    struct trie *below[4];
};

void descend(struct trie *trie, unsigned key) {
    for (; trie; key >>= 2) // expect: proved
        trie = trie->below[key & 3];
}

struct cell {
    struct cell *east, *west;
    int value;
};

void unclear(struct cell *cell) {
    while (cell) // expect: unknown (unless links), "`west`"
        cell = cell->value ? cell->east : cell->west;
}

void keeps_inserting(struct tree *tree) {
    for (; tree; tree = tree->right) // expect: not proved
        insert(tree, 1);
}

struct twig {
    struct twig *next, *child;
};

void free_items(struct twig *item) { // expect: proved
    while (item) {                   // expect: proved, "`next` and `child`"
        struct twig *next = item->next;
        if (item->child)
            free_items(item->child);
        free(item);
        item = next;
    }
}

void visits_itself(const struct twig *item) { // expect: refuted
    for (; item; item = item->next)           // expect: not proved (unless call-hangs, unless call-interferes)
        if (item->child)
            visits_itself(item);
}
