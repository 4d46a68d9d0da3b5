/* The format `latex`: a whole document, from which each result can also be cut and pasted. */
#include "cli/output.h"

static void show_start(Output *self) {
    text_add(&self->text, "\\documentclass{article}\n"
                          "\\usepackage{amssymb,array,longtable}\n"
                          "\\setlength{\\parindent}{0pt}\n"
                          "\\setlength{\\parskip}{1ex}\n"
                          "\\begin{document}\n"
                          "\\raggedright\n");
}

static void show_outline(Output *self, const Subject *subject) {
    Arena *arena = self->text.arena;
    const char *path = words_code(arena, output_heading(self, subject));
    text_format(&self->text, "\n\\section*{%s}\n", words_latex(arena, &subject->source, path));
    Remarks remarks = output_remarks(self, subject);
    ARRAY_EACH (remark, remarks) {
        const Diagnostic *diagnostic = remark->diagnostic;
        text_format(&self->text, "\nLine %d, %s: %s\n",
                    source_line(remark->source, diagnostic->span.start),
                    severity_name(diagnostic->severity),
                    words_latex(arena, remark->source, diagnostic->message));
    }
}

static void show_finding(Output *self, const Finding *finding) {
    Arena *arena = self->text.arena;
    const Source *source = &finding->subject->source;
    GoalSite site = finding_site(finding);
    text_format(&self->text, "\n\\subsection*{Line %d: %s}\n%s",
                source_line(site.source, site.span.start),
                words_latex(arena, source, output_verdict(self, finding)),
                document_latex(arena, source, &finding->answer->document));
}

static void show_end(Output *self) {
    text_add(&self->text, "\n\\end{document}\n");
}

const OutputFormat latex_output = {
    .start = show_start, .outline = show_outline, .finding = show_finding, .end = show_end};
