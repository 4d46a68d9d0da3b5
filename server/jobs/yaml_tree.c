#include "jobs/yaml_tree.h"

#include "base/dictionary.h"
#include "base/words.h"

#include <string.h>
#include <yaml.h>

enum { DEEPEST = 8 };

typedef struct {
    Arena *arena;
    const char *bytes;
    int length;
    yaml_parser_t parser;
    yaml_event_t event;
    TreeFault *fault;
} Reader;

static Position position_of(yaml_mark_t mark) {
    return (Position){(int)mark.line + 1, (int)mark.column + 1};
}

static void fail(Reader *self, Position position, const char *message) {
    if (!self->fault->message)
        *self->fault = (TreeFault){position, message};
}

/* C has uses of its own for YAML's marks. */
static const char *advice_for(const char *context) {
    return context && (strstr(context, "alias") || strstr(context, "anchor") ||
                       strstr(context, "tag") || strstr(context, "quoted scalar") ||
                       strstr(context, "flow sequence"))
               ? "; put a text with `*`, `&`, `!`, `\\` or brackets in single quotes"
               : "";
}

static void fail_to_parse(Reader *self) {
    const yaml_parser_t *parser = &self->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        exit_out_of_memory();
    Source source = source_new(self->arena, self->bytes, self->length);
    if (parser->error == YAML_READER_ERROR) {
        int offset = (int)parser->problem_offset;
        fail(self, source_position(&source, offset < self->length ? offset : self->length),
             arena_format(self->arena, "this is no text in UTF-8: %s", parser->problem));
        return;
    }
    Position position = position_of(parser->problem_mark);
    const char *hard = strstr(self->bytes, "\xc2\xa0");
    if (hard && source_line(&source, (int)(hard - self->bytes)) <= position.line)
        fail(self, source_position(&source, (int)(hard - self->bytes)),
             "YAML does not take this no-break space for a space");
    Span line = position.line <= source.line_starts.count ? source_line_span(&source, position.line)
                                                          : (Span){0};
    bool has_tab =
        memchr(self->bytes + line.start, '\t', strspn(self->bytes + line.start, " \t")) != NULL;
    fail(self, position,
         has_tab ? "YAML is indented with spaces, not with tabs"
                 : arena_format(self->arena, "this is no YAML: %s%s", parser->problem,
                                advice_for(parser->context)));
}

/* YAML_NO_EVENT after a fault. */
static yaml_event_type_t advance(Reader *self) {
    yaml_event_delete(&self->event);
    if (!self->fault->message && !yaml_parser_parse(&self->parser, &self->event))
        fail_to_parse(self);
    return self->fault->message ? YAML_NO_EVENT : self->event.type;
}

static bool has_marks(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return event->data.scalar.anchor || event->data.scalar.tag;
    case YAML_SEQUENCE_START_EVENT:
        return event->data.sequence_start.anchor || event->data.sequence_start.tag;
    case YAML_MAPPING_START_EVENT:
        return event->data.mapping_start.anchor || event->data.mapping_start.tag;
    default:
        return true;
    }
}

/* In double quotes, `\result` would begin with a carriage return. */
static void read_text(Reader *self, Tree *tree) {
    const char *value = (const char *)self->event.data.scalar.value;
    size_t length = self->event.data.scalar.length;
    yaml_scalar_style_t style = self->event.data.scalar.style;
    for (size_t i = 0; i < length && style == YAML_DOUBLE_QUOTED_SCALAR_STYLE; i++)
        if ((unsigned char)value[i] < ' ')
            fail(self, tree->position,
                 "in double quotes, a backslash makes a control character; use single quotes");
    bool is_null = style == YAML_PLAIN_SCALAR_STYLE &&
                   (!length || !strcmp(value, "~") || !strcmp(value, "null"));
    tree->kind = is_null ? TREE_EMPTY : TREE_TEXT;
    tree->text = is_null ? "" : arena_string(self->arena, value, length);
}

static Tree read_tree(Reader *self, int depth);

static void read_map(Reader *self, Tree *map, int depth) {
    Dictionary lines = {0};
    map->kind = TREE_MAP;
    while (advance(self) != YAML_MAPPING_END_EVENT && !self->fault->message) {
        Tree key = read_tree(self, depth + 1);
        const int *earlier = dictionary_get(&lines, key.text, strlen(key.text));
        if (key.kind != TREE_TEXT)
            fail(self, key.position, "a key has to be a name");
        else if (earlier)
            fail(self, key.position,
                 arena_format(self->arena, "%s is given at line %d already",
                              words_code(self->arena, key.text), *earlier));
        dictionary_put(self->arena, &lines, key.text, strlen(key.text),
                       ARENA_COPY(self->arena, int, &key.position.line, 1));
        advance(self);
        Tree value = read_tree(self, depth + 1);
        key.value = ARENA_COPY(self->arena, Tree, &value, 1);
        ARRAY_PUSH(self->arena, &map->items, key);
    }
}

/* That which begins with the event at hand. */
static Tree read_tree(Reader *self, int depth) {
    Tree tree = {.position = position_of(self->event.start_mark), .text = ""};
    if (has_marks(&self->event))
        fail(self, tree.position,
             "aliases, anchors and tags are not read; put a text that starts with `*`, `&` or `!` "
             "in single quotes");
    if (depth > DEEPEST)
        fail(self, tree.position, "this is nested deeper than the limit of 8");
    if (self->fault->message)
        return tree;
    if (self->event.type == YAML_SCALAR_EVENT) {
        read_text(self, &tree);
    } else if (self->event.type == YAML_MAPPING_START_EVENT) {
        read_map(self, &tree, depth);
    } else {
        tree.kind = TREE_LIST;
        while (advance(self) != YAML_SEQUENCE_END_EVENT && !self->fault->message)
            ARRAY_PUSH(self->arena, &tree.items, read_tree(self, depth + 1));
    }
    return tree;
}

Tree yaml_tree_read(Arena *arena, const char *bytes, int length, TreeFault *fault) {
    Reader self = {arena, arena_string(arena, bytes, (size_t)length), length, .fault = fault};
    *fault = (TreeFault){0};
    if (!yaml_parser_initialize(&self.parser))
        exit_out_of_memory();
    yaml_parser_set_input_string(&self.parser, (const unsigned char *)self.bytes, (size_t)length);
    Tree tree = {.text = ""};
    advance(&self);
    if (advance(&self) == YAML_DOCUMENT_START_EVENT) {
        advance(&self);
        tree = read_tree(&self, 0);
        advance(&self);
        if (advance(&self) == YAML_DOCUMENT_START_EVENT)
            fail(&self, position_of(self.event.start_mark), "a second document is not read");
    }
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.parser);
    return fault->message ? (Tree){.text = ""} : tree;
}
