/* Prints the request that asks the C front end to translate the file named by the argument. */
#include "c/code/codec.h"
#include "read/ltl/ltl.h"
#include "support/file.h"

#include <assert.h>
#include <stdio.h>

int main(int count, char **arguments) {
    assert(count == 2);
    Arena *arena = arena_new();
    Text text = file_read(arena, arguments[1]);
    Source source = source_new(arena, text.bytes, text.length);
    Properties properties = ltl_read_annotations(arena, &source);
    CRequest request = {.path = "seed.c",
                        .text = text.bytes,
                        .length = text.length,
                        .atoms = ltl_atom_texts(arena, &properties)};
    Text encoded = c_request_encode(arena, &request);
    fwrite(encoded.bytes, 1, (size_t)encoded.length, stdout);
    arena_delete(arena);
    return 0;
}
