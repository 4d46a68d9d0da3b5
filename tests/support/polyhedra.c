#include "support/polyhedra.h"

#include "base/text.h"
#include "math/lp.h"
#include "support/expect.h"

#include <string.h>

LoopFile loop_file_of(Arena *arena, const char *text) {
    Source source = source_new(arena, text, (int)strlen(text));
    LoopFile file = loop_file_read(arena, &source);
    ARRAY_EACH (diagnostic, file.diagnostics)
        if (diagnostic->severity == SEVERITY_ERROR)
            EXPECT_STRING(diagnostic->message, "no error");
    return file;
}

Constraints constraints_of(Arena *arena, const char *text) {
    LoopFile file = loop_file_of(arena, arena_format(arena, "!vars\nx y z w\n!path\n%s\n", text));
    return file.loop.paths.items[0].constraints;
}

const char *constraints_text(Arena *arena, Constraints constraints) {
    static const char *const names[] = {"x", "y", "z", "w", "x'", "y'", "z'", "w'"};
    Text text = {.arena = arena};
    ARRAY_EACH (constraint, constraints)
        text_format(&text, "%s%s", text.length ? ", " : "",
                    constraint_string(arena, *constraint, names, "="));
    return text_string(&text);
}

Constraints random_constraints(Arena *arena, Random *random, int dimension, int count,
                               int largest) {
    Constraints constraints = {0};
    Num *coefficients = ARENA_NEW(arena, Num, dimension);
    while (constraints.count < count) {
        for (int v = 0; v < dimension; v++)
            coefficients[v] = num_of(
                random_between(random, 0, 4) ? random_between(random, -largest, largest) : 0);
        Num constant = num_of(random_between(random, -largest, 2 * largest));
        int kind = random_between(random, 0, 11);
        ARRAY_PUSH(arena, &constraints,
                   (Constraint){affine_from_dense(arena, coefficients, dimension, constant),
                                kind <= RELATION_EQUAL ? (Relation)kind : RELATION_AT_LEAST});
    }
    return constraints;
}

bool lies_within(Constraints inner, Constraints outer) {
    Budget budget = budget_new(0);
    ARRAY_EACH (constraint, outer)
        if (!lp_implies(&budget, DOMAIN_RATIONALS, inner, *constraint))
            return false;
    return true;
}

bool same_polyhedron(Constraints a, Constraints b) {
    return lies_within(a, b) && lies_within(b, a);
}
