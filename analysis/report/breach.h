/* The words for a clause that seen code does not keep. */
#ifndef DWINDLE_REPORT_BREACH_H
#define DWINDLE_REPORT_BREACH_H

#include "prove/program_contracts.h"

/* A warning for each that is certain, and a note for each other. */
void breaches_report(Arena *arena, Breaches breaches, Diagnostics *diagnostics);

#endif
