#include "lsp/buffer.h"

#include <string.h>

/* How long a parser may take, in milliseconds: a little for a keystroke, more for more new text. */
enum { LEAST_PARSE_TIME = 25, MOST_PARSE_TIME = 500, BYTES_PER_MILLISECOND = 500 };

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
    if (self->reading)
        reading_abandon(self->reading);
    self->reading = NULL;
}

void buffer_delete(Buffer *self) {
    abandon_reading(self);
    ARRAY_EACH (attempt, self->attempts)
        attempt_drop(*attempt);
    arena_delete(self->slots_arena);
    arena_delete(self->findings.arena);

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

/* A proof of older text is of no use, so it is not waited for. */
static void drop_superseded(Buffer *self) {
    for (int i = self->attempts.count - 1; i >= 0; i--)
        if (self->attempts.items[i]->is_outdated && !self->attempts.items[i]->answer)
            drop_attempt(self, i);
}

/* Brings each attempt to the present revision. */
static void follow_attempts(Buffer *self) {
    const Revision *compared = NULL;
    bool is_alike = false;
    for (int i = 0; i < self->attempts.count; i++) {
        Attempt *attempt = self->attempts.items[i];
        if (attempt->revision != compared)
            is_alike = revision_is_alike(attempt->revision, self->revision);
        compared = attempt->revision;
        attempt->is_outdated = !is_alike || attempt->is_void;
        Span *span = &attempt->site.goal.span;
        if (is_alike) {
            Passage passage = passage_between_alike(attempt->revision, self->revision);
            *span = passage_move(&passage, attempt->posed_at);
        } else if (span->start < 0 || !draft_follow(&self->draft, span)) {
            *span = (Span){-1, -1};
        }
    }
    drop_superseded(self);
}

static bool is_waiting(const Attempt *attempt) {
    return !attempt->job && !attempt->answer;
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

static void add_attempt(Buffer *self, Slot *slot) {
    slot->attempt = attempt_new(&slot->site, self->revision, announce, self);
    ARRAY_PUSH(self->arena, &self->attempts, slot->attempt);
}

/* `posed` are the sites of the outline. A goal that an error blocks is left alone. */
static void prove_the_rest(Buffer *self, Sites posed) {
    ARRAY_EACH (slot, self->slots) {
        GoalKind kind = slot->site.goal.kind;
        bool is_open = !slot->attempt || slot->attempt->is_outdated;
        bool is_wanted = self->rest == SCOPE_ALL ? slot->attempt || buffer_invites(self, kind)
                                                 : kind == GOAL_LOOP;
        if (is_open && is_wanted && sites_find(posed, &slot->site) >= 0) {
            add_attempt(self, slot);
            attempt_start(slot->attempt, self->workshop->jobs, self->revision, posed);
        }
    }
    drop_strays(self);
    self->rest = SCOPE_NONE;
}

static void take_reading(Buffer *self) {
    self->is_read = true;
    arena_delete(self->findings.arena);
    self->findings = findings_of(self->revision);
    Sites sites = outline_sites(self->revision->arena, &self->revision->subject->outline);
    ARRAY_EACH (attempt, self->attempts) {
        if (is_waiting(*attempt))
            attempt_start(*attempt, self->workshop->jobs, self->revision, sites);
        else if (self->language->has_front_end)
            attempt_review(*attempt, self->revision, sites);
    }
    drop_superseded(self);
    fill_slots(self);
    if (self->rest != SCOPE_NONE)
        prove_the_rest(self, sites);
}

static void on_read(void *context, Subject *subject, Ending ending) {
    (void)subject;
    (void)ending;
    Buffer *self = context;
    self->reading = NULL;
    take_reading(self);
}

static void start_reading(Buffer *self) {
    self->reading =
        readings_start(self->workshop->readings, self->revision->subject, on_read, self);
}

static void reparse(Buffer *self, const Source *source) {
    static const Source empty = {.bytes = ""};
    TSTree *edited = self->tree;
    TSInputEdit edit = tree_edit_between(self->revision ? self->revision->source : &empty, source);
    if (edited)
        ts_tree_edit(edited, &edit);
    int time =
        LEAST_PARSE_TIME + (int)(edit.new_end_byte - edit.start_byte) / BYTES_PER_MILLISECOND;
    self->tree =
        self->language->parse(source, edited, time < MOST_PARSE_TIME ? time : MOST_PARSE_TIME);
    ts_tree_delete(edited);
}

void buffer_revise(Buffer *self) {
    const Source *text = &self->draft.source;
    Subject *subject = subject_new(self->path, self->language->kind, text->bytes, text->length,
                                   self->workshop->settings, (Settings){0});
    self->goal = subject_options(subject->arena, subject).goal;
    if (self->is_edited || !self->tree)
        reparse(self, &subject->source);
    abandon_reading(self);
    revision_release(self->revision);
    self->revision = revision_new(self->language, subject, self->tree);
    if (self->is_edited && !self->language->has_front_end)
        self->findings.diagnostics.count = 0; /* any edit may overturn what a solver found */
    findings_follow(&self->findings, &self->draft);
    follow_attempts(self);
    draft_forget_edits(&self->draft);
    if (self->is_edited)
        self->rest = SCOPE_NONE;
    self->is_edited = self->is_read = false;
    fill_slots(self);
    ARRAY_EACH (attempt, self->attempts)
        if (is_waiting(*attempt) && !self->reading)
            start_reading(self);
}

/* A subject is read once, so a second reading needs a revision of its own. */
static void read_afresh(Buffer *self) {
    if (self->is_read)
        buffer_revise(self);
    if (!self->reading)
        start_reading(self);
}

void buffer_read(Buffer *self) {
    if (!self->is_read && !self->reading)
        start_reading(self);
}

/* A verdict may be older than the last reading, which an undo then brings back. */
static bool void_verdicts(Buffer *self) {
    const Revision *checked = NULL;
    bool has_changed = false;
    bool has_voided = false;
    ARRAY_EACH (each, self->attempts) {
        Attempt *attempt = *each;
        if (attempt->is_void || !attempt_has_evidence(attempt))
            continue;
        if (attempt->revision != checked)
            has_changed = revision_has_changed_files(attempt->revision);
        checked = attempt->revision;
        attempt->is_void = has_changed;
        has_voided |= has_changed;
    }
    return has_voided;
}

bool buffer_follow_files(Buffer *self) {
    bool shows_something = self->attempts.count || self->findings.diagnostics.count;
    if (!void_verdicts(self) && !project_file_has_changed(&self->revision->subject->project) &&
        !(shows_something && self->is_read && revision_has_changed_files(self->revision)))
        return false;
    buffer_revise(self);
    buffer_read(self);
    return true;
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
        add_attempt(self, slot);
        has_started = true;
    }
    if (!has_started)
        return;
    drop_strays(self);
    read_afresh(self);
    announce(self);
}

void buffer_prove_the_rest(Buffer *self, Scope scope) {
    self->rest = scope > self->rest ? scope : self->rest;
    read_afresh(self);
}

void buffer_cancel(Buffer *self, SlotList slots) {
    self->rest = SCOPE_NONE;
    ARRAY_EACH (listed, slots)
        if (attempt_state((*listed)->attempt) == STATE_RUNNING)
            own_slot(self, *listed)->attempt = NULL;
    drop_strays(self);
    announce(self);
}

bool buffer_invites(const Buffer *self, GoalKind kind) {
    if (self->language->kind != FILE_C)
        return true;
    GoalChoice choice = self->goal;
    if (kind == GOAL_TERMINATION)
        return choice == GOALS_TERMINATION;
    return choice == GOALS_AUTO || choice == (kind == GOAL_LTL ? GOALS_LTL : GOALS_LOOPS);
}

bool slot_is_main(const Buffer *buffer, const Slot *slot) {
    return buffer->language->kind == FILE_C && slot->site.goal.kind == GOAL_TERMINATION;
}

const char *buffer_unsaved_words(Arena *arena, const Buffer *self, const Slot *slot) {
    Strings names = {0};
    ARRAY_EACH (file, self->workshop->unsaved)
        if (state_is_result(attempt_state(slot->attempt)) &&
            revision_has_read(slot->attempt->revision, file))
            ARRAY_PUSH(arena, &names, words_code(arena, basename(file->path)));
    return names.count ? words_list(arena, names) : NULL;
}

Document buffer_result(Arena *arena, const Buffer *self, const Slot *slot) {
    const Attempt *attempt = slot->attempt;
    Document result = attempt->answer->document;
    if (attempt->revision != self->revision) {
        Passage passage = passage_between_alike(attempt->revision, self->revision);
        result = document_move(arena, &result, passage_move, &passage);
    }
    const char *unsaved = buffer_unsaved_words(arena, self, slot);
    if (unsaved)
        result.headline =
            arena_format(arena, "%s, without the unsaved changes to %s", result.headline, unsaved);
    return result;
}

Document buffer_glossed_result(Arena *arena, const Buffer *self, const Slot *slot) {
    const Document *result =
        state_is_result(attempt_state(slot->attempt)) ? &slot->attempt->answer->document : NULL;
    return result && (result->glosses.count || result->suggestions.count)
               ? buffer_result(arena, self, slot)
               : (Document){0};
}
