/* Finds the loops of C text at once, however broken it is, with tree-sitter-c. It sees neither
 * macros nor conditional compilation; the front end corrects it later. */
#ifndef DWINDLE_LSP_C_LOOPS_H
#define DWINDLE_LSP_C_LOOPS_H

#include "lsp/language.h"

/* After `milliseconds` of processor time it gives up, and returns a copy of `edited` or NULL. */
TSTree *c_parse(const Source *source, const TSTree *edited, int milliseconds);

/* Adds each `for`, `while` and `do`, each label that a later `goto` names, and `main`. */
void c_find_loops(Arena *arena, const Source *source, const TSTree *tree, Sites *sites);

#endif
