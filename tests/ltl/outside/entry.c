/* entry.prp replaces this property, and names another entry than main. */
//@ ltl invariant ignored: []AP(0 = FLAG);
int FLAG;

void start(void) {
    for (;;) {
        FLAG = 1;
        FLAG = 0;
    }
}
