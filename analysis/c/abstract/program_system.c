#include "base/text.h"
#include "base/words.h"
#include "c/abstract/flat.h"

enum { MOST_NAMED_FUNCTIONS = 6, LTL_INLINE_LIMIT = 50000 };

int flat_add_variable(Flat *self, ProgramVariable about) {
    int number = self->variables.count;
    ARRAY_PUSH(self->arena, &self->variables,
               (FlatVariable){.about = about,
                              .target = about.is_address ? number : POINTS_NOWHERE,
                              .root = number,
                              .is_stable = true});
    return number;
}

int flat_add_location(Flat *self, Location location, int region) {
    ARRAY_PUSH(self->arena, &self->locations, (FlatLocation){location, region, 0});
    return self->locations.count - 1;
}

typedef struct {
    Arena *arena;
    const Term *const *variables;
} Substitution;

static void substitute(void *context, const Term **term) {
    const Substitution *substitution = context;
    *term = term_substitute(substitution->arena, *term, substitution->variables, NULL);
}

ProgramEdge program_edge_rename(Arena *arena, ProgramEdge edge, const Term *const *variables) {
    ARRAY_UNSHARE(arena, edge.inputs);
    ARRAY_UNSHARE(arena, edge.updates);
    ARRAY_UNSHARE(arena, edge.stores);
    ARRAY_UNSHARE(arena, edge.escapes);
    if (edge.call) {
        edge.call = ARENA_COPY(arena, Call, edge.call, 1);
        ARRAY_UNSHARE(arena, edge.call->arguments);
        if (edge.call->result != NO_INDEX)
            edge.call->result = variables[edge.call->result]->index;
    }
    ARRAY_EACH (update, edge.updates)
        update->variable = variables[update->variable]->index;
    program_edge_each_term(&edge, substitute, &(Substitution){arena, variables});
    return edge;
}

/* "`a`, `b` and 3 more functions", or NULL if there is none. */
static const char *functions_without_body(const Flat *self, bool end_program, int *count) {
    Text text = {.arena = self->arena};
    Strings names = {0};
    for (int i = 0; i < self->program->functions.count; i++) {
        const Function *function = &self->program->functions.items[i];
        if (self->is_used[i] && function->ends_program == end_program &&
            (function->kind == FUNCTION_EXTERNAL || function->kind == FUNCTION_LIBRARY ||
             function->kind == FUNCTION_ASSEMBLY))
            ARRAY_PUSH(self->arena, &names, words_code(self->arena, function->name));
    }
    *count = names.count;
    for (int i = 0; i < names.count && i < MOST_NAMED_FUNCTIONS; i++)
        text_format(&text, "%s%s", !i ? "" : i + 1 == names.count ? " and " : ", ", names.items[i]);
    if (names.count > MOST_NAMED_FUNCTIONS)
        text_format(&text, " and %d more", names.count - MOST_NAMED_FUNCTIONS);
    return names.count ? text_string(&text) : NULL;
}

static void assume_about_calls(const Flat *self, Strings *assumptions) {
    Arena *arena = self->arena;
    int count;
    const char *names = functions_without_body(self, false, &count);
    if (names)
        ARRAY_PUSH(arena, assumptions,
                   arena_format(arena, "%s %s%s", names, count > 1 ? "return" : "returns",
                                flat_is_open(self) ? ""
                                : count > 1 ? ", and change only what their arguments point to"
                                            : ", and changes only what its arguments point to"));
    if ((names = functions_without_body(self, true, &count)))
        ARRAY_PUSH(arena, assumptions,
                   arena_format(arena, "%s %s the program", names, count > 1 ? "end" : "ends"));
    if (self->calls_other_files)
        ARRAY_PUSH(arena, assumptions,
                   "a function that is called through a pointer returns, unless this file defines "
                   "it, with that type or behind a cast, and takes its address");
    bool depends_on_order = false;
    for (int i = 0; i < self->program->functions.count; i++)
        depends_on_order |= self->is_used[i] && self->program->functions.items[i].depends_on_order;
    if (depends_on_order)
        ARRAY_PUSH(arena, assumptions,
                   "operands and arguments are evaluated from left to right, and an assignment's "
                   "value first");
}

