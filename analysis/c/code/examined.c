#include "c/code/examined.h"

#include <stdbool.h>

static Arena *store;
static ARRAY(bool) marks;
static Ints order;

void examined_note(int function) {
    if (!store)
        store = arena_new();
    while (marks.count <= function)
        ARRAY_PUSH(store, &marks, false);
    if (!marks.items[function])
        ARRAY_PUSH(store, &order, function);
    marks.items[function] = true;
}

int examined_count(void) {
    return order.count;
}

void examined_keep_first(int count) {
    while (order.count > count)
        marks.items[order.items[--order.count]] = false;
}

Ints examined_functions(Arena *arena) {
    Ints functions = {0};
    ARRAY_EXTEND(arena, &functions, order);
    return functions;
}
