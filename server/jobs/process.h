/* Child processes that cannot outlive their parent. */
#ifndef DWINDLE_JOBS_PROCESS_H
#define DWINDLE_JOBS_PROCESS_H

#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Forks. The parent gets the child's id and, in `output`, the reading end of a pipe; or -1 and
 * errno. The child gets 0 and the writing end. It has no other descriptor but standard error and
 * /dev/null, and none of the parent's signal handlers; it is killed when the parent ends. */
pid_t process_fork(int *output);

/* Lets this process and its children recurse deeply, and makes their allocations fail well above
 * `megabytes`, unless that is 0. This is a backstop for growth that is too sudden to watch. */
void process_limit(int megabytes);

/* The memory that the process occupies, without mapped files; 0 if that is not known. */
int64_t process_resident_bytes(pid_t process);
/* Its oldest child; 0 if it has none, or if that is not known. */
pid_t process_child(pid_t process);

/* Waits for a child to end, and returns its status as waitpid gives it. */
int process_wait(pid_t process);
/* How a process failed, to follow its name: "was killed". NULL if it exited with 0. */
const char *process_failure(Arena *arena, int status);

/* Both are false on an error, with errno set; more than `limit` bytes is the error EFBIG. */
bool read_fully(int descriptor, int limit, Text *text);
bool write_fully(int descriptor, const char *bytes, size_t length);

#endif
