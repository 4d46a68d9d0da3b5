#include "cli/output.h"

#include "report/result.h"

#include <string.h>

Remarks output_remarks(Output *self, const Subject *subject) {
    Remarks remarks = {0};
    const char *property = self->options->property ? self->options->property : "<ltl>";
    ARRAY_EACH (diagnostic, subject->outline.property_diagnostics)
        ARRAY_PUSH(self->text.arena, &remarks, (Remark){diagnostic, property, subject->property});
    ARRAY_EACH (diagnostic, subject->outline.diagnostics)
        ARRAY_PUSH(self->text.arena, &remarks,
                   (Remark){diagnostic, subject->path, &subject->source});
    return remarks;
}

const char *output_path(Output *self, const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>"
                                  : printable(self->text.arena, path, (int)strlen(path));
}

const char *output_verdict(Output *self, const Finding *finding) {
    Arena *arena = self->text.arena;
    const Question *question = finding->question;
    Text words = {.arena = arena};
    text_add(&words, finding->answer->document.headline);
    if (question->goal.name)
        text_format(&words, " (%s)", words_code(arena, question->goal.name));
    if (question->expect == EXPECT_NOTHING)
        return text_string(&words);
    if (finding->standing == STANDING_PASSED)
        text_add(&words, ", as expected");
    else if (finding->answer->stops_undefined)
        text_add(&words, ", but the file expects an endless run");
    else if (finding->standing == STANDING_FAILED)
        text_format(&words, ", but the file expects %s",
                    verdict_name(question_expected_verdict(question)));
    return text_string(&words);
}
