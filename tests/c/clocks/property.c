//@ clock;
unsigned short now(void);

int is_done;

//@ ltl invariant ends: <>AP(is_done); // expect: proved, "`now` is a clock"
int main(void) {
    unsigned short start = now();
    while ((unsigned short)(now() - start) < 500) {
    }
    is_done = 1;
}
