#include "types.h" // warning: the first value of `zeroed` can break

const struct sound sound = {1};
const struct zeroed zeroed = {0};

void reset(struct stored *s) {
    s->step = 0; // warning: this can break
}
