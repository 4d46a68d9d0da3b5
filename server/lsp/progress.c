/* One progress report, which lasts while any proof runs. */
#include "lsp/handlers.h"

#include <string.h>

static int count_running(const Server *server) {
    int count = 0;
    for (const Buffer *buffer = server->buffers; buffer; buffer = buffer->next)
        ARRAY_EACH (attempt, buffer->attempts)
            count += attempt_state(*attempt) == STATE_RUNNING;
    return count;
}

static cJSON *with_token(const Server *server) {
    cJSON *params = cJSON_CreateObject();
    cJSON_AddNumberToObject(params, "token", server->progress.token);
    return params;
}

static void report(Server *server, const char *kind, int running) {
    cJSON *params = with_token(server);
    cJSON *value = cJSON_AddObjectToObject(params, "value");
    cJSON_AddStringToObject(value, "kind", kind);
    if (strcmp(kind, "begin") == 0) {
        cJSON_AddStringToObject(value, "title", "Proving");
        cJSON_AddTrueToObject(value, "cancellable");
    }
    if (running) {
        char message[32];
        (void)snprintf(message, sizeof message, "%d goal%s left", running, running == 1 ? "" : "s");
        cJSON_AddStringToObject(value, "message", message);
    }
    server->progress.running = running;
    rpc_notify(&server->rpc, "$/progress", params);
}

static void on_created(void *context, const cJSON *result) {
    Server *server = context;
    server->progress.stage = result ? PROGRESS_SHOWN : PROGRESS_REFUSED;
    if (result)
        report(server, "begin", count_running(server));
    progress_update(server);
}

void progress_update(Server *server) {
    Progress *progress = &server->progress;
    int running = count_running(server);
    if (progress->stage == PROGRESS_NONE && running &&
        server_client_can(server, "window.workDoneProgress")) {
        progress->stage = PROGRESS_ASKED;
        progress->token++;
        rpc_request(&server->rpc, "window/workDoneProgress/create", with_token(server), on_created,
                    server);
    } else if (progress->stage == PROGRESS_SHOWN && !running) {
        progress->stage = PROGRESS_NONE;
        report(server, "end", 0);
    } else if (progress->stage == PROGRESS_SHOWN && running != progress->running) {
        report(server, "report", running);
    }
}

cJSON *handle_progress_cancel(Call *call) {
    int token = 0;
    if (json_int(call->params, "token", &token) && token == call->server->progress.token)
        for (Buffer *buffer = call->server->buffers; buffer; buffer = buffer->next)
            buffer_cancel(buffer, goals_shown(call->arena, buffer));
    return NULL;
}
