/* A stand-in for the readers and the prover, to bring about what they should never do.
 * Each line of a file is a goal, and says what its worker does. A first line that starts with
 * "read " says the same of the worker that reads the file. */
#include "jobs/decide.h"
#include "scripted_nuances.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool starts_with(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0;
}

static int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

/* Returns what to say of the worker, if it returns at all. */
static const char *obey(Arena *arena, const char *order) {
    if (starts_with(order, "abort"))
        abort();
    if (starts_with(order, "kill"))
        (void)raise(SIGKILL);
    if (starts_with(order, "vanish"))
        _exit(EXIT_SUCCESS);
    if (starts_with(order, "exhaust"))
        exit_out_of_memory();
    if (starts_with(order, "descriptors"))
        return arena_format(arena, "%d descriptors", open_descriptors());
    if (starts_with(order, "print") && write(STDOUT_FILENO, "noise", 5) == 5)
        return "printed";
    while (starts_with(order, "hang"))
        pause();
    while (starts_with(order, "grow"))
        memset(arena_alloc(arena, 1, 1 << 20), 1, 1 << 20);
    return arena_string(arena, order, strcspn(order, "\n"));
}

Outline decide_outline(Arena *arena, const Options *options, const Subject *subject) {
    (void)options;
    const Source *source = &subject->source;
    Outline outline = {0};
    if (starts_with(source->bytes, "read "))
        obey(arena, source->bytes + strlen("read "));
    Expectation expect = strstr(source->bytes, "expect unknown") ? EXPECT_UNKNOWN : EXPECT_NOTHING;
    for (int line = 1; line < source->line_starts.count; line++) {
        Span span = source_line_span(source, line);
        bool is_endless =
            memmem(source->bytes + span.start, (size_t)(span.end - span.start), " endless", 8);
        ARRAY_PUSH(arena, &outline.questions,
                   (Question){.goal = {.kind = GOAL_LOOP, .span = span},
                              .expect = is_endless ? EXPECT_REFUTED : expect});
    }
    return outline;
}

Result decide_question(Arena *arena, Budget *budget, Log *log, const Options *options,
                       const Subject *subject, const Question *question) {
    (void)options;
    (void)budget;
    log_step(log, "started");
    const char *order = subject->source.bytes + question->goal.span.start;
    Result nuanced;
    if (scripted_nuance(arena, order, question->goal.span, &nuanced))
        return nuanced;
    /* To explain this verdict would take more memory than there is. */
    static const Loop impossible = {.paths.count = -1};
    if (starts_with(order, "inexplicable"))
        return (Result){.verdict = VERDICT_NO_FUNCTION,
                        .reason = {.kind = REASON_NO_FUNCTION,
                                   .algorithm = ALGORITHM_LINEAR,
                                   .domain = DOMAIN_INTEGERS},
                        .loop = &impossible};
    if (starts_with(order, "shrug"))
        return (Result){.reason = {.kind = REASON_TOO_MANY_PATHS}};
    if (starts_with(order, "reject"))
        return (Result){.reason = {.kind = REASON_CHECK_FAILED, .subject = "it is a proof"}};
    if (starts_with(order, "tire"))
        return (Result){.reason = {.kind = REASON_CHECK_GAVE_UP, .subject = "it is a proof"}};
    return (Result){.reason = {.kind = REASON_WORKER_FAULT, .subject = obey(arena, order)}};
}
