/* The encoding of Code, and the fingerprints of goals. */
#include "c/abstract/lower.h"
#include "c/read/read.h"
#include "prove/fingerprint.h"
#include "support/expect.h"

#include <string.h>

static const char sample[] =
    "struct s { int n; unsigned flag : 1; } g = {3};\n"
    "int outside(int *);\n"
    "double scale = 0.1; const char *name = \"a\\0b\"; unsigned long long top = -1ULL;\n"
    "static int half(int n) { return n / g.n; }\n"
    "int main(void) {\n"
    "    int (*f)(int) = half, a[2] = {0};\n"
    "    for (int *p = a; p < a + 2 && (*p & g.n); p++) g.flag = outside(p) + f(1 << *p);\n"
    "}\n";

static Program translate(Arena *arena, const char *text) {
    CRequest request = {.path = "sample.c", .text = text, .length = (int)strlen(text)};
    ARRAY_PUSH(arena, &request.atoms, "g.n > 0");
    ARRAY_PUSH(arena, &request.atoms, "missing");
    Code code = c_read(arena, &request);
    return program_lower(arena, ARENA_COPY(arena, Code, &code, 1), rules_default());
}

static void test_round_trip(Arena *arena) {
    Program program = translate(arena, sample);
    EXPECT(program.loops.count == 1 && program.diagnostics.count == 0);
    EXPECT(program.atoms.items[0].formula && !program.atoms.items[1].formula);
    Text bytes = code_encode(arena, program.code);
    Code decoded;
    EXPECT(code_decode(arena, bytes.bytes, (size_t)bytes.length, &decoded));
    Text again = code_encode(arena, &decoded);
    EXPECT(again.length == bytes.length && !memcmp(again.bytes, bytes.bytes, (size_t)bytes.length));
}

/* Whatever is accepted must be safe to walk; the sanitizers watch that. */
static void test_damage(Arena *arena) {
    Program program = translate(arena, sample);
    Text bytes = code_encode(arena, program.code);
    int rejected = 0;
    for (int i = 0; i < bytes.length; i++) {
        Arena *scratch = arena_new();
        Code decoded;
        EXPECT(!code_decode(scratch, bytes.bytes, (size_t)i, &decoded));
        char *changed = ARENA_COPY(scratch, char, bytes.bytes, bytes.length);
        changed[i] = (char)(changed[i] ^ (1 << i % 8));
        if (code_decode(scratch, changed, (size_t)bytes.length, &decoded))
            code_encode(scratch, &decoded);
        else
            rejected++;
        arena_delete(scratch);
    }
    EXPECT(rejected > bytes.length / 3);
}

typedef enum { CHANGES_NONE, CHANGES_WHOLE, CHANGES_BOTH } Change;

/* The `%s` of the text is first the one word and then the other. The text has one loop. */
typedef struct {
    Change change;
    const char *text;
    const char *words[2];
} Edit;

#define PRINTING "#include <stdio.h>\nvoid note(char *, int); void f(int n) { while (n--) "
#define COUNTING "void f(int n) { while (n > 0) n--; } "
#define WAITING "void f(void) { while (k) {} } "

