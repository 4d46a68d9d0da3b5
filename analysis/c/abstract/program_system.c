#include "c/abstract/flat.h"

enum { LTL_INLINE_LIMIT = 50000 };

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
    const Term *const *inputs;
} Substitution;

static void substitute(void *context, const Term **term) {
    const Substitution *substitution = context;
    *term =
        term_substitute(substitution->arena, *term, substitution->variables, substitution->inputs);
}

ProgramEdge program_edge_substitute(Arena *arena, ProgramEdge edge, const Term *const *variables,
                                    const Term *const *inputs) {
    ARRAY_UNSHARE(arena, edge.inputs);
    ARRAY_UNSHARE(arena, edge.updates);
    ARRAY_UNSHARE(arena, edge.stores);
    ARRAY_UNSHARE(arena, edge.escapes);
    if (edge.call) {
        edge.call = ARENA_COPY(arena, Call, edge.call, 1);
        ARRAY_UNSHARE(arena, edge.call->arguments);
    }
    program_edge_each_term(&edge, substitute, &(Substitution){arena, variables, inputs});
    return edge;
}

ProgramEdge program_edge_rename(Arena *arena, ProgramEdge edge, const Term *const *variables) {
    edge = program_edge_substitute(arena, edge, variables, NULL);
    if (edge.call && edge.call->result != NO_INDEX)
        edge.call->result = variables[edge.call->result]->index;
    ARRAY_EACH (update, edge.updates)
        update->variable = variables[update->variable]->index;
    return edge;
}

static AssumptionKind assumption_about(const Flat *self, const Function *function) {
    if (function->ends_program)
        return ASSUMPTION_CALLS_EXIT;
    return function->kind == FUNCTION_EXTERNAL && !flat_is_open(self) ? ASSUMPTION_PURE_CALLS
                                                                      : ASSUMPTION_CALLS_RETURN;
}

/* Adds the assumption of that kind, if it is made of some function without a body. */
static void assume_about_bodies(const Flat *self, Assumptions *assumptions, AssumptionKind kind) {
    Assumption assumption = {.kind = kind};
    for (int i = 0; i < self->program->functions.count; i++) {
        const Function *function = &self->program->functions.items[i];
        if (self->is_used[i] && function->kind != FUNCTION_DEFINED &&
            function->kind != FUNCTION_OPAQUE && assumption_about(self, function) == kind)
            ARRAY_PUSH(self->arena, &assumption.names, function->name);
    }
    if (assumption.names.count)
        assumptions_add(self->arena, assumptions, assumption);
}

static void assume_about_calls(const Flat *self, Assumptions *assumptions) {
    assume_about_bodies(self, assumptions, ASSUMPTION_CALLS_RETURN);
    assume_about_bodies(self, assumptions, ASSUMPTION_PURE_CALLS);
    assume_about_bodies(self, assumptions, ASSUMPTION_CALLS_EXIT);
    if (self->calls_other_files)
        assumptions_add_kind(self->arena, assumptions, ASSUMPTION_POINTER_CALLS_RETURN);
    for (int i = 0; i < self->program->functions.count; i++)
        if (self->is_used[i] && self->program->functions.items[i].depends_on_order)
            assumptions_add_kind(self->arena, assumptions, ASSUMPTION_EVALUATION_ORDER);
}

static Assumptions assumptions_of(const Flat *self) {
    Arena *arena = self->arena;
    Assumptions all = {0};
    assumptions_add_kind(arena, &all,
                         self->program->signed_wraps ? ASSUMPTION_SIGNED_WRAPS
                                                     : ASSUMPTION_SIGNED_UNBOUNDED);
    if (self->uses_memory)
        assumptions_add_kind(arena, &all, ASSUMPTION_VALID_ACCESSES);
    if (self->uses_types_of_accesses)
        assumptions_add_kind(arena, &all, ASSUMPTION_STRICT_ALIASING);
    if (self->link)
        assumptions_add_named(arena, &all, ASSUMPTION_CYCLIC_LISTS, self->link);
    if (self->uses_volatile)
        assumptions_add_kind(arena, &all, ASSUMPTION_VOLATILE_READS);
    /* A run that stops early ends and leaves its loops, but may miss what a property waits for. */
    if (self->may_trap && self->is_for_ltl)
        assumptions_add_kind(arena, &all, ASSUMPTION_NO_ZERO_DIVISOR);
    assume_about_calls(self, &all);
    if (self->is_for_ltl && self->program->has_explicit_steps)
        assumptions_add_kind(arena, &all, ASSUMPTION_EXPLICIT_STEPS);
    ARRAY_EACH (promise, self->plan.promises)
        if (self->is_used[promise->function])
            assumptions_add_named(arena, &all, ASSUMPTION_PROMISE, promise->text);
    ARRAY_EACH (assumption, self->program->assumptions)
        assumptions_add(arena, &all, *assumption);
    return all;
}

static ProgramSystem build(Flat *self, Ints wanted_atoms) {
    const Function *entry = &self->program->functions.items[self->entry];
    bool is_intact =
        self->plan.start == START_AT_LOOP && self->program->loops.items[self->plan.loop].is_intact;
    if (entry->kind == FUNCTION_OPAQUE && !is_intact)
        return (ProgramSystem){.reason = entry->problem};
    flat_inline(self, wanted_atoms);
    flat_focus(self);
    flat_follow_pointers(self);
    if (self->plan.folds_heap)
        flat_fold_heap(self);
    flat_replace_memory(self);
    if (self->result.reason.kind)
        return self->result;
    flat_drop_wraps(self);
    if (self->plan.is_outline || self->plan.start < START_AT_FUNCTION)
        flat_name_bounds(self);
    if (self->plan.is_outline)
        flat_outline(self);
    System *system = flat_export(self);
    system->lacks_runs = system->names_objects = self->plan.folds_heap;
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
    flat.entry =
        plan.start == START_AT_MAIN ? program->entry : program->loops.items[plan.loop].function;
    return build(&flat, (Ints){0});
}
