#include "lsp/transport.h"

#include "base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_SIZE = 64 << 10, BACKLOG_LIMIT = 256 << 20, FLUSH_MILLISECONDS = 2000 };

typedef struct {
    bool is_stream; /* libuv aborts if a file is used as a stream */
    uv_pipe_t pipe;
    int flags; /* as they were found: other processes may share the descriptor */
} Channel;

struct Transport {
    Arena *arena;
    uv_loop_t *loop;
    TransportListener listener;
    Channel input;
    Channel output;
    uv_fs_t file_read;
    uv_timer_t ending; /* first reports a failed output, then bounds the wait for a slow reader */
    Framing framing;
    int pending_writes;
    bool output_failed;
    bool is_closed;
    char chunk[CHUNK_SIZE];
};

typedef struct {
    uv_write_t request;
    Arena *arena;
} Write;

static void close_handle(void *handle) {
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void release_output(Transport *self) {
    if (self->output.is_stream)
        close_handle(&self->output.pipe);
    close_handle(&self->ending);
}

static void on_ending(uv_timer_t *timer) {
    Transport *self = timer->data;
    if (self->is_closed)
        release_output(self);
    else
        self->listener.on_end(self->listener.context);
}

/* The listener hears of it later, because it may be in the middle of something. */
static void fail_output(Transport *self, const char *cause) {
    if (self->output_failed || self->is_closed)
        return;
    self->output_failed = true;
    (void)fprintf(stderr, "dwindle: cannot write to the editor: %s\n", cause);
    uv_timer_start(&self->ending, on_ending, 0, 0);
}

static void on_written(uv_write_t *request, int status) {
    Transport *self = request->handle->data;
    arena_delete(((Write *)request)->arena);
    if (status < 0)
        fail_output(self, uv_strerror(status));
    if (--self->pending_writes == 0 && self->is_closed)
        release_output(self);
}

static int write_to_file(const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(STDOUT_FILENO, bytes, length);
        if (written < 0 && errno != EINTR)
            return uv_translate_sys_error(errno);
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
    }
    return 0;
}

void transport_send(Transport *self, const char *body) {
    if (self->output_failed || self->is_closed)
        return;
    uv_stream_t *stream = (uv_stream_t *)&self->output.pipe;
    Arena *arena = arena_new();
    Write *pending = ARENA_NEW(arena, Write, 1);
    pending->arena = arena;
    char *message = arena_format(arena, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    uv_buf_t buffer = uv_buf_init(message, (unsigned)strlen(message));
    int status = UV_ENOBUFS;
    if (!self->output.is_stream)
        status = write_to_file(buffer.base, buffer.len);
    else if (uv_stream_get_write_queue_size(stream) < BACKLOG_LIMIT)
        status = uv_write(&pending->request, stream, &buffer, 1, on_written);
    if (status == 0 && self->output.is_stream)
        self->pending_writes++;
    else
        arena_delete(arena);
    if (status < 0)
        fail_output(self, uv_strerror(status));
}

/* `count` bytes are in the chunk, or it is a libuv error. */
static void receive(Transport *self, ssize_t count) {
    if (count < 0) {
        if (count != UV_EOF)
            (void)fprintf(stderr, "dwindle: cannot read from the editor: %s\n",
                          uv_strerror((int)count));
        else if (framing_is_inside_message(&self->framing))
            (void)fputs("dwindle: the input ended in the middle of a message\n", stderr);
        self->listener.on_end(self->listener.context);
        return;
    }
    framing_feed(&self->framing, self->chunk, (size_t)count);
    for (Frame frame; !self->is_closed && framing_next(&self->framing, &frame);)
        self->listener.on_frame(self->listener.context, frame);
    if (!self->is_closed)
        self->listener.on_idle(self->listener.context);
}

static void read_file(Transport *self);

static void on_file_read(uv_fs_t *request) {
    Transport *self = request->data;
    ssize_t count = request->result;
    uv_fs_req_cleanup(request);
    if (!self->is_closed)
        receive(self, count ? count : UV_EOF);
    if (!self->is_closed)
        read_file(self);
}

static void read_file(Transport *self) {
    uv_buf_t buffer = uv_buf_init(self->chunk, CHUNK_SIZE);
    self->file_read.data = self;
    uv_fs_read(self->loop, &self->file_read, STDIN_FILENO, &buffer, 1, -1, on_file_read);
}

static void lend_chunk(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    *buffer = uv_buf_init(((Transport *)handle->data)->chunk, CHUNK_SIZE);
}

static void on_stream_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
    (void)buffer;
    receive(stream->data, count);
}

static void open_channel(Transport *self, Channel *channel, int descriptor) {
    uv_handle_type type = uv_guess_handle(descriptor);
    if (type == UV_FILE || type == UV_UNKNOWN_HANDLE)
        return;
    uv_pipe_init(self->loop, &channel->pipe, false);
    channel->pipe.data = self;
    channel->is_stream = uv_pipe_open(&channel->pipe, descriptor) == 0;
    if (!channel->is_stream)
        close_handle(&channel->pipe);
}

Transport *transport_open(uv_loop_t *loop, TransportListener listener) {
    Arena *arena = arena_new();
    Transport *self = ARENA_NEW(arena, Transport, 1);
    self->arena = arena;
    self->loop = loop;
    self->listener = listener;
    (void)signal(SIGPIPE, SIG_IGN);
    uv_timer_init(loop, &self->ending);
    self->ending.data = self;
    self->input.flags = fcntl(STDIN_FILENO, F_GETFL);
    self->output.flags = fcntl(STDOUT_FILENO, F_GETFL);
    open_channel(self, &self->input, STDIN_FILENO);
    open_channel(self, &self->output, STDOUT_FILENO);
    if (!self->input.is_stream ||
        uv_read_start((uv_stream_t *)&self->input.pipe, lend_chunk, on_stream_read) < 0)
        read_file(self);
    return self;
}

void transport_close(Transport *self) {
    if (self->is_closed)
        return;
    self->is_closed = true;
    if (self->input.is_stream)
        close_handle(&self->input.pipe);
    if (self->pending_writes && !self->output_failed)
        uv_timer_start(&self->ending, on_ending, FLUSH_MILLISECONDS, 0);
    else
        release_output(self);
}

void transport_delete(Transport *self) {
    if (self->input.is_stream)
        (void)fcntl(STDIN_FILENO, F_SETFL, self->input.flags);
    if (self->output.is_stream)
        (void)fcntl(STDOUT_FILENO, F_SETFL, self->output.flags);
    framing_free(&self->framing);
    arena_delete(self->arena);
}
