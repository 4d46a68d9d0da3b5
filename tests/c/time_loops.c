/* Decides each loop of a C file as `--goal loops` does, and prints a row for it: the place,
 * the verdict, the processor time in milliseconds and the reason. The limit counts work, so the
 * verdicts do not depend on the machine's load.
 *
 *     time_loops MILLISECONDS FILE [CLANG_FLAG...] */
#include "base/words.h"
#include "c/abstract/lower.h"
#include "c/read/read.h"
#include "prove/program.h"
#include "report/reason.h"
#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void decide(Arena *arena, const Source *source, const Program *program, int loop,
                   int64_t work) {
    static const char *const verdicts[] = {"unknown", "proved", "refuted"};
    Options options = options_default();
    Budget unlimited = budget_new(0);
    Budget budget = budget_part(&unlimited, work);
    clock_t start = clock();
    Result result = prove_program(arena, &budget, NULL, &options, program, GOAL_LOOP, loop);
    printf("%s\t%.1f\t%s\n", verdicts[result.verdict],
           1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC,
           result.verdict    ? ""
           : result.apparent ? "the answer says what it depends on"
                             : words_plain(arena, source, reason_words(arena, &result.reason)));
}

int main(int argument_count, char **arguments) {
    if (argument_count < 3)
        return 2;
    Arena *arena = arena_new();
    Text text = file_read(arena, arguments[2]);
    CRequest request = {.path = arguments[2], .text = text.bytes, .length = text.length};
    for (int i = 3; i < argument_count; i++)
        ARRAY_PUSH(arena, &request.flags, arguments[i]);
    Code code = c_read(arena, &request);
    Program program = program_lower(arena, &code, rules_default());
    Source source = source_new(arena, text.bytes, text.length);
    for (int i = 0; i < program.loops.count; i++) {
        printf("%s:%d\t", request.path, source_line(&source, program.loops.items[i].span.start));
        (void)fflush(stdout);
        if (fork() == 0) {
            decide(arena, &source, &program, i,
                   strtol(arguments[1], NULL, 10) * WORK_PER_MILLISECOND);
            (void)fflush(stdout);
            _exit(EXIT_SUCCESS);
        }
        int status;
        if (wait(&status) < 0 || status != 0)
            printf("crashed\t0\t\n");
    }
    arena_delete(arena);
    return EXIT_SUCCESS;
}
