#include "lsp/buffer.h"

#include <string.h>

/* How long a parser may take, in milliseconds. Later parses reuse the first one's tree. */
enum { FIRST_PARSE_LIMIT = 500, REPARSE_LIMIT = 25 };

/* It outlives its buffer's interest, until the job's callback. */
typedef struct Reading {
    Arena *arena;
    Buffer *buffer; /* NULL once it is abandoned */
    Job *job;
} Reading;

Buffer *buffer_new(const Workshop *workshop, const Language *language, const char *uri,
                   const char *path) {
    Arena *arena = arena_new();
    Buffer self = {.arena = arena,
                   .workshop = workshop,
                   .uri = arena_string(arena, uri, strlen(uri)),
                   .path = arena_string(arena, path, strlen(path)),
                   .language = language,
                   .draft = draft_new()};
    return ARENA_COPY(arena, Buffer, &self, 1);
}

static void abandon_reading(Buffer *self) {
    if (!self->reading)
        return;
    self->reading->buffer = NULL;
    job_cancel(self->reading->job);
    self->reading = NULL;
}

void buffer_delete(Buffer *self) {
    abandon_reading(self);
    ARRAY_EACH (attempt, self->attempts)
        attempt_drop(*attempt);
    arena_delete(self->slots_arena);
    arena_delete(self->findings.arena);
    revision_release(self->last_read);
    revision_release(self->revision);
    ts_tree_delete(self->tree);
    draft_free(&self->draft);
    arena_delete(self->arena);
}

static void announce(void *buffer) {
    Buffer *self = buffer;
    self->has_news = true;
    self->workshop->on_change(self->workshop->context);
}

static void drop_attempt(Buffer *self, int index) {
    attempt_drop(self->attempts.items[index]);
    self->attempts.items[index] = self->attempts.items[--self->attempts.count];
}

static void fill_slots(Buffer *self) {
    arena_delete(self->slots_arena);
    self->slots_arena = arena_new();
    memset(&self->slots, 0, sizeof self->slots);
    Sites sites = findings_sites(self->slots_arena, &self->findings, &self->revision->syntax);
    ARRAY_EACH (site, sites)
        ARRAY_PUSH(self->slots_arena, &self->slots, (Slot){*site, NULL});
    ARRAY_EACH (attempt, self->attempts) {
        int index = sites_find(sites, &(*attempt)->site);
        if (index >= 0 && !((*attempt)->is_outdated && self->slots.items[index].attempt))
            self->slots.items[index].attempt = *attempt;
    }
    announce(self);
}

/* Brings each attempt to the present revision, and to the present headers. */
static void follow_attempts(Buffer *self) {
    const Revision *compared = NULL;
    bool is_alike = false;
    for (int i = self->attempts.count - 1; i >= 0; i--) {
        Attempt *attempt = self->attempts.items[i];
        if (attempt->revision != compared)
            is_alike = revision_is_alike(attempt->revision, self->revision);
        compared = attempt->revision;
        attempt->is_outdated = !is_alike || attempt->is_void;
        Span *span = &attempt->site.goal.span;
        if (is_alike)
            *span = revision_move(&(RevisionPair){attempt->revision, self->revision},
                                  attempt->posed_at);
        else if (span->start < 0 || !draft_follow(&self->draft, span))
            *span = (Span){-1, -1};
        if (attempt->is_outdated && !attempt->answer) {
            compared = NULL;
            drop_attempt(self, i);
        }
    }
}

static bool is_waiting(const Attempt *attempt) {
    return !attempt->job && !attempt->answer;
}

static bool have_same_bytes(const char *a, int a_length, const char *b, int b_length) {
    return a_length == b_length && (!a_length || memcmp(a, b, (size_t)a_length) == 0);
}

/* One text read with one set of settings gives another program only if other files changed. */
static bool headers_have_changed(Revision *before, Revision *after) {
    const Outline *old = &before->subject->outline;
    const Outline *new = &after->subject->outline;
    return have_same_bytes(before->source->bytes, before->source->length, after->source->bytes,
                           after->source->length) &&
           revision_is_alike(before, after) &&
           !have_same_bytes(old->program, old->program_length, new->program, new->program_length);
}

