#include "step.inc"

void drain(int level) {
    while (level > 0)
        level -= STEP;
}
