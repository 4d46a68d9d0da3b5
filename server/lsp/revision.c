#include "lsp/revision.h"

#include "clang/file_stamp.h"

#include <stddef.h>
#include <string.h>

Revision *revision_new(const Language *language, Subject *subject, const TSTree *tree) {
    Arena *arena = arena_new();
    Revision self = {.arena = arena,
                     .references = 1,
                     .language = language,
                     .subject = subject,
                     .source = &subject->source,
                     .syntax = language->analyse(arena, &subject->source, tree)};
    return ARENA_COPY(arena, Revision, &self, 1);
}

Revision *revision_retain(Revision *self) {
    self->references++;
    return self;
}

void revision_release(Revision *self) {
    if (!self || --self->references)
        return;
    subject_release(self->subject);
    arena_delete(self->arena);
}

static const Essence *essence_of(Revision *self) {
    if (!self->essence) {
        Essence essence = self->language->essence(self->arena, self->source);
        self->essence = ARENA_COPY(self->arena, Essence, &essence, 1);
    }
    return self->essence;
}

static bool is_limit(const Option *option) {
    return option->offset == offsetof(Options, timeout) ||
           option->offset == offsetof(Options, memory) || option->offset == offsetof(Options, jobs);
}

static const Setting *skip_limits(const Setting *setting, Settings all) {
    while (setting && setting < all.items + all.count && is_limit(setting->option))
        setting++;
    return setting && setting < all.items + all.count ? setting : NULL;
}

static bool are_same_but_for_limits(Settings a, Settings b) {
    const Setting *left = skip_limits(a.items, a);
    const Setting *right = skip_limits(b.items, b);
    while (left && right && left->option == right->option &&
           strcmp(left->value, right->value) == 0) {
        left = skip_limits(left + 1, a);
        right = skip_limits(right + 1, b);
    }
    return !left && !right;
}

bool revision_has_same_settings(const Revision *first, const Revision *second) {
    return are_same_but_for_limits(first->subject->editor, second->subject->editor) &&
           are_same_but_for_limits(first->subject->project.settings,
                                   second->subject->project.settings);
}

bool revision_is_alike(Revision *a, Revision *b) {
    return a == b || (revision_has_same_settings(a, b) &&
                      (!a->syntax.meaning || strcmp(a->syntax.meaning, b->syntax.meaning) == 0) &&
                      essence_equal(essence_of(a), essence_of(b)));
}

bool file_read_is_same(const FileRead *a, const FileRead *b) {
    return strcmp(a->stamp, b->stamp) == 0 &&
           (file_stamp_is_regular(a->stamp) || strcmp(a->path, b->path) == 0);
}

bool revision_has_read(const Revision *self, const FileRead *file) {
    ARRAY_EACH (read, self->subject->outline.files)
        if (file_read_is_same(read, file))
            return strcmp(file->path, self->subject->path) != 0;
    return false;
}

bool revision_has_changed_files(const Revision *self) {
    Arena *arena = arena_new();
    bool has_changed = false;
    ARRAY_EACH (file, self->subject->outline.files)
        has_changed = has_changed || (strcmp(file->path, self->subject->path) != 0 &&
                                      strcmp(file->stamp, file_stamp(arena, file->path)) != 0);
    arena_delete(arena);
    return has_changed;
}

Passage passage_between(Revision *from, Revision *to) {
    return (Passage){.likeness = essence_compare(essence_of(from), essence_of(to))};
}

Passage passage_between_alike(Revision *from, Revision *to) {
    return (Passage){
        .likeness = {essence_of(from), essence_of(to), essence_of(from)->key.length, 0}};
}

Span passage_move(void *passage, Span span) {
    Passage *self = passage;
    if (likeness_move(&self->likeness, &span))
        return span;
    self->has_failed = true;
    return (Span){0};
}
