/* What passes to and from the C front end. */
#include "read/program_codec.h"
#include "target.h"

#include <assert.h>

bool fuzz_text(Arena *arena, const Source *source) {
    CRequest request;
    if (c_request_decode(arena, source->bytes, (size_t)source->length, &request)) {
        Text encoded = c_request_encode(arena, &request);
        assert(c_request_decode(arena, encoded.bytes, (size_t)encoded.length, &request));
        return true;
    }
    Program program;
    if (!program_decode(arena, source->bytes, (size_t)source->length, &program))
        return false;
    program_hash(&program);
    program_recursive_functions(arena, &program, true);
    Text encoded = program_encode(arena, &program);
    assert(program_decode(arena, encoded.bytes, (size_t)encoded.length, &program));
    return true;
}
