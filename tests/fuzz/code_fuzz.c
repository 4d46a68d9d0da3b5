/* What passes to and from the C front end. */
#include "c/code/codec.h"
#include "target.h"

#include <assert.h>

bool fuzz_text(Arena *arena, const Source *source) {
    CRequest request;
    if (c_request_decode(arena, source->bytes, (size_t)source->length, &request)) {
        Text encoded = c_request_encode(arena, &request);
        assert(c_request_decode(arena, encoded.bytes, (size_t)encoded.length, &request));
        return true;
    }
    Code code;
    if (!code_decode(arena, source->bytes, (size_t)source->length, &code))
        return false;
    bool *is_reached = ARENA_NEW(arena, bool, code.functions.count);
    is_reached[code.entry == NO_INDEX ? code.initialiser : code.entry] = true;
    code_reach(&code, is_reached);
    Digest digest = code_digest(&code, is_reached, (Ints){0}, NULL);
    Text encoded = code_encode(arena, &code);
    assert(code_decode(arena, encoded.bytes, (size_t)encoded.length, &code));
    assert(digest_equal(code_digest(&code, is_reached, (Ints){0}, NULL), digest));
    return true;
}
