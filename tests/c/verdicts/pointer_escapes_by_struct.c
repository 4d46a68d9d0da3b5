/* A private function that gets out in any way may be what a caller passes. */
static int spin(int x) {
    while (x) { // expect: refuted
    }
    return x;
}

static int (*hook)(int) = spin;

struct holder {
    int (*functions[1])(int);
};
void copy(struct holder *to) {
    struct holder local = {{hook}};
    *to = local;
}

void use(int (**slot)(int)) {
    for (int i = 0; i < 4; i++) // expect: refuted
        (*slot)(1);
}
