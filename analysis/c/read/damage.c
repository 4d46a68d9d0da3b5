/* The tree cannot tell what was dropped from it, so damage is followed through the tokens.
 * A declaration or a macro is damaged if it contains an error or mentions a spoilt name, and then
 * the names that it declares are spoilt. Damage in a function's body spoils no name outside. */
#include "c/read/damage.h"

#include "base/words.h"
#include "c/read/errors.h"

#include <string.h>

enum { MOST_REPORTED_ERRORS = 50 };

typedef struct {
    const char *text;
    int offset;
    bool is_name;
} Token;

/* A declaration at file scope, or a macro. */
typedef struct {
    CXCursor cursor;
    CXFile file;
    Span extent;
    int body_start; /* of a function's definition; otherwise the end of the extent */
    ARRAY(Token) tokens;
    const CompilerError *cause; /* NULL if it is sound */
    bool has_spoilt_names;
    Map spoilt_locals;
} Part;

typedef struct Damage {
    CompilerErrors errors;
    ARRAY(Part) parts;
    Map spoilt; /* for each name, the error behind it */
    Map exposed;
} Damage;

static uint64_t name_key(const char *name) {
    return hash_bytes(0, name, strlen(name));
}

bool damage_exists(const Reader *self) {
    CompilerErrors errors = errors_find(self);
    ARRAY_EACH (error, errors)
        if (!error->is_in_atoms)
            return true;
    return false;
}

static int offset_of(CXSourceLocation location, CXFile *file) {
    unsigned offset;
    clang_getExpansionLocation(location, file, NULL, NULL, &offset);
    return (int)offset;
}

static bool lies_in(const CompilerError *error, CXFile file, Span extent) {
    return error->offset >= extent.start && error->offset <= extent.end && error->file &&
           clang_File_isEqual(error->file, file);
}

static void read_tokens(const Reader *self, Part *part) {
    CXTranslationUnit unit = self->unit;
    CXSourceRange range =
        clang_getRange(clang_getLocationForOffset(unit, part->file, (unsigned)part->extent.start),
                       clang_getLocationForOffset(unit, part->file, (unsigned)part->extent.end));
    CXToken *tokens;
    unsigned count;
    clang_tokenize(unit, range, &tokens, &count);
    for (unsigned i = 0; i < count; i++) {
        CXTokenKind kind = clang_getTokenKind(tokens[i]);
        Token token = {string_take(self->arena, clang_getTokenSpelling(unit, tokens[i])),
                       offset_of(clang_getTokenLocation(unit, tokens[i]), NULL),
                       kind == CXToken_Identifier};
        if (kind != CXToken_Comment && token.offset < part->extent.end)
            ARRAY_PUSH(self->arena, &part->tokens, token);
    }
    clang_disposeTokens(unit, tokens, count);
}

/* The extent of a declaration lacks an initialiser that clang has dropped. */
static int next_semicolon(const Reader *self, CXFile file, int offset) {
    size_t size = 0;
    const char *text = clang_getFileContents(self->unit, file, &size);
    const char *found =
        text && (size_t)offset < size ? memchr(text + offset, ';', size - (size_t)offset) : NULL;
    return found ? (int)(found - text) : offset;
}

static void add_part(const Reader *self, Damage *damage, CXCursor cursor) {
    if (!clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_MacroDefinition)
        return;
    CXSourceRange range = clang_getCursorExtent(cursor);
    Part part = {.cursor = cursor};
    part.extent.start = offset_of(clang_getRangeStart(range), &part.file);
    part.extent.end = offset_of(clang_getRangeEnd(range), NULL);
    if (!part.file || atoms_own(self, cursor))
        return;
    if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_TypedefDecl)
        part.extent.end = next_semicolon(self, part.file, part.extent.end);
    part.body_start = part.extent.end;
    bool is_suspect = clang_isInvalidDeclaration(cursor) ||
                      !clang_Location_isInSystemHeader(clang_getRangeStart(range));
    ARRAY_EACH (error, damage->errors)
        is_suspect |= lies_in(error, part.file, part.extent);
    if (!is_suspect)
        return;
    if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor)) {
        Cursors children = cursor_children(self->arena, cursor);
        if (children.count && ARRAY_LAST(children).kind == CXCursor_CompoundStmt)
            part.body_start = offset_of(clang_getCursorLocation(ARRAY_LAST(children)), NULL);
    }
    read_tokens(self, &part);
    ARRAY_PUSH(self->arena, &damage->parts, part);
}

