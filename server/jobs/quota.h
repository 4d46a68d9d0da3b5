/* How many processors this process can keep busy. libuv 1.44 counts those that it may run on, and
 * knows nothing of a container's quota. */
#ifndef DWINDLE_JOBS_QUOTA_H
#define DWINDLE_JOBS_QUOTA_H

/* The tightest quota of the process's control groups and of those above them, in processors and
 * rounded up; INT_MAX if there is none. `root` is the folder that stands for "/", or "". */
int quota_processors(const char *root);

#endif
