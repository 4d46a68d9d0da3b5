#include "jobs/twins.h"

#include <string.h>

static void merge_diagnostics(Arena *arena, Diagnostics *self, Diagnostics other, int entry) {
    ARRAY_EACH (diagnostic, other) {
        bool is_known = false;
        ARRAY_EACH (known, *self)
            is_known |= known->span.start == diagnostic->span.start &&
                        known->severity == diagnostic->severity &&
                        !strncmp(known->message, diagnostic->message, strlen(diagnostic->message));
        if (is_known)
            continue;
        ARRAY_PUSH(arena, self, *diagnostic);
        ARRAY_LAST(*self).message = arena_format(
            arena, "%s (with entry %d for this file in the database)", diagnostic->message, entry);
    }
}

/* A macro may make several loops at one place. */
static Question *twin_of(Questions questions, const Question *question, int build) {
    ARRAY_EACH (known, questions)
        if (known->build != build && !known->twins[build] &&
            known->goal.kind == question->goal.kind &&
            known->goal.span.start == question->goal.span.start &&
            known->property_span.start == question->property_span.start)
            return known;
    return NULL;
}

static void merge_included(Arena *arena, IncludedFiles *self, const Included *other) {
    ARRAY_EACH (known, *self) {
        if (strcmp(known->file.path, other->file.path) != 0)
            continue;
        ARRAY_UNSHARE(arena, known->file.loops);
        ARRAY_EACH (site, other->file.loops) {
            LoopSite *same = NULL;
            ARRAY_EACH (each, known->file.loops)
                same = each->offset == site->offset ? each : same;
            if (same)
                same->is_used |= site->is_used;
            else
                ARRAY_PUSH(arena, &known->file.loops, *site);
        }
        return;
    }
    ARRAY_PUSH(arena, self, *other);
}

void twins_merge_outline(Arena *arena, Outline *self, Outline other, int build, int entry) {
    merge_diagnostics(arena, &self->diagnostics, other.diagnostics, entry);
    merge_diagnostics(arena, &self->property_diagnostics, other.property_diagnostics, entry);
    ARRAY_EACH (included, other.included)
        merge_included(arena, &self->included, included);
    ARRAY_EACH (question, other.questions) {
        Question *twin = twin_of(self->questions, question, build);
        question->build = build;
        if (!twin) {
            ARRAY_PUSH(arena, &self->questions, *question);
            continue;
        }
        twin->twins[build] = question->number + 1;
        twin->has_twins = true;
        if (question->candidate_count > twin->candidate_count)
            twin->candidate_count = question->candidate_count;
        twin->own_fingerprint = twin->fingerprint =
            digest_of((Digest[]){twin->fingerprint, question->fingerprint}, 2 * sizeof(Digest));
    }
}

/* The higher, the more the user needs to see it. */
static int weight_of(const Question *question, const Result *result) {
    if (result->verdict == VERDICT_UNKNOWN)
        return 1;
    return result->verdict == question_expected_verdict(question) ? 0 : 2;
}

void twins_merge_result(Arena *arena, const Question *question, Result *self, Result other) {
    if (weight_of(question, &other) > weight_of(question, self)) {
        *self = other;
    } else if (self->verdict == VERDICT_PROVED && other.verdict == VERDICT_PROVED) {
        self->is_unreached &= other.is_unreached;
        self->iteration_bound = NULL;
        ARRAY_EACH (assumption, other.assumptions)
            assumptions_add(arena, &self->assumptions, *assumption);
    }
}
