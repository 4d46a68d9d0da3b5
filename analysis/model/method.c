#include "model/method.h"

const char *method_name(Method method) {
    static const char *const names[METHOD_COUNT] = {
        [METHOD_INVARIANTS] = "invariants",

        [METHOD_ACCELERATION] = "acceleration",
        [METHOD_PREIMAGE_SETS] = "preimage-sets",
        [METHOD_MONOTONIC_SETS] = "monotonic-sets",
        [METHOD_RAYS] = "rays",
        [METHOD_SIMULATION] = "simulation",
        [METHOD_REGIONS] = "regions",
    };
    return names[method];
}
