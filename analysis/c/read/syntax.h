/* libclang's cursors as a tree that can be walked in any order, and what they leave unsaid. */
#ifndef DWINDLE_C_READ_SYNTAX_H
#define DWINDLE_C_READ_SYNTAX_H

#include "base/source.h"
#include "math/num.h"

#include <clang-c/Index.h>

/* An expression, a statement, the declaration of a variable or a type, or a field's designator. */
typedef struct Node {
    CXCursor cursor;
    enum CXCursorKind kind;
    int operation; /* of a unary, binary or compound operator */
    ARRAY(struct Node *) children;
    struct Entity *entity; /* what a name refers to, or a declaration declares */
    bool has_effects;      /* it writes, calls or jumps */
    bool has_call;         /* of a function that may write */
    bool is_shared;        /* it has such a call, or reads what one may write */
    bool is_implicit_cast;
    bool is_too_deep; /* its children are left out */
    int location;     /* of a case of a switch */
    int for_parts;    /* which of the FOR_ parts a `for` has; -1 if that is not known */
} Node;

typedef ARRAY(Node *) Nodes;

enum { FOR_START = 1, FOR_CONDITION = 2, FOR_STEP = 4 };
enum { DEEPEST_EXPRESSION = 1000, DEEPEST_STATEMENT = 10000 };

/* The last child of a declaration is its initialiser, if it has one. */
Node *syntax_tree(Arena *arena, CXCursor cursor);
/* Sets `for_parts` throughout the body of `function`. */
void syntax_read_for_headers(Arena *arena, CXCursor function, Node *body);

bool syntax_has_asm_goto(Arena *arena, CXCursor function);

static inline Node *node_child(const Node *self, int index) {
    return self->children.items[index];
}

bool node_is_unary(const Node *self, enum CXUnaryOperatorKind operation);
bool node_is_binary(const Node *self, enum CXBinaryOperatorKind operation);

bool node_is_offset_of(const Node *self);
const Node *node_without_parentheses(const Node *self);
/* Without parentheses and implicit casts. */
const Node *node_bare(const Node *self);
/* Without typedefs. */
CXType node_type(const Node *self);

/* The value that the compiler gives an integer constant of at most 64 bits. */
bool cursor_constant(CXCursor cursor, Num *result);
bool cursor_is_in_system_header(CXCursor cursor);
const char *cursor_name(Arena *arena, CXCursor cursor);
/* Whether this very declaration is written with the attribute, in any syntax. */
bool cursor_has_attribute(Arena *arena, CXCursor cursor, const char *name);

typedef ARRAY(CXCursor) Cursors;
Cursors cursor_children(Arena *arena, CXCursor cursor);

/* A copy in the arena; disposes of `string`. */
const char *string_take(Arena *arena, CXString string);
bool is_name_character(char character);

#endif
