/* Independent groups of constraints: those that share no variable. Their polyhedron is the product
 * of the groups' polyhedra, which are far cheaper to treat one by one. */
#ifndef DWINDLE_MATH_GROUPS_H
#define DWINDLE_MATH_GROUPS_H

#include "math/affine.h"

typedef struct {
    Ints variables;          /* ascending */
    Constraints constraints; /* over positions in `variables` */
} Group;

typedef ARRAY(Group) Groups;

/* For each variable below `dimension`, the least variable of its group. */
int *groups_find_leaders(Arena *arena, Constraints constraints, int dimension);

/* Ordered by their first variables. Each constraint must have a variable. */
Groups groups_split(Arena *arena, Constraints constraints);

/* The variables that occur, ascending. */
Ints constraints_variables(Arena *arena, Constraints constraints);
/* One group over `variables`, which include all that occur. */
Group group_over(Arena *arena, Ints variables, Constraints constraints);

/* Appends constraints over the group's positions to `result`, over the original variables. */
void group_export(Arena *arena, const Group *self, Constraints local, Constraints *result);

#endif
