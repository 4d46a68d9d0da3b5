/* A bit-field's width limits what it holds, not what is computed from it. */
// options: --without execution
struct narrow { int small : 3; long wide : 33; };

void sum(struct narrow *s) {
    s->small = 3;
    while (s->small + 10 == 13) { // expect: not proved
    }
}
void negation(struct narrow *s) {
    s->small = -4;
    while (-s->small == 4) { // expect: not proved
    }
}
void choice(struct narrow *s, int c) {
    while ((c ? s->small : 100) + 50 > 40) { // expect: not proved
    }
}
void product(struct narrow *s) {
    s->wide = 4000000000;
    while (s->wide * 4 == 16000000000) { // expect: not proved
    }
}
void bounded(struct narrow *s) {
    while (s->small + 10 < 6) { // expect: proved
    }
}
