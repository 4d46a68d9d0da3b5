#include "base/components.h"

#include <stdbool.h>

/* Tarjan's algorithm (1972), with the depth-first path kept in an array. */
typedef struct {
    int order; /* 0 until visited */
    int lowest;
    int next_successor;
    bool is_open;
} Visit;

Components components_find(Arena *arena, int vertex_count, const Ints *successors) {
    Components result = {.of = ARENA_NEW(arena, int, vertex_count)};
    Arena *scratch = arena_new();
    Visit *visits = ARENA_NEW(scratch, Visit, vertex_count);
    int *path = ARENA_NEW(scratch, int, vertex_count);
    int *open = ARENA_NEW(scratch, int, vertex_count);
    int depth = 0;
    int open_count = 0;
    int visited = 0;
    for (int root = 0; root < vertex_count; root++) {
        if (!visits[root].order)
            path[depth++] = root;
        while (depth > 0) {
            int vertex = path[depth - 1];
            Visit *visit = &visits[vertex];
            if (!visit->order) {
                visited++;
                *visit = (Visit){.order = visited, .lowest = visited, .is_open = true};
                open[open_count++] = vertex;
            }
            if (visit->next_successor < successors[vertex].count) {
                int next = successors[vertex].items[visit->next_successor];
                if (!visits[next].order) {
                    path[depth++] = next;
                    continue;
                }
                if (visits[next].is_open && visits[next].lowest < visit->lowest)
                    visit->lowest = visits[next].lowest;
                visit->next_successor++;
                continue;
            }
            depth--;
            if (visit->lowest < visit->order)
                continue;
            while (visit->is_open) {
                int member = open[--open_count];
                visits[member].is_open = false;
                result.of[member] = result.count;
            }
            result.count++;
        }
    }
    arena_delete(scratch);
    return result;
}
