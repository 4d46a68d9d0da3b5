/* The language server: LSP 3.17 on standard input and output. */
#ifndef DWINDLE_LSP_LSP_H
#define DWINDLE_LSP_LSP_H

/* Serves until `exit` or the end of the input. Returns 0 if `shutdown` came first, else 1. */
int lsp_run(void);

#endif
