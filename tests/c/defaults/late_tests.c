/* Tests for an overflow that has happened. Compilers drop them, and the loops then hang. */
struct buffer { int length; };

void sign(int a, int b) {
    if (a < 0 || b < 0) return;
    int y = a + b;
    if (y < 0) return;
    while (y) y >>= 1; // expect: not proved (unless overflow)
}

void in_place(int y, int b) {
    if (y < 0 || b < 0) return;
    y += b;
    if (y < 0) return;
    while (y) y >>= 1; // expect: not proved (unless overflow)
}

void in_memory(struct buffer *p, int more) {
    if (p->length < 0 || more < 0) return;
    int old = p->length;
    p->length += more;
    if (p->length < old) return;
    for (int n = p->length; n; n >>= 1) {} // expect: not proved (unless overflow)
}

void through_copies(int a, int b) {
    if (a < 0 || b < 0) return;
    int sum = a + b;
    int half = sum / 2;
    int is_bad = half < 0;
    if (is_bad) return;
    while (half) half >>= 1; // expect: not proved (unless overflow)
}

void on_one_way(int y, int b) {
    if (y < 0) return;
    if (b > 0) y += b;
    if (y < 0) return;
    while (y) y >>= 1; // expect: not proved (unless overflow)
}

static int is_negative(int y) { return y < 0; }
void in_callee(int a, int b) {
    if (a < 0 || b < 0) return;
    int y = a + b;
    if (is_negative(y)) return;
    while (y) y >>= 1; // expect: not proved (unless overflow)
}

void in_condition(int x) {
    if (x < 1) return;
    for (int i = 0; i < 9 && x > 0; i++, x += 0x10000000) // expect: not proved (unless overflow)
        for (int n = x; n; n >>= 1) {} // expect: not proved (unless overflow)
}

/* These keep their ticks. */

void in_time(int a, int b) {
    if (a < 0 || b < 0 || a > 0x7fffffff - b) return;
    int y = a + b;
    if (y < 0) return;
    while (y) y >>= 1; // expect: proved
}

void bound(int a, int b) {
    int n = a + b;
    if (n <= 0) return;
    for (int i = 0; i < n; i++) {} // expect: proved
    while (n > 0) n--; // expect: proved
}

void counted(int i, int n) {
    for (;;) { // expect: proved
        i++;
        if (i >= n) break;
    }
}

int largest(const int *a, int n) {
    int sum = 0, most = 0;
    for (int i = 0; i < n; i++) { // expect: proved
        sum += a[i];
        if (sum > most) most = sum;
    }
    return most;
}
