#include "model/options.h"

Options options_default(void) {
    return (Options){.max_depth = 9,
                     .ptime_cases = true,
                     .integer_hull = true,
                     .integer_coefficients = true,
                     .consolidate = true,
                     .timeout = 30,
                     .memory = 2048};
}