/* The error that reaches into the text `extent` of the part, or NULL. */
static const CompilerError *cause_in(const Damage *damage, const Part *part, Span extent) {
    ARRAY_EACH (error, damage->errors)
        if (lies_in(error, part->file, extent))
            return error;
    ARRAY_EACH (token, part->tokens) {
        if (!token->is_name || token->offset < extent.start || token->offset >= extent.end)
            continue;
        const CompilerError *cause = map_get(&damage->spoilt, name_key(token->text));
        if (cause || (cause = map_get(&part->spoilt_locals, name_key(token->text))))
            return cause;
    }
    return NULL;
}

static void spoil_names(Arena *arena, Map *names, CXCursor declaration,
                        const CompilerError *cause) {
    map_put(arena, names, name_key(cursor_name(arena, declaration)), cause);
    if (declaration.kind == CXCursor_FunctionDecl || !clang_isDeclaration(declaration.kind))
        return;
    Cursors children = cursor_children(arena, declaration);
    ARRAY_EACH (child, children)
        if (clang_isDeclaration(child->kind) && child->kind != CXCursor_ParmDecl)
            spoil_names(arena, names, *child, cause);
}

/* A missing header is the likely reason for whatever else is wrong. */
static const CompilerError *first_cause(const Damage *damage) {
    ARRAY_EACH (error, damage->errors)
        if (error->is_missing_header)
            return error;
    return &damage->errors.items[0];
}

static void spread(Arena *arena, Damage *damage) {
    for (bool is_growing = true; is_growing;) {
        is_growing = false;
        ARRAY_EACH (part, damage->parts) {
            if (part->has_spoilt_names)
                continue;
            const CompilerError *cause =
                cause_in(damage, part, (Span){part->extent.start, part->body_start});
            if (!cause && clang_isInvalidDeclaration(part->cursor))
                cause = first_cause(damage);
            if (cause) {
                spoil_names(arena, &damage->spoilt, part->cursor, cause);
                part->cause = cause;
                part->has_spoilt_names = is_growing = true;
            }
        }
    }
    ARRAY_EACH (part, damage->parts)
        if (!part->cause)
            part->cause = cause_in(damage, part, part->extent);
}

/* A function that nothing declares may be a macro of a missing header, or a lost definition. */
static void spoil_undeclared(const Reader *self, Damage *damage) {
    ARRAY_EACH (entity, self->reached)
        if (entity_is_function(*entity) && !(*entity)->is_declared && !(*entity)->builtin &&
            !(*entity)->may_have_model && strncmp((*entity)->name, "__", 2) != 0)
            map_put(self->arena, &damage->spoilt, name_key((*entity)->name), first_cause(damage));
}

static bool token_is(const Part *part, int index, const char *text) {
    return index >= 0 && index < part->tokens.count &&
           !strcmp(part->tokens.items[index].text, text);
}

/* In a damaged body, a statement that begins with damage followed by a name is a declaration that
 * may be lost; uses of its names may be lost too, or refer to something else. */
static void spoil_locals(Arena *arena, const Damage *damage, Part *part) {
    const CompilerError *cause = NULL;
    for (int i = 0; i + 1 < part->tokens.count; i++) {
        const Token *token = &part->tokens.items[i];
        if (token_is(part, i, ";"))
            cause = NULL;
        if (cause && token->is_name && !token_is(part, i - 1, "="))
            map_put(arena, &part->spoilt_locals, name_key(token->text), cause);
        int next = i + 1;
        while (token_is(part, next, "*") || token_is(part, next, "const") ||
               token_is(part, next, "volatile"))
            next++;
        if (cause || !token->is_name || next == part->tokens.count ||
            !part->tokens.items[next].is_name)
            continue;
        const CompilerError *found = map_get(&damage->spoilt, name_key(token->text));
        ARRAY_EACH (error, damage->errors)
            if (!found && lies_in(error, part->file, (Span){token->offset, token->offset}))
                found = error;
        cause = found;
    }
}

typedef struct {
    Arena *arena;
    Part *part;
} LocalSearch;

static enum CXChildVisitResult spoil_if_invalid(CXCursor cursor, CXCursor parent,
                                                CXClientData data) {
    (void)parent;
    LocalSearch *search = data;
    bool is_local_type = cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_EnumDecl ||
                         cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl;
    if (is_local_type || (clang_isDeclaration(cursor.kind) && clang_isInvalidDeclaration(cursor)))
        spoil_names(search->arena, &search->part->spoilt_locals, cursor, search->part->cause);
    return CXChildVisit_Recurse;
}

