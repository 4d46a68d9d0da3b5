/* clang recurses on the nesting of the text, and limits only that of brackets. */
#ifndef DWINDLE_CLANG_DEEP_STACK_H
#define DWINDLE_CLANG_DEEP_STACK_H

/* Calls `work` on a large stack. If that runs out, the process ends with EXIT_TOO_DEEP. */
void deep_stack_run(void (*work)(void *context), void *context);

#endif
