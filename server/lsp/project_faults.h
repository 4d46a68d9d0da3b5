/* Shows what is wrong with the project files of the open documents, in those files themselves. */
#ifndef DWINDLE_LSP_PROJECT_FAULTS_H
#define DWINDLE_LSP_PROJECT_FAULTS_H

#include "lsp/buffer.h"
#include "lsp/rpc.h"

/* What the client has been told. All zeroes is nothing. */
typedef struct {
    Arena *arena;
    Strings paths;
    Digest digest;
} ProjectFaults;

/* Sends nothing if nothing has changed. */
void project_faults_publish(ProjectFaults *self, Rpc *rpc, const Buffer *buffers);

#endif
