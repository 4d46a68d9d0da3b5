/* What can be settled only once all of a program's functions are there. */
#ifndef DWINDLE_C_CODE_LINK_H
#define DWINDLE_C_CODE_LINK_H

#include "c/code/code.h"

/* The functions that run where the text does not call them, each list in the order of the calls. */
typedef struct {
    Ints constructors;
    Ints destructors;
    int run_destructors; /* NO_INDEX, or the library's function that is to call them */
    int exit;            /* NO_INDEX, or the function that has to be given the result of `main` */
} Startup;

/* Sets the entry, finds the variables and functions whose address is taken, simplifies the
 * reads and barriers that nothing else can disturb, and indexes the Code. */
void code_link(Arena *arena, Code *self, const Startup *startup);

#endif