static Strings assumptions_of(const Flat *self) {
    Arena *arena = self->arena;
    Strings assumptions = {0};
    ARRAY_PUSH(arena, &assumptions,
               self->program->signed_wraps ? "signed arithmetic wraps around"
                                           : "signed integers are unbounded: they never overflow");
    if (self->uses_memory)
        ARRAY_PUSH(arena, &assumptions, "no invalid access to memory");
    if (self->uses_types_of_accesses)
        ARRAY_PUSH(arena, &assumptions,
                   "strict aliasing: different types and different fields do not overlap");
    if (self->link)
        ARRAY_PUSH(arena, &assumptions,
                   arena_format(arena, "lists may have cycles: %s may lead back to the same object",
                                words_code(arena, self->link)));
    if (self->uses_volatile)
        ARRAY_PUSH(arena, &assumptions,
                   "each read of a volatile or atomic object may give any value");
    /* A run that stops early ends and leaves its loops, but may miss what a property waits for. */
    if (self->may_trap && self->is_for_ltl)
        ARRAY_PUSH(arena, &assumptions, "no division by zero stops the program");
    assume_about_calls(self, &assumptions);
    if (self->is_for_ltl && self->program->has_explicit_steps)
        ARRAY_PUSH(arena, &assumptions,
                   "only calls of `__VERIFIER_ltl_step` and the final state are observed; an "
                   "endless run that stops reaching them is discarded");
    ARRAY_EACH (promise, self->plan.promises)
        if (self->is_used[promise->function])
            ARRAY_PUSH(arena, &assumptions,
                       arena_format(arena,
                                    "%s, which was proved separately by induction over the calls",
                                    words_code(arena, promise->words)));
    ARRAY_EXTEND(arena, &assumptions, self->program->assumptions);
    return assumptions;
}

static ProgramSystem build(Flat *self, Ints wanted_atoms) {
    const Function *entry = &self->program->functions.items[self->entry];
    bool is_intact =
        self->plan.start == START_AT_LOOP && self->program->loops.items[self->plan.loop].is_intact;
    if (entry->kind == FUNCTION_OPAQUE && !is_intact)
        return (ProgramSystem){.reason = entry->problem, .reason_span = entry->problem_span};
    flat_inline(self, wanted_atoms);
    flat_focus(self);
    flat_follow_pointers(self);
    if (self->plan.folds_heap)
        flat_fold_heap(self);
    flat_replace_memory(self);
    if (self->result.reason)
        return self->result;
    flat_drop_wraps(self);
    if (self->plan.is_outline || self->plan.start < START_AT_FUNCTION)
        flat_name_bounds(self);
    if (self->plan.is_outline)
        flat_outline(self);
    System *system = flat_export(self);
    system->lacks_runs = self->plan.folds_heap;
    system->assumptions = assumptions_of(self);
    return self->result;
}

ProgramSystem program_system_for_ltl(Arena *arena, const Program *program, int entry, Ints wanted) {
    SystemPlan plan = {.loop = NO_INDEX,
                       .start = START_AT_MAIN,
                       .inline_limit = LTL_INLINE_LIMIT,
                       .unrolling = 1,
                       .refines_reads = true,
                       .checks_accesses = true};
    Flat flat = {
        .arena = arena, .program = program, .plan = plan, .is_for_ltl = true, .entry = entry};
    return build(&flat, wanted);
}

ProgramSystem program_system_for_plan(Arena *arena, const Program *program, SystemPlan plan) {
    Flat flat = {.arena = arena, .program = program, .plan = plan};
    flat.entry = plan.start == START_AT_MAIN ? program_find_function(program, "main")
                                             : program->loops.items[plan.loop].function;
    return build(&flat, (Ints){0});
}
