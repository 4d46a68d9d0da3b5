#include "lsp/attempt.h"

#include "lsp/findings.h"

#include <string.h>

Attempt *attempt_new(const Site *site, Revision *revision, void (*on_answer)(void *),
                     void *context) {
    Arena *arena = arena_new();
    Attempt self = {.arena = arena,
                    .site = *site,
                    .posed_at = site->goal.span,
                    .revision = revision_retain(revision),
                    .on_answer = on_answer,
                    .context = context};
    if (site->goal.name)
        self.site.goal.name = arena_string(arena, site->goal.name, strlen(site->goal.name));
    return ARENA_COPY(arena, Attempt, &self, 1);
}

void attempt_drop(Attempt *self) {
    self->on_answer = NULL;
    if (self->job) {
        job_cancel(self->job);
        return;
    }
    if (self->answer)
        answer_delete(self->answer);
    revision_release(self->revision);
    arena_delete(self->arena);
}

static void take_answer(void *context, Answer *answer) {
    Attempt *self = context;
    self->job = NULL;
    self->answer = answer;
    if (self->on_answer)
        self->on_answer(self->context);
    else
        attempt_drop(self);
}

/* The first error, preferring one inside the goal. */
static const Diagnostic *obstacle(const Outline *outline, Span extent) {
    const Diagnostic *first = NULL;
    ARRAY_EACH (diagnostic, outline->diagnostics) {
        if (diagnostic->severity != SEVERITY_ERROR && strcmp(diagnostic->code, "c-error") != 0)
            continue;
        if (span_touches(extent, diagnostic->span.start))
            return diagnostic;
        first = first ? first : diagnostic;
    }
    return first;
}

static Answer *refusal(const Outline *outline, const Site *site) {
    Arena *arena = arena_new();
    Answer answer = {.arena = arena, .document = {.arena = arena, .headline = "Unknown"}};
    Document *document = &answer.document;
    const Diagnostic *error = obstacle(outline, site->extent);
    if (!error) {
        document->summary = "the compiler does not see this goal";
        document_paragraph(document, "The preprocessor skips this text, or it is no loop.");
    } else if (!span_is_set(error->span)) {
        document->summary = arena_format(arena, "%s", error->message);
        document_paragraph(document, "An error prevents the proof: %s", error->message);
    } else {
        const char *kind = strcmp(error->code, "c-error") == 0 ? "a compile error" : "an error";
        const char *place = words_place(arena, error->span);
        document->summary = arena_format(arena, "%s at %s prevents the proof", kind, place);
        document_paragraph(document, "Nothing is proved while there is %s at %s: %s", kind, place,
                           error->message);
        document_relate(document, error->span, "%s", error->message);
    }
    return ARENA_COPY(arena, Answer, &answer, 1);
}

void attempt_start(Attempt *self, Jobs *jobs, Revision *revision, Sites sites) {
    revision_retain(revision);
    revision_release(self->revision);
    self->revision = revision;
    self->posed_at = self->site.goal.span;
    Subject *subject = revision->subject;
    int question = sites_find(sites, &self->site);
    if (question < 0) {
        self->answer = refusal(&subject->outline, &self->site);
        return;
    }
    self->expect = subject->outline.questions.items[question].expect;
    self->job = jobs_prove(jobs, subject, question, take_answer, self);
}

GoalState attempt_state(const Attempt *self) {
    static const GoalState states[] = {[VERDICT_UNKNOWN] = STATE_UNKNOWN,
                                       [VERDICT_PROVED] = STATE_PROVED,
                                       [VERDICT_REFUTED] = STATE_REFUTED,
                                       [VERDICT_NO_FUNCTION] = STATE_NO_FUNCTION};
    if (!self)
        return STATE_IDLE;
    if (!self->answer)
        return STATE_RUNNING;
    return self->is_outdated ? STATE_OUTDATED : states[self->answer->verdict];
}

bool attempt_meets_expectation(const Attempt *self) {
    static const GoalState states[] = {[EXPECT_NOTHING] = STATE_COUNT,
                                       [EXPECT_PROVED] = STATE_PROVED,
                                       [EXPECT_REFUTED] = STATE_REFUTED,
                                       [EXPECT_NO_FUNCTION] = STATE_NO_FUNCTION,
                                       [EXPECT_UNKNOWN] = STATE_UNKNOWN};
    return self && attempt_state(self) == states[self->expect];
}

bool attempt_breaks_expectation(const Attempt *self) {
    return state_is_result(attempt_state(self)) && self->expect != EXPECT_NOTHING &&
           !attempt_meets_expectation(self);
}
