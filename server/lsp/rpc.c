#include "lsp/rpc.h"

#include <stdio.h>

typedef struct Awaited {
    Arena *arena;
    struct Awaited *next;
    int id;
    ReplyCallback *on_reply;
    void *context;
} Awaited;

static cJSON *new_message(void) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    return message;
}

static void send_message(Rpc *self, cJSON *message) {
    Arena *arena = arena_new();
    transport_send(self->transport, json_print(arena, message));
    arena_delete(arena);
    cJSON_Delete(message);
}

/* cJSON rounds some numbers of 16 digits when it prints them, so an id is printed here. */
static cJSON *new_response(const cJSON *id) {
    cJSON *message = new_message();
    if (cJSON_IsNumber(id)) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%.17g", id->valuedouble);
        cJSON_AddRawToObject(message, "id", digits);
    } else {
        cJSON_AddItemToObject(message, "id", id ? cJSON_Duplicate(id, false) : cJSON_CreateNull());
    }
    return message;
}

void rpc_respond(Rpc *self, const cJSON *id, cJSON *result) {
    cJSON *message = new_response(id);
    cJSON_AddItemToObject(message, "result", result ? result : cJSON_CreateNull());
    send_message(self, message);
}

void rpc_fail(Rpc *self, const cJSON *id, RpcError code, const char *message) {
    cJSON *response = new_response(id);
    cJSON *error = cJSON_AddObjectToObject(response, "error");
    cJSON_AddNumberToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", message);
    send_message(self, response);
}

static cJSON *new_call(const char *method, cJSON *params) {
    cJSON *message = new_message();
    cJSON_AddStringToObject(message, "method", method);
    if (params)
        cJSON_AddItemToObject(message, "params", params);
    return message;
}

void rpc_notify(Rpc *self, const char *method, cJSON *params) {
    send_message(self, new_call(method, params));
}

void rpc_request(Rpc *self, const char *method, cJSON *params, ReplyCallback *on_reply,
                 void *context) {
    cJSON *message = new_call(method, params);
    cJSON_AddNumberToObject(message, "id", ++self->last_id);
    if (on_reply) {
        Arena *arena = arena_new();
        Awaited awaited = {arena, self->awaited, self->last_id, on_reply, context};
        self->awaited = ARENA_COPY(arena, Awaited, &awaited, 1);
    }
    send_message(self, message);
}

void rpc_show_message(Rpc *self, MessageType type, const char *message) {
    cJSON *params = cJSON_CreateObject();
    cJSON_AddNumberToObject(params, "type", type);
    cJSON_AddStringToObject(params, "message", message);
    rpc_notify(self, "window/showMessage", params);
}

void rpc_take_reply(Rpc *self, const cJSON *response) {
    int id = 0;
    if (!json_int(response, "id", &id))
        return;
    Awaited **link = &self->awaited;
    while (*link && (*link)->id != id)
        link = &(*link)->next;
    Awaited *awaited = *link;
    if (!awaited)
        return;
    *link = awaited->next;
    awaited->on_reply(awaited->context, json_get(response, "result"));
    arena_delete(awaited->arena);
}

void rpc_forget_requests(Rpc *self) {
    while (self->awaited) {
        Arena *arena = self->awaited->arena;
        self->awaited = self->awaited->next;
        arena_delete(arena);
    }
}
