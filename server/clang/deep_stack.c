#include "clang/deep_stack.h"

#include "c/code/codec.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <unistd.h>

enum { STACK_SIZE = FRONT_END_STACK_MEGABYTES << 20, GUARD_SIZE = 1 << 20 };

typedef struct {
    void (*work)(void *context);
    void *context;
} Errand;

static uintptr_t stack_end;
static struct sigaction earlier_action;

/* Any other fault happens again on return, and meets the earlier action. */
static void on_fault(int number, siginfo_t *fault, void *registers) {
    (void)registers;
    uintptr_t address = (uintptr_t)fault->si_addr;
    if (address > stack_end - GUARD_SIZE && address < stack_end + GUARD_SIZE)
        _exit(EXIT_TOO_DEEP);
    sigaction(number, &earlier_action, NULL);
}

static void *run_watched(void *data) {
    static char signal_stack[1 << 16];
    const Errand *errand = data;
    stack_end = (uintptr_t)__builtin_frame_address(0) - STACK_SIZE;
    stack_t earlier_stack;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &earlier_stack);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &earlier_action);
    errand->work(errand->context);
    sigaltstack(&earlier_stack, NULL);
    return NULL;
}

void deep_stack_run(void (*work)(void *context), void *context) {
    Errand errand = {work, context};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setguardsize(&attributes, GUARD_SIZE);
    if (pthread_create(&thread, &attributes, run_watched, &errand) == 0)
        pthread_join(thread, NULL);
    else
        work(context);
    pthread_attr_destroy(&attributes);
}
