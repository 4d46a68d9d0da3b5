/* The format `text` for a project: one line for each thing that is wrong, the gravest first, and
 * then the counts. What passes, is accepted or is in the baseline is only counted. */
#include "cli/output.h"
#include "report/terminal.h"

/* Takes the text that is about to be printed, and keeps it for the end. */
static void hold_back(Output *self, Rank rank) {
    ARRAY_PUSH(self->arena, &self->lines[rank],
               arena_format(self->arena, "%s", text_string(&self->text)));
    self->text = (Text){.arena = self->text.arena};
}

static void note_outline(Output *self, const Subject *subject) {
    Remarks remarks = output_remarks(self, subject);
    ARRAY_EACH (remark, remarks) {
        terminal_diagnostic_line(&self->text, self->style, output_path(self, remark->path),
                                 remark->source, remark->diagnostic);
        hold_back(self, subject_has_error(subject) ? RANK_ERROR : RANK_WARNING);
    }
}

static Rank rank_of(const Finding *finding) {
    if (finding->standing == STANDING_PASSED)
        return RANK_WARNING;
    if (finding->answer->nuance == NUANCE_THROUGH)
        return RANK_CONSEQUENCE;
    if (finding->kind == PROBLEM_WAITS)
        return RANK_WAIT;
    if (finding->standing == STANDING_FAILED)
        return RANK_FAULT;
    return finding->answer->nuance == NUANCE_CONDITIONAL ? RANK_CONDITIONAL : RANK_UNKNOWN;
}

static void note_finding(Output *self, const Finding *finding) {
    bool is_in_order = finding->standing == STANDING_PASSED && !finding->answer->has_warning;
    if (is_in_order || finding->excuse == EXCUSE_ACCEPTED || finding->excuse == EXCUSE_KNOWN)
        return;
    text_output_headline(self, finding, true);
    hold_back(self, rank_of(finding));
}

static void show_report(Output *self) {
    for (Rank rank = 0; rank < RANK_COUNT; rank++) {
        ARRAY_EACH (line, self->lines[rank])
            text_add(&self->text, *line);
        self->items += self->lines[rank].count;
    }
    bool has_lines = self->items > 0;
    text_output_summary(self);
    if (has_lines && self->is_proving)
        text_format(&self->text, "%s\n",
                    terminal_words(self->text.arena, NULL, "`--verbose` explains each result.",
                                   self->style));
}

const OutputFormat project_output = {
    .outline = note_outline, .finding = note_finding, .end = show_report};
