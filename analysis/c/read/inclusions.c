#include "c/read/inclusions.h"

#include "c/read/suspects.h"

#include <stdlib.h>

/* A function of the user's that has a body. */
typedef struct {
    CXCursor cursor;
    const Entity *entity;
    ARRAY(const Entity *) callees;
} Definition;

typedef struct {
    Reader *reader;
    Inclusions found;
    ARRAY(CXFile) files; /* one for each of those */
    ARRAY(Definition) definitions;
    Map by_entity;
} Survey;

static Inclusion *inclusion_of(const Survey *self, CXFile file) {
    for (int i = 0; file && i < self->files.count; i++)
        if (clang_File_isEqual(self->files.items[i], file))
            return &self->found.items[i];
    return NULL;
}

static void note_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    Survey *self = data;
    Reader *reader = self->reader;
    size_t size = 0;
    if (!depth || clang_File_isEqual(file, reader->file) || inclusion_of(self, file) ||
        !clang_getFileContents(reader->unit, file, &size) || !size ||
        clang_Location_isInSystemHeader(clang_getLocationForOffset(reader->unit, file, 0)))
        return;
    const char *known = string_take(reader->arena, clang_File_tryGetRealPathName(file));
    const char *name = string_take(reader->arena, clang_getFileName(file));
    char *path = realpath(*known ? known : name, NULL);
    if (!path) /* it is not on the disk, and so none of the user's */
        return;
    Inclusion inclusion = {.path = arena_format(reader->arena, "%s", path),
                           .name = name,
                           .skipped = unit_skipped(reader, file)};
    free(path);
    ARRAY_PUSH(reader->arena, &self->found, inclusion);
    ARRAY_PUSH(reader->arena, &self->files, file);
}

static void add_site(Arena *arena, Inclusion *inclusion, LoopSite site) {
    ARRAY_EACH (known, inclusion->loops)
        if (known->offset == site.offset) {
            known->is_used |= site.is_used;
            return;
        }
    ARRAY_PUSH(arena, &inclusion->loops, site);
}

static int offset_of(CXCursor cursor, CXFile *file) {
    unsigned offset;
    clang_getFileLocation(clang_getCursorLocation(cursor), file, NULL, NULL, &offset);
    return (int)offset;
}

static void note_loop(const Survey *self, const Definition *function, CXCursor cursor) {
    CXFile file;
    int offset = offset_of(cursor, &file);
    Inclusion *inclusion = inclusion_of(self, file);
    if (inclusion)
        add_site(self->reader->arena, inclusion, (LoopSite){offset, function->entity->is_reached});
}

static enum CXChildVisitResult visit_body(CXCursor cursor, CXCursor parent, CXClientData data) {
    Survey *self = data;
    Arena *arena = self->reader->arena;
    Definition *function = &ARRAY_LAST(self->definitions);
    CXCursor head = cursor_loop_head(arena, cursor, parent);
    if (!clang_Cursor_isNull(head)) {
        note_loop(self, function, head);
    } else if (cursor.kind == CXCursor_DeclRefExpr) {
        CXCursor callee = clang_getCursorReferenced(cursor);
        if (callee.kind == CXCursor_FunctionDecl)
            ARRAY_PUSH(arena, &function->callees, entity_of(self->reader, callee));
    }
    return CXChildVisit_Recurse;
}

static bool is_recursive(const Survey *self, const Definition *function) {
    Arena *scratch = arena_new();
    bool *is_reached = ARENA_NEW(scratch, bool, self->definitions.count);
    int start = (int)(function - self->definitions.items);
    Ints open = {0};
    ARRAY_PUSH(scratch, &open, start);
    while (open.count && !is_reached[start]) {
        const Definition *caller = &self->definitions.items[open.items[--open.count]];
        ARRAY_EACH (entity, caller->callees) {
            const Definition *callee = map_get(&self->by_entity, map_key(*entity));
            if (callee && !is_reached[callee - self->definitions.items]) {
                is_reached[callee - self->definitions.items] = true;
                ARRAY_PUSH(scratch, &open, (int)(callee - self->definitions.items));
            }
        }
    }
    bool result = is_reached[start];
    arena_delete(scratch);
    return result;
}

static void find_loops(Survey *self, Cursors declarations) {
    Reader *reader = self->reader;
    ARRAY_EACH (cursor, declarations) {
        if (cursor->kind != CXCursor_FunctionDecl || !clang_isCursorDefinition(*cursor) ||
            cursor_is_in_system_header(*cursor))
            continue;
        ARRAY_PUSH(reader->arena, &self->definitions,
                   (Definition){.cursor = *cursor, .entity = entity_of(reader, *cursor)});
        clang_visitChildren(*cursor, visit_body, self);
    }
    ARRAY_EACH (function, self->definitions)
        map_put(reader->arena, &self->by_entity, map_key(function->entity), function);
    ARRAY_EACH (function, self->definitions) {
        CXFile file;
        offset_of(function->cursor, &file);
        if (inclusion_of(self, file) && is_recursive(self, function))
            note_loop(self, function, function->cursor);
    }
}

Inclusions inclusions_find(Reader *self, Cursors declarations) {
    Survey survey = {.reader = self};
    clang_getInclusions(self->unit, note_file, &survey);
    if (survey.found.count)
        find_loops(&survey, declarations);
    for (int i = 0; self->damage && i < survey.found.count; i++) {
        size_t size = 0;
        clang_getFileContents(self->unit, survey.files.items[i], &size);
        Suspects suspects = suspects_find(self, declarations, survey.files.items[i], (int)size);
        ARRAY_EACH (suspect, suspects)
            add_site(self->arena, &survey.found.items[i], (LoopSite){suspect->span.start, true});
    }
    return survey.found;
}

void inclusions_add_site(Reader *self, CXFile file, int offset) {
    ARRAY_EACH (inclusion, self->code->inclusions)
        if (clang_File_isEqual(clang_getFile(self->unit, inclusion->name), file))
            add_site(self->arena, inclusion, (LoopSite){offset, true});
}
