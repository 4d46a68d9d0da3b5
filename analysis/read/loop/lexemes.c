/* The leaves of a loop file's syntax, and the comments between them. */
#include "read/lexemes.h"
#include "read/loop/syntax.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Source *source;
    const LoopFile *file;
    Lexemes lexemes;
    int next_name;   /* in file->names */
    int end;         /* of the last lexeme */
    Spacing pending; /* what the last one wants after it, if it does not leave that to the next */
} Scanner;

static int comment_end(const Source *source, int start, int limit) {
    const char *text = source->bytes + start;
    if (*text == '/' && text[1] == '*') {
        const char *close = memmem(text + 2, (size_t)(limit - start - 2), "*/", 2);
        return close ? (int)(close - source->bytes) + 2 : limit;
    }
    return source_line_span(source, source_line(source, start)).end;
}

/* Between two leaves there are only blanks and comments. Returns whether there was a comment. */
static bool add_comments(Scanner *self, int limit) {
    int count = self->lexemes.count;
    for (int at = self->end; at < limit;) {
        char byte = self->source->bytes[at];
        if (byte != '#' && byte != '/') {
            at++;
            continue;
        }
        Span span = {at, comment_end(self->source, at, limit)};
        ARRAY_PUSH(self->arena, &self->lexemes, (Lexeme){.span = span, .kind = LEXEME_COMMENT});
        at = span.end;
    }
    return self->lexemes.count > count;
}

static void resolve(Scanner *self, Lexeme *lexeme) {
    const LoopName *names = self->file->names.items;
    int count = self->file->loop.variable_count;
    while (self->next_name < self->file->names.count &&
           names[self->next_name].span.start < lexeme->span.start)
        self->next_name++;
    if (self->next_name == self->file->names.count)
        return;
    const LoopName *name = &names[self->next_name];
    if (name->span.start != lexeme->span.start || name->variable < 0)
        return;
    lexeme->kind = name->variable < count ? LEXEME_VARIABLE : LEXEME_PRIMED;
    lexeme->symbol = name->variable % count + 1;
    lexeme->is_declaration = name->is_declaration;
}

static LexemeKind kind_of(const Syntax *leaf, const Syntax *parent) {
    if (leaf == parent + 1 && syntax_is_section(parent))
        return LEXEME_KEYWORD;
    if (leaf->kind == SYNTAX_SETTING || (leaf == parent + 1 && parent->kind == SYNTAX_CANDIDATE))
        return LEXEME_SETTING;
    if (leaf->kind == SYNTAX_NAME || leaf->kind == SYNTAX_NUMBER)
        return leaf->kind == SYNTAX_NAME ? LEXEME_VARIABLE : LEXEME_NUMBER;
    bool is_operator = leaf->kind >= SYNTAX_PLUS && leaf->kind <= SYNTAX_NOT_EQUAL;
    return is_operator && parent->kind != SYNTAX_CANDIDATE ? LEXEME_OPERATOR : LEXEME_OTHER;
}

/* `x' = -2*x + 3(y - 1)/2, y >= 0` and `#@ rank <x, y>`. An operand that follows another one, as
 * in `2x` and `2 x`, has a space if it had any. */
static Spacing space_leaf(Scanner *self, const Syntax *leaf, const Syntax *parent,
                          LexemeKind kind) {
    bool is_bracket = parent->kind == SYNTAX_CANDIDATE && kind == LEXEME_OTHER;
    bool opens = leaf->kind == SYNTAX_OPEN || (is_bracket && leaf == parent + 2);
    bool is_tight = leaf->kind == SYNTAX_TIMES || leaf->kind == SYNTAX_DIVIDE;
    bool is_sign = parent->kind == SYNTAX_SIGNED && kind == LEXEME_OPERATOR;
    Spacing spacing = self->pending;
    if (is_tight || leaf->kind == SYNTAX_COMMA || leaf->kind == SYNTAX_CLOSE ||
        (is_bracket && !opens))
        spacing = SPACING_NONE;
    else if (kind == LEXEME_SETTING || (is_sign && parent[-2].kind == SYNTAX_SIGNED))
        spacing = SPACING_AS_WRITTEN;
    else if (spacing == SPACING_AS_WRITTEN)
        spacing =
            kind == LEXEME_OPERATOR || self->end < leaf->span.start ? SPACING_ONE : SPACING_NONE;

    if (opens || is_tight || is_sign)
        self->pending = SPACING_NONE;
    else if (leaf->kind == SYNTAX_NAME || leaf->kind == SYNTAX_NUMBER || leaf->kind == SYNTAX_CLOSE)
        self->pending = SPACING_AS_WRITTEN;
    else
        self->pending = SPACING_ONE;
    return spacing;
}

static void add_leaf(Scanner *self, const Syntax *leaf, const Syntax *parent, Lexeme lexeme) {
    bool follows_comment = add_comments(self, leaf->span.start);
    lexeme.span = leaf->span;
    lexeme.kind = kind_of(leaf, parent);
    Spacing spacing = space_leaf(self, leaf, parent, lexeme.kind);
    lexeme.spacing = follows_comment ? SPACING_AS_WRITTEN : spacing;
    lexeme.is_unread |= leaf->kind == SYNTAX_UNKNOWN || parent->kind == SYNTAX_STRAY;
    if (leaf->kind == SYNTAX_NAME)
        resolve(self, &lexeme);
    ARRAY_PUSH(self->arena, &self->lexemes, lexeme);
    self->end = leaf->span.end;
}

Lexemes lexemes_of_loop_file(Arena *arena, const Source *source, const TSTree *tree,
                             const LoopFile *file) {
    if (!tree || source_is_utf16(source))
        return (Lexemes){0};
    Scanner self = {.arena = arena, .source = source, .file = file};
    const Syntax *root = syntax_flatten(arena, source, tree).root;
    ARRAY(const Syntax *) ancestors = {0};
    ARRAY_PUSH(arena, &ancestors, root);
    SYNTAX_DESCENDANTS (node, root) {
        while (syntax_after(ARRAY_LAST(ancestors)) <= node)
            ancestors.count--;
        if (node->size > 1) {
            ARRAY_PUSH(arena, &ancestors, node);
            continue;
        }
        bool is_constraint = ancestors.count > 2 && ancestors.items[2]->kind == SYNTAX_CONSTRAINTS;
        SyntaxKind section = is_constraint ? ancestors.items[1]->kind : SYNTAX_PATH;
        add_leaf(&self, node, ARRAY_LAST(ancestors),
                 (Lexeme){.is_disabled = section == SYNTAX_DISABLED_PATH,
                          .is_unread = section != SYNTAX_PATH});
    }
    add_comments(&self, source->length);
    return self.lexemes;
}
