#include "target.h"

#include "base/words.h"
#include "read/ltl/ltl.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool fuzz_bytes(const void *bytes, size_t size) {
    char *copy = malloc(size ? size : 1);
    assert(copy);
    if (size)
        memcpy(copy, bytes, size);
    Arena *arena = arena_new();
    NumScope numbers = num_scope_begin();
    Source source = source_new(arena, copy, (int)size);
    bool is_valid = fuzz_text(arena, &source);
    num_scope_end(numbers);
    arena_delete(arena);
    free(copy);
    return is_valid;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_bytes(bytes, size);
    return 0;
}

/* An error about an empty text marks its first byte, since {0, 0} is no place. */
void fuzz_span(const Source *source, Span span) {
    assert(0 <= span.start && span.start <= span.end);
    assert(span.end <= (source->length ? source->length : 1));
}

void fuzz_utf8(Arena *arena, const char *string) {
    assert(strcmp(utf8_repair(arena, string, (int)strlen(string)), string) == 0);
}

bool fuzz_diagnostics(Arena *arena, const Source *source, Diagnostics diagnostics) {
    ARRAY_EACH (diagnostic, diagnostics) {
        fuzz_span(source, diagnostic->span);
        assert(*diagnostic->code && *diagnostic->message);
        fuzz_utf8(arena, words_plain(arena, source, diagnostic->message));
        ARRAY_EACH (fix, diagnostic->fixes)
            fuzz_span(source, fix->span);
    }
    return !diagnostics_have_error(&diagnostics);
}

bool fuzz_properties(Arena *arena, const Source *source, Properties properties) {
    ltl_atom_texts(arena, &properties);
    ARRAY_EACH (property, properties) {
        fuzz_span(source, property->span);
        assert(property->formula || diagnostics_have_error(&property->diagnostics));
        if (!property->formula)
            continue;
        ARRAY_EACH (atom, property->atoms)
            fuzz_span(source, atom->span);
        fuzz_utf8(arena, formula_bracketed(arena, property, property->formula));
        fuzz_utf8(arena, formula_in_english(arena, property, property->formula));
    }
    Diagnostics diagnostics = {0};
    ltl_report(arena, &properties, &diagnostics);
    return fuzz_diagnostics(arena, source, diagnostics) && properties.count;
}
