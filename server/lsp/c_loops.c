#include "lsp/c_loops.h"

#include "base/map.h"
#include "lsp/c_nodes.h"

#include <string.h>
#include <time.h>

const TSLanguage *tree_sitter_c(void);

enum { CHUNK_SIZE = 1 << 16 };

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

typedef struct {
    const Source *source;
    double deadline;
    bool is_late;
} Parse;

static bool is_late(Parse *self) {
    self->is_late = self->is_late || processor_milliseconds() > self->deadline;
    return self->is_late;
}

static bool should_stop(TSParseState *state) {
    return is_late(state->payload);
}

/* The text ends when the time does: the parser asks should_stop only after many tokens, and for
 * each of them the lexer may go through all of a comment that is never closed. */
static const char *read_source(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
    Parse *self = payload;
    (void)point;
    uint32_t end = is_late(self) ? 0 : (uint32_t)self->source->length;
    *length = offset >= end ? 0 : end - offset < CHUNK_SIZE ? end - offset : CHUNK_SIZE;
    return *length ? self->source->bytes + offset : "";
}

TSTree *c_parse(const Source *source, const TSTree *edited, int milliseconds) {
    Parse parse = {.source = source, .deadline = processor_milliseconds() + milliseconds};
    TSInput input = {&parse, read_source, TSInputEncodingUTF8, NULL};
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_c());
    TSTree *tree =
        ts_parser_parse_with_options(parser, edited, input, (TSParseOptions){&parse, should_stop});
    ts_parser_delete(parser);
    if (parse.is_late) {
        ts_tree_delete(tree);
        tree = NULL;
    }
    return tree || !edited ? tree : ts_tree_copy(edited);
}

typedef struct {
    Span name;
    int site; /* its place among the sites once a `goto` leads back to it, else -1 */
} Label;

typedef struct {
    Arena *arena;
    const Source *source;
    Sites *sites;
    Map labels; /* of the current function, by a hash of the name */
} Search;

static bool spells(const Search *search, Span span, const char *word) {
    size_t length = strlen(word);
    return span.end <= search->source->length && span.end - span.start == (int)length &&
           memcmp(search->source->bytes + span.start, word, length) == 0;
}

static uint64_t label_key(const Search *search, Span name) {
    if (name.end > search->source->length)
        return 0;
    return hash_bytes(0, search->source->bytes + name.start, (size_t)(name.end - name.start));
}

static void add_site(Search *search, GoalKind kind, Span span, Span extent) {
    ARRAY_PUSH(search->arena, search->sites, (Site){.goal = {kind, span, NULL}, .extent = extent});
}

static void visit_function(Search *search, TSNode node) {
    search->labels = (Map){0};
    Span name = c_node_span(c_node_field(c_node_field(node, "declarator"), "declarator"));
    if (spells(search, name, "main"))
        add_site(search, GOAL_TERMINATION, name, c_node_span(node));
}

static void visit_label(Search *search, TSNode node) {
    Label label = {c_node_span(c_node_field(node, "label")), -1};
    map_put(search->arena, &search->labels, label_key(search, label.name),
            ARENA_COPY(search->arena, Label, &label, 1));
}

static void visit_goto(Search *search, TSNode node) {
    Label *label =
        map_get(&search->labels, label_key(search, c_node_span(c_node_field(node, "label"))));
    if (!label || label->name.start == label->name.end)
        return;
    if (label->site < 0) {
        label->site = search->sites->count;
        add_site(search, GOAL_LOOP, label->name, label->name);
    }
    search->sites->items[label->site].extent.end = c_node_span(node).end;
}

/* `do { ... } while (0)` only groups statements. */
static bool runs_once(const Search *search, TSNode statement) {
    TSNode condition = c_node_field(statement, "condition");
    return !ts_node_is_null(condition) &&
           spells(search, c_node_span(ts_node_named_child(condition, 0)), "0");
}

/* Keywords are looked for, not statements, because half-typed loops end up in ERROR nodes. */
static void visit_keyword(Search *search, TSNode node, const char *keyword, TSNode parent) {
    bool is_in_do = strcmp(ts_node_type(parent), "do_statement") == 0;
    if (!spells(search, c_node_span(node), keyword) ||
        (is_in_do && (strcmp(keyword, "while") == 0 || runs_once(search, parent))))
        return;
    add_site(search, GOAL_LOOP, c_node_span(node),
             c_node_span(ts_node_is_error(parent) ? node : parent));
}

/* Returns whether the node's children may hold anything of interest. */
static bool visit(Search *search, TSNode node, TSNode parent) {
    const char *type = ts_node_type(node);
    if (!ts_node_is_named(node)) {
        if (strcmp(type, "for") == 0 || strcmp(type, "while") == 0 || strcmp(type, "do") == 0)
            visit_keyword(search, node, type, parent);
    } else if (strcmp(type, "function_definition") == 0) {
        visit_function(search, node);
    } else if (strcmp(type, "labeled_statement") == 0) {
        visit_label(search, node);
    } else if (strcmp(type, "goto_statement") == 0) {
        visit_goto(search, node);
    }
    return ts_node_has_error(node) ||
           (strcmp(type, "expression_statement") != 0 && strcmp(type, "declaration") != 0 &&
            strcmp(type, "parenthesized_expression") != 0);
}

void c_find_loops(Arena *arena, const Source *source, const TSTree *tree, Sites *sites) {
    Search search = {.arena = arena, .source = source, .sites = sites};
    ARRAY(TSNode) ancestors = {0};
    ARRAY_PUSH(arena, &ancestors, ts_tree_root_node(tree));
    TSTreeCursor cursor = ts_tree_cursor_new(ancestors.items[0]);
    for (bool has_node = ts_tree_cursor_goto_first_child(&cursor); has_node;) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        if (visit(&search, node, ARRAY_LAST(ancestors)) &&
            ts_tree_cursor_goto_first_child(&cursor)) {
            ARRAY_PUSH(arena, &ancestors, node);
            continue;
        }
        while (!(has_node = ts_tree_cursor_goto_next_sibling(&cursor)) &&
               ts_tree_cursor_goto_parent(&cursor))
            ancestors.count--;
    }
    ts_tree_cursor_delete(&cursor);
}
