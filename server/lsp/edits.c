/* Changes of the text that the server proposes: formatting, and toggling a path. */
#include "lsp/handlers.h"

static cJSON *edits_write(const Call *call, Replacements replacements) {
    Ruler ruler = ruler_new(call->buffer->revision->source, call->server->encoding);
    cJSON *edits = cJSON_CreateArray();
    ARRAY_EACH (replacement, replacements) {
        cJSON *edit = json_append_object(edits);
        cJSON_AddItemToObject(edit, "range", ruler_range(&ruler, replacement->span));
        cJSON_AddStringToObject(edit, "newText", replacement->text);
    }
    return edits;
}

cJSON *workspace_edit_write(const Call *call, Replacements replacements) {
    cJSON *edit = cJSON_CreateObject();
    cJSON_AddItemToObject(cJSON_AddObjectToObject(edit, "changes"), call->buffer->uri,
                          edits_write(call, replacements));
    return edit;
}

/* With a range, only the lines that it touches. */
cJSON *handle_formatting(Call *call) {
    View view = view_of(call->arena, call->buffer);
    const Source *source = view.source;
    const cJSON *range = json_get(call->params, "range");
    Span span = {0, source->length};
    if (range && !range_read(source, call->server->encoding, range, &span))
        return call_fail(call, RPC_INVALID_PARAMS, "rangeFormatting needs a valid range.");
    int first = source_line(source, span.start);
    int last = source_line(source, range && span.end > span.start ? span.end - 1 : span.end);
    Replacements all = view_format(&view);
    Replacements wanted = {0};
    ARRAY_EACH (replacement, all) {
        int line = source_line(source, replacement->span.start);
        if (line >= first && line <= last)
            ARRAY_PUSH(call->arena, &wanted, *replacement);
    }
    return wanted.count ? edits_write(call, wanted) : NULL;
}

void edits_offer_toggle(const Call *call, cJSON *actions, int offset) {
    const Revision *revision = call->buffer->revision;
    if (revision->language->kind != FILE_LOOP)
        return;
    const LoopFile *file = revision->syntax.details;
    int line = source_line(revision->source, offset);
    ARRAY_EACH (section, file->sections) {
        if (!section->number || source_line(revision->source, section->keyword.start) != line)
            continue;
        bool is_enabled = section->kind == SECTION_PATH;
        Replacement keyword = {section->keyword, is_enabled ? "!ipath" : "!path"};
        cJSON *action = json_append_object(actions);
        cJSON_AddStringToObject(action, "title",
                                arena_format(call->arena, "%s path %d",
                                             is_enabled ? "Disable" : "Enable", section->number));
        cJSON_AddStringToObject(action, "kind", "quickfix");
        cJSON_AddItemToObject(action, "edit",
                              workspace_edit_write(call, (Replacements){&keyword, 1, 1}));
    }
}
