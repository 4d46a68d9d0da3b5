/* One YAML document as a tree of texts. What would make it large or surprising is refused: aliases,
 * tags, keys that repeat and deep nesting. */
#ifndef DWINDLE_JOBS_YAML_TREE_H
#define DWINDLE_JOBS_YAML_TREE_H

#include "base/source.h"

typedef enum { TREE_EMPTY, TREE_TEXT, TREE_LIST, TREE_MAP } TreeKind;

typedef struct Tree {
    TreeKind kind;
    Position position;
    const char *text;         /* "" unless it is a text */
    ARRAY(struct Tree) items; /* of a map: its keys, which are texts */
    struct Tree *value;       /* of a key */
} Tree;

typedef struct {
    Position position; /* all zeroes if it is about the whole file */
    const char *message;
} TreeFault;

/* Sets `fault`, and gives an empty tree, if the text is refused. */
Tree yaml_tree_read(Arena *arena, const char *bytes, int length, TreeFault *fault);

#endif
