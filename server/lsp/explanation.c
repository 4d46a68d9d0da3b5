/* A result in full. A plugin asks for it with dwindle/explanation; any other client is asked to
 * open it as a temporary Markdown file. */
#include "lsp/handlers.h"
#include "lsp/markup.h"
#include "lsp/uri.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FILE_NAME "/explanation.md"

static const char *goal_heading(Arena *arena, const Buffer *buffer, const Slot *slot) {
    const Goal *goal = &slot->site.goal;
    if (goal->kind == GOAL_LTL)
        return arena_format(arena, "The property %s", words_code(arena, goal->name));
    if (slot_is_main(buffer, slot))
        return "Termination of `main`";
    return arena_format(arena, "The loop at %s", words_place(arena, goal->span));
}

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
        document_heading(&heading, "%s", goal_heading(arena, buffer, *slot));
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
        if (attempt_state(slots.items[i]->attempt) == STATE_REFUTED)
            chief = slots.items[i];
    Document document = goal_explanation(call->arena, call->buffer, chief);
    if (attempt_state(chief->attempt) != STATE_REFUTED)
        document.related.count = 0;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "title",
                            document_title(call->arena, call->buffer->revision->source, &document));
    cJSON_AddStringToObject(result, "markdown", markdown_of(call->arena, call->buffer, slots));
    cJSON_AddItemToObject(
        result, "steps", server_related_places(call->arena, call->server, call->buffer, &document));
    return result;
}

/* The file's path, in a folder that only this user can read; NULL, with errno set, on failure. */
static const char *write_file(Arena *arena, Server *server, const char *text) {
    char folder[PATH_MAX] = "/tmp";
    if (!server->scratch_folder) {
        uv_os_tmpdir(folder, &(size_t){sizeof folder});
        const char *made = mkdtemp(arena_format(arena, "%s/dwindle-XXXXXX", folder));
        server->scratch_folder = made ? realpath(made, NULL) : NULL;
    }
    if (!server->scratch_folder)
        return NULL;
    const char *path = arena_format(arena, "%s" FILE_NAME, server->scratch_folder);
    FILE *file = fopen(path, "w");
    if (!file)
        return NULL;
    bool is_written = fputs(text, file) >= 0;
    return fclose(file) == 0 && is_written ? path : NULL;
}

static void on_shown(void *context, const cJSON *result) {
    Server *server = context;
    if (json_is_true(result, "success"))
        return;
    Arena *arena = arena_new();
    rpc_show_message(&server->rpc, MESSAGE_INFO,
                     arena_format(arena, "The explanation is in the hover, and in %s" FILE_NAME,
                                  server->scratch_folder));
    arena_delete(arena);
}

void explanation_show(Call *call, SlotList slots) {
    if (!has_goals(call, slots))
        return;
    const char *path =
        write_file(call->arena, call->server, markdown_of(call->arena, call->buffer, slots));
    if (!path) {
        call_fail(
            call, RPC_REQUEST_FAILED,
            "The explanation cannot be written to a temporary file: %s. It is in the hover too.",
            strerror(errno));
        return;
    }
    cJSON *params = cJSON_CreateObject();
    cJSON_AddStringToObject(params, "uri", uri_from_path(call->arena, path));
    cJSON_AddFalseToObject(params, "takeFocus");
    rpc_request(&call->server->rpc, "window/showDocument", params, on_shown, call->server);
}

void explanation_remove_files(Server *server) {
    if (!server->scratch_folder)
        return;
    Arena *arena = arena_new();
    unlink(arena_format(arena, "%s" FILE_NAME, server->scratch_folder));
    rmdir(server->scratch_folder);
    arena_delete(arena);
    free(server->scratch_folder);
    server->scratch_folder = NULL;
}
