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

bool starts_with(const char *text, const char *prefix) {
    return !strncmp(text, prefix, strlen(prefix));
}

bool cx_type_is_constant(CXType type) {
    return clang_isConstQualifiedType(type) && !clang_isVolatileQualifiedType(type);
}

bool cx_type_is_placeholder(CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind != CXType_Unexposed)
        return type.kind == CXType_Overload;
    CXString name = clang_getTypeSpelling(type);
    bool is_placeholder = *clang_getCString(name) == '<';
    clang_disposeString(name);
    return is_placeholder;
}

bool cursor_is_in_system_header(CXCursor cursor) {
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
}

const char *cursor_name(Arena *arena, CXCursor cursor) {
    return string_take(arena, clang_getCursorSpelling(cursor));
}

bool cursor_constant(CXCursor cursor, Num *result) {
    CXType type = clang_getCursorType(cursor);
    if (cx_type_is_placeholder(type) || clang_Type_getSizeOf(type) > 8)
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

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    CursorList *collector = data;
    ARRAY_PUSH(collector->arena, &collector->found, cursor);
    return CXChildVisit_Continue;
}

Cursors cursor_children(Arena *arena, CXCursor cursor) {
    CursorList collector = {.arena = arena};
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
const char *cursor_attribute(Arena *arena, CXCursor cursor, const char *name) {
    const char *text = clang_Cursor_hasAttrs(cursor) ? printed(arena, cursor, true) : "";
    for (const char *at = text; (at = strstr(at, name)); at++) {
        bool is_opened = at - text >= 2 && at[-1] == at[-2] && strchr("([:", at[-1]);
        const char *rest = at + strlen(name);
        if ((!is_opened && name[0] != '_') || is_name_character(*rest))
            continue;
        const char *argument = *rest == '(' ? rest + 1 + (rest[1] == '"') : "";
        return arena_string(arena, argument, strcspn(argument, "\",)"));
    }
    return NULL;
}

typedef struct {
    Arena *arena;
    Node *parent;
    int depth;
    int expression_depth;
    int *count; /* of the nodes so far */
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
    case CXCursor_ArraySubscriptExpr:
        return 2;
    case CXCursor_UnaryOperator:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CallExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_StmtExpr:
    case CXCursor_ForStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        return 1;
    default:
        return 0;
    }
}

/* After an error, the name of overloaded functions may stand for all of them. */
static bool is_unresolved(const Node *node) {
    return node->kind == CXCursor_DeclRefExpr &&
           !clang_isDeclaration(clang_getCursorReferenced(node->cursor).kind);
}

Strings node_tokens(Arena *arena, const Node *self, int most) {
    enum { LONGEST_TOKEN = 16 }; /* on average, with the blanks around it */
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(self->cursor);
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(self->cursor));
    CXSourceLocation end = start;
    CXFile file;
    unsigned offset;
    size_t size = 0;
    clang_getSpellingLocation(start, &file, NULL, NULL, &offset);
    if (most > 1 && file && clang_getFileContents(unit, file, &size)) {
        size_t last = offset + (size_t)most * LONGEST_TOKEN;
        start = clang_getLocationForOffset(unit, file, offset);
        end = clang_getLocationForOffset(unit, file, (unsigned)(last < size ? last : size));
    }
    CXToken *tokens;
    unsigned count;
    clang_tokenize(unit, clang_getRange(start, end), &tokens, &count);
    Strings words = {0};
    for (unsigned i = 0; i < count && words.count < most; i++)
        if (clang_getTokenKind(tokens[i]) != CXToken_Comment)
            ARRAY_PUSH(arena, &words, string_take(arena, clang_getTokenSpelling(unit, tokens[i])));
    clang_disposeTokens(unit, tokens, count);
    return words;
}

static bool have_same_start(const Node *a, const Node *b) {
    return clang_equalLocations(clang_getRangeStart(clang_getCursorExtent(a->cursor)),
                                clang_getRangeStart(clang_getCursorExtent(b->cursor)));
}

