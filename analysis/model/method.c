#include "model/method.h"

const char *method_name(Method method) {
    static const char *const names[METHOD_COUNT] = {
        [METHOD_INVARIANTS] = "invariants",

        [METHOD_ACCELERATION] = "acceleration",
    };
    return names[method];
}
