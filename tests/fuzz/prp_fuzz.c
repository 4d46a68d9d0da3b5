/* Property files. */
#include "read/ltl/ltl.h"
#include "target.h"

#include <assert.h>

bool fuzz_text(Arena *arena, const Source *source) {
    Properties properties = ltl_read_property_file(arena, source);
    assert(properties.count);
    return fuzz_properties(arena, source, properties);
}
