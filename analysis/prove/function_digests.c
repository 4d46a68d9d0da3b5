#include "prove/function_digests.h"

#include "c/abstract/facts.h"
#include "c/abstract/links_walk.h"
#include "c/code/codec.h"

#include <string.h>

/* In edges. A callee's size decides whether it is inlined. */
enum { LARGEST_EXACT_SIZE = 64 };

/* How often the name has been counted before. Statics of different scopes may share one. */
static int count_name(Arena *arena, Dictionary *counts, const char *name) {
    int *count = dictionary_get(counts, name, strlen(name));
    if (!count)
        dictionary_put(arena, counts, name, strlen(name), count = ARENA_NEW(arena, int, 1));
    return (*count)++;
}

static const int *marks_of(Arena *arena, const Program *program) {
    const Code *code = program->code;
    int *marks = ARENA_NEW(arena, int, code->variables.count);
    Dictionary counts = {0};
    for (int i = 0; i < code->variables.count; i++) {
        const CodeVariable *variable = &code->variables.items[i];
        const ProgramVariable *about = &program->variables.items[i];
        bool has_identity = variable->function == NO_INDEX && !variable->bytes;
        marks[i] = 4 * (has_identity ? count_name(arena, &counts, variable->name) : 0) +
                   2 * about->is_constant + about->is_exposed;
    }
    return marks;
}

typedef struct {
    Arena *arena; /* short-lived */
    const Program *program;
    const int *marks;
    const Digest *names; /* of the functions */
    Map seen;
    Digest sum; /* of the distinct features, so that neither their order nor their number counts */
} Outliner;

static void add_feature(Outliner *self, Digest feature) {
    if (map_get(&self->seen, feature.low))
        return;
    map_put(self->arena, &self->seen, feature.low, self);
    self->sum.low += feature.low;
    self->sum.high += feature.high;
}

static void add_write(Outliner *self, int variable) {
    const Program *program = self->program;
    const ProgramVariable *about = &program->variables.items[variable];
    if (about->function == NO_INDEX)
        add_feature(self, digest_with_number(digest_of(about->name, strlen(about->name)),
                                             variable < program->code->variables.count
                                                 ? self->marks[variable]
                                                 : 0));
}

static void add_object(void *self, const Term *term) {
    if (term->kind == TERM_VARIABLE &&
        ((Outliner *)self)->program->variables.items[term->index].is_address)
        add_write(self, term->index);
}

static void add_edge(Outliner *self, const ProgramEdge *edge) {
    ARRAY_EACH (update, edge->updates)
        add_write(self, update->variable);
    ARRAY_EACH (store, edge->stores) {
        term_visit(store->access.address, add_object, self);
        add_feature(self, digest_with_number((Digest){(uint64_t)store->access.field, 0},
                                             store->access.type_class));
    }
    if (edge->call)
        add_feature(self, digest_with_number((Digest){0, 1},
                                             2 * call_is_unknown(self->program, edge->call) +
                                                 (edge->call->callee == NO_INDEX)));
}

/* One that has no edges, such as a model, is in the systems with all of its body. */
static Digest outline_of(Outliner self, int index, Digest body) {
    const Program *program = self.program;
    const Function *function = &program->functions.items[index];
    const CodeFunction *given = &program->code->functions.items[index];
    if (!function->edges.count)
        return body;
    self.arena = arena_new();
    ARRAY_EACH (edge, function->edges)
        add_edge(&self, edge);
    ARRAY_EACH (callee, facts_census(program)->callees[index])
        add_feature(&self, self.names[*callee]);
    arena_delete(self.arena);
    int loops = 0;
    ARRAY_EACH (location, function->locations)
        loops += location->is_loop_head;
    const int64_t numbers[] = {loops,
                               function->edges.count > LARGEST_EXACT_SIZE,
                               function->kind,
                               given->is_exported,
                               given->is_address_taken,
                               given->has_hidden_callers,
                               given->is_handler,
                               given->is_weak,
                               given->doubts.count,
                               facts_effects(program)->can_return[index],
                               (int64_t)facts_frames(program)[index]};
    return digest_with_digest(digest_with_digest(self.names[index], self.sum),
                              digest_of(numbers, sizeof numbers));
}

static Digest digest_of_outside(Outliner self) {
    self.arena = arena_new();
    ARRAY_EACH (variable, effects_of_outside_code(facts_effects(self.program))->written)
        add_write(&self, *variable);
    arena_delete(self.arena);
    return self.sum;
}

static const Digest *names_of(Arena *arena, const Code *code) {
    Digest *names = ARENA_NEW(arena, Digest, code->functions.count);
    Dictionary counts = {0};
    for (int i = 0; i < code->functions.count; i++) {
        const char *name = code->functions.items[i].name;
        names[i] =
            digest_with_number(digest_of(name, strlen(name)), count_name(arena, &counts, name));
    }
    return names;
}

/* Behind a cast, a pointer may lead to a function that is not among the callees. */
static Digest with_targets(Digest digest, const Program *program, int index, const Digest *names) {
    ARRAY_EACH (edge, program->functions.items[index].edges)
        if (edge->call && edge->call->callee == NO_INDEX)
            ARRAY_EACH (target, facts_census(program)->address_taken)
                if (edge->call->targets[*target])
                    digest = digest_with_digest(digest, names[*target]);
    return digest;
}

FunctionDigests function_digests_new(Arena *arena, const Program *program) {
    const Code *code = program->code;
    const Census *census = facts_census(program);
    int count = code->functions.count;
    FunctionDigests self = {.marks = marks_of(arena, program)};
    self.of_all = self.setting = digest_with_number(
        digest_with_number(function_digests_of_atoms(&self, code, (Ints){0}),
                           (int64_t)ways_hash(code)),
        program->passes_counts + 2 * program->casts_functions + 4 * census->has_opaque_function +
            8 * census->starts_thread + 16 * (int64_t)rules_number(program->rules));
    Outliner outliner = {.program = program, .marks = self.marks, .names = names_of(arena, code)};
    Digest *bodies = ARENA_NEW(arena, Digest, count);
    Digest *outlines = ARENA_NEW(arena, Digest, count);
    bool *only = ARENA_NEW(arena, bool, count);
    for (int i = 0; i < count; i++) {
        only[i] = true;
        bodies[i] =
            digest_with_digest(outliner.names[i], code_digest(code, only, (Ints){0}, self.marks));
        only[i] = false;
        ARRAY_EACH (callee, census->callees[i])
            bodies[i] = digest_with_digest(bodies[i], outliner.names[*callee]);
        bodies[i] = with_targets(bodies[i], program, i, outliner.names);
        outlines[i] = outline_of(outliner, i, bodies[i]);
        self.of_all = digest_with_digest(self.of_all, bodies[i]);
        map_put(arena, &self.by_body, bodies[i].low, &bodies[i]);
    }
    self.bodies = bodies;
    self.outlines = outlines;
    self.outside = digest_of_outside(outliner);
    return self;
}

Digest function_digests_of_atoms(const FunctionDigests *self, const Code *code, Ints atoms) {
    Arena *arena = arena_new();
    Digest digest =
        code_digest(code, ARENA_NEW(arena, bool, code->functions.count), atoms, self->marks);
    arena_delete(arena);
    return digest;
}
