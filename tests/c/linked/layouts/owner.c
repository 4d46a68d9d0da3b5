struct direct { int debug, spare, left; } *direct;
struct inner { int debug, spare, left; };
struct outer { struct inner *inner; } outer;
struct longer { int left, debug; };

void refill_direct(void) {
    direct->spare += 100000;
}

void refill_inner(void) {
    outer.inner->spare += 100000;
}

void count(struct longer *own) {
    own->left--;
}