static void find_exposed(Arena *arena, Damage *damage, const Part *part) {
    for (int i = 0; i < part->tokens.count; i++) {
        int before = i - 1;
        while (token_is(part, before, "("))
            before--;
        if (part->tokens.items[i].is_name && token_is(part, before, "&"))
            map_put(arena, &damage->exposed, name_key(part->tokens.items[i].text), part);
    }
}

/* After an error between declarations, whole functions may be lost. */
static void find_exposed_in_lost_text(const Reader *self, Damage *damage) {
    bool is_lost = false;
    ARRAY_EACH (error, damage->errors) {
        bool is_placed = error->is_in_directive;
        ARRAY_EACH (part, damage->parts)
            is_placed |= lies_in(error, part->file, part->extent);
        is_lost |= !is_placed || (error->is_in_syntax && !error->is_in_directive);
    }
    if (!is_lost)
        return;
    Part *all = ARENA_NEW(self->arena, Part, 1);
    *all = (Part){.file = self->file, .extent = {0, self->request->length}};
    read_tokens(self, all);
    find_exposed(self->arena, damage, all);
}

static void report(Reader *self, const Damage *damage) {
    int count = 0;
    ARRAY_EACH (error, damage->errors) {
        if (count++ == MOST_REPORTED_ERRORS)
            break;
        const char *message = printable(self->arena, error->message, (int)strlen(error->message));
        diagnostics_add(self->arena, &self->code->diagnostics, SEVERITY_ERROR,
                        error->is_missing_header ? "missing-header" : "c-error", error->span,
                        error->is_missing_header
                            ? "%s; name its folder with `-I`, or provide a compile_commands.json"
                            : "%s",
                        message);
    }
}

void damage_survey(Reader *self, Cursors declarations) {
    Damage *damage = self->damage = ARENA_NEW(self->arena, Damage, 1);
    CompilerErrors errors = errors_find(self);
    ARRAY_EACH (error, errors)
        if (!error->is_in_atoms)
            ARRAY_PUSH(self->arena, &damage->errors, *error);
    report(self, damage);
    ARRAY_EACH (declaration, declarations)
        add_part(self, damage, *declaration);
    spoil_undeclared(self, damage);
    spread(self->arena, damage);
    find_exposed_in_lost_text(self, damage);
    ARRAY_EACH (part, damage->parts) {
        if (part->cause || part->cursor.kind == CXCursor_MacroDefinition)
            find_exposed(self->arena, damage, part);
        if (part->cause && part->body_start < part->extent.end) {
            spoil_locals(self->arena, damage, part);
            clang_visitChildren(part->cursor, spoil_if_invalid, &(LocalSearch){self->arena, part});
        }
    }
}

static const Part *part_of(const Reader *self, const Entity *entity) {
    if (self->damage)
        ARRAY_EACH (part, self->damage->parts)
            if (clang_equalCursors(part->cursor, entity->declaration))
                return part;
    return NULL;
}

/* An error on the command line, or in a directive, may have changed any of the text. */
static const CompilerError *general_cause(const Reader *self) {
    if (self->damage)
        ARRAY_EACH (error, self->damage->errors)
            if (!error->file || (error->is_in_directive && !error->is_missing_header))
                return error;
    return NULL;
}

Reason damage_of(const Reader *self, const Entity *entity) {
    const Part *part = part_of(self, entity);
    const CompilerError *cause = part && part->cause ? part->cause : general_cause(self);
    if (!cause && self->damage)
        cause = map_get(&self->damage->spoilt, name_key(entity->name));
    if (!cause)
        return (Reason){0};
    const CompilerError *first = first_cause(self->damage);
    const char *message = first->is_missing_header ? first->message : cause->message;
    return (Reason){.kind = first->is_missing_header ? REASON_MISSING_HEADER : REASON_COMPILE_ERROR,
                    .subject = printable(self->arena, message, (int)strlen(message)),
                    .place.span = cause->span};
}

bool damage_spares(const Reader *self, Span extent) {
    const Part *part = part_of(self, self->body.entity);
    if (general_cause(self))
        return false;
    if (!part || !part->cause)
        return true;
    ARRAY_EACH (error, self->damage->errors)
        if (error->is_in_syntax && lies_in(error, part->file, part->extent))
            return false;
    return span_is_set(extent) && clang_File_isEqual(part->file, self->focus.file) &&
           !clang_isInvalidDeclaration(part->cursor) && !cause_in(self->damage, part, extent);
}

bool damage_exposes(const Reader *self, const char *name) {
    return self->damage && map_get(&self->damage->exposed, name_key(name));
}
