/* Runs a command, and prints on standard error its CPU milliseconds and the peak megabytes of its
 * largest process. Started from Python, a process would count Python's memory as its own. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double milliseconds(struct timeval time) {
    return 1e3 * (double)time.tv_sec + 1e-3 * (double)time.tv_usec;
}

int main(int argc, char **argv) {
    pid_t child = 0;
    struct rusage usage;
    if (argc < 2 || posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ) != 0 ||
        wait4(child, NULL, 0, &usage) < 0) {
        (void)fputs("usage: measure PATH ARGUMENT...\n", stderr);
        return EXIT_FAILURE;
    }
    (void)fprintf(stderr, "%f %f\n", milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime),
                  (double)usage.ru_maxrss / 1024);
    return EXIT_SUCCESS;
}
