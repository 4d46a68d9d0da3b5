#include "math/groups.h"

static int find_leader(int *leaders, int variable) {
    while (leaders[variable] != variable)
        variable = leaders[variable] = leaders[leaders[variable]];
    return variable;
}

int *groups_find_leaders(Arena *arena, Constraints constraints, int dimension) {
    int *leaders = ARENA_NEW(arena, int, dimension);
    for (int v = 0; v < dimension; v++)
        leaders[v] = v;
    ARRAY_EACH (constraint, constraints)
        for (int i = 1; i < constraint->form.count; i++) {
            int a = find_leader(leaders, constraint->form.items[0].variable);
            int b = find_leader(leaders, constraint->form.items[i].variable);
            leaders[a > b ? a : b] = a > b ? b : a;
        }
    for (int v = 0; v < dimension; v++)
        leaders[v] = leaders[leaders[v]];
    return leaders;
}

Ints constraints_variables(Arena *arena, Constraints constraints) {
    int dimension = constraints_dimension(constraints);
    bool *occurs = ARENA_NEW(arena, bool, dimension);
    ARRAY_EACH (constraint, constraints)
        ARRAY_EACH (monomial, constraint->form)
            occurs[monomial->variable] = true;
    Ints variables = {0};
    for (int v = 0; v < dimension; v++)
        if (occurs[v])
            ARRAY_PUSH(arena, &variables, v);
    return variables;
}

static Constraint renamed(Arena *arena, Constraint self, const int *numbers) {
    return (Constraint){affine_rename(arena, self.form, numbers), self.relation};
}

Groups groups_split(Arena *arena, Constraints constraints) {
    int dimension = constraints_dimension(constraints);
    const int *leaders = groups_find_leaders(arena, constraints, dimension);
    int *group_of = ARENA_NEW(arena, int, dimension);
    int *position = ARENA_NEW(arena, int, dimension);
    Ints variables = constraints_variables(arena, constraints);
    Groups groups = {ARENA_NEW(arena, Group, variables.count), 0, variables.count};
    for (int i = 0; i < variables.count; i++) {
        int v = variables.items[i];
        group_of[v] = leaders[v] == v ? groups.count++ : group_of[leaders[v]];
        Group *group = &groups.items[group_of[v]];
        position[v] = group->variables.count;
        ARRAY_PUSH(arena, &group->variables, v);
    }
    ARRAY_EACH (constraint, constraints) {
        Group *group = &groups.items[group_of[constraint->form.items[0].variable]];
        ARRAY_PUSH(arena, &group->constraints, renamed(arena, *constraint, position));
    }
    return groups;
}

Group group_over(Arena *arena, Ints variables, Constraints constraints) {
    int *position = ARENA_NEW(arena, int, variables.count ? ARRAY_LAST(variables) + 1 : 0);
    for (int i = 0; i < variables.count; i++)
        position[variables.items[i]] = i;
    Group group = {.variables = variables};
    ARRAY_EACH (constraint, constraints)
        ARRAY_PUSH(arena, &group.constraints, renamed(arena, *constraint, position));
    return group;
}

void group_export(Arena *arena, const Group *self, Constraints local, Constraints *result) {
    ARRAY_EACH (constraint, local)
        ARRAY_PUSH(arena, result, renamed(arena, *constraint, self->variables.items));
}
