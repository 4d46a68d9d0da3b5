/* The part of a program that the goals of one file are decided on. What is left out counts as
 * unseen code, which may write what is exported and call what is exported or handed to it. So all
 * that the rest of the program writes, calls or takes the address of is marked, to become so. */
#ifndef DWINDLE_C_LINK_SLICE_H
#define DWINDLE_C_LINK_SLICE_H

#include "c/link/linkage.h"

/* How many instructions of other files are followed: for the subject's calls, for those through
 * pointers, for the way from `main`, and for what runs beside it. */
enum { MOST_LINKED_INSTRUCTIONS = 20000 };

/* About one node. */
typedef struct {
    bool is_kept;     /* with its body or its first value */
    bool is_declared; /* it must be in the Code, even if nothing there names it */
    bool is_handler;
    bool is_address_taken; /* anywhere */
    /* By code that is left out: */
    bool is_named_outside;
    bool is_written_outside;
    bool is_handed_out;
} Mark;

typedef struct {
    Mark *marks;
    bool has_main;
    bool has_company; /* as of a Startup */
} Slice;

/* If it `is_whole`, all that can run is kept. */
Slice slice_of(const Linkage *linkage, bool is_whole);

#endif
