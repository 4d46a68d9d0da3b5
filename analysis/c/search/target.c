#include "c/search/target.h"

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static int distance_at(const Target *self, int function, int instruction) {
    return self->distances[function] ? self->distances[function][instruction] : OUT_OF_REACH;
}

static int distance_of_call(const Target *self, const Instruction *call, int through_pointers) {
    int callee = instruction_callee(call);
    if (callee == NO_INDEX)
        return through_pointers;
    int model = self->code->functions.items[callee].model;
    return distance_at(self, model == NO_INDEX ? callee : model, 0);
}

static int distance_after(const Target *self, int function, int at, int through_pointers) {
    const Instruction *instruction = &self->code->functions.items[function].instructions.items[at];
    const int *distances = self->distances[function];
    switch (instruction->operation) {
    case OP_JUMP:
        return distances[instruction->jump.label];
    case OP_BRANCH:
    case OP_SWITCH: {
        int least = distances[instruction->jump.label];
        ARRAY_EACH (each, instruction->cases)
            least = lesser(least, distances[each->jump.label]);
        return least + 1;
    }
    case OP_CALL:
        return lesser(distances[at + 1], distance_of_call(self, instruction, through_pointers));
    case OP_RETURN:
    case OP_UNSUPPORTED:
        return OUT_OF_REACH;
    default:
        return distances[at + 1];
    }
}

static void admit(Arena *arena, Target *self, int function) {
    int count = self->code->functions.items[function].instructions.count;
    self->leads_there[function] = true;
    self->distances[function] = ARENA_NEW(arena, int, count + 1);
    for (int i = 0; i <= count; i++)
        self->distances[function][i] = OUT_OF_REACH;
}

/* One pass over the function. Returns whether a distance has fallen. */
static bool shorten(Arena *arena, Target *self, int function, int through_pointers) {
    Instructions instructions = self->code->functions.items[function].instructions;
    ARRAY_EACH (call, instructions)
        if (!self->distances[function] && call->operation == OP_CALL &&
            distance_of_call(self, call, through_pointers) < OUT_OF_REACH)
            admit(arena, self, function);
    bool has_fallen = false;
    for (int at = instructions.count - 1; self->distances[function] && at >= 0; at--) {
        int distance = distance_after(self, function, at, through_pointers);
        has_fallen |= distance < self->distances[function][at];
        self->distances[function][at] = lesser(self->distances[function][at], distance);
    }
    return has_fallen;
}

Target target_new(Arena *arena, const Code *code, int function, const CodeLoop *loop) {
    Target self = {code,
                   function,
                   loop,
                   ARENA_NEW(arena, int *, code->functions.count),
                   ARENA_NEW(arena, bool, code->functions.count),
                   NULL};
    admit(arena, &self, function);
    self.distances[function][loop ? loop->head : 0] = 0;
    int through_pointers = OUT_OF_REACH;
    for (bool has_fallen = true; has_fallen;) {
        has_fallen = false;
        for (int i = 0; i < code->functions.count; i++) {
            has_fallen |= shorten(arena, &self, i, through_pointers);
            if (code->functions.items[i].is_address_taken &&
                distance_at(&self, i, 0) + 1 < through_pointers) {
                through_pointers = distance_at(&self, i, 0) + 1;
                has_fallen = true;
            }
        }
    }
    return self;
}

/* A machine loses its callers only in a round, which does not leave the inner loop. */
static bool is_within_outer(const Target *self, const Machine *machine) {
    if (!self->outer || machine->has_lost_callers)
        return true;
    ARRAY_EACH (frame, machine->frames)
        if (frame->function == self->outer->function && target_contains(self->outer, frame->next))
            return true;
    return false;
}

int target_distance(const Target *self, const Machine *machine, int next) {
    const Target *outer = self->outer;
    if (!is_within_outer(self, machine))
        return lesser(OUT_OF_REACH, target_distance(outer, machine, next) +
                                        distance_at(self, outer->function, outer->loop->head));
    const CallFrame *innermost = &ARRAY_LAST(machine->frames);
    int least = distance_at(self, innermost->function, next);
    for (const CallFrame *frame = machine->frames.items; frame < innermost; frame++)
        least = lesser(least, distance_at(self, frame->function, frame->next + 1));
    return least;
}

bool target_is_visited(const Target *self, const Machine *machine, int depth) {
    const CallFrame *frame = &ARRAY_LAST(machine->frames);
    return machine->status == STATUS_RUNNING && frame->function == self->function &&
           (self->loop ? frame->next == self->loop->head : machine->frames.count > depth) &&
           is_within_outer(self, machine);
}

/* The cycles of a label are its own only if they pass nothing before it. */
bool target_contains(const Target *self, int instruction) {
    const CodeLoop *loop = self->loop;
    return !loop || (instruction >= loop->head && (!loop->keyword || instruction < loop->end));
}

bool target_is_left(const Target *self, const Machine *machine, int depth) {
    return machine->frames.count < depth ||
           !target_contains(self, machine->frames.items[depth - 1].next);
}

bool target_closes_round(const Target *self, int depth, int later) {
    return self->loop ? later == depth : later > depth;
}

bool target_is_called(const Target *self, const Machine *machine) {
    ARRAY_EACH (frame, machine->frames)
        if (frame->function == (self->outer ? self->outer : self)->function)
            return true;
    return false;
}
