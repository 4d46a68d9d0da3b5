/* The format `html`: one page with every result and its pictures. */
#include "cli/output.h"
#include "report/page.h"
#include "report/result.h"

static void show_outline(Output *self, const Subject *subject) {
    const char *path = output_heading(self, subject);
    if (!self->items++)
        page_start(&self->text, self->file_count == 1 ? path : "Dwindle");
    page_add_file(&self->text, path);
    Remarks remarks = output_remarks(self, subject);
    ARRAY_EACH (remark, remarks)
        page_add_diagnostic(&self->text, remark->source, remark->diagnostic);
}

static void show_finding(Output *self, const Finding *finding) {
    const Subject *subject = finding->subject;
    Document document = finding->answer->document;
    if (finding->question->expect != EXPECT_NOTHING || finding->novelty)
        document.headline = output_verdict(self, finding);
    page_add_result(&self->text, &subject->source, verdict_name(finding->answer->verdict),
                    subject_goal_words(self->text.arena, subject->kind, &finding->question->goal),
                    &document);
}

static void show_end(Output *self) {
    if (!self->items)
        page_start(&self->text, "Dwindle");
    page_end(&self->text);
}

const OutputFormat html_output = {
    .outline = show_outline, .finding = show_finding, .end = show_end};
