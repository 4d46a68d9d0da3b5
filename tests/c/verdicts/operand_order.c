/* A verdict that rests on the order in which operands are evaluated is withheld. */
#include <string.h>

static int shared;
static char text[4];

static int change(void) { return shared = text[0] = 1; }

void call_in_a_choice(int c) {
    shared = 0;
    int sum = (c ? change() : change()) + shared;
    while (sum == 1) { // expect: unknown, "order of evaluation"
    }
}
void call_before_a_comma(void) {
    shared = 0;
    int sum = (change(), 1) + shared;
    while (sum == 1) { // expect: unknown, "order of evaluation"
    }
}
void read_before_the_call(void) {
    int copy;
    shared = 0;
    int sum = (copy = shared) + change();
    while (sum == 2) { // expect: unknown, "order of evaluation"
    }
}
void library_reads(int n) {
    for (n += strlen(text) + change(); n > 0; n--) { // expect: proved
    }
}
void nothing_shared(int n) {
    for (n = n + change(); n > 0; n--) { // expect: proved
    }
}
void library_reads_what_decides(void) {
    text[0] = 0;
    int first = (memcmp(text, "", 1) != 0) + change();
    while (first == 2) { // expect: unknown
    }
}
static int bump(int *p) { return ++*p, 0; }
void through_a_pointer(void) {
    int x = 0;
    int r = x + bump(&x);
    while (r) { // expect: unknown, "order of evaluation"
    }
}
static int twice(int n) { return 2 * n; }
void callees_write_nothing(void) {
    shared = 1;
    int r = twice(shared) - twice(shared) * shared;
    while (r) { // expect: proved
    }
}
static int depth;
static int pop(void) { return depth--; }
int only_the_results_change_places(void) {
    int last = 0;
    while (depth > 1) // expect: proved
        last = pop() - pop();
    return last;
}
int unseen(void);
int exported;
void unseen_code_may_write_it(void) {
    exported = 0;
    int r = exported + 0 * unseen();
    while (r) { // expect: unknown, "order of evaluation"
    }
}
int the_value_decides_nothing(int n) {
    int last = 0;
    while (n-- > 0) // expect: not refuted, not "order of evaluation"
        last = exported ^ unseen();
    return last;
}
void *malloc(size_t);
static int *made(void) {
    int *cell = malloc(sizeof *cell);
    if (cell)
        *cell = 1;
    return cell;
}
void each_writes_what_it_has_made(void) {
    int both = !made() + !made();
    while (both > 2) { // expect: proved
    }
}
void the_pointer_may_lead_to_it(int *p) {
    exported = 0;
    int r = exported + bump(p);
    while (r) { // expect: unknown, "order of evaluation"
    }
}
void without_a_call(void) {
    int i = 0;
    int r = i + i++;
    while (r) { // expect: unknown, "order of evaluation"
    }
}
