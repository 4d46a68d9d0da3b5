#include "prove/program_cause.h"

#include "c/code/halts.h"
#include "prove/program_waits.h"

#include <limits.h>

bool cause_is_halt(const RunGoal *goal) {
    const ProgramLoop *loop = goal->loop;
    return loop && loop->kind != LOOP_RECURSION && loop->head != NO_INDEX &&
           code_halts_at(goal->program->code, loop->function, loop->head);
}

Span cause_at(const RunGoal *goal, int function, int head) {
    ARRAY_EACH (loop, goal->program->loops)
        if (goal->loop && loop != goal->loop && loop->kind != LOOP_RECURSION &&
            loop->function == function && loop->head == head)
            return loop->span;
    return (Span){0};
}

static int depth_of(const Activation *activation) {
    int depth = 0;
    for (; activation; activation = activation->caller)
        depth++;
    return depth;
}

Span cause_of_counterexample(const RunGoal *goal, const Result *result) {
    const System *system = result->system;
    Strides cycle = run_cycle(goal->arena, result->counterexample);
    Span cause = {0};
    int least_depth = INT_MAX;
    ARRAY_EACH (stride, cycle) {
        CodePoint point = system->locations.items[system->edges.items[stride->edge].from].point;
        if (!goal->loop || point.kind != POINT_BEFORE_INSTRUCTION)
            continue;
        if (point.activation->function == goal->loop->function &&
            point.instruction == goal->loop->head)
            return (Span){0};
        Span span = cause_at(goal, point.activation->function, point.instruction);
        int depth = depth_of(point.activation);
        if (span_is_set(span) &&
            (depth < least_depth || (depth == least_depth && span.start < cause.start))) {
            cause = span;
            least_depth = depth;
        }
    }
    return cause;
}
