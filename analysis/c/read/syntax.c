#include "c/read/syntax.h"

#include <ctype.h>
#include <string.h>

const char *string_take(Arena *arena, CXString string) {
    const char *bytes = clang_getCString(string);
    const char *copy = bytes ? arena_string(arena, bytes, strlen(bytes)) : "";
    clang_disposeString(string);
    return copy;
}

bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

bool cursor_is_in_system_header(CXCursor cursor) {
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
}

const char *cursor_name(Arena *arena, CXCursor cursor) {
    return string_take(arena, clang_getCursorSpelling(cursor));
}

bool cursor_constant(CXCursor cursor, Num *result) {
    if (clang_Type_getSizeOf(clang_getCursorType(cursor)) > 8)
        return false;
    CXEvalResult value = clang_Cursor_Evaluate(cursor);
    if (!value)
        return false;
    bool is_integer = clang_EvalResult_getKind(value) == CXEval_Int;
    if (is_integer && clang_EvalResult_isUnsignedInt(value)) {
        unsigned long long bits = clang_EvalResult_getAsUnsigned(value);
        *result = num_add(num_multiply(num_of((int64_t)(bits / 2)), num_of(2)),
                          num_of((int64_t)(bits % 2)));
    } else if (is_integer) {
        *result = num_of(clang_EvalResult_getAsLongLong(value));
    }
    clang_EvalResult_dispose(value);
    return is_integer;
}

typedef struct {
    Arena *arena;
    Cursors found;
} Collector;

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Collector *collector = data;
    ARRAY_PUSH(collector->arena, &collector->found, cursor);
    return CXChildVisit_Continue;
}

Cursors cursor_children(Arena *arena, CXCursor cursor) {
    Collector collector = {.arena = arena};
    clang_visitChildren(cursor, collect, &collector);
    return collector.found;
}

static const char *printed(Arena *arena, CXCursor declaration, bool is_terse) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, is_terse);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, is_terse);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_Indentation, 0);
    const char *text = string_take(arena, clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

/* clang prints each attribute on its own: `__attribute__((a))`, `[[a]]`, `[[gnu::a]]` or `_A`. */
bool cursor_has_attribute(Arena *arena, CXCursor cursor, const char *name) {
    const char *text = clang_Cursor_hasAttrs(cursor) ? printed(arena, cursor, true) : "";
    for (const char *at = text; (at = strstr(at, name)); at++) {
        bool is_opened = at - text >= 2 && at[-1] == at[-2] && strchr("([:", at[-1]);
        if ((is_opened || name[0] == '_') && !is_name_character(at[strlen(name)]))
            return true;
    }
    return false;
}

typedef struct {
    Arena *arena;
    Node *parent;
    int depth;
    int expression_depth;
} Growth;

static Node *grow(Growth place, CXCursor cursor);

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Growth *growth = data;
    enum CXCursorKind kind = cursor.kind;
    if (clang_isExpression(kind) || clang_isStatement(kind) || kind == CXCursor_VarDecl ||
        kind == CXCursor_TypedefDecl || kind == CXCursor_MemberRef)
        ARRAY_PUSH(growth->arena, &growth->parent->children, grow(*growth, cursor));
    return CXChildVisit_Continue;
}

/* A tree that clang has patched up after an error may lack operands. */
static int least_children(enum CXCursorKind kind) {
    switch (kind) {
    case CXCursor_ConditionalOperator:
        return 3;
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_SwitchStmt:
    case CXCursor_CaseStmt:
        return 2;
    case CXCursor_UnaryOperator:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CallExpr:
    case CXCursor_StmtExpr:
    case CXCursor_ForStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        return 1;
    default:
        return 0;
    }
}

static Node *grow(Growth place, CXCursor cursor) {
    Node *node = ARENA_NEW(place.arena, Node, 1);
    node->cursor = cursor;
    node->kind = cursor.kind;
    if (node->kind == CXCursor_UnaryOperator)
        node->operation = (int)clang_getCursorUnaryOperatorKind(cursor);
    if (node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator)
        node->operation = (int)clang_getCursorBinaryOperatorKind(cursor);
    Growth below = {place.arena, node, place.depth + 1,
                    place.expression_depth + (clang_isExpression(node->kind) != 0)};
    node->is_too_deep = clang_isExpression(node->kind) ? below.expression_depth > DEEPEST_EXPRESSION
                                                       : below.depth > DEEPEST_STATEMENT;
    bool is_leaf = node->kind == CXCursor_IntegerLiteral || node->kind == CXCursor_DeclRefExpr;
    if (!node->is_too_deep && !is_leaf)
        clang_visitChildren(cursor, add_child, &below);
    if (node->children.count < least_children(node->kind))
        node->kind = CXCursor_InvalidCode;
    /* Other expressions that libclang does not name, such as va_arg, have a place of their own. */
    node->is_implicit_cast =
        node->kind == CXCursor_UnexposedExpr && node->children.count == 1 &&
        clang_equalLocations(clang_getCursorLocation(cursor),
                             clang_getCursorLocation(node_child(node, 0)->cursor));
    return node;
}

