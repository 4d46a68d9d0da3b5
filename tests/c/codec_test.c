/* The encoding of Code, and their hashes. */
#include "c/abstract/lower.h"
#include "c/read/read.h"
#include "prove/program.h"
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
    return program_lower(arena, ARENA_COPY(arena, Code, &code, 1), false);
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

static uint64_t loop_hash(Arena *arena, const char *before, const char *body, const char *after,
                          bool with_callers) {
    Program program = translate(
        arena,
        arena_format(arena, "static int k; void outside(void); %s static void f(int n) { %s } %s",
                     before, body, after));
    EXPECT(program.loops.count == 1);
    return program_loop_hash(&program, 0, with_callers);
}

static void test_hashes(Arena *arena) {
    Program plain = translate(arena, sample);
    Program commented = translate(arena, arena_format(arena, "/* moved */\n\n%s", sample));
    EXPECT(program_hash(&plain, NULL, (Ints){0}) == program_hash(&commented, NULL, (Ints){0}));

    const char *loop = "while (n > k) { n--; outside(); }";
    const char *caller = "int main(void) { k = 1; f(1); }";
    const char *other_caller = "int main(void) { k = 1; f(2); }";
    uint64_t own = loop_hash(arena, "", loop, caller, false);
    EXPECT(own == loop_hash(arena, "int g(int a) { int b = a; return b; }", loop, caller, false));
    EXPECT(own == loop_hash(arena, "", loop, other_caller, false));
    EXPECT(own != loop_hash(arena, "", "while (n > k) { n++; outside(); }", caller, false));
    EXPECT(own != loop_hash(arena, "void callback(void) { k--; }", loop, caller, false));
    const char *handing = "while (n-- > 0) later(task);";
    EXPECT(loop_hash(arena, "void later(void (*)(void)); void task(void) {}", handing, caller,
                     false) !=
           loop_hash(arena, "void later(void (*)(void)); void task(void) { later(task); }", handing,
                     caller, false));
    EXPECT(loop_hash(arena, "", loop, caller, true) !=
           loop_hash(arena, "", loop, other_caller, true));
}

int main(void) {
    Arena *arena = arena_new();
    test_round_trip(arena);
    test_damage(arena);
    test_hashes(arena);
    arena_delete(arena);
    return expect_summary();
}
