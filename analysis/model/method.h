/* The prover's methods, which `--without` switches off to measure what each contributes. */
#ifndef DWINDLE_MODEL_METHOD_H
#define DWINDLE_MODEL_METHOD_H

typedef enum {
    METHOD_INVARIANTS,

    METHOD_ACCELERATION,
    METHOD_PREIMAGE_SETS,
    METHOD_MONOTONIC_SETS,
    METHOD_RAYS,
    METHOD_SIMULATION,
    METHOD_REGIONS,

    METHOD_COUNT,
} Method;

const char *method_name(Method method);

#endif
