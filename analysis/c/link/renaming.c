#include "c/link/merger.h"

#include <string.h>

/* The subject keeps its names, and so does what the project does not define. Then come the names
 * that are exported. */
enum { RANK_FIXED, RANK_EXPORTED, RANK_STATIC, RANK_COUNT };

static int rank_of(const Merger *self, const Lineage *lineage) {
    const LinkNode *node =
        lineage->node == NO_INDEX ? NULL : &self->linkage->nodes.items[lineage->node];
    if (!node || node->member <= 0 || lineage->node == self->linkage->main)
        return RANK_FIXED;
    return node->item->is_exported && node->target == lineage->node ? RANK_EXPORTED : RANK_STATIC;
}

static void claim(Merger *self, Dictionary *taken, const char **name, const Lineage *lineage) {
    if (rank_of(self, lineage) != RANK_FIXED && dictionary_get(taken, *name, strlen(*name))) {
        int member = self->linkage->nodes.items[lineage->node].member;
        const char *path = self->linkage->project->members.items[member].name;
        const char *plain = *name;
        *name = arena_format(self->arena, "%s::%s",
                             strrchr(path, '/') ? strrchr(path, '/') + 1 : path, plain);
        if (dictionary_get(taken, *name, strlen(*name)))
            *name = arena_format(self->arena, "%s::%s", path, plain);
    }
    dictionary_put(self->arena, taken, *name, strlen(*name), self);
}

void merger_rename(Merger *self) {
    Dictionary functions = {0};
    Dictionary variables = {0};
    dictionary_put(self->arena, &functions, "main", strlen("main"), self);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (int i = 0; i < self->functions.count; i++) {
            const Lineage *lineage = &self->functions.items[i];
            if (lineage->node != NO_INDEX && rank_of(self, lineage) == rank)
                claim(self, &functions, &self->code.functions.items[i].name, lineage);
        }
        for (int i = 0; i < self->variables.count; i++) {
            const Lineage *lineage = &self->variables.items[i];
            if (self->code.variables.items[i].is_global && rank_of(self, lineage) == rank)
                claim(self, &variables, &self->code.variables.items[i].name, lineage);
        }
    }
}
