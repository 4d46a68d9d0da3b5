#include "report/document.h"
#include "support/expect.h"

static Arena *arena;
static Source source;

static Document sample(void) {
    Document document = {.arena = arena, .headline = "Holds", .summary = "by `x`"};
    const char *place = words_place(arena, (Span){2, 3});
    document_paragraph(&document, "1. *a* <b> at %s, %s", place, words_code(arena, "`|\033"));
    document_item(&document, "- one two `three four` five");
    document_item(&document, "[six](seven)");
    document_code(&document, "```\n  x_1");
    document_header(&document, 2, (const char *[]){"Where", "What"});
    document_row(&document, 2, (const char *[]){place, "`a || b`"});
    document_relate(&document, (Span){2, 3}, "see %s", place);
    return document;
}

static void test_renderers(void) {
    Document document = sample();
    EXPECT_STRING(document_title(arena, &source, &document), "Holds: by x");
    EXPECT_STRING(document_markdown(arena, &source, &document, "f:a (1)"),
                  "**Holds**\n\n"
                  "1\\. \\*a\\* \\<b\\> at [line 2](f:a%20%281%29#L2), `` `|� ``\n\n"
                  "- \\- one two `three four` five\n"
                  "- \\[six\\](seven)\n\n"
                  "````text\n```\n  x_1\n````\n\n"
                  "| Where | What |\n|---|---|\n"
                  "| [line 2](f:a%20%281%29#L2) | `a \\|\\| b` |\n");
    EXPECT_STRING(document_text(arena, &source, &document, (TextStyle){.indent = 1, .width = 24}),
                  " 1. *a* <b> at line 2,\n"
                  " ``|�`\n"
                  "   - - one two\n"
                  "     `three four` five\n"
                  "   - [six](seven)\n"
                  "     ```\n"
                  "       x_1\n"
                  "     Where   What\n"
                  "     line 2  a || b\n");
    EXPECT_STRING(words_latex(arena, &source, "5% `a_b ≤ \\é`"),
                  "5\\texttt{\\symbol{37}} \\texttt{a\\symbol{95}b\\ $\\le$\\ "
                  "\\symbol{92}\\texttt{<U+00E9>}}");
}

static Span one_line_down(void *context, Span span) {
    (void)context;
    return (Span){span.start + 2, span.end + 2};
}

static void test_moving(void) {
    Document document = sample();
    Document moved = document_move(arena, &document, one_line_down, NULL);
    EXPECT(moved.related.items[0].span.start == 4);
    EXPECT_STRING(words_plain(arena, &source, moved.related.items[0].message), "see line 3");
    EXPECT_STRING(words_plain(arena, &source, ARRAY_LAST(moved.blocks).cells.items[0]), "line 3");
    EXPECT_STRING(words_plain(arena, &source, document.related.items[0].message), "see line 2");
}

static void test_words(void) {
    EXPECT_STRING(words_plain(arena, &source, "an `open quote"), "an `open quote");
    EXPECT_STRING(words_plain(arena, &source, "\0021,\002 \xE9"), "�1,� é");
    EXPECT_STRING(words_excerpt(arena, &source, (Span){1, 99}), "`b c`");
    EXPECT_STRING(printable(arena, "a\tb\0\xC2\x9B", 6), "a b��");
}

int main(void) {
    arena = arena_new();
    source = source_new(arena, "a\nb\nc\n", 6);
    test_renderers();
    test_moving();
    test_words();
    arena_delete(arena);
    return expect_summary();
}
