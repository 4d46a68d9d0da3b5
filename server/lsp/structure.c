/* The outline, folds and semantic tokens. */
#include "base/text.h"
#include "lsp/handlers.h"

/* The protocol's SymbolKind. */
static const int SYMBOL_KINDS[] = {
    [ENTRY_SECTION] = 3, [ENTRY_VARIABLE] = 13, [ENTRY_PATH] = 12, [ENTRY_PROPERTY] = 7};

cJSON *handle_document_symbol(Call *call) {
    View view = view_of(call->arena, call->buffer);
    Entries entries = view.editing->outline(&view);
    if (!entries.count)
        return NULL;
    bool is_nested = server_client_can(
        call->server, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
    Ruler ruler = ruler_new(view.source, call->server->encoding);
    cJSON *symbols = cJSON_CreateArray();
    cJSON *children = NULL;
    ARRAY_EACH (entry, entries) {
        cJSON *symbol =
            json_append_object(children && entry->kind == ENTRY_VARIABLE ? children : symbols);
        cJSON_AddStringToObject(symbol, "name", entry->name);
        cJSON_AddNumberToObject(symbol, "kind", SYMBOL_KINDS[entry->kind]);
        if (!is_nested) {
            cJSON *location = cJSON_AddObjectToObject(symbol, "location");
            cJSON_AddStringToObject(location, "uri", call->buffer->uri);
            cJSON_AddItemToObject(location, "range", ruler_range(&ruler, entry->span));
            continue;
        }
        if (entry->detail)
            cJSON_AddStringToObject(symbol, "detail", entry->detail);
        cJSON_AddItemToObject(symbol, "selectionRange", ruler_range(&ruler, entry->name_span));
        cJSON_AddItemToObject(symbol, "range", ruler_range(&ruler, entry->span));
        if (entry->kind == ENTRY_SECTION)
            children = cJSON_AddArrayToObject(symbol, "children");
    }
    return symbols;
}

static void add_fold(cJSON *folds, const Source *source, Span span, const char *kind) {
    int first = source_line(source, span.start);
    int last = source_line(source, span.end - 1);
    if (first >= last)
        return;
    cJSON *fold = json_append_object(folds);
    cJSON_AddNumberToObject(fold, "startLine", first - 1);
    cJSON_AddNumberToObject(fold, "endLine", last - 1);
    if (kind)
        cJSON_AddStringToObject(fold, "kind", kind);
}

/* Comments on lines of their own that follow each other fold together. */
static void add_comment_folds(cJSON *folds, const View *view) {
    Span run = {0};
    int last_line = 0; /* on which the lexeme before ends */
    ARRAY_EACH (lexeme, view->lexemes) {
        int line = source_line(view->source, lexeme->span.start);
        if (span_is_set(run) && (lexeme->kind != LEXEME_COMMENT || line > last_line + 1)) {
            add_fold(folds, view->source, run, "comment");
            run = (Span){0};
        }
        if (lexeme->kind == LEXEME_COMMENT && (span_is_set(run) || line > last_line))
            run = (Span){span_is_set(run) ? run.start : lexeme->span.start, lexeme->span.end};
        last_line = source_line(view->source, lexeme->span.end - 1);
    }
    if (span_is_set(run))
        add_fold(folds, view->source, run, "comment");
}

cJSON *handle_folding_range(Call *call) {
    View view = view_of(call->arena, call->buffer);
    Entries entries = view.editing->outline(&view);
    cJSON *folds = cJSON_CreateArray();
    ARRAY_EACH (entry, entries)
        add_fold(folds, view.source, entry->span, NULL);
    add_comment_folds(folds, &view);
    if (folds->child)
        return folds;
    cJSON_Delete(folds);
    return NULL;
}

static const char *const TOKEN_TYPES[LEXEME_OTHER] = {
    [LEXEME_KEYWORD] = "keyword",   [LEXEME_VARIABLE] = "variable",
    [LEXEME_PRIMED] = "parameter",  [LEXEME_CONSTANT] = "enumMember",
    [LEXEME_MACRO] = "macro",       [LEXEME_MEMBER] = "property",
    [LEXEME_PROPERTY] = "function", [LEXEME_NUMBER] = "number",
    [LEXEME_OPERATOR] = "operator", [LEXEME_COMMENT] = "comment",
    [LEXEME_SETTING] = "decorator"};

cJSON *semantic_tokens_capability(void) {
    cJSON *capability =
        cJSON_Parse("{\"full\": true, \"legend\": {\"tokenModifiers\": [\"declaration\"]}}");
    cJSON_AddItemToObject(cJSON_GetObjectItem(capability, "legend"), "tokenTypes",
                          cJSON_CreateStringArray(TOKEN_TYPES, LEXEME_OTHER));
    return capability;
}

typedef struct {
    Text numbers;
    Ruler ruler;
    Ruler last; /* at the start of the token before */
} Encoder;

/* One token for each of its lines. The text of a disabled path counts as a comment. */
static void encode(Encoder *self, const Lexeme *lexeme) {
    const Source *source = self->ruler.source;
    LexemeKind kind = lexeme->is_disabled ? LEXEME_COMMENT : lexeme->kind;
    int last = source_line(source, lexeme->span.end - 1);
    for (int line = source_line(source, lexeme->span.start); line <= last && kind != LEXEME_OTHER;
         line++) {
        Span part = source_line_span(source, line);
        ruler_move(&self->ruler, part.start > lexeme->span.start ? part.start : lexeme->span.start);
        Ruler start = self->ruler;
        ruler_move(&self->ruler, part.end < lexeme->span.end ? part.end : lexeme->span.end);
        if (self->ruler.units == start.units)
            continue;
        text_format(&self->numbers, "%s%d,%d,%d,%d,%d", self->numbers.length ? "," : "",
                    start.line - self->last.line,
                    start.units - (start.line == self->last.line ? self->last.units : 0),
                    self->ruler.units - start.units, kind, lexeme->is_declaration);
        self->last = start;
    }
}

cJSON *handle_semantic_tokens(Call *call) {
    View view = view_of(call->arena, call->buffer);
    Ruler ruler = ruler_new(view.source, call->server->encoding);
    Encoder encoder = {{.arena = call->arena}, ruler, ruler};
    ARRAY_EACH (lexeme, view.lexemes)
        encode(&encoder, lexeme);
    cJSON *result = cJSON_CreateObject();
    cJSON_AddRawToObject(result, "data",
                         arena_format(call->arena, "[%s]", text_string(&encoder.numbers)));
    return result;
}
