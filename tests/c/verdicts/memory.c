#include <stdlib.h>
#include <string.h>

struct node { struct node *next; };
static const int steps[3] = {1, 2, 3};
static const int stalls[3] = {1, 0, 3};
static int never_written = 4;
extern unsigned start_of_bss, end_of_bss;

size_t length(const char *s) {
    const char *p = s;
    while (*p) // expect: proved, "`s` points to a terminated string"
        p++;
    return p - s;
}
void list(struct node *p) {
    while (p) // expect: proved, "following `next`"
        p = p->next;
}
void up_to_the_end(char *p, size_t n) {
    for (char *end = p + n; p != end; p++) // expect: proved
        *p = 0;
}
void clear_bss(void) {
    for (unsigned *p = &start_of_bss; p < &end_of_bss; p++) // expect: proved
        *p = 0;
}
void overrun(void) {
    int a[10];
    for (int i = 0; i >= 0; i++) // expect: refuted (undefined access), "leaves `a`"
        a[i] = 0;
}
void by_table(int n, unsigned k) {
    while (n > 0) // expect: proved
        n -= steps[k % 3];
}
void by_stalling_table(int n, unsigned k) {
    while (n > 0) // expect: refuted
        n -= stalls[k % 3];
}
void by_constant(int n) {
    while (n > 0) // expect: proved
        n -= never_written;
}
void in_a_string(void) {
    const char *s = "ab";
    while (s[2]) { // expect: not refuted
    }
}
void zeroed(void) {
    int *p = calloc(2, sizeof *p);
    while (p && p[1]) { // expect: proved
    }
}
void failing_allocation(void) {
    while (!malloc(1)) { // expect: unknown, "allocation may fail"
    }
}
void wiped(void) {
    int a[2] = {3, 3};
    while (a[1] > 0) { // expect: not proved
        a[1]--;
        memset(a, 1, sizeof a);
    }
}
void standard_result(const char *s) {
    while (strlen(s) != strlen(s)) { // expect: not refuted
    }
}
void array_parameter(int a[4], int n) {
    int *end = a + 4;
    while (a != end) // expect: proved
        a++;
}
void length_as_bound(const char *s) {
    for (size_t i = 0; i < strlen(s); i++) { // expect: proved
    }
}
int isspace(int);
void skip_blanks(const char *s) {
    while (isspace(*s)) // expect: proved
        s++;
}
void circular_list(struct node *head) {
    for (struct node *p = head->next; p != head; p = p->next) { // expect: proved, "following `next`"
    }
}
