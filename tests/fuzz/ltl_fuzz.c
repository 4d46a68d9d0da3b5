/* The `ltl` comments of a C file, and one formula as `--ltl` gives it. */
#include "read/ltl/ltl.h"
#include "target.h"

bool fuzz_text(Arena *arena, const Source *source) {
    bool is_formula = fuzz_properties(arena, source, ltl_read_formula(arena, source));
    return fuzz_properties(arena, source, ltl_read_annotations(arena, source)) || is_formula;
}
