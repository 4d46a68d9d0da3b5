/* What can be settled only once all of a program's functions are there. */
#ifndef DWINDLE_C_CODE_LINK_H
#define DWINDLE_C_CODE_LINK_H

#include "c/code/code.h"

/* The functions that run where the text does not call them. */
typedef struct {
    Structors structors;
    int run_destructors; /* NO_INDEX, or the library's function that is to call them */
    int exit;            /* NO_INDEX, or the function that has to be given the result of `main` */
    bool has_company;    /* the program has code that the Code lacks */
} Startup;

bool startup_has_destructors(const Startup *self);

/* Sets the entry, finds the variables and functions whose address is taken, simplifies the
 * reads and barriers that nothing else can disturb, judges the open orders, and indexes the Code.
 */
void code_link(Arena *arena, Code *self, const Startup *startup);

#endif
