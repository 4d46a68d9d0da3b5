/* Stands in for libFuzzer where there is none: NAME_fuzz COUNT FILE... runs the target on each
 * file, then on COUNT seeded mutations of them. The input at hand is kept in NAME_fuzz.last. */
#include "base/random.h"
#include "support/file.h"
#include "target.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_PIECE = 24, MOST_MUTATIONS = 4 };

typedef ARRAY(Text) Texts;

static Text pick(Random *random, Texts seeds) {
    return seeds.items[random_between(random, 0, seeds.count - 1)];
}

static Span pick_piece(Random *random, Text text) {
    int start = random_between(random, 0, text.length);
    int end = start + random_between(random, 0, LONGEST_PIECE);
    return (Span){start, end < text.length ? end : text.length};
}

/* Changes a byte, or replaces a piece by nothing or by a piece of a seed, or cuts the end off. */
static Text mutate(Arena *arena, Random *random, Texts seeds, Text text) {
    Span hole = pick_piece(random, text);
    Text result = {.arena = arena};
    text_add_bytes(&result, text_string(&text), (size_t)hole.start);
    int choice = random_between(random, 0, 9);
    if (choice < 4) {
        char byte = (char)random_between(random, 0, choice < 2 ? 127 : 255);
        text_add_bytes(&result, &byte, 1);
        hole.end = hole.start + (hole.start < text.length);
    } else if (choice < 7) {
        Text other = pick(random, seeds);
        Span piece = pick_piece(random, other);
        text_add_bytes(&result, text_string(&other) + piece.start,
                       (size_t)(piece.end - piece.start));
    } else if (choice == 7) {
        hole.end = text.length;
    }
    text_add_bytes(&result, text_string(&text) + hole.end, (size_t)(text.length - hole.end));
    return result;
}

static bool run(const char *record, Text input) {
    FILE *file = fopen(record, "wb");
    assert(file);
    fwrite(text_string(&input), 1, (size_t)input.length, file);
    fclose(file);
    return fuzz_bytes(input.bytes, (size_t)input.length);
}

int main(int count, char **arguments) {
    assert(count > 2);
    Arena *arena = arena_new();
    const char *record = arena_format(arena, "%s.last", arguments[0]);
    Texts seeds = {0};
    for (int i = 2; i < count; i++) {
        ARRAY_PUSH(arena, &seeds, file_read(arena, arguments[i]));
        run(record, ARRAY_LAST(seeds));
    }
    Random random = {1};
    long runs = strtol(arguments[1], NULL, 10);
    long valid = 0;
    for (long i = 0; i < runs; i++) {
        Arena *scratch = arena_new();
        Text input = pick(&random, seeds);
        for (int left = random_between(&random, 1, MOST_MUTATIONS); left; left--)
            input = mutate(scratch, &random, seeds, input);
        valid += run(record, input);
        arena_delete(scratch);
    }
    printf("%d seeds, %ld mutations, %ld of them valid\n", seeds.count, runs, valid);
    arena_delete(arena);
    /* Mutations that all fail, or all pass, would test only half of the reader. */
    return runs && (valid == 0 || valid == runs) ? EXIT_FAILURE : EXIT_SUCCESS;
}
