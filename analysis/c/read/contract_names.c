#include "c/read/contract_names.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TOKENS = 1000, MOST_EXPANSIONS = 1000 };

typedef struct {
    CXCursor definition; /* the last */
    Cursors earlier;
} Macro;

static void put(Arena *arena, Dictionary *names, const char *name, void *value) {
    dictionary_put(arena, names, name, strlen(name), value);
}

static Macro *macro_named(const Names *self, const char *name) {
    return dictionary_get(&self->macros, name, strlen(name));
}

static void note_macro(Names *self, CXCursor cursor) {
    Arena *arena = self->reader->arena;
    const char *name = cursor_name(arena, cursor);
    Macro *macro = macro_named(self, name);
    if (!macro)
        put(arena, &self->macros, name, macro = ARENA_NEW(arena, Macro, 1));
    else if (!cursor_is_in_system_header(cursor))
        ARRAY_PUSH(arena, &macro->earlier, macro->definition);
    macro->definition = cursor;
}

static void note(Names *self, CXCursor cursor) {
    Arena *arena = self->reader->arena;
    enum CXCursorKind kind = cursor.kind;
    const char *tag = kind == CXCursor_StructDecl  ? "struct "
                      : kind == CXCursor_UnionDecl ? "union "
                      : kind == CXCursor_EnumDecl  ? "enum "
                                                   : "";
    if (kind == CXCursor_MacroDefinition)
        note_macro(self, cursor);
    if (*tag || kind == CXCursor_VarDecl || kind == CXCursor_FunctionDecl ||
        kind == CXCursor_TypedefDecl || kind == CXCursor_EnumConstantDecl)
        put(arena, &self->declarations,
            arena_format(arena, "%s%s", tag, cursor_name(arena, cursor)),
            ARENA_COPY(arena, CXCursor, &cursor, 1));
    Cursors parts = *tag ? cursor_children(arena, cursor) : (Cursors){0};
    ARRAY_EACH (part, parts)
        note(self, *part);
}

Names names_new(Reader *reader, Cursors declarations) {
    Names self = {.reader = reader};
    ARRAY_EACH (cursor, declarations)
        note(&self, *cursor);
    return self;
}

const CXCursor *names_find(const Names *self, const char *name) {
    return dictionary_get(&self->declarations, name, strlen(name));
}

const CXCursor *names_find_record(const Names *self, const char *name) {
    static const char *const tags[] = {"struct ", "union ", ""};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++) {
        const CXCursor *found =
            names_find(self, arena_format(self->reader->arena, "%s%s", tags[i], name));
        if (found && found->kind != CXCursor_VarDecl &&
            clang_getCanonicalType(clang_getCursorType(*found)).kind == CXType_Record)
            return found;
    }
    return NULL;
}

static const char *body_of(const Names *self, CXCursor definition) {
    const Reader *reader = self->reader;
    Text body = {.arena = reader->arena};
    CXToken *tokens;
    unsigned count;
    clang_tokenize(reader->unit, clang_getCursorExtent(definition), &tokens, &count);
    for (unsigned i = 1; i < count; i++)
        if (clang_getTokenKind(tokens[i]) != CXToken_Comment)
            text_format(
                &body, "%s ",
                string_take(reader->arena, clang_getTokenSpelling(reader->unit, tokens[i])));
    clang_disposeTokens(reader->unit, tokens, count);
    return text_string(&body);
}

typedef struct {
    const Names *names;
    AcslTokens output;
    Strings open; /* the macros that are being replaced */
    int count;
    Flaw *flaw;
} Expansion;

/* NULL, or why the macro cannot be replaced. libclang does not tell which of its definitions holds
 * at a comment. */
static const char *obstacle_of(const Expansion *self, const Macro *macro) {
    if (clang_Cursor_isMacroFunctionLike(macro->definition))
        return "is a macro with parameters";
    ARRAY_EACH (earlier, macro->earlier)
        if (strcmp(body_of(self->names, *earlier), body_of(self->names, macro->definition)) != 0)
            return "is a macro with several definitions";
    return self->count > MOST_EXPANSIONS ? "takes more than 1000 macros to replace" : NULL;
}