static void take_reading(Buffer *self) {
    if (self->last_read && headers_have_changed(self->last_read, self->revision)) {
        ARRAY_EACH (attempt, self->attempts)
            (*attempt)->is_void = !is_waiting(*attempt);
        follow_attempts(self);
    }
    revision_release(self->last_read);
    self->last_read = revision_retain(self->revision);
    if (self->language->has_front_end) {
        arena_delete(self->findings.arena);
        self->findings = findings_of(self->revision);
    }
    Sites sites = outline_sites(self->slots_arena, &self->revision->subject->outline);
    ARRAY_EACH (attempt, self->attempts)
        if (is_waiting(*attempt))
            attempt_start(*attempt, self->workshop->jobs, self->revision, sites);
    fill_slots(self);
}

static void on_read(void *context, Subject *subject, Ending ending) {
    (void)subject;
    (void)ending;
    Buffer *self = ((Reading *)context)->buffer;
    arena_delete(((Reading *)context)->arena);
    if (!self)
        return;
    self->reading = NULL;
    take_reading(self);
}

static void start_reading(Buffer *self) {
    Arena *arena = arena_new();
    self->reading = ARENA_NEW(arena, Reading, 1);
    *self->reading = (Reading){.arena = arena, .buffer = self};
    self->reading->job =
        jobs_read(self->workshop->jobs, self->revision->subject, on_read, self->reading);
}

static void reparse(Buffer *self, const Source *source) {
    TSTree *edited = self->tree;
    if (edited) {
        TSInputEdit edit = tree_edit_between(self->revision->source, source);
        ts_tree_edit(edited, &edit);
    }
    self->tree =
        self->language->parse(source, edited, self->revision ? REPARSE_LIMIT : FIRST_PARSE_LIMIT);
    ts_tree_delete(edited);
}

void buffer_revise(Buffer *self) {
    const Source *text = &self->draft.source;
    Subject *subject = subject_new(self->path, self->language->kind, text->bytes, text->length,
                                   self->workshop->settings, (Settings){0});
    if (self->is_edited || !self->tree)
        reparse(self, &subject->source);
    abandon_reading(self);
    revision_release(self->revision);
    self->revision = revision_new(self->language, subject, self->tree);
    findings_follow(&self->findings, &self->draft);
    follow_attempts(self);
    draft_forget_edits(&self->draft);
    self->is_edited = false;
    fill_slots(self);
    ARRAY_EACH (attempt, self->attempts)
        if (is_waiting(*attempt) && !self->reading)
            start_reading(self);
}

/* A subject is read once, so a second reading needs a revision of its own. */
static void read_afresh(Buffer *self) {
    if (self->last_read == self->revision)
        buffer_revise(self);
    if (!self->reading)
        start_reading(self);
}

void buffer_read(Buffer *self, bool again) {
    if (!self->language->has_front_end)
        return;
    if (again)
        buffer_revise(self);
    if (self->last_read != self->revision && !self->reading)
        start_reading(self);
}

/* Drops the attempts that no slot holds. */
static void drop_strays(Buffer *self) {
    for (int i = self->attempts.count - 1; i >= 0; i--) {
        bool is_held = false;
        ARRAY_EACH (slot, self->slots)
            is_held = is_held || slot->attempt == self->attempts.items[i];
        if (!is_held)
            drop_attempt(self, i);
    }
}

static Slot *own_slot(Buffer *self, const Slot *slot) {
    return &self->slots.items[slot - self->slots.items];
}

void buffer_prove(Buffer *self, SlotList slots) {
    bool has_started = false;
    ARRAY_EACH (listed, slots) {
        Slot *slot = own_slot(self, *listed);
        if (attempt_state(slot->attempt) == STATE_RUNNING)
            continue;
        slot->attempt = attempt_new(&slot->site, self->revision, announce, self);
        ARRAY_PUSH(self->arena, &self->attempts, slot->attempt);
        has_started = true;
    }
    if (!has_started)
        return;
    drop_strays(self);
    read_afresh(self);
    announce(self);
}

void buffer_cancel(Buffer *self, SlotList slots) {
    ARRAY_EACH (listed, slots)
        if (attempt_state((*listed)->attempt) == STATE_RUNNING)
            own_slot(self, *listed)->attempt = NULL;
    drop_strays(self);
    announce(self);
}

Document buffer_result(Arena *arena, const Buffer *self, const Slot *slot) {
    RevisionPair pair = {slot->attempt->revision, self->revision};
    if (pair.from == pair.to)
        return slot->attempt->answer->document;
    return document_move(arena, &slot->attempt->answer->document, revision_move, &pair);
}
