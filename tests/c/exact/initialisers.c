/* Designators, left-out braces, overriding, and addresses as constants. */
#include <stddef.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

struct point { int x, y; };
struct shape { char tag; struct point corners[2]; union { int size; char code[4]; }; int last; };
union number { short small; long large; };

int open_ended[] = {1, [5] = 2, 3, [2] = 4, 5};
int ranges[8] = {[0 ... 7] = 1, [2 ... 4] = 2, 3, [3] = 4};
int elided[][2][2] = {1, 2, {3}, 4, [2][1] = 5, 6, 7};
struct shape flat = {1, 2, 3, 4, 5, 6, 7};
struct shape continued = {.corners[0].y = 1, 2, 3, 4, 5};
struct shape overridden = {.corners = {{1, 2}, {3, 4}}, .corners[1].x = 5, .corners[0] = {6}};
struct shape anonymous = {.code[1] = 1, 2, .tag = 3};
struct point old_syntax = {y: 1, x: 2};
union number switched = {.small = -1, .large = 2}, first = {70000};
struct { char text[4]; } patched = {.text = "abc", .text[1] = 'X'};
int scalar = {3}, empty[2] = {};

int *addresses[] = {&scalar, ranges + 3, &elided[1][0][0], &flat.corners[1].y, (int[]){8, 9} + 1,
                    (int *)((char *)&flat + offsetof(struct shape, last)), 1 ? open_ended : NULL};
struct ring { struct ring *next; int value; } ring[] = {{ring + 1, 1}, {&ring[0], 2}};
void *itself = &itself;
static int calls;

static int next(void) { return ++calls; }
static void show_ints(const int *items, size_t size) {
    long long digits = 1;
    for (size_t i = 0; i < size / sizeof *items; i++)
        digits = digits * 10 + items[i];
    SHOW(digits);
}
static void show_shape(struct shape s) {
    int all[] = {s.tag, s.corners[0].x, s.corners[0].y, s.corners[1].x, s.corners[1].y, s.last};
    show_ints(all, sizeof all);
    SHOW(s.size);
}

int main(void) {
    show_ints(open_ended, sizeof open_ended);
    show_ints(ranges, sizeof ranges);
    for (size_t i = 0; i < sizeof elided / sizeof *elided; i++)
        show_ints(elided[i][0], sizeof elided[i][0]), show_ints(elided[i][1], sizeof elided[i][1]);
    show_shape(flat), show_shape(continued), show_shape(overridden), show_shape(anonymous);
    SHOW(old_syntax.x * 10 + old_syntax.y);
    SHOW(switched.large * 100000 + first.small);
    SHOW(patched.text[0] + patched.text[1] + patched.text[2] + empty[1]);
    for (size_t i = 0; i < sizeof addresses / sizeof *addresses; i++)
        SHOW(*addresses[i]);
    SHOW(ring->next->next->next->value + (*(void **)itself == itself));

    struct point p = {7, 8};
    show_shape((struct shape){1, p, 2, 3, 4});
    show_shape((struct shape){.corners = {[1] = p}, 5, 6});
    show_shape((struct shape){.corners[0].x = 1, .corners[0] = p});
    int repeated[4] = {[0 ... 2] = p.x};
    show_ints(repeated, sizeof repeated);
    int size = sizeof size, earlier = next(), later = earlier + next();
    SHOW(size * 100 + later);
    for (int round = 0; round < 2; round++) {
        int fresh[3] = {round}, *literal = (int[2]){[1] = round};
        static int kept[2] = {5}, *into = kept + 1;
        SHOW(fresh[2]++ + literal[0]++ + literal[1] * 10 + ++*into * 100);
    }
    p = (struct point){p.y, p.x};
    SHOW(p.x * 10 + p.y);
    SHOW(++(int){4} + ((struct point){1}.y = 2));
    return 0;
}
