/* Messages on standard input and output, which may be pipes, sockets, terminals or files. */
#ifndef DWINDLE_LSP_TRANSPORT_H
#define DWINDLE_LSP_TRANSPORT_H

#include "lsp/framing.h"

#include <uv.h>

typedef struct {
    void *context;
    void (*on_frame)(void *context, Frame frame);
    /* All the frames that have arrived are delivered. */
    void (*on_idle)(void *context);
    /* The input ended, or the output failed. */
    void (*on_end)(void *context);
} TransportListener;

typedef struct Transport Transport;

Transport *transport_open(uv_loop_t *loop, TransportListener listener);
/* Never blocks on a pipe. */
void transport_send(Transport *self, const char *body);
/* Stops listening, and lets go of the loop once all that was sent is written. */
void transport_close(Transport *self);
/* After the loop has ended. */
void transport_delete(Transport *self);

#endif
