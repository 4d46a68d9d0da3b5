/* The sending half of JSON-RPC 2.0. Each function takes over the JSON that it is given to send. */
#ifndef DWINDLE_LSP_RPC_H
#define DWINDLE_LSP_RPC_H

#include "lsp/json.h"
#include "lsp/transport.h"

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_REQUEST_FAILED = -32803,
} RpcError;

typedef enum { MESSAGE_ERROR = 1, MESSAGE_WARNING, MESSAGE_INFO } MessageType;

/* `result` is NULL if the client answered with an error. */
typedef void ReplyCallback(void *context, const cJSON *result);

typedef struct {
    Transport *transport;
    int last_id;
    struct Awaited *awaited;
} Rpc;

/* A NULL `result` is sent as null, and so is a NULL `id`. */
void rpc_respond(Rpc *self, const cJSON *id, cJSON *result);
void rpc_fail(Rpc *self, const cJSON *id, RpcError code, const char *message);
void rpc_notify(Rpc *self, const char *method, cJSON *params);
/* `params` and `on_reply` may be NULL. */
void rpc_request(Rpc *self, const char *method, cJSON *params, ReplyCallback *on_reply,
                 void *context);
void rpc_show_message(Rpc *self, MessageType type, const char *message);

/* Hands a response to whoever awaits it, if anyone does. */
void rpc_take_reply(Rpc *self, const cJSON *response);
void rpc_forget_requests(Rpc *self);

#endif
