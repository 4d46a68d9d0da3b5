/* The promises of jobs/jobs.h that the command line does not use: cancelling and closing. */
#include "jobs/jobs.h"
#include "support/expect.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>

typedef struct {
    int calls;
    Ending ending;
    char title[80];
    Job *to_cancel; /* when this one ends */
} Outcome;

static Subject *subject;

static void on_read(void *context, Subject *read, Ending ending) {
    Outcome *outcome = context;
    outcome->calls++;
    outcome->ending = ending;
    EXPECT(subject_has_error(read) == (ending != ENDING_FINISHED));
    if (outcome->to_cancel)
        job_cancel(outcome->to_cancel);
}

static void on_proved(void *context, Answer *answer) {
    Outcome *outcome = context;
    outcome->calls++;
    outcome->ending = answer->ending;
    EXPECT(answer->verdict == VERDICT_UNKNOWN);
    (void)snprintf(outcome->title, sizeof outcome->title, "%s",
                   document_title(answer->arena, &subject->source, &answer->document));
    answer_delete(answer);
    if (outcome->to_cancel)
        job_cancel(outcome->to_cancel);
}

static Subject *new_subject(const char *text) {
    return subject_new("a.c", FILE_C, text, (int)strlen(text), (Settings){0}, (Settings){0});
}

enum { HANG, ANSWER };

static void test_cancelling(uv_loop_t *loop, Jobs *jobs) {
    /* With one worker the proofs wait for the first, but a reading does not. */
    Outcome running = {0};
    Outcome waiting = {0};
    Outcome later = {0};
    Outcome reading = {.to_cancel = jobs_prove(jobs, subject, HANG, on_proved, &running)};
    job_cancel(jobs_prove(jobs, subject, HANG, on_proved, &waiting));
    jobs_prove(jobs, subject, ANSWER, on_proved, &later);
    Subject *other = new_subject("");
    jobs_read(jobs, other, on_read, &reading);
    subject_release(other);
    EXPECT(waiting.calls == 0);
    uv_run(loop, UV_RUN_DEFAULT);
    EXPECT(running.calls == 1 && running.ending == ENDING_CANCELLED);
    EXPECT_STRING(running.title, "Unknown: cancelled");
    EXPECT(waiting.calls == 1 && waiting.ending == ENDING_CANCELLED);
    EXPECT(reading.calls == 1 && reading.ending == ENDING_FINISHED);
    EXPECT(later.calls == 1 && later.ending == ENDING_FINISHED);
    EXPECT_STRING(later.title, "Unknown: the worker process no idea");
}

static void test_closing(uv_loop_t *loop, Jobs *jobs) {
    Outcome outcomes[3] = {0};
    Subject *slow = new_subject("read hang\n");
    jobs_prove(jobs, subject, HANG, on_proved, &outcomes[0]);
    jobs_prove(jobs, subject, HANG, on_proved, &outcomes[1]);
    jobs_read(jobs, slow, on_read, &outcomes[2]);
    subject_release(slow);
    uv_run(loop, UV_RUN_NOWAIT);
    jobs_close(jobs);
    uv_run(loop, UV_RUN_DEFAULT);
    for (int i = 0; i < 3; i++)
        EXPECT(outcomes[i].calls == 1 && outcomes[i].ending == ENDING_CANCELLED);
}

int main(void) {
    uv_loop_t loop;
    uv_loop_init(&loop);
    Jobs *jobs = jobs_new(&loop, 1);
    subject = new_subject("hang\nno idea\n");
    Outcome read = {0};
    jobs_read(jobs, subject, on_read, &read);
    uv_run(&loop, UV_RUN_DEFAULT);
    EXPECT(read.calls == 1 && subject->outline.questions.count == 2);

    test_cancelling(&loop, jobs);
    test_closing(&loop, jobs);

    EXPECT(subject->references == 1);
    subject_release(subject);
    EXPECT(uv_loop_close(&loop) == 0);
    EXPECT(wait(NULL) == -1 && errno == ECHILD);
    return expect_summary();
}
