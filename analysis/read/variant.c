/* Finds the variants of a C file, and the loops that they belong to. */
#include "read/variant.h"

#include <string.h>

/* The clause ends at `;`, or else with the list. Returns the token after it. */
static const LtlToken *take_clause(Arena *arena, const LtlToken *first, Variant *variant) {
    const LtlToken *last = first + 2;
    while (last->kind != LTL_END && !ltl_token_is(last, ";"))
        last++;
    variant->span = ltl_span(first, last);
    for (const LtlToken *token = first + 2; token <= last; token++)
        ARRAY_PUSH(arena, &variant->tokens, *token);
    return last + (last->kind != LTL_END);
}

Variants variants_find(Arena *arena, const Source *source) {
    Variants variants = {0};
    if (!memmem(source->bytes, (size_t)source->length, "variant", strlen("variant")))
        return variants;
    Annotations annotations = annotations_find(arena, source);
    LtlTokens tokens = {0};
    ARRAY_EACH (annotation, annotations) {
        tokens.count = 0;
        ltl_tokenize(arena, source, annotation->text, &tokens);
        ltl_end_tokens(arena, &tokens);
        for (const LtlToken *token = tokens.items; token->kind != LTL_END;) {
            if (!ltl_token_is(token, "loop") || !ltl_token_is(token + 1, "variant")) {
                token++;
                continue;
            }
            Variant variant = {.annotation = *annotation};
            token = take_clause(arena, token, &variant);
            ARRAY_PUSH(arena, &variants, variant);
        }
    }
    return variants;
}

Strings variants_names(Arena *arena, Variants variants) {
    Strings names = {0};
    ARRAY_EACH (variant, variants)
        ARRAY_EACH (token, variant->tokens) {
            const char *name = variant_constant_at(arena, token, NULL);
            if (name && strings_find(names, name) < 0)
                ARRAY_PUSH(arena, &names, name);
        }
    return names;
}

/* The loop that follows the comment, unless the comment ends the line on which a loop begins. */
static int find_loop(const Source *source, const Program *program, const Variant *variant) {
    int next = annotation_next_code(source, variant->annotation);
    int line = source_line(source, variant->span.start);
    int found = NO_INDEX;
    for (int i = 0; i < program->loops.count; i++) {
        const ProgramLoop *loop = &program->loops.items[i];
        int start = loop->span.start;
        bool is_on_line = source_line(source, start) == line;
        if (loop->kind == LOOP_RECURSION)
            continue;
        if (start == next && (is_on_line || found == NO_INDEX))
            return i;
        if (start < variant->span.start && is_on_line)
            found = i;
    }
    return found;
}

Variants variants_resolve(Arena *arena, const Source *source, Variants variants,
                          const Program *program, Diagnostics *diagnostics) {
    Strings names = variants_names(arena, variants);
    Variants good = {0};
    ARRAY_EACH (variant, variants) {
        if (program_skips(program, variant->span))
            continue;
        variant->loop = find_loop(source, program, variant);
        if (variant->loop == NO_INDEX)
            diagnostics_add(arena, diagnostics, SEVERITY_WARNING, "no-loop", variant->span,
                            "no loop follows this variant; put it just before the loop's keyword");
        else if (variant_read_expression(arena, variant, program, names, diagnostics))
            ARRAY_PUSH(arena, &good, *variant);
    }
    return good;
}

bool variant_from_text(Arena *arena, const char *text, const Program *program, int loop,
                       Variant *variant) {
    const char *clause = arena_format(arena, "%s;", text);
    Source source = source_new(arena, clause, (int)strlen(clause));
    *variant = (Variant){.loop = loop};
    ltl_tokenize(arena, &source, (Span){0, source.length}, &variant->tokens);
    return ltl_token_is(&ARRAY_LAST(variant->tokens), ";") &&
           variant_read_expression(arena, variant, program, (Strings){0}, &(Diagnostics){0});
}
