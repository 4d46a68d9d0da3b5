/* A result in full. A plugin asks for it with dwindle/explanation; any other client is asked to
 * open it as a temporary Markdown file. */
#include "lsp/handlers.h"
#include "lsp/markup.h"

/* What the setting `verbose` adds. */
static void add_steps(Text *text, const Attempt *attempt) {
    if (!attempt->answer->steps.count)
        return;
    Document steps = {.arena = text->arena};
    document_heading(&steps, "Steps taken");
    ARRAY_EACH (step, attempt->answer->steps)
        document_item(&steps, "%s", *step);
    text_format(text, "\n%s",
                document_markdown(text->arena, attempt->revision->source, &steps, NULL));
}

static const char *markdown_of(Arena *arena, const Buffer *buffer, SlotList slots) {
    Text text = {.arena = arena};
    ARRAY_EACH (slot, slots) {
        Document heading = {.arena = arena};
        document_heading(&heading, "%s",
                         subject_goal_words(arena, buffer->language->kind, &(*slot)->site.goal));
        Document body = goal_explanation(arena, buffer, *slot);
        text_format(&text, "%s%s\n%s", text.length ? "\n" : "",
                    markup_write(arena, MARKUP_TERMINAL, buffer, &heading),
                    markup_write(arena, MARKUP_TERMINAL, buffer, &body));
        if (state_is_result(attempt_state((*slot)->attempt)))
            add_steps(&text, (*slot)->attempt);
    }
    return text_string(&text);
}

static bool has_goals(Call *call, SlotList slots) {
    if (!slots.count)
        call_fail(call, RPC_REQUEST_FAILED,
                  "This file has no loop and no ltl property to explain.");
    return slots.count > 0;
}

cJSON *handle_explanation(Call *call) {
    SlotList slots;
    if (!call_choose_goals(call, json_get(call->params, "position"), &slots) ||
        !has_goals(call, slots))
        return NULL;
    const Slot *chief = slots.items[0];
    for (int i = slots.count - 1; i >= 0; i--)
        if (attempt_state(slots.items[i]->attempt) == STATE_REFUTED ||
            (attempt_has_run(slots.items[i]->attempt) &&
             attempt_state(chief->attempt) != STATE_REFUTED))
            chief = slots.items[i];
    Document document = goal_explanation(call->arena, call->buffer, chief);
    if (!attempt_has_run(chief->attempt))
        document.related.count = 0;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "title",
                            document_title(call->arena, call->buffer->revision->source, &document));
    cJSON_AddStringToObject(result, "markdown", markdown_of(call->arena, call->buffer, slots));
    cJSON_AddItemToObject(
        result, "steps", server_related_places(call->arena, call->server, call->buffer, &document));
    return result;
}

void explanation_show(Call *call, SlotList slots) {
    if (!has_goals(call, slots))
        return;
    const char *fault = scratch_show(call->arena, call->server, "explanation.md",
                                     markdown_of(call->arena, call->buffer, slots));
    if (fault)
        call_fail(call, RPC_REQUEST_FAILED, "%s The explanation is in the hover too.", fault);
}
