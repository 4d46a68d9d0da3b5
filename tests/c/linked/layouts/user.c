/* The other file has a further field at the start of two of the structs. */
struct direct { int spare, left; };
struct inner { int spare, left; };
struct outer { struct inner *inner; };
struct longer { int left; };

extern struct direct *direct;
extern struct outer outer;
void refill_direct(void), refill_inner(void), count(struct longer *);

void through_a_variable(void) {
    struct direct *own = direct; // warning: disagree on the type of `direct`
    while (own->left > 0)        // expect: not proved
        if (--own->left == 1234567)
            refill_direct();
}

void through_a_field(void) {
    struct inner *own = outer.inner;
    while (own->left > 0) // expect: not proved
        if (--own->left == 1234567)
            refill_inner();
}

void same_start(struct longer *own) {
    while (own->left > 0) // expect: proved
        count(own);
}
