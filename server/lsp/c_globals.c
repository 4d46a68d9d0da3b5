#include "lsp/c_globals.h"

#include "lsp/c_nodes.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Source *source;
    Globals globals;
} Search;

static bool is_a(TSNode node, const char *type) {
    return !ts_node_is_null(node) && strcmp(ts_node_type(node), type) == 0;
}

/* The tree may be that of an earlier text, if parsing took too long. */
static void add(Search *self, LexemeKind kind, TSNode name, TSNode declaration) {
    Global global = {c_node_span(name), c_node_span(declaration), kind};
    if (!is_a(name, "identifier") || global.name.start == global.name.end ||
        global.declaration.end > self->source->length)
        return;
    const char *key = self->source->bytes + global.name.start;
    size_t length = (size_t)(global.name.end - global.name.start);
    Global *known = dictionary_get(&self->globals.by_name, key, length);
    if (!known) {
        known = ARENA_COPY(self->arena, Global, &global, 1);
        dictionary_put(self->arena, &self->globals.by_name, key, length, known);
        ARRAY_PUSH(self->arena, &self->globals.list, known);
    } else if (known->declaration.end - known->declaration.start > (int)strlen("extern") &&
               memcmp(self->source->bytes + known->declaration.start, "extern", 6) == 0) {
        *known = global;
    }
}

/* Null for a function. */
static TSNode declared_name(TSNode declarator) {
    while (!ts_node_is_null(declarator) && !is_a(declarator, "identifier")) {
        TSNode inner = is_a(declarator, "parenthesized_declarator")
                           ? ts_node_named_child(declarator, 0)
                           : c_node_field(declarator, "declarator");
        if (is_a(declarator, "function_declarator") && is_a(inner, "identifier"))
            return (TSNode){0};
        declarator = inner;
    }
    return declarator;
}

/* Returns whether the node's children may declare anything. */
static bool visit(Search *self, TSNode node, const char *field, TSNode parent) {
    if (is_a(node, "enumerator"))
        add(self, LEXEME_CONSTANT, c_node_field(node, "name"), node);
    else if (is_a(node, "preproc_def") || is_a(node, "preproc_function_def"))
        add(self, LEXEME_MACRO, c_node_field(node, "name"), node);
    else if (field && strcmp(field, "declarator") == 0 && is_a(parent, "declaration"))
        add(self, LEXEME_VARIABLE, declared_name(node), parent);
    else
        return !is_a(node, "function_definition") && !is_a(node, "compound_statement");
    return false;
}

Globals c_find_globals(Arena *arena, const Source *source, const TSTree *tree) {
    Search self = {.arena = arena, .source = source};
    if (!tree)
        return self.globals;
    ARRAY(TSNode) ancestors = {0};
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    do {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        TSNode parent = ancestors.count ? ARRAY_LAST(ancestors) : node;
        if (visit(&self, node, ts_tree_cursor_current_field_name(&cursor), parent) &&
            ts_tree_cursor_goto_first_child(&cursor)) {
            ARRAY_PUSH(arena, &ancestors, node);
            continue;
        }
        for (; ancestors.count && !ts_tree_cursor_goto_next_sibling(&cursor); ancestors.count--)
            ts_tree_cursor_goto_parent(&cursor);
    } while (ancestors.count);
    ts_tree_cursor_delete(&cursor);
    return self.globals;
}