/* An unnamed expression is told by its text. One that starts with a token of its own has that as
 * its keyword. Of those that start with an operand, a wrapper has no other text, and `a ?: b` has
 * that very operand again as its condition. No initialiser has the type void, and clang gives that
 * type to a designation. */
static void identify(Arena *arena, Node *node, const Node *parent) {
    const Node *first = node->children.count ? node_child(node, 0) : NULL;
    if (first && parent && parent->kind == CXCursor_InitListExpr &&
        node_type(node).kind == CXType_Void) {
        node->unexposed = UNEXPOSED_DESIGNATION;
    } else if (!first || !clang_equalLocations(clang_getCursorLocation(node->cursor),
                                               clang_getCursorLocation(first->cursor))) {
        Strings words =
            first && have_same_start(node, first) ? (Strings){0} : node_tokens(arena, node, 1);
        node->unexposed = words.count ? UNEXPOSED_KEYWORD : UNEXPOSED_OTHER;
        node->keyword = words.count ? words.items[0] : NULL;
    } else if (first == ARRAY_LAST(node->children) && node_type(node).kind != CXType_Dependent) {
        node->unexposed = UNEXPOSED_CAST;
    }
    if (node->unexposed == UNEXPOSED_OTHER && node->children.count > 1 &&
        clang_equalCursors(node_bare(first)->cursor, node_bare(node_child(node, 1))->cursor))
        node->unexposed = UNEXPOSED_DEFAULT;
}

/* libclang leaves out the missing parts of a `for`, so `for (a;;)` and `for (;a;)` look alike. The
 * ForStmt behind the cursor has a slot for each, as in clang/AST/Stmt.h. That the full slots are
 * just the children confirms the reading. */
static int parts_of_for(const Node *loop) {
    static const int meanings[] = {FOR_START, 0 /* only in C++ */, FOR_CONDITION, FOR_STEP, 0};
    enum { SLOT_COUNT = sizeof meanings / sizeof *meanings };
    struct {
        uint64_t statement_bits;
        const void *slots[SLOT_COUNT];
    } layout;
    memcpy(&layout, loop->cursor.data[1], sizeof layout);
    int parts = 0;
    int count = 0;
    for (int i = 0; i < SLOT_COUNT; i++) {
        if (!layout.slots[i])
            continue;
        if (count == loop->children.count ||
            layout.slots[i] != node_child(loop, count++)->cursor.data[1])
            return -1;
        parts |= meanings[i];
    }
    return count == loop->children.count ? parts : -1;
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
                    place.expression_depth + (clang_isExpression(node->kind) != 0), place.count};
    node->order = (*place.count)++;
    node->is_too_deep = clang_isExpression(node->kind) ? below.expression_depth > DEEPEST_EXPRESSION
                                                       : below.depth > DEEPEST_STATEMENT;
    bool is_leaf = node->kind == CXCursor_IntegerLiteral || node->kind == CXCursor_DeclRefExpr;
    if (!node->is_too_deep && !is_leaf)
        clang_visitChildren(cursor, add_child, &below);
    node->last = *place.count - 1;
    if (node->children.count < least_children(node->kind) || is_unresolved(node))
        node->kind = CXCursor_InvalidCode;
    if (node->kind == CXCursor_ForStmt)
        node->for_parts = parts_of_for(node);
    if (node->kind == CXCursor_UnexposedExpr && !node->is_too_deep)
        identify(place.arena, node, place.parent);
    return node;
}

