/* Loop files, read afresh and after an edit. */
#include "base/text.h"
#include "lsp/draft.h"
#include "read/loop/file.h"
#include "target.h"

#include <assert.h>
#include <string.h>

/* Reads the text as an editor would, had its middle third just been pasted in. */
static LoopFile read_after_edit(Arena *arena, const Source *source) {
    size_t third = (size_t)source->length / 3;
    Text text = {.arena = arena};
    text_add_bytes(&text, source->bytes, third);
    text_add_bytes(&text, source->bytes + source->length - third, third);
    Source earlier = source_new(arena, text_string(&text), text.length);
    TSTree *edited = loop_file_parse(&earlier, NULL);
    TSInputEdit edit = tree_edit_between(&earlier, source);
    if (edited)
        ts_tree_edit(edited, &edit);
    TSTree *tree = loop_file_parse(source, edited);
    LoopFile file = loop_file_from_tree(arena, source, tree);
    ts_tree_delete(edited);
    ts_tree_delete(tree);
    return file;
}

bool fuzz_text(Arena *arena, const Source *source) {
    LoopFile file = loop_file_read(arena, source);
    LoopFile again = read_after_edit(arena, source);
    assert(file.diagnostics.count == again.diagnostics.count);
    assert(strcmp(loop_file_meaning(arena, &file), loop_file_meaning(arena, &again)) == 0);
    ARRAY_EACH (name, file.names) {
        fuzz_span(source, name->span);
        assert(name->variable < 2 * file.loop.variable_count);
    }
    ARRAY_EACH (section, file.sections)
        fuzz_span(source, section->span);
    bool is_valid = fuzz_diagnostics(arena, source, file.diagnostics);
    assert(!is_valid || loop_file_is_recognised(source));
    return is_valid;
}
