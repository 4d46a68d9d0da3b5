/* textDocument/codeLens: one lens for each goal, and in a C file one for all loops together. */
#include "lsp/handlers.h"

static Offer goal_lens(Arena *arena, const Buffer *buffer, const Slot *slot) {
    static const char *const icons[STATE_COUNT] = {[STATE_PROVED] = "✓",
                                                   [STATE_REFUTED] = "✗",
                                                   [STATE_NO_FUNCTION] = "∅",
                                                   [STATE_UNKNOWN] = "?"};
    GoalState state = attempt_state(slot->attempt);
    const char *title = goal_title(arena, buffer, slot);
    if (state_is_result(state))
        return (Offer){COMMAND_EXPLAIN, arena_format(arena, "%s %s", icons[state], title), slot};
    return (Offer){state == STATE_RUNNING ? COMMAND_CANCEL : COMMAND_PROVE, title, slot};
}

Offers lenses_of(Arena *arena, const Buffer *buffer) {
    Offers lenses = {0};
    SlotList loops = goals_of_kind(arena, buffer, GOAL_LOOP);
    if (loops.count && buffer_invites(buffer, GOAL_LOOP)) {
        CommandKind kind = goals_count(loops, STATE_RUNNING) ? COMMAND_CANCEL : COMMAND_PROVE_LOOPS;
        ARRAY_PUSH(arena, &lenses, (Offer){kind, loops_title(arena, buffer, loops), NULL});
    }
    SlotList shown = goals_shown(arena, buffer);
    ARRAY_EACH (slot, shown)
        ARRAY_PUSH(arena, &lenses, goal_lens(arena, buffer, *slot));
    return lenses;
}

/* A lens has to lie within one line. */
static Span lens_span(const Source *source, const Slot *slot) {
    Span span = slot ? slot->site.goal.span : (Span){0};
    int end = source_line_span(source, source_line(source, span.start)).end;
    return (Span){span.start, span.end < end ? span.end : end};
}

cJSON *handle_code_lens(Call *call) {
    const Buffer *buffer = call->buffer;
    cJSON *list = cJSON_CreateArray();
    Offers lenses = lenses_of(call->arena, buffer);
    ARRAY_EACH (lens, lenses) {
        cJSON *item = json_append_object(list);
        Span span = lens_span(buffer->revision->source, lens->slot);
        cJSON_AddItemToObject(item, "range", server_range(call->server, buffer, span));
        cJSON_AddItemToObject(item, "command", offer_write(call->server, buffer, *lens));
    }
    return list;
}
