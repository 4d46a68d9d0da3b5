/* Each unit has Types of its own. In a program, those that C takes for the same must be one object.
 *
 * The shape of a type is a hash of its layout and names that does not look into a struct behind a
 * pointer, since a file may know no more of that than its tag. Records of one shape are one type.
 * An incomplete one is the complete one of its name, if all files that have such a one agree on it.
 */
#ifndef DWINDLE_C_LINK_TYPES_H
#define DWINDLE_C_LINK_TYPES_H

#include "base/dictionary.h"
#include "c/link/catalogue.h"

/* Start one with just an arena. */
typedef struct {
    Arena *arena;
    Map known;
    Map visited;
} Shapes;

/* Adds those of the records that the type leads to, unless an earlier call has. */
void shapes_add_tags(Shapes *self, const Type *type, Arena *arena, Tags *tags);

/* Start one with `shapes.arena` and `tags`. */
typedef struct {
    Shapes shapes;
    ARRAY(Tags) tags; /* of each file of the program */
    Map chosen;
    Dictionary by_key;
    bool has_clash; /* files disagree on the layout of what a field of a shared record points to */
} TypeTable;

/* The one Type that stands for all like this one. */
const Type *type_table_unify(TypeTable *self, const Type *type);

/* Whether an object that is defined with one of two unified types can be used with the other. */
bool types_agree(const Type *a, const Type *b);

#endif
