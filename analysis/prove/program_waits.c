#include "prove/program_waits.h"

#include "c/code/clocks.h"
#include "c/run/awaited.h"

#include <string.h>

Strides run_cycle(Arena *arena, const Counterexample *run) {
    Strides cycle = {0};
    ARRAY_EACH (recurrent, run->cases)
        ARRAY_EACH (move, recurrent->moves)
            ARRAY_EXTEND(arena, &cycle, move->path);
    return cycle;
}

const Instruction *sighted_instruction(const Code *code, Sighting sighting, Operation operation) {
    uintptr_t site = (uintptr_t)sighting.site;
    ARRAY_EACH (function, code->functions) {
        const Instruction *first = function->instructions.items;
        const Instruction *instruction = sighting.site;
        if (first && site >= (uintptr_t)first &&
            site < (uintptr_t)(first + function->instructions.count))
            return instruction->operation == operation && sighting.value &&
                           !instruction_runs_clock(code, instruction)
                       ? instruction
                       : NULL;
    }
    return NULL;
}

static bool is_test(const Instruction *instruction) {
    return instruction->operation == OP_BRANCH || instruction->operation == OP_SWITCH;
}

/* Whether what follows the label gets out of the loop before it tests anything. */
static bool leads_out(const CodeFunction *function, const CodeLoop *loop, int label) {
    for (int at = label; at > loop->head && at < loop->end;) {
        const Instruction *instruction = &function->instructions.items[at];
        if (instruction->operation == OP_RETURN || is_test(instruction))
            return !is_test(instruction);
        if (instruction->operation == OP_JUMP && instruction->jump.label <= at)
            return instruction->jump.label < loop->head;
        at = instruction->operation == OP_JUMP ? instruction->jump.label : at + 1;
        label = at;
    }
    return label != loop->head;
}

/* The test that an edge from the point ends in, if it may leave the innermost loop; else NULL. */
static const Instruction *exit_test(const Code *code, CodePoint point) {
    if (point.kind != POINT_BEFORE_INSTRUCTION)
        return NULL;
    const CodeFunction *function = &code->functions.items[point.activation->function];
    const Instruction *test = &function->instructions.items[point.instruction];
    while (!is_test(test) && test->operation != OP_STEP && test->operation != OP_RETURN &&
           test->operation != OP_JUMP && test->operation != OP_CALL)
        test++;
    const CodeLoop *innermost =
        code_loop_around(function, (int)(test - function->instructions.items));
    if (!is_test(test) || test->is_loop_test || !innermost)
        return is_test(test) ? test : NULL;
    bool leaves = leads_out(function, innermost, test->jump.label);
    ARRAY_EACH (each, test->cases)
        leaves |= leads_out(function, innermost, each->jump.label);
    return leaves ? test : NULL;
}

typedef struct {
    bool *is_tainted; /* for each variable */
    int input;        /* of the edge at hand, or NO_INDEX */
    bool is_found;
} Taint;

static void find_taint(void *context, const Term *term) {
    Taint *taint = context;
    taint->is_found |= term->kind == TERM_VARIABLE
                           ? taint->is_tainted[term->index]
                           : term->kind == TERM_INPUT && taint->input != NO_INDEX;
}

static bool is_tainted(Taint taint, const Term *term) {
    term_visit(term, find_taint, &taint);
    return taint.is_found;
}

/* The first such test that the inputs of the stride flow into, within two rounds; else NULL. */
static const Instruction *decided_test(Arena *arena, const Code *code, const System *system,
                                       Strides cycle, int source) {
    Taint taint = {.is_tainted = ARENA_NEW(arena, bool, system->variables.count)};
    for (int i = 0; i < 2 * cycle.count; i++) {
        const Edge *edge = &system->edges.items[cycle.items[(source + i) % cycle.count].edge];
        taint.input = i ? NO_INDEX : 0;
        const Instruction *test = is_tainted(taint, edge->guard)
                                      ? exit_test(code, system->locations.items[edge->from].point)
                                      : NULL;
        if (test)
            return test;
        bool *next = ARENA_COPY(arena, bool, taint.is_tainted, system->variables.count);
        ARRAY_EACH (update, edge->updates)
            next[update->variable] = is_tainted(taint, update->value);
        taint.is_tainted = next;
    }
    return NULL;
}

void waits_find(Arena *arena, const Code *code, Operation operation, Result *result) {
    Strides cycle = run_cycle(arena, result->counterexample);
    for (int i = 0; i < cycle.count; i++) {
        ARRAY_EACH (sighting, result->system->edges.items[cycle.items[i].edge].sightings) {
            const Instruction *source = sighted_instruction(code, *sighting, operation);
            const Instruction *test = source && source->target
                                          ? decided_test(arena, code, result->system, cycle, i)
                                          : NULL;
            const char *text = test ? awaited_string(arena, code, source, test) : NULL;
            ARRAY_EACH (known, result->waits_for)
                text = text && strcmp(*known, text) != 0 ? text : NULL;
            if (text)
                ARRAY_PUSH(arena, &result->waits_for, text);
        }
    }
}
