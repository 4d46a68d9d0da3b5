/* The ends of a program. */
#include "c/library/models.h"

/* The latest four handlers are kept in scalars and run without a loop, so that proofs can follow
 * them. Any others are left to unseen code. */
#define EXIT_STACK(Type, name) static Type name##0, name##1, name##2, name##3
#define EXIT_PUSH(name, value)                                                                     \
    (name##3 = name##2, name##2 = name##1, name##1 = name##0, name##0 = (value))
#define EXIT_POP(name) (name##0 = name##1, name##1 = name##2, name##2 = name##3, name##3 = NULL)
#define EXIT_ALL(name) name##0, name##1, name##2, name##3

typedef void (*ExitHandler)(void);

#if defined USES_atexit || defined USES_on_exit
EXIT_STACK(ExitHandler, exit_handler);
static int exit_has_more;

/* At each depth, one of the two kinds of handler is null. */
#ifdef USES_on_exit
typedef void (*StatusHandler)(int, void *);
typedef void *StatusArgument;
EXIT_STACK(StatusHandler, exit_status_handler);
EXIT_STACK(StatusArgument, exit_argument);
#define EXIT_HAS(depth) (exit_handler##depth || exit_status_handler##depth)
#define EXIT_AT(depth) exit_handler##depth, exit_status_handler##depth, exit_argument##depth
#else
#define EXIT_HAS(depth) exit_handler##depth
#define EXIT_AT(depth) exit_handler##depth
#endif

/* C promises room for 32 handlers, and this does not count beyond four. */
static int exit_make_room(void) {
    if (!EXIT_HAS(3))
        return 0;
    exit_has_more = 1;
    __dwindle_unseen(0, EXIT_AT(3));
    return __dwindle_any_int(0);
}

int atexit(ExitHandler handler) {
    int result = exit_make_room();
    EXIT_PUSH(exit_handler, handler);
#ifdef USES_on_exit
    EXIT_PUSH(exit_status_handler, NULL);
    EXIT_PUSH(exit_argument, NULL);
#endif
    return result;
}

#ifdef USES_on_exit
IF_DECLARED int on_exit(StatusHandler handler, void *argument) {
    int result = exit_make_room();
    EXIT_PUSH(exit_handler, NULL);
    EXIT_PUSH(exit_status_handler, handler);
    EXIT_PUSH(exit_argument, argument);
    return result;
}
#endif

/* A handler leaves the stack before it runs, since it may register others or call exit. */
static void exit_run_latest(int status) {
    ExitHandler handler = exit_handler0;
    EXIT_POP(exit_handler);
#ifdef USES_on_exit
    StatusHandler status_handler = exit_status_handler0;
    void *argument = exit_argument0;
    EXIT_POP(exit_status_handler);
    EXIT_POP(exit_argument);
    if (status_handler)
        status_handler(status, argument);
#endif
    if (handler)
        handler();
}
#endif

void exit(int status) {
#if defined USES_atexit || defined USES_on_exit
    exit_run_latest(status);
    exit_run_latest(status);
    exit_run_latest(status);
    exit_run_latest(status);
    if (exit_has_more || EXIT_HAS(0))
        __dwindle_unseen(0, EXIT_AT(0), EXIT_AT(1), EXIT_AT(2), EXIT_AT(3));
#endif
    __dwindle_destructors();
    __dwindle_end();
}

#ifdef USES_at_quick_exit
EXIT_STACK(ExitHandler, quick_handler);
static int quick_has_more;

int at_quick_exit(ExitHandler handler) {
    int result = 0;
    if (quick_handler3) {
        quick_has_more = 1;
        __dwindle_unseen(0, quick_handler3);
        result = __dwindle_any_int(0);
    }
    EXIT_PUSH(quick_handler, handler);
    return result;
}

static void quick_run_latest(void) {
    ExitHandler handler = quick_handler0;
    EXIT_POP(quick_handler);
    if (handler)
        handler();
}
#endif

void quick_exit(int status) {
#ifdef USES_at_quick_exit
    quick_run_latest();
    quick_run_latest();
    quick_run_latest();
    quick_run_latest();
    if (quick_has_more || quick_handler0)
        __dwindle_unseen(0, EXIT_ALL(quick_handler));
#endif
    __dwindle_end();
}

#define ENDS_AT_ONCE(name, ...)                                                                    \
    void name(__VA_ARGS__) {                                                                       \
        __dwindle_end();                                                                           \
    }

ENDS_AT_ONCE(_exit, int status)
ENDS_AT_ONCE(_Exit, int status)
ENDS_AT_ONCE(abort, void)
ENDS_AT_ONCE(__stack_chk_fail, void)
/* Libraries differ in the parameters of these, and none of them matters. */
ENDS_AT_ONCE(__assert_fail, const char *text, ...)
ENDS_AT_ONCE(__assert_perror_fail, int number, ...)
ENDS_AT_ONCE(__assert, const char *text, ...)
ENDS_AT_ONCE(__assert_func, const char *text, ...)
ENDS_AT_ONCE(__assert_rtn, const char *text, ...)

/* For programs that leave out assert.h. Any scalar converts to the parameter. */
int assert(_Bool holds) {
    if (!holds)
        __dwindle_end();
    return 0;
}