Node *syntax_tree(Arena *arena, CXCursor cursor) {
    return grow((Growth){.arena = arena}, cursor);
}

/* libclang leaves out the missing parts of a `for`, so `for (a;;)` and `for (;a;)` look alike.
 * The function as clang prints it has its macros expanded, and shows them in the tree's order. */

static const char *after_literal(const char *text) {
    char quote = *text++;
    while (*text && *text != quote)
        text += text[0] == '\\' && text[1] ? 2 : 1;
    return *text ? text + 1 : text;
}

/* `text` follows the opening parenthesis. */
static int parts_of_header(const char *text) {
    int parts = 0;
    int part = FOR_START;
    for (int depth = 0; *text && (depth > 0 || *text != ')');) {
        if (*text == ';' && depth == 0)
            part *= 2;
        else if (*text != ' ')
            parts |= part;
        depth += (*text == '(' || *text == '{') - (*text == ')' || *text == '}');
        text = *text == '"' || *text == '\'' ? after_literal(text) : text + 1;
        if (part > FOR_STEP)
            return -1;
    }
    return part == FOR_STEP ? parts : -1;
}

static Ints printed_headers(Arena *arena, const char *text) {
    static const char opening[] = "for (";
    Ints headers = {0};
    for (const char *at = text; *at;) {
        if (*at == 'f' && !strncmp(at, opening, strlen(opening)) &&
            (at == text || !is_name_character(at[-1])))
            ARRAY_PUSH(arena, &headers, parts_of_header(at + strlen(opening)));
        at = *at == '"' || *at == '\'' ? after_literal(at) : at + 1;
    }
    return headers;
}

static void find_for_loops(Arena *arena, Node *node, Nodes *found) {
    if (node->kind == CXCursor_ForStmt)
        ARRAY_PUSH(arena, found, node);
    ARRAY_EACH (child, node->children)
        find_for_loops(arena, *child, found);
}

void syntax_read_for_headers(Arena *arena, CXCursor function, Node *body) {
    Nodes loops = {0};
    find_for_loops(arena, body, &loops);
    Ints headers = {0};
    for (int i = 0; i < loops.count; i++) {
        Node *loop = loops.items[i];
        int part_count = loop->children.count - 1;
        if (part_count == 0 || part_count == 3) {
            loop->for_parts = part_count ? FOR_START | FOR_CONDITION | FOR_STEP : 0;
            continue;
        }
        if (!headers.count)
            headers = printed_headers(arena, printed(arena, function, false));
        int parts = headers.count == loops.count ? headers.items[i] : -1;
        bool agrees = parts >= 0 && __builtin_popcount((unsigned)parts) == part_count;
        loop->for_parts = agrees ? parts : -1;
    }
}

bool syntax_has_asm_goto(Arena *arena, CXCursor function) {
    return strstr(printed(arena, function, false), " goto (") != NULL;
}

bool node_is_unary(const Node *self, enum CXUnaryOperatorKind operation) {
    return self->kind == CXCursor_UnaryOperator && self->operation == (int)operation;
}

bool node_is_binary(const Node *self, enum CXBinaryOperatorKind operation) {
    return self->kind == CXCursor_BinaryOperator && self->operation == (int)operation;
}

bool node_is_offset_of(const Node *self) {
    return self->kind == CXCursor_UnexposedExpr && self->children.count &&
           node_child(self, 0)->kind == CXCursor_MemberRef;
}

const Node *node_without_parentheses(const Node *self) {
    while ((self->kind == CXCursor_ParenExpr || node_is_unary(self, CXUnaryOperator_Extension)) &&
           self->children.count == 1)
        self = node_child(self, 0);
    return self;
}

const Node *node_bare(const Node *self) {
    self = node_without_parentheses(self);
    while (self->is_implicit_cast)
        self = node_without_parentheses(node_child(self, 0));
    return self;
}

CXType node_type(const Node *self) {
    return clang_getCanonicalType(clang_getCursorType(self->cursor));
}
