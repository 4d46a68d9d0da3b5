/* Documents as CommonMark, with GitHub's tables. */
#include "base/text.h"
#include "report/document.h"

#include <string.h>

typedef struct {
    Text text;
    const Source *source;
    const char *uri;
} Writer;

static void add_escaped(Text *text, const char *string, const char *special) {
    for (; *string; string++) {
        if (strchr(special, *string))
            text_add(text, "\\");
        text_add_bytes(text, string, 1);
    }
}

/* A run of at least `least` backquotes that does not occur in `code`. */
static const char *fence(Arena *arena, const char *code, size_t least) {
    size_t length = least;
    while ((code = strchr(code, '`'))) {
        size_t run = strspn(code, "`");
        length = run >= length ? run + 1 : length;
        code += run;
    }
    return memset(arena_alloc(arena, length + 1, 1), '`', length);
}

static void add_code_span(Text *text, const char *code, bool is_in_table) {
    if (!*code)
        return;
    const char *quotes = fence(text->arena, code, 1);
    const char *padding = quotes[1] ? " " : "";
    text_format(text, "%s%s", quotes, padding);
    add_escaped(text, code, is_in_table ? "|" : "");
    text_format(text, "%s%s", padding, quotes);
}

static void add_place(Writer *self, Span span) {
    int line = source_line(self->source, span.start);
    if (!self->uri) {
        text_format(&self->text, "line %d", line);
        return;
    }
    text_format(&self->text, "[line %d](", line);
    for (const unsigned char *at = (const unsigned char *)self->uri; *at; at++)
        text_format(&self->text, *at <= ' ' || strchr("()<>\\|`\"", *at) ? "%%%02X" : "%c", *at);
    text_format(&self->text, "#L%d)", line);
}

/* Escapes what would start a list or underline a heading; returns the rest. */
static const char *add_line_start(Text *text, const char *string) {
    string += strspn(string, " ");
    size_t digits = strspn(string, "0123456789");
    text_add_bytes(text, string, digits);
    if (string[digits] && strchr(digits ? ".)" : "-+=", string[digits]))
        text_add(text, "\\");
    return string + digits;
}

static void add_words(Writer *self, const char *words, bool is_in_table) {
    Pieces pieces = words_split(self->text.arena, words);
    ARRAY_EACH (piece, pieces) {
        const char *string = piece->text;
        if (piece->kind == PIECE_PLACE) {
            add_place(self, piece->span);
        } else if (piece->kind == PIECE_CODE) {
            add_code_span(&self->text, string, is_in_table);
        } else {
            if (piece == pieces.items && !is_in_table)
                string = add_line_start(&self->text, string);
            add_escaped(&self->text, string, "\\`*_[]<>&|~#$!");
        }
    }
}

static void add_code_block(Text *text, const char *code) {
    const char *quotes = fence(text->arena, code, 3);
    text_format(text, "%stext\n", quotes);
    while (*code) {
        size_t length = strcspn(code, "\n");
        text_format(text, "%s\n", printable(text->arena, code, (int)length));
        code += length + (code[length] == '\n');
    }
    text_add(text, quotes);
}

static void add_row(Writer *self, const DocumentBlock *row) {
    text_add(&self->text, "|");
    ARRAY_EACH (cell, row->cells) {
        text_add(&self->text, " ");
        add_words(self, *cell, true);
        text_add(&self->text, " |");
    }
    if (row->kind != BLOCK_HEADER)
        return;
    text_add(&self->text, "\n|");
    for (int i = 0; i < row->cells.count; i++)
        text_add(&self->text, "---|");
}

static void add_line(Writer *self, const char *before, const char *words, const char *after) {
    text_add(&self->text, before);
    add_words(self, words, false);
    text_add(&self->text, after);
}

const char *document_markdown(Arena *arena, const Source *source, const Document *self,
                              const char *uri) {
    Writer writer = {.text = {.arena = arena}, .source = source, .uri = uri};
    if (self->headline)
        add_line(&writer, "**", self->headline, "**\n");
    ARRAY_EACH (block, self->blocks) {
        bool continues_list =
            block->kind == BLOCK_ITEM && block > self->blocks.items && block[-1].kind == BLOCK_ITEM;
        if (writer.text.length && !continues_list && block->kind != BLOCK_ROW)
            text_add(&writer.text, "\n");
        if (block->kind == BLOCK_HEADER || block->kind == BLOCK_ROW)
            add_row(&writer, block);
        else if (block->kind == BLOCK_CODE)
            add_code_block(&writer.text, block->cells.items[0]);
        else if (block->kind == BLOCK_HEADING)
            add_line(&writer, "### ", block->cells.items[0], "");
        else
            add_line(&writer, block->kind == BLOCK_ITEM ? "- " : "", block->cells.items[0], "");
        text_add(&writer.text, "\n");
    }
    return text_string(&writer.text);
}
