/* Documents in a form that the client at hand can show. */
#ifndef DWINDLE_LSP_MARKUP_H
#define DWINDLE_LSP_MARKUP_H

#include "lsp/server.h"

typedef enum {
    MARKUP_PLAIN,
    MARKUP_TERMINAL, /* Markdown that is only coloured: no links, and tables as aligned text */
    MARKUP_RENDERED,
} Markup;

Markup markup_of_hovers(const Server *server);
const char *markup_write(Arena *arena, Markup markup, const Buffer *buffer,
                         const Document *document);
/* MARKUP_TERMINAL, which needs no open file. */
const char *markup_for_terminal(Arena *arena, const Source *source, const Document *document);

#endif
