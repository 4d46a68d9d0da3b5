/* Nodes of tree-sitter-c. In broken text any of them may be null. */
#ifndef DWINDLE_LSP_C_NODES_H
#define DWINDLE_LSP_C_NODES_H

#include "base/source.h"

#include <string.h>
#include <tree_sitter/api.h>

static inline Span c_node_span(TSNode node) {
    if (ts_node_is_null(node))
        return (Span){0};
    return (Span){(int)ts_node_start_byte(node), (int)ts_node_end_byte(node)};
}

static inline TSNode c_node_field(TSNode node, const char *name) {
    if (ts_node_is_null(node))
        return node;
    return ts_node_child_by_field_name(node, name, (uint32_t)strlen(name));
}

#endif