Node *syntax_tree(Arena *arena, CXCursor cursor) {
    return grow((Growth){.arena = arena, .count = &(int){0}}, cursor);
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

bool node_has_keyword(const Node *self, const char *keyword) {
    return self->keyword && !strcmp(self->keyword, keyword);
}

/* Whether clang's own objects are laid out as in version 19. */
static bool has_known_layout(void) {
    enum { KNOWN_VERSION = 64 };
    return CINDEX_VERSION == KNOWN_VERSION;
}

/* libclang has no function for this, and shows neither the associations' types nor the choice. So
 * it is read from the GenericSelectionExpr behind the cursor, whose first field is declared in
 * clang/AST/Expr.h of version 19. The number of associations and the type confirm the reading. */
const Node *node_chosen_association(const Node *self) {
    struct {
        uint64_t statement_bits;
        const void *type;
        unsigned association_count : 15;
        unsigned chosen : 15;
        unsigned has_controlling_expression : 1;
    } layout;
    memcpy(&layout, self->cursor.data[1], sizeof layout);
    int first = layout.has_controlling_expression;
    if (!has_known_layout() || layout.chosen >= layout.association_count ||
        first + layout.association_count != self->children.count)
        return NULL;
    const Node *chosen = node_child(self, first + layout.chosen);
    return clang_equalTypes(node_type(chosen), node_type(self)) ? chosen : NULL;
}

/* libclang does not show this either. A UnaryExprOrTypeTraitExpr starts with a pointer to its
 * operand, or else to a TypeSourceInfo, which starts with the type. An operand would be a child. */
CXType node_measured_type(const Node *self) {
    struct {
        uint64_t statement_bits;
        const void *type;
        void *const *argument;
    } layout;
    CXType named = clang_getCursorType(self->cursor);
    CXType none = {.kind = CXType_Invalid};
    if (!has_known_layout() || self->kind != CXCursor_UnaryExpr || named.kind == CXType_Invalid)
        return none;
    memcpy(&layout, self->cursor.data[1], sizeof layout);
    if (layout.type != named.data[0])
        return none;
    Arena *arena = arena_new();
    Cursors parts = cursor_children(arena, self->cursor);
    bool is_type = parts.count > 1 || (parts.count && parts.items[0].data[1] != layout.argument);
    arena_delete(arena);
    if (!is_type)
        return none;
    named.data[0] = *layout.argument;
    return clang_getUnqualifiedType(named); /* which sets its kind */
}

bool node_is_same(const Node *a, const Node *b) {
    return node_bare(a)->cursor.data[1] == node_bare(b)->cursor.data[1];
}

const Node *node_without_parentheses(const Node *self) {
    while ((self->kind == CXCursor_ParenExpr || node_is_unary(self, CXUnaryOperator_Extension)) &&
           self->children.count == 1)
        self = node_child(self, 0);
    return self;
}

const Node *node_bare(const Node *self) {
    self = node_without_parentheses(self);
    while (self->unexposed == UNEXPOSED_CAST)
        self = node_without_parentheses(node_child(self, 0));
    return self;
}

CXType node_type(const Node *self) {
    return clang_getCanonicalType(clang_getCursorType(self->cursor));
}

static bool runs_once(Arena *arena, CXCursor statement) {
    Cursors parts = cursor_children(arena, statement);
    Num condition;
    return parts.count && cursor_constant(ARRAY_LAST(parts), &condition) && num_is_zero(condition);
}

static unsigned file_offset(CXCursor cursor) {
    unsigned offset;
    clang_getFileLocation(clang_getCursorLocation(cursor), NULL, NULL, NULL, &offset);
    return offset;
}

CXCursor cursor_loop_head(Arena *arena, CXCursor cursor, CXCursor parent) {
    if (cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_WhileStmt ||
        (cursor.kind == CXCursor_DoStmt && !runs_once(arena, cursor)))
        return cursor;
    if (cursor.kind != CXCursor_LabelRef)
        return clang_getNullCursor();
    CXCursor label = clang_getCursorReferenced(cursor);
    bool leads_on = parent.kind == CXCursor_GotoStmt && file_offset(label) > file_offset(cursor);
    return leads_on ? clang_getNullCursor() : label;
}
