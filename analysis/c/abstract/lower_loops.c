/* Tidies a function's graph, and finds the locations of its loops.
 *
 * Order the locations as in the text. The first location of any cycle is the head of a loop
 * statement or a label, since only those are jumped back to. A statement has its own text. A label
 * has the cycles that begin at it, and those that begin at a statement's head, leave the statement
 * and come back into it by this label. So every cycle belongs to a loop. */
#include "c/abstract/lowerer.h"

#include <stdlib.h>

static int representative(const Body *body, int location) {
    while (body->drafts.items[location].same_as != location)
        location = body->drafts.items[location].same_as;
    return location;
}

/* The locations that `head` reaches over `neighbours` without going before the position `first`. */
static bool *reached_from(Arena *arena, const Body *body, const Ints *neighbours, int head,
                          int first) {
    bool *is_reached = ARENA_NEW(arena, bool, body->drafts.count);
    Ints open = {0};
    ARRAY_PUSH(arena, &open, head);
    while (open.count) {
        int location = open.items[--open.count];
        ARRAY_EACH (next, neighbours[location]) {
            if (!is_reached[*next] && body->drafts.items[*next].position >= first) {
                is_reached[*next] = true;
                ARRAY_PUSH(arena, &open, *next);
            }
        }
    }
    return is_reached;
}

typedef struct {
    Ints *successors;
    Ints *predecessors;
    int *numbers; /* each location's final number, or NO_INDEX */
} Shape;

static bool is_jumped_back_to(const Body *body, const Shape *shape, int head) {
    ARRAY_EACH (from, shape->predecessors[head])
        if (body->drafts.items[*from].position >= body->drafts.items[head].position)
            return true;
    return false;
}

/* The position at which the cycles of a label may begin. */
static int first_position(const Body *body, const Shape *shape, int label) {
    int first = body->drafts.items[label].position;
    ARRAY_EACH (loop, body->loops) {
        int head = body->drafts.items[loop->head].position;
        ARRAY_EACH (from, shape->predecessors[label])
            if (head < first && body->drafts.items[label].position < loop->end &&
                body->drafts.items[*from].position >= loop->end)
                first = head;
    }
    return first;
}

static bool is_supported(const Body *body, Span extent) {
    ARRAY_EACH (span, body->unsupported)
        if (!span_is_set(*span) || (span->end > extent.start && span->start < extent.end))
            return false;
    return true;
}

static void add_loop(Lowerer *self, const Shape *shape, const DraftLoop *draft) {
    Body *body = &self->body;
    /* `do { ... } while (0)` is no loop either. */
    bool needs_cycle = draft->kind == LOOP_GOTO || draft->code->keyword[0] == 'd';
    if (needs_cycle && !is_jumped_back_to(body, shape, draft->head))
        return;
    Arena *scratch = arena_new();
    bool is_label = draft->kind == LOOP_GOTO;
    int first = is_label ? first_position(body, shape, draft->head)
                         : body->drafts.items[draft->head].position;
    const bool *after = reached_from(scratch, body, shape->successors, draft->head, first);
    const bool *before = reached_from(scratch, body, shape->predecessors, draft->head, first);
    ProgramLoop loop = {.kind = draft->kind,
                        .span = draft->code->span,
                        .function = body->index,
                        .head = draft->code->head,
                        .scope = draft->code->scope};

    for (int i = FIXED_LOCATION_COUNT; i < body->drafts.count; i++) {
        int position = body->drafts.items[i].position;
        bool is_in_text = position >= first && position < draft->end;
        if (shape->numbers[i] != NO_INDEX && (is_label ? after[i] && before[i] : is_in_text))
            ARRAY_PUSH(self->arena, &loop.locations, shape->numbers[i]);
    }
    arena_delete(scratch);
    if (!loop.locations.count)
        return;
    Location *head = &body->function.locations.items[draft->head];
    head->is_loop_head = true;
    head->span = loop.span;
    if (!is_label)
        head->name = draft->code->keyword;
    loop.is_intact =
        body->function.kind == FUNCTION_DEFINED ||
        (!is_label && is_supported(body, draft->code->extent) && draft->code->is_spared);
    if (span_is_set(loop.span))
        ARRAY_PUSH(self->arena, &self->program.loops, loop);
}

void finish_function(Lowerer *self) {
    Arena *arena = self->arena;
    Body *body = &self->body;
    Function *function = &body->function;
    int count = body->drafts.count;
    Shape shape = {ARENA_NEW(arena, Ints, count), ARENA_NEW(arena, Ints, count),
                   ARENA_NEW(arena, int, count)};
    ARRAY_EACH (edge, function->edges) {
        edge->to = representative(body, edge->to);
        ARRAY_PUSH(arena, &shape.successors[edge->from], edge->to);
        ARRAY_PUSH(arena, &shape.predecessors[edge->to], edge->from);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool is_used = shape.successors[i].count || shape.predecessors[i].count;
        shape.numbers[i] = is_used || i < FIXED_LOCATION_COUNT ? kept++ : NO_INDEX;
    }
    ARRAY_EACH (loop, body->loops)
        add_loop(self, &shape, loop);
    for (int i = 0; i < count; i++)
        if (shape.numbers[i] != NO_INDEX)
            function->locations.items[shape.numbers[i]] = function->locations.items[i];
    function->locations.count = kept;
    ARRAY_EACH (edge, function->edges) {
        edge->from = shape.numbers[edge->from];
        edge->to = shape.numbers[edge->to];
    }
    self->program.functions.items[body->index] = *function;
}

static void add_recursions(Lowerer *self) {
    Program *program = &self->program;
    const bool *is_recursive = program_recursive_functions(self->arena, program, false);
    for (int i = 0; i < program->functions.count; i++) {
        const Function *function = &program->functions.items[i];
        if (!is_recursive[i] || !span_is_set(function->span))
            continue;
        ProgramLoop loop = {.kind = LOOP_RECURSION,
                            .span = function->span,
                            .function = i,
                            .is_intact = function->kind == FUNCTION_DEFINED};
        for (int location = FIXED_LOCATION_COUNT; location < function->locations.count; location++)
            ARRAY_PUSH(self->arena, &loop.locations, location);
        ARRAY_PUSH(self->arena, &program->loops, loop);
    }
}

/* Loops from one macro have the same place; the outer one has the first location. */
static int compare_loops(const void *first, const void *second) {
    const ProgramLoop *a = first;
    const ProgramLoop *b = second;
    if (a->span.start != b->span.start)
        return a->span.start - b->span.start;
    return a->function != b->function ? a->function - b->function
                                      : a->locations.items[0] - b->locations.items[0];
}

void finish_loops(Lowerer *self) {
    add_recursions(self);
    if (self->program.loops.count)
        qsort(self->program.loops.items, (size_t)self->program.loops.count, sizeof(ProgramLoop),
              compare_loops);
}