static void expand(Expansion *self, AcslTokens tokens, const Span *use) {
    Arena *arena = self->names->reader->arena;
    for (int i = 0; i < tokens.count && !self->flaw->message; i++) {
        AcslToken token = tokens.items[i];
        token.span = use ? *use : token.span;
        const Macro *macro = macro_named(self->names, token.text);
        bool is_called = i + 1 < tokens.count && acsl_token_is(&tokens.items[i + 1], "(");
        if (!macro || strings_find(self->open, token.text) >= 0 ||
            (clang_Cursor_isMacroFunctionLike(macro->definition) && !is_called)) {
            ARRAY_PUSH(arena, &self->output, token);
            if (self->output.count > MOST_TOKENS)
                *self->flaw = (Flaw){"it has more than 1000 tokens", token.span, true};
            continue;
        }
        self->count++;
        const char *obstacle = obstacle_of(self, macro);
        if (obstacle) {
            *self->flaw =
                (Flaw){arena_format(arena, "%s %s", words_code(arena, token.text), obstacle),
                       token.span, true};
            return;
        }
        ARRAY_PUSH(arena, &self->open, token.text);
        expand(self, acsl_tokenize(arena, body_of(self->names, macro->definition)), &token.span);
        self->open.count--;
    }
}

AcslTokens names_expand(const Names *self, AcslTokens tokens, Flaw *flaw) {
    Expansion expansion = {.names = self, .flaw = flaw};
    expand(&expansion, tokens, NULL);
    return expansion.output;
}

static int bits_by_macro(const Names *self, const char *name) {
    const Macro *size = macro_named(self, name);
    return size ? 8 * (int)strtol(body_of(self, size->definition), NULL, 10) : 0;
}

/* From words such as `unsigned long`; NULL if there are none. */
static const Type *take_basic_type(const Names *self, AcslTokens tokens, int *at) {
    int start = *at;
    int bits = self->reader->int_type->bits;
    int longs = 0;
    const AcslToken *sign = NULL;
    for (; *at < tokens.count; ++*at) {
        const AcslToken *word = &tokens.items[*at];
        if (acsl_token_is(word, "signed unsigned"))
            sign = word;
        else if (acsl_token_is(word, "char"))
            bits = 8;
        else if (acsl_token_is(word, "short"))
            bits = bits_by_macro(self, "__SIZEOF_SHORT__");
        else if (acsl_token_is(word, "long"))
            bits = bits_by_macro(self, longs++ ? "__SIZEOF_LONG_LONG__" : "__SIZEOF_LONG__");
        else if (!acsl_token_is(word, "int"))
            break;
    }
    bool is_signed =
        sign ? acsl_token_is(sign, "signed") : bits != 8 || !macro_named(self, "__CHAR_UNSIGNED__");
    return *at > start && bits > 0 ? type_integer(self->reader->arena, bits, is_signed) : NULL;
}

static const Type *take_named_type(const Names *self, AcslTokens tokens, int *at) {
    const AcslToken *first = &tokens.items[*at];
    bool has_tag = acsl_token_is(first, "struct union enum") && *at + 1 < tokens.count;
    const CXCursor *found = names_find(
        self, has_tag ? arena_format(self->reader->arena, "%s %s", first->text, first[1].text)
                      : first->text);
    if (found && (has_tag || found->kind == CXCursor_TypedefDecl)) {
        *at += 1 + has_tag;
        return type_read(self->reader, clang_getCursorType(*found));
    }
    if (found || !acsl_token_is(first, "void integer"))
        return NULL;
    ++*at;
    return acsl_token_is(first, "void") ? &VOID_TYPE : &MATHEMATICAL_TYPE;
}

static void skip_qualifiers(AcslTokens tokens, int *at) {
    while (*at < tokens.count && acsl_token_is(&tokens.items[*at], "const"))
        ++*at;
}

const Type *names_take_type(const Names *self, AcslTokens tokens, int *at) {
    int next = *at;
    skip_qualifiers(tokens, &next);
    const Type *type = take_basic_type(self, tokens, &next);
    if (!type && next < tokens.count)
        type = take_named_type(self, tokens, &next);
    for (skip_qualifiers(tokens, &next);
         type && type != &MATHEMATICAL_TYPE && next < tokens.count &&
         acsl_token_is(&tokens.items[next], "*");
         skip_qualifiers(tokens, &next)) {
        type = type_pointer_to(self->reader, type);
        next++;
    }
    *at = type ? next : *at;
    return type;
}
