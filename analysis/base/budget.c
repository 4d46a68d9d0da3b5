#include "base/budget.h"

#include <time.h>

enum { WORK_BETWEEN_CLOCK_READINGS = 500 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

Budget budget_new(double seconds) {
    return (Budget){.left = INT64_MAX / 2, .deadline = seconds > 0 ? now() + seconds : 0};
}

Budget budget_part(Budget *parent, int64_t work) {
    return (Budget){.parent = parent, .left = work, .deadline = parent->deadline};
}

bool budget_spend(Budget *self, int64_t work) {
    self->left -= work;
    self->spent += work;
    if (self->parent)
        return budget_spend(self->parent, work) && self->left > 0;
    if (self->spent >= self->next_clock_reading) {
        self->next_clock_reading = self->spent + WORK_BETWEEN_CLOCK_READINGS;
        if (budget_seconds_left(self) == 0)
            self->left = 0;
    }
    return self->left > 0;
}

bool budget_is_used_up(Budget *self) {
    return !budget_spend(self, 0) || budget_seconds_left(self) == 0;
}

int64_t budget_work_left(const Budget *self) {
    int64_t left = self->left;
    for (const Budget *above = self->parent; above; above = above->parent)
        if (above->left < left)
            left = above->left;
    return left > 0 ? left : 0;
}

double budget_seconds_left(const Budget *self) {
    if (self->deadline == 0)
        return -1;
    double left = self->deadline - now();
    return left > 0 ? left : 0;
}
