/* From the syntax tree of grammar/ltl to a Formula. */
#include "read/ltl/tokens.h"

#include <string.h>
#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_ltl(void);

typedef struct {
    Arena *arena;
    int offset; /* of the parsed text in its source */
    int atom_count;
} Converter;

static TSNode field(TSNode node, const char *name) {
    return ts_node_child_by_field_name(node, name, (uint32_t)strlen(name));
}

static FormulaKind operator_kind(const char *symbol) {
    if (strcmp(symbol, "G") == 0)
        return FORMULA_ALWAYS;
    if (strcmp(symbol, "F") == 0)
        return FORMULA_EVENTUALLY;
    FormulaKind kind = FORMULA_NOT;
    while (kind < FORMULA_RELEASE && strcmp(symbol, formula_symbol(kind)) != 0)
        kind++;
    return kind;
}

static const Formula *convert(Converter *self, TSNode node) {
    const char *type = ts_node_type(node);
    if (strcmp(type, "parenthesized") == 0)
        return convert(self, field(node, "operand"));
    Formula *formula = ARENA_NEW(self->arena, Formula, 1);
    formula->span = (Span){self->offset + (int)ts_node_start_byte(node),
                           self->offset + (int)ts_node_end_byte(node)};
    bool is_binary = strcmp(type, "binary") == 0;
    if (!is_binary && strcmp(type, "unary") != 0) {
        formula->atom = self->atom_count++;
        return formula;
    }
    formula->kind = operator_kind(ts_node_type(field(node, "operator")));
    formula->left = convert(self, field(node, is_binary ? "left" : "operand"));
    formula->right = is_binary ? convert(self, field(node, "right")) : NULL;
    return formula;
}

const Formula *ltl_parse(Arena *arena, const LtlToken *first, const LtlToken *last,
                         const Property *property) {
    /* The grammar knows only a part of C, so each atom's text becomes one name. */
    char *text = ltl_spaced_text(arena, first, last);
    int offset = first->span.start;
    ARRAY_EACH (atom, property->atoms)
        memset(text + atom->span.start - offset, '_', (size_t)(atom->span.end - atom->span.start));

    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_ltl());
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, (uint32_t)(last->span.end - offset));
    TSNode root = ts_tree_root_node(tree);
    Converter converter = {.arena = arena, .offset = offset};
    const Formula *formula =
        ts_node_has_error(root) ? NULL : convert(&converter, ts_node_named_child(root, 0));
    ts_tree_delete(tree);
    ts_parser_delete(parser);
    return converter.atom_count == property->atoms.count ? formula : NULL;
}
