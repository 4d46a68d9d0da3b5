/* The functions that may end the program, as the world decides. */
#include "c/library/models.h"

#define SIGKILL 9

#define REPLACES_PROGRAM(name, ...)                                                                \
    int name(__VA_ARGS__) {                                                                        \
        if (__dwindle_some_int(0, 1))                                                              \
            __dwindle_end();                                                                       \
        SPOIL_ERRNO();                                                                             \
        return -1;                                                                                 \
    }

REPLACES_PROGRAM(execl, const char *path, const char *first, ...)
REPLACES_PROGRAM(execle, const char *path, const char *first, ...)
REPLACES_PROGRAM(execlp, const char *path, const char *first, ...)
REPLACES_PROGRAM(execv, const char *path, char *const *words)
REPLACES_PROGRAM(execvp, const char *path, char *const *words)
REPLACES_PROGRAM(execve, const char *path, char *const *words, char *const *environment)
REPLACES_PROGRAM(execvpe, const char *path, char *const *words, char *const *environment)
REPLACES_PROGRAM(fexecve, int descriptor, char *const *words, char *const *environment)

/* The signal may end the program, or run a handler that was handed to unseen code. */
static void signal_may_arrive(void) {
    if (__dwindle_some_int(0, 1))
        __dwindle_end();
#if defined USES_signal || defined USES_sigaction || defined USES___sysv_signal ||                 \
    defined USES_sysv_signal || defined USES_bsd_signal || defined USES_sigset
    __dwindle_unseen(0);
#endif
}

/* The number 0 only asks whether a signal could be sent. */
static int signal_send(int number) {
    if (number)
        signal_may_arrive();
    SPOIL_ERRNO();
    return __dwindle_any_int(0);
}

/* The program may have been started with any signal but SIGKILL ignored or blocked. */
IF_DECLARED int raise(int number) {
    if (number == SIGKILL)
        __dwindle_end();
    return signal_send(number);
}

IF_DECLARED int kill(int process, int number) {
    return signal_send(number);
}

int killpg(int group, int number) {
    return signal_send(number);
}

IF_DECLARED int pause(void) {
    signal_may_arrive();
    SPOIL_ERRNO();
    return -1;
}

int sigsuspend(const void *mask) {
    signal_may_arrive();
    SPOIL_ERRNO();
    return -1;
}

/* Threads are not modelled, so this one is the last. */
void pthread_exit(void *result) {
    exit(0);
}

void thrd_exit(int result) {
    exit(0);
}
