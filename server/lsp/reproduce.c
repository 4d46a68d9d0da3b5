/* A hang's reproducer, which the client is asked to open as a temporary C file. */
#include "lsp/handlers.h"

bool reproduce_is_offered(const Slot *slot) {
    const Answer *answer =
        state_is_result(attempt_state(slot->attempt)) ? slot->attempt->answer : NULL;
    return answer && (answer->reproducer.text || answer->reproducer.obstacle);
}

void reproduce_show(Call *call, SlotList slots) {
    Arena *arena = call->arena;
    const Buffer *buffer = call->buffer;
    const Slot *slot = NULL;
    ARRAY_EACH (each, slots)
        if (reproduce_is_offered(*each) && (!slot || !slot->attempt->answer->reproducer.text))
            slot = *each;
    if (!slot) {
        call_fail(call, RPC_REQUEST_FAILED, "No hang has been found here; prove it first.");
        return;
    }
    const Source *source = buffer->revision->source;
    const Reproducer *reproducer = &slot->attempt->answer->reproducer;
    if (!reproducer->text) {
        call_fail(call, RPC_REQUEST_FAILED, "There is no reproducer, since %s.",
                  words_plain(arena, source, reproducer->obstacle));
        return;
    }
    const char *name =
        arena_format(arena, "%s.c", goal_file_stem(arena, buffer->path, source, slot->site.goal));
    const char *path = scratch_write(arena, call->server, name, "");
    int line = source_line(source, slot->site.goal.span.start);
    const char *fault =
        scratch_show(arena, call->server, name,
                     reproducer_file(arena, reproducer, path ? path : name, buffer->path, line));
    if (fault)
        call_fail(call, RPC_REQUEST_FAILED, "%s", fault);
}
