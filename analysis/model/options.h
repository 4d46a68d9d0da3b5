/* The options of a proof. */
#ifndef DWINDLE_MODEL_OPTIONS_H
#define DWINDLE_MODEL_OPTIONS_H

#include "math/num.h"
#include "model/method.h"

typedef enum {
    ALGORITHM_AUTO,
    ALGORITHM_LINEAR,
    ALGORITHM_LEX,
    ALGORITHM_MULTIPHASE,
    ALGORITHM_NESTED,
} Algorithm;

typedef struct {
    Algorithm algorithm;
    Domain domain;
    int max_depth;
    bool ptime_cases;
    bool integer_hull;
    bool octagon_closure;
    bool generators;
    bool integer_coefficients;
    bool consolidate;
    bool signed_wraps;
    double timeout; /* seconds; 0 for none */
    int memory;     /* megabytes; 0 for none */
    bool verbose;
    bool without[METHOD_COUNT];
} Options;

Options options_default(void);

#endif
