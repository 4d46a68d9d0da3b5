// Compiled, it exits 0 after 3 rounds.
// options: --goal termination
struct s { int i; };
int main(void) { // expect: proved
    struct s *p = 0;
again:
    p = &(struct s){p ? p->i + 1 : 1};
    if (p->i < 3)
        goto again;
    return 0;
}
