#include "c/code/examined.h"

#include <stdbool.h>

static Arena *store;
static ARRAY(bool) marks;

void examined_note(int function) {
    if (!store)
        store = arena_new();
    while (marks.count <= function)
        ARRAY_PUSH(store, &marks, false);
    marks.items[function] = true;
}

Ints examined_functions(Arena *arena) {
    Ints functions = {0};
    for (int i = 0; i < marks.count; i++)
        if (marks.items[i])
            ARRAY_PUSH(arena, &functions, i);
    return functions;
}
