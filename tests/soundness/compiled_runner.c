/* Runs programs that were compiled together, each in a process with a limit on its processor time.
 * A line of input has a program's number, the limit in milliseconds, and pairs of inputs. The line
 * of output says "hangs" or "breaks" and with which pair, or else "passes". A crash passes. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_BROKEN = 77, LONGEST_LINE = 4096 };

extern int (*const PROGRAMS[])(void);
int __VERIFIER_nondet_int(void); // NOLINT(bugprone-reserved-identifier)
void property_breaks(void);

static int inputs[2];

int __VERIFIER_nondet_int(void) {
    static int next;
    return inputs[next++];
}

void property_breaks(void) {
    _exit(STATUS_BROKEN);
}

static void end_quietly(int number) {
    _exit(number);
}

static const char *failure_of(long program, long limit) {
    pid_t child = fork();
    if (!child) {
        struct itimerval timer = {.it_value = {limit / 1000, limit % 1000 * 1000}};
        signal(SIGSEGV, end_quietly);
        setitimer(ITIMER_VIRTUAL, &timer, NULL);
        _exit(PROGRAMS[program]());
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        abort();
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGVTALRM ? "hangs" : NULL;
    return WEXITSTATUS(status) == STATUS_BROKEN ? "breaks" : NULL;
}

int main(void) {
    for (char line[LONGEST_LINE], *at; fgets(line, sizeof line, stdin);) {
        long program = strtol(line, &at, 10);
        long limit = strtol(at, &at, 10);
        const char *failure = NULL;
        while (!failure && *at == ' ') {
            inputs[0] = (int)strtol(at, &at, 10);
            inputs[1] = (int)strtol(at, &at, 10);
            failure = failure_of(program, limit);
        }
        printf("%s %d %d\n", failure ? failure : "passes", inputs[0], inputs[1]);
    }
    return 0;
}