static const Edit EDITS[] = {
    {CHANGES_NONE, "%s" COUNTING, {"", "/* moved */\n\n"}},
    {CHANGES_NONE, "%s" COUNTING, {"", "int g(int a) { int b = a; return b; }"}},
    {CHANGES_NONE,
     "void f(int *p) { while (*p) p++; } int g(int *q) { return q[%s]; }",
     {"0", "1"}},

    {CHANGES_BOTH, "void f(int n) { while (n > 0) n%s; }", {"--", "++"}},
    {CHANGES_BOTH, "void f(void) { for (double x = 0; x != 1; x += %s) {} }", {"0.5", "0.3"}},
    {CHANGES_BOTH, "void f(void) { for (int i = 0; \"%s\"[i] != 'b'; i++) {} }", {"ab", "ac"}},
    {CHANGES_BOTH, "void f(unsigned n) { while (n) n %s= n - 1; }", {"&", "|"}},
    {CHANGES_BOTH, "static int k = %s; " WAITING, {"0", "1"}},

    /* Numbers that may be `__LINE__`. */
    {CHANGES_NONE,
     "#include <assert.h>\n%svoid f(int n) { assert(n); while (n) n--; }",
     {"", "\n"}},
    {CHANGES_NONE, PRINTING "printf(\"%%d\", %s); }", {"1", "10"}},
    {CHANGES_NONE, PRINTING "note(\"at\", %s); }", {"1", "10"}},
    {CHANGES_BOTH, PRINTING "n -= printf(\"%%d\", %s); }", {"1", "10"}},
    {CHANGES_BOTH, PRINTING "printf(\"%%d%%n\", %s, &n); }", {"1", "10"}},
    {CHANGES_BOTH, PRINTING "printf(\"%%.*s\", %s, \"\"); }", {"1", "10"}},
    {CHANGES_BOTH,
     "int k; void note(char *s, int n) { k = n; } void f(void) { while (k) note(\"at\", %s); }",
     {"0", "1"}},

    /* Callers. */
    {CHANGES_BOTH,
     "int k; int get(void) { return %s; } __attribute__((constructor)) void c(void) { k = get(); } "
     "int main(void) { while (k) {} }",
     {"0", "1"}},
    {CHANGES_WHOLE, COUNTING "int main(void) { f(%s); }", {"1", "2"}},
    {CHANGES_WHOLE, "static " COUNTING "void g(void) { f(%s); }", {"1", "2"}},
    {CHANGES_WHOLE, COUNTING "void (*p)(int) = f; void g(void) { p(%s); }", {"1", "2"}},
    {CHANGES_WHOLE,
     COUNTING "void out(void); void g(void) { %s } int main(void) { f(1); }",
     {"", "out();"}},
    {CHANGES_BOTH,
     "void f(int n) { int a[4]; while (n > 0) a[--n] = 0; } int main(void) { f(%s); }",
     {"4", "5"}},
    {CHANGES_BOTH,
     "void f(int n, int d) { while (n-- > 0) d = 1 / d; } int main(void) { f(1, %s); }",
     {"1", "0"}},

    /* Handlers, and others that share a variable. */
    {CHANGES_BOTH,
     "int k; void out(void); " WAITING "void SysTick_Handler(void) { %s }",
     {"", "out();"}},
    {CHANGES_BOTH, "static int k; " WAITING "void g(void) { k = %s; }", {"0", "1"}},
    {CHANGES_BOTH, "static int k, *p = &k; " WAITING "void g(void) { *p = %s; }", {"0", "1"}},
    {CHANGES_BOTH,
     "static int k; " WAITING "static void set(void) { k = 1; } void g(void) { %s }",
     {"", "set();"}},
    {CHANGES_BOTH,
     "static int k; " WAITING "%s static void g(void) { k = 1; }",
     {"", "__attribute__((used))"}},
    {CHANGES_BOTH,
     "void later(void (*)(void)); void task(void) { %s } void f(int n) { while (n-- > 0) "
     "later(task); }",
     {"", "later(task);"}},
};

static void test_fingerprints(Arena *arena) {
    Program plain = translate(arena, sample);
    Program commented = translate(arena, arena_format(arena, "/* moved */\n\n%s", sample));
    EXPECT(digest_equal(fingerprint_of_program(fingerprinter_new(arena, &plain), (Ints){0}),
                        fingerprint_of_program(fingerprinter_new(arena, &commented), (Ints){0})));
    for (const Edit *edit = EDITS; edit < EDITS + sizeof EDITS / sizeof *EDITS; edit++) {
        LoopFingerprints prints[2];
        for (int i = 0; i < 2; i++) {
            Program program = translate(arena, arena_format(arena, edit->text, edit->words[i]));
            EXPECT(program.loops.count == 1 && program.diagnostics.count == 0);
            prints[i] =
                fingerprints_of_loop(fingerprinter_new(arena, &program), program.loops.items);
        }
        bool is_right =
            digest_equal(prints[0].whole, prints[1].whole) == (edit->change == CHANGES_NONE) &&
            digest_equal(prints[0].own, prints[1].own) == (edit->change != CHANGES_BOTH);
        EXPECT_STRING(is_right ? "" : edit->text, "");
    }
}

int main(void) {
    Arena *arena = arena_new();
    test_round_trip(arena);
    test_damage(arena);
    test_fingerprints(arena);
    arena_delete(arena);
    return expect_summary();
}
