/* Results as LaTeX. The protocol has no clipboard, so a plugin asks with dwindle/latex, and any
 * other client is asked to open a temporary file. */
#include "lsp/handlers.h"

/* NULL, and the call fails, if none of the goals has a result. */
static const char *latex_of(Call *call, SlotList slots) {
    Arena *arena = call->arena;
    const Source *source = call->buffer->revision->source;
    Text text = {.arena = arena};
    ARRAY_EACH (slot, slots) {
        if (!state_is_result(attempt_state((*slot)->attempt)))
            continue;
        Document result = buffer_result(arena, call->buffer, *slot);
        const char *heading = arena_format(
            arena, "%s: %s",
            subject_goal_words(arena, call->buffer->language->kind, &(*slot)->site.goal),
            result.headline);
        text_format(&text, "\n\\subsection*{%s}\n%s", words_latex(arena, source, heading),
                    document_latex(arena, source, &result));
    }
    if (text.length)
        return arena_format(arena, "%% \\usepackage{amssymb,array,longtable}%s",
                            text_string(&text));
    call_fail(call, RPC_REQUEST_FAILED, "There is no result for the present text; prove it first.");
    return NULL;
}

cJSON *handle_latex(Call *call) {
    SlotList slots;
    const char *latex = call_choose_goals(call, json_get(call->params, "position"), &slots)
                            ? latex_of(call, slots)
                            : NULL;
    if (!latex)
        return NULL;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "latex", latex);
    return result;
}

void latex_show(Call *call, SlotList slots) {
    const char *latex = latex_of(call, slots);
    const char *fault = latex ? scratch_show(call->arena, call->server, "result.tex", latex) : NULL;
    if (fault)
        call_fail(call, RPC_REQUEST_FAILED, "%s", fault);
}
