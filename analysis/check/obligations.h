/* Deciding obligations. All kinds of evidence are checked by turning them into obligations. */
#ifndef DWINDLE_CHECK_OBLIGATIONS_H
#define DWINDLE_CHECK_OBLIGATIONS_H

#include "base/budget.h"
#include "model/obligation.h"

typedef enum { CHECK_PASSED, CHECK_FAILED, CHECK_GAVE_UP } CheckOutcome;

typedef struct {
    CheckOutcome outcome;
    const char *claim; /* the one that failed, or was not decided */
} Check;

/* Passes if no obligation has a solution. Starts Z3 only for those that LP cannot settle. */
Check check_obligations(Budget *budget, Obligations obligations);

/* The same for one formula. */
CheckOutcome check_formula(Budget *budget, Domain domain, const Term *violation);

#endif
