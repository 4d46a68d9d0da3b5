/* The type of `children` is met again while its element is being read. */
struct node;
struct root {
    struct node *children[2];
};
struct node {
    struct node *children[2];
};

void clear(struct root *root) {
    for (int i = 0; i < 2; i++) // expect: proved
        root->children[i] = 0;
}
