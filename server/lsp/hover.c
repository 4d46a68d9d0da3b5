/* textDocument/hover: what the language says of a place, then the result of the goal there. */
#include "lsp/handlers.h"
#include "lsp/markup.h"

static void add_document(Call *call, Text *text, const Document *document) {
    Markup markup = markup_of_hovers(call->server);
    if (text->length)
        text_add(text, markup == MARKUP_PLAIN ? "\n" : "\n---\n\n");
    text_add(text, markup_write(call->arena, markup, call->buffer, document));
}

/* Returns the span of the last gloss at `offset`, if there is one. */
static Span add_glosses(Call *call, Text *text, int offset) {
    Document found = {.arena = call->arena};
    Span span = {0};
    Strings said = {0};
    ARRAY_EACH (slot, call->buffer->slots) {
        Document result = buffer_glossed_result(call->arena, call->buffer, slot);
        ARRAY_EACH (gloss, result.glosses)
            if (span_touches(gloss->span, offset) && strings_find(said, gloss->message) < 0) {
                ARRAY_PUSH(call->arena, &said, gloss->message);
                document_paragraph(&found, "%s.", gloss->message);
                span = gloss->span;
            }
    }
    if (found.blocks.count)
        add_document(call, text, &found);
    return span;
}

cJSON *handle_hover(Call *call) {
    const Buffer *buffer = call->buffer;
    int offset = 0;
    if (!call_read_position(call, json_get(call->params, "position"), &offset))
        return NULL;
    Text text = {.arena = call->arena};
    Document about = {.arena = call->arena};
    bool shows_result = false;
    Span span =
        buffer->language->describe(&buffer->revision->syntax, offset, &about, &shows_result);
    if (about.blocks.count)
        add_document(call, &text, &about);
    Span glossed = add_glosses(call, &text, offset);
    if (!span_is_set(span) && span_is_set(glossed)) {
        span = glossed;
        shows_result = false;
    }
    SlotList slots = goals_at(call->arena, buffer, offset);
    ARRAY_EACH (listed, slots) {
        const Slot *slot = *listed;
        bool is_on_goal = span_touches(slot->site.goal.span, offset);
        bool is_invited = is_on_goal && !slot_is_main(buffer, slot);
        if (slot->attempt ? is_on_goal || shows_result : is_invited) {
            Document result = goal_explanation(call->arena, buffer, slot);
            add_document(call, &text, &result);
            span = is_on_goal ? slot->site.goal.span : span;
        }
    }
    if (!text.length)
        return NULL;
    cJSON *hover = cJSON_CreateObject();
    cJSON *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind",
                            markup_of_hovers(call->server) == MARKUP_PLAIN ? "plaintext"
                                                                           : "markdown");
    cJSON_AddStringToObject(contents, "value", text_string(&text));
    if (span_is_set(span))
        cJSON_AddItemToObject(hover, "range", server_range(call->server, buffer, span));
    return hover;
}
