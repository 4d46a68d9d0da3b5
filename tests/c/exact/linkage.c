/* Which declarations name the same object: scopes, tentative definitions, labels and aliases. */
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

int tentative, tentative;
extern int tentative;
int completed[];
int lone[];
static int internal;
extern int internal;
static int internal = 3;
extern int initialised = 4;
struct later incomplete;
struct later { int a, b; };
int shadowed = 5;
typedef int name;

int renamed __asm__("symbol_of_renamed") = 6;
extern int same_symbol __asm__("symbol_of_renamed");
int labelled(int) __asm__("symbol_of_labelled");
int labelled(int n) { return n + 1; }
int symbol_of_labelled(int);
int magnitude(int) __asm__("abs");

int target(void) { return 7; }
int alias(void) __attribute__((alias("target")));
int weak_alias(void) __attribute__((weak, alias("target")));
int aliased = 8;
extern int other_name __attribute__((alias("aliased")));
__attribute__((weak)) int weak_default(void) { return 9; }
inline int inlined(int n) { return 2 * n; }
extern int inlined(int);
_Thread_local int per_thread = 10;

static int first_counter(void) { static int count; return ++count; }
static int second_counter(void) {
    static int count = 10;
    { static int count = 100; count++; }
    return ++count;
}
static int *escaping(void) { static int kept = 11; return &kept; }
/* A program may have its own function by the name of one in the library. */
static int index(int n) { return n + 12; }

int main(void) {
    SHOW(tentative++ + lone[0] + incomplete.b);
    SHOW(completed[2] + internal + initialised);
    int shadowed = 50;
    {
        extern int shadowed, defined_below, tentative;
        int function_below(void);
        SHOW(shadowed++ + defined_below + function_below() + tentative);
    }
    SHOW(shadowed);
    for (int shadowed = 0; shadowed < 1; shadowed++) {
        int shadowed = 500;
        SHOW(shadowed);
    }
    {
        extern int shadowed;
        name name = shadowed;
        struct later { char name; } later = {name};
    name:
        SHOW(sizeof later + later.name);
    }
    SHOW(same_symbol);
    SHOW(labelled(1) * 10 + symbol_of_labelled(2));
    SHOW(magnitude(-3));
    SHOW(alias() * 10 + weak_alias());
    *(volatile int *)&other_name = 80;
    SHOW(weak_default() + inlined(2) + per_thread++);
    SHOW(per_thread);
    first_counter(), second_counter();
    SHOW(first_counter() * 100 + second_counter());
    ++*escaping();
    SHOW(*escaping() + index(1));
    return 0;
}

int completed[3] = {1, 2, 3};
int defined_below = 20;
int function_below(void) { return 300; }
