/* The loops that a loop may hang in while it waits for a device. */
#ifndef DWINDLE_C_SEARCH_INNER_WAITS_H
#define DWINDLE_C_SEARCH_INNER_WAITS_H

#include "c/code/code.h"

typedef struct {
    int function;
    const CodeLoop *loop;
} InnerWait;

typedef ARRAY(InnerWait) InnerWaits;

/* The first few loop statements that read something volatile, among those within the loop and in
 * the functions that it calls. */
InnerWaits inner_waits_find(Arena *arena, const Code *code, int function, const CodeLoop *loop);

#endif
