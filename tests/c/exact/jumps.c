/* Labels in odd places, and jumps into, out of and past statements. */
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

#define FIRST_ABOVE(items, bound) ({                      \
    __label__ found;                                      \
    int at = 0;                                           \
    for (;; at++) if ((items)[at] > (bound)) goto found;  \
found: at; })

static int duff(const char *from, int count) {
    int sum = 0, rounds = (count + 2) / 3;
    switch (count % 3)
    case 0: do { sum += *from++;
    case 2:      sum += *from++;
    case 1:      sum += *from++;
            } while (--rounds);
    return sum;
}

static int coroutine(void) {
    static int resume, i;
    switch (resume) {
    case 0:
        for (i = 0; i < 2; i++) {
            resume = 1;
            return i;
        case 1:
            if (i == 0) { resume = 2; return 50; case 2: continue; }
            else default: return resume = 3, 60;
        }
    }
    return -1;
}

static int odd_switch(int n) {
    int result = 0;
    switch (n) {
        static int kept = 7;
        int skipped;
        result = 1000;
    default: result += 1;
    case 1: case 2 ... 2: case 'a' - 94:
        skipped = kept++;
        switch (n) { case 1: result += 10; break; case 4: result += 20; }
        result += skipped * 100;
        break;
        if (0) { case 5: result = 5; } else result = 6;
        while (0) { case 6: result += 40; break; }
    }
    switch (n) ;
    switch (n) default: result++;
    return result;
}

static int threaded(int n) {
    static const int distances[] = {&&even - &&even, &&odd - &&even};
    void *after = &&done;
    goto *(&&even + distances[n & 1]);
even: n += 100;
odd: n += 10;
    goto *after;
done: return n;
}

int main(void) {
    int items[] = {1, 5, 9}, n = 0;
    SHOW(FIRST_ABOVE(items, 4) * 10 + FIRST_ABOVE(items, 8));
    for (int count = 1; count <= 4; count++)
        SHOW(duff("\1\2\4\10", count));
    for (int i = 0; i < 4; i++)
        SHOW(coroutine());
    for (int i = 0; i < 7; i++)
        SHOW(odd_switch(i));
    SHOW(threaded(2) * 1000 + threaded(3));

    goto inside;
    for (n = 100; n < 3; n++) {
        int past = 77;
        SHOW(past);
    inside:
        past = n;
        SHOW(past);
    }
    {
    back:;
        int again = 5;
        if (n++ == 3) { again = 6; goto back; }
        SHOW(again);
        if (n == 5) { again = 8; goto forward; }
        again = 9;
    forward:
        SHOW(again);
    }
    do { if (n++ < 7) continue; break; } while (SHOW(n), 1);
    for (n = 0; n < 5; n++)
        SHOW(({ if (n == 1) continue; if (n == 3) break; n; }));
    if (n) if (!n) SHOW(1); else SHOW(2);
    for (;;) switch (n++) { case 3: continue; case 4: break; default: goto end; }
end:
    SHOW(n);
}
