/* What executing a C program's Code decides. */
#ifndef DWINDLE_PROVE_PROGRAM_RUN_H
#define DWINDLE_PROVE_PROGRAM_RUN_H

#include "model/formula.h"
#include "model/program.h"
#include "prove/prove.h"

/* A goal about the runs from one function. */
typedef struct {
    Arena *arena;
    Log *log;
    const Options *options;
    const Program *program;
    int entry;
    const ProgramLoop *loop;  /* NULL unless the goal is that it is left */
    const Property *property; /* NULL unless the goal is that it holds */
    bool may_prove;           /* there are no other runs to think of */
} RunGoal;

typedef Result Abstraction(void *context, Budget *budget);

/* Decides the goal by running the program if that reads no input, and by `abstraction`. Where both
 * can, the second has the evidence that says more. */
Result run_or_abstract(const RunGoal *goal, Budget *budget, Abstraction *abstraction,
                       void *context);

/* Executes the counterexample of a refuted result, whose system starts at the goal's entry. With
 * `is_open`, the file is part of a larger program, which calls the entry unless that is its own.
 * If the Code does not have the run, others are tried that avoid where it failed; if it has none of
 * them, the result becomes unknown. */
void run_confirm(const RunGoal *goal, Budget *budget, bool is_open, Result *result);

#endif
