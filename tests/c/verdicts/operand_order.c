/* A verdict says when it rests on the order in which operands are evaluated. */
#include <string.h>

static int shared;
static char text[4];

static int change(void) { return shared = text[0] = 1; }

void call_in_a_choice(int c) {
    shared = 0;
    int sum = (c ? change() : change()) + shared;
    while (sum == 1) { // expect: proved, "from left to right"
    }
}
void call_before_a_comma(void) {
    shared = 0;
    int sum = (change(), 1) + shared;
    while (sum == 1) { // expect: proved, "from left to right"
    }
}
void read_before_the_call(void) {
    int copy;
    shared = 0;
    int sum = (copy = shared) + change();
    while (sum == 2) { // expect: proved, "from left to right"
    }
}
void library_reads(int n) {
    for (n += strlen(text) + change(); n > 0; n--) { // expect: proved, "from left to right"
    }
}
void nothing_shared(int n) {
    for (n = n + change(); n > 0; n--) { // expect: proved, not "from left to right"
    }
}
