#include "model/ranking.h"

#include "base/text.h"

const char *tuple_string(Arena *arena, Affines components, const char *const *names) {
    if (components.count == 1)
        return affine_string(arena, components.items[0], names);
    Text text = {.arena = arena};
    ARRAY_EACH (component, components)
        text_format(&text, "%s%s", component == components.items ? "<" : ", ",
                    affine_string(arena, *component, names));
    text_add(&text, ">");
    return text_string(&text);
}
