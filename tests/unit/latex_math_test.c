#include "report/latex_math.h"
#include "support/expect.h"

#include <string.h>

int main(void) {
    static const char *const formulas[][2] = {
        {"<x1, 2*y - 1>", "$\\langle x_{1}, 2 \\cdot y - 1 \\rangle$"},
        {"max(0, x + 1)", "$\\max(0, x + 1)$"},
        {"-x12' <= bytes_left && maximum != 0",
         "$-x_{12}' \\le \\mathit{bytes\\_left} \\wedge \\mathit{maximum} \\ne 0$"},
        {"_1", "$\\mathit{\\_1}$"},
    };
    static const char *const code[] = {"",     "p->next", "i++",    "--i", "a[i]",  "x % 2",
                                       "f(x)", "int i",   "x << 1", "a$b", "\\x",   "0x10",
                                       "<>",   "x +",     "a'' {",  "é",   "a & b", "x - "};
    Arena *arena = arena_new();
    for (size_t i = 0; i < sizeof formulas / sizeof *formulas; i++) {
        const char *found = latex_math(arena, formulas[i][0]);
        EXPECT(found && strcmp(found, formulas[i][1]) == 0);
    }
    for (size_t i = 0; i < sizeof code / sizeof *code; i++)
        EXPECT(latex_math(arena, code[i]) == NULL);
    arena_delete(arena);
    return expect_summary();
}
