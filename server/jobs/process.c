#include "jobs/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The kernel leaves at least 128 MB free below the stack. */
enum { OUTPUT_DESCRIPTOR = 3, STACK_MEGABYTES = 96, BACKSTOP_MEGABYTES = 512 };
enum { STATUS_SIZE = 128 };

/* libuv's handlers would wake the parent's loop. Those for faults stay, for the sanitizers. */
static void drop_signal_handlers(void) {
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                  SIGCHLD, SIGUSR1, SIGUSR2, SIGWINCH};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], SIG_DFL) == SIG_IGN)
            (void)signal(signals[i], SIG_IGN);
}

static void isolate(pid_t parent, int output) {
    /* The parent may have ended before the request was made. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    drop_signal_handlers();
    if (dup2(output, OUTPUT_DESCRIPTOR) < 0)
        _exit(EXIT_FAILURE);
    closefrom(OUTPUT_DESCRIPTOR + 1);
    int null = open("/dev/null", O_RDWR);
    if (null < 0 || dup2(null, STDIN_FILENO) < 0 || dup2(null, STDOUT_FILENO) < 0)
        _exit(EXIT_FAILURE);
    close(null);
}

pid_t process_fork(int *output) {
    /* libuv's fork handler closes descriptors by number. In a child, which has closed them already
     * and has one thread, those numbers are the new pipe's; _Fork runs no handler. */
    static bool is_child;
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid();
    pid_t child = is_child ? _Fork() : fork();
    is_child |= child == 0;
    int error = errno;
    if (child == 0)
        isolate(parent, ends[1]);
    else
        close(ends[1]);
    if (child < 0)
        close(ends[0]);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    *output = child == 0 ? OUTPUT_DESCRIPTOR : ends[0];
    errno = error;
    return child;
}

void process_limit(int megabytes) {
    struct rlimit limit;
    const rlim_t stack = (rlim_t)STACK_MEGABYTES << 20;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < stack && stack <= limit.rlim_max) {
        limit.rlim_cur = stack;
        setrlimit(RLIMIT_STACK, &limit);
    }
#ifdef __SANITIZE_ADDRESS__
    megabytes = 0; /* the shadow memory alone is terabytes */
#endif
    const rlim_t data = (2 * (rlim_t)megabytes + BACKSTOP_MEGABYTES) << 20;
    if (megabytes && getrlimit(RLIMIT_DATA, &limit) == 0 && data < limit.rlim_cur) {
        limit.rlim_cur = data;
        setrlimit(RLIMIT_DATA, &limit);
    }
}

/* The start of a file that the kernel keeps about the process; empty if it cannot be read. */
static void read_status(pid_t process, const char *name, char text[STATUS_SIZE]) {
    (void)snprintf(text, STATUS_SIZE, "/proc/%d/task/%d/%s", process, process, name);
    int descriptor = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, text, STATUS_SIZE - 1);
    if (descriptor >= 0)
        close(descriptor);
    text[length > 0 ? length : 0] = '\0';
}

pid_t process_child(pid_t process) {
    char text[STATUS_SIZE];
    read_status(process, "children", text);
    return (pid_t)strtol(text, NULL, 10);
}

int64_t process_resident_bytes(pid_t process) {
    char text[STATUS_SIZE];
    read_status(process, "statm", text);
    /* The fields count pages: mapped, resident, resident from files. */
    char *at = text + strcspn(text, " ");
    int64_t resident = strtoll(at, &at, 10);
    return (resident - strtoll(at, NULL, 10)) * sysconf(_SC_PAGESIZE);
}

int process_wait(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

const char *process_failure(Arena *arena, int status) {
    if (WIFEXITED(status))
        return WEXITSTATUS(status)
                   ? arena_format(arena, "failed with exit status %d", WEXITSTATUS(status))
                   : NULL;
    int number = WTERMSIG(status);
    if (number == SIGKILL)
        return "was killed, perhaps because the system ran out of memory";
    bool is_fault = number == SIGSEGV || number == SIGABRT || number == SIGBUS ||
                    number == SIGFPE || number == SIGILL;
    return arena_format(arena, is_fault ? "crashed (%s), which is a bug" : "was stopped (%s)",
                        strsignal(number));
}

/* Whether to repeat a call that has failed. Waits if the descriptor was left non-blocking. */
static bool may_retry(int descriptor, short event) {
    struct pollfd wanted = {.fd = descriptor, .events = event};
    return (errno == EAGAIN && poll(&wanted, 1, -1) > 0) || errno == EINTR;
}

bool read_fully(int descriptor, int limit, Text *text) {
    for (;;) {
        char bytes[1 << 16];
        ssize_t length = read(descriptor, bytes, sizeof bytes);
        if (length < 0 && may_retry(descriptor, POLLIN))
            continue;
        if (length <= 0)
            return length == 0;
        if (length > limit - text->length) {
            errno = EFBIG;
            return false;
        }
        text_add_bytes(text, bytes, (size_t)length);
    }
}

bool write_fully(int descriptor, const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && may_retry(descriptor, POLLOUT))
            continue;
        if (written < 0)
            return false;
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}
