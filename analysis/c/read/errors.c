#include "c/read/errors.h"

#include <string.h>

typedef struct {
    const Reader *reader;
    CXFile header;
    Span span;
} InclusionSearch;

static void check_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth,
                            CXClientData data) {
    InclusionSearch *search = data;
    if (!depth || !clang_File_isEqual(file, search->header) || span_is_set(search->span))
        return;
    search->span = span_of_word(search->reader, stack[depth - 1]);
}

/* A quoted name is marked as a whole. */
static Span with_file_name(const Reader *self, Span span) {
    const char *text = self->focus.text;
    if (!span_is_set(span) || (text[span.start] != '"' && text[span.start] != '<'))
        return span;
    for (int i = span.end; i < self->focus.length && text[i] != '\n'; i++)
        if (text[i] == '"' || text[i] == '>')
            return (Span){span.start, i + 1};
    return span;
}

typedef struct {
    const Reader *reader;
    CXSourceLocation location;
    bool is_tolerated;
} InitialiserSearch;

/* Whether the expression consists of one call that gives an input, and conversions. */
static bool is_nondet_call(Arena *arena, CXCursor expression) {
    const Node *node = node_bare(syntax_tree(arena, expression));
    while (node->kind == CXCursor_CStyleCastExpr && node->children.count)
        node = node_bare(ARRAY_LAST(node->children));
    if (node->kind != CXCursor_CallExpr || node->children.count != 1)
        return false;
    return builtin_is_input(cursor_name(arena, node->cursor));
}

static bool contains(CXSourceRange range, CXSourceLocation location) {
    CXFile files[2];
    unsigned start, end, offset;
    clang_getExpansionLocation(clang_getRangeStart(range), &files[0], NULL, NULL, &start);
    clang_getExpansionLocation(clang_getRangeEnd(range), NULL, NULL, NULL, &end);
    clang_getExpansionLocation(location, &files[1], NULL, NULL, &offset);
    return clang_File_isEqual(files[0], files[1]) && start <= offset && offset <= end;
}

static enum CXChildVisitResult check_initialiser(CXCursor cursor, CXCursor parent,
                                                 CXClientData data) {
    (void)parent;
    InitialiserSearch *search = data;
    if (cursor.kind != CXCursor_VarDecl || clang_isInvalidDeclaration(cursor))
        return CXChildVisit_Continue;
    CXCursor initialiser = clang_Cursor_getVarDeclInitializer(cursor);
    if (clang_Cursor_isNull(initialiser) ||
        !contains(clang_getCursorExtent(initialiser), search->location))
        return CXChildVisit_Continue;
    search->is_tolerated = is_nondet_call(search->reader->arena, initialiser);
    return CXChildVisit_Break;
}

static bool is_tolerated(const Reader *self, const char *message, CXSourceLocation location) {
    if (strcmp(message, "initializer element is not a compile-time constant") != 0)
        return false;
    InitialiserSearch search = {self, location, false};
    clang_visitChildren(clang_getTranslationUnitCursor(self->unit), check_initialiser, &search);
    return search.is_tolerated;
}

static bool is_in_directive(const Reader *self, const CompilerError *error) {
    size_t size = 0;
    const char *text = error->file ? clang_getFileContents(self->unit, error->file, &size) : NULL;
    if (!text || (size_t)error->offset >= size)
        return false;
    int start = error->offset;
    while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
        start--;
    while (start < error->offset && (text[start] == ' ' || text[start] == '\t'))
        start++;
    return text[start] == '#';
}

static CompilerError error_of(const Reader *self, CXDiagnostic diagnostic, const char *message) {
    Arena *arena = self->arena;
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    CompilerError error = {.message = message, .span = span_of_word(self, location)};
    unsigned line, offset;
    clang_getFileLocation(location, &error.file, &line, NULL, &offset);
    error.offset = (int)offset;
    error.is_missing_header = strstr(message, "' file not found") != NULL;
    const char *category = string_take(arena, clang_getDiagnosticCategoryText(diagnostic));
    error.is_in_syntax = strcmp(category, "Semantic Issue") != 0;
    error.is_in_directive = is_in_directive(self, &error);
    int length = self->request->length;
    if (error.file && clang_File_isEqual(error.file, self->file)) {
        error.is_in_atoms = error.offset > length;
        if (!span_is_set(error.span) && length && !self->request->focus)
            error.span = (Span){length - 1, length};
    } else if (error.file && !span_is_set(error.span)) {
        InclusionSearch search = {self, error.file, {0}};
        clang_getInclusions(self->unit, check_inclusion, &search);
        error.span = search.span;
        error.message =
            arena_format(arena, "in %s, line %u: %s",
                         string_take(arena, clang_getFileName(error.file)), line, message);
    }
    error.span = with_file_name(self, error.span);
    return error;
}

CompilerErrors errors_find(const Reader *self) {
    CompilerErrors errors = {0};
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(self->unit);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        const char *message = string_take(self->arena, clang_getDiagnosticSpelling(diagnostic));
        if (!is_tolerated(self, message, clang_getDiagnosticLocation(diagnostic)))
            ARRAY_PUSH(self->arena, &errors, error_of(self, diagnostic, message));
    }
    return errors;
}
