/* Which of the library's models a slice needs. They are read for the whole program, since one file
 * may push back the character that another reads. */
#include "c/link/merge.h"

#include <string.h>

static bool *find_named(const Linkage *linkage, const Slice *slice) {
    bool *is_named = ARENA_NEW(linkage->arena, bool, linkage->nodes.count);
    for (int i = 0; i < linkage->nodes.count; i++) {
        const LinkNode *node = &linkage->nodes.items[i];
        is_named[node->target] |= slice->marks[i].is_declared;
        for (int k = 0; slice->marks[i].is_kept && k < node->item->use_count; k++) {
            Use use =
                linkage_catalogue(linkage, node->member)->uses.items[node->item->first_use + k];
            is_named[linkage_target(linkage, node->member, use.item)] = true;
        }
    }
    return is_named;
}

bool link_needs_exit(const Linkage *linkage) {
    ARRAY_EACH (node, linkage->nodes)
        if (node->item ? node->item->is_destructor
                       : node->name->is_required && node->name->model &&
                             (!strcmp(node->name->model, "atexit") ||
                              !strcmp(node->name->model, "on_exit")))
            return true;
    return false;
}

CRequest link_library_request(const Linkage *linkage, const Slice *slice) {
    Arena *arena = linkage->arena;
    CRequest request = {.kind = READ_LIBRARY,
                        .path = "",
                        .text = "",
                        .flags = linkage->project->members.items->code->unit->library_flags};
    const bool *is_named = find_named(linkage, slice);
    for (int i = 0; i < linkage->nodes.count; i++) {
        const Name *name = linkage->nodes.items[i].name;
        if (!name || !name->is_used)
            continue;
        ARRAY_PUSH(arena, &request.undefined, name->name);
        if (name->model && strcmp(name->model, name->name) != 0)
            ARRAY_PUSH(arena, &request.undefined, name->model);
        if (name->model && is_named[i] && !linkage->nodes.items[i].gap)
            ARRAY_PUSH(arena, &request.wishes, (ModelWish){name->model, name->is_system});
    }
    if (slice->has_main && link_needs_exit(linkage))
        ARRAY_PUSH(arena, &request.wishes, (ModelWish){"exit", true});
    return request;
}
