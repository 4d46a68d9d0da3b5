/* Where a run stands with respect to the loop or the recursion that it is to hang in. */
#ifndef DWINDLE_C_SEARCH_TARGET_H
#define DWINDLE_C_SEARCH_TARGET_H

#include "c/run/machine.h"

enum { OUT_OF_REACH = 1 << 20 };

typedef struct Target {
    const Code *code;
    int function;
    const CodeLoop *loop; /* NULL for a recursion */
    /* For each function: NULL if a call of it cannot get to the head. Otherwise for each
     * instruction, the fewest branches on a way there that does not return first. */
    int **distances;
    bool *leads_there; /* for each function, whether it has those */
    /* NULL, or a loop statement: the head then counts only while the run is within that. */
    const struct Target *outer;
} Target;

Target target_new(Arena *arena, const Code *code, int function, const CodeLoop *loop);

/* Of the machine, if its innermost call were at that instruction; or OUT_OF_REACH. */
int target_distance(const Target *self, const Machine *machine, int next);
/* Whether a step that began with `depth` calls has led to the head, or into the function. */
bool target_is_visited(const Target *self, const Machine *machine, int depth);
/* Whether the instruction of the loop's own function is a part of it. */
bool target_contains(const Target *self, int instruction);
/* Whether the run has left it since a visit with that many calls. */
bool target_is_left(const Target *self, const Machine *machine, int depth);
/* Whether a visit with `later` calls may end a round that began with `depth`. */
bool target_closes_round(const Target *self, int depth, int later);
/* Whether the machine is in a call of the function, or of the outer one if there is one. */
bool target_is_called(const Target *self, const Machine *machine);

#endif
