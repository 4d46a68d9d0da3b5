/* Definitions, references, highlights and renaming. */
#include "lsp/handlers.h"

/* NULL if the position is on no name, or the call has failed. */
static const Lexeme *chosen_name(Call *call, View *view) {
    int offset = 0;
    if (!call_read_position(call, json_get(call->params, "position"), &offset))
        return NULL;
    *view = view_of(call->arena, call->buffer);
    return lexemes_name_at(view->lexemes, offset);
}

static void add_location(Call *call, cJSON *list, cJSON *range) {
    cJSON *location = json_append_object(list);
    cJSON_AddStringToObject(location, "uri", call->buffer->uri);
    cJSON_AddItemToObject(location, "range", range);
}

cJSON *handle_definition(Call *call) {
    View view;
    const Lexeme *name = chosen_name(call, &view);
    Span span = name ? view.editing->declaration(&view, name) : (Span){0};
    if (!span_is_set(span))
        return NULL;
    cJSON *list = cJSON_CreateArray();
    add_location(call, list, server_range(call->server, call->buffer, span));
    return list;
}

cJSON *handle_references(Call *call) {
    View view;
    const Lexeme *name = chosen_name(call, &view);
    if (!name || !name->symbol)
        return NULL;
    bool wants_declarations = json_is_true(call->params, "context.includeDeclaration");
    Ruler ruler = ruler_new(view.source, call->server->encoding);
    cJSON *list = cJSON_CreateArray();
    /* That of a C name is no lexeme. */
    Span declaration = view.editing->declaration(&view, name);
    if (wants_declarations && span_is_set(declaration) &&
        !lexemes_name_at(view.lexemes, declaration.start))
        add_location(call, list, ruler_range(&ruler, declaration));
    ARRAY_EACH (use, view.lexemes)
        if (use->symbol == name->symbol && (wants_declarations || !use->is_declaration))
            add_location(call, list, ruler_range(&ruler, use->span));
    return list;
}

cJSON *handle_document_highlight(Call *call) {
    View view;
    const Lexeme *name = chosen_name(call, &view);
    if (!name || !name->symbol)
        return NULL;
    Ruler ruler = ruler_new(view.source, call->server->encoding);
    cJSON *list = cJSON_CreateArray();
    ARRAY_EACH (use, view.lexemes)
        if (use->symbol == name->symbol)
            cJSON_AddItemToObject(json_append_object(list), "range",
                                  ruler_range(&ruler, use->span));
    return list;
}

static cJSON *refuse(Call *call, const char *words) {
    return call_fail(call, RPC_REQUEST_FAILED, "%s",
                     words_plain(call->arena, call->buffer->revision->source, words));
}

cJSON *handle_prepare_rename(Call *call) {
    View view;
    const Lexeme *name = chosen_name(call, &view);
    if (!name)
        return NULL;
    Span part;
    const char *refusal = view.editing->prepare_rename(&view, name, &part);
    return refusal ? refuse(call, refusal) : server_range(call->server, call->buffer, part);
}

cJSON *handle_rename(Call *call) {
    const char *new_name = json_string(call->params, "newName");
    if (!new_name)
        return call_fail(call, RPC_INVALID_PARAMS, "rename needs newName.");
    View view;
    const Lexeme *name = chosen_name(call, &view);
    if (!name)
        return NULL;
    Span part;
    Replacements replacements = {0};
    const char *refusal = view.editing->prepare_rename(&view, name, &part);
    if (!refusal)
        refusal = view.editing->rename(&view, name, new_name, &replacements);
    return refusal ? refuse(call, refusal) : workspace_edit_write(call, replacements);
}
