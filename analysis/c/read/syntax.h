/* libclang's cursors as a tree that can be walked in any order, and what they leave unsaid. */
#ifndef DWINDLE_C_READ_SYNTAX_H
#define DWINDLE_C_READ_SYNTAX_H

#include "base/source.h"
#include "math/num.h"

#include <clang-c/Index.h>

/* The expressions that libclang has no name for. */
typedef enum {
    UNEXPOSED_OTHER,
    UNEXPOSED_CAST,        /* an implicit one, or any other wrapper without text of its own */
    UNEXPOSED_DESIGNATION, /* designators, then the initialiser */
    UNEXPOSED_DEFAULT,     /* `a ?: b`: a, a as a condition, a as the result, b */
    UNEXPOSED_KEYWORD,     /* it starts with a word such as `__builtin_va_arg` */
} Unexposed;

/* An expression, a statement, the declaration of a variable or a type, or a field's designator. */
typedef struct Node {
    CXCursor cursor;
    enum CXCursorKind kind;
    int operation; /* of a unary, binary or compound operator */
    Unexposed unexposed;
    const char *keyword;
    ARRAY(struct Node *) children;
    struct Entity *entity; /* what a name refers to, or a declaration declares */
    int order;             /* in the text; its parts have the numbers up to `last` */
    int last;
    bool is_too_deep; /* its children are left out */
    int label;        /* of a case of a switch */
    int for_parts;    /* which of the FOR_ parts a `for` has; -1 if that is not known */
} Node;

typedef ARRAY(Node *) Nodes;

enum { FOR_START = 1, FOR_CONDITION = 2, FOR_STEP = 4 };
enum { DEEPEST_EXPRESSION = 1000, DEEPEST_STATEMENT = 10000 };

/* The last child of a declaration is its initialiser, if it has one. */
Node *syntax_tree(Arena *arena, CXCursor cursor);

bool syntax_has_asm_goto(Arena *arena, CXCursor function);

static inline Node *node_child(const Node *self, int index) {
    return self->children.items[index];
}

bool node_is_unary(const Node *self, enum CXUnaryOperatorKind operation);
bool node_is_binary(const Node *self, enum CXBinaryOperatorKind operation);

bool node_has_keyword(const Node *self, const char *keyword);
/* The association that a _Generic chooses; NULL if that cannot be told. */
const Node *node_chosen_association(const Node *self);
/* The type that a `sizeof` names; invalid if its operand is an expression, or that cannot be told.
 */
CXType node_measured_type(const Node *self);
/* Whether libclang has listed one expression twice, with or without its conversions. */
bool node_is_same(const Node *a, const Node *b);
/* The token that the node starts with, where it is spelt, and up to `most` less one after it. */
Strings node_tokens(Arena *arena, const Node *self, int most);
const Node *node_without_parentheses(const Node *self);
/* Without parentheses and implicit casts. */
const Node *node_bare(const Node *self);
/* Without typedefs. */
CXType node_type(const Node *self);

/* The value that the compiler gives an integer constant of at most 64 bits. */
bool cursor_constant(CXCursor cursor, Num *result);
bool cursor_is_in_system_header(CXCursor cursor);
const char *cursor_name(Arena *arena, CXCursor cursor);
/* NULL unless this very declaration is written with the attribute, in any syntax. Otherwise its
 * first argument without quotes, or "". */
const char *cursor_attribute(Arena *arena, CXCursor cursor, const char *name);
/* The loop statement itself, or the label that a `goto` or `&&` may lead back to; otherwise null.
 */
CXCursor cursor_loop_head(Arena *arena, CXCursor cursor, CXCursor parent);
bool cx_type_is_constant(CXType type);
/* Such as that of overloaded functions after an error. libclang crashes if asked for its size. */
bool cx_type_is_placeholder(CXType type);

typedef ARRAY(CXCursor) Cursors;

typedef struct {
    Arena *arena;
    Cursors found;
} CursorList;

Cursors cursor_children(Arena *arena, CXCursor cursor);

/* A copy in the arena; disposes of `string`. */
const char *string_take(Arena *arena, CXString string);
bool is_name_character(char character);
bool starts_with(const char *text, const char *prefix);

#endif
