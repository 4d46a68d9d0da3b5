/* Expands calls. A call that is not inlined either enters a copy of the callee for good, which
 * covers the runs that never return from it, or is skipped by a summary, which covers the rest. */
#include "c/abstract/inliner.h"

#include <string.h>

/* In edges: what a system may have, and what inlining a call may add. */
enum { MOST_EDGES = 100000, MOST_EDGES_OF_PART = 10000 };
enum { SMALL_CALLEE = 60, CALLEE_OF_PART = 1500, CALLEE_OF_MAIN = 20000, CALLEE_FOR_LTL = 50000 };
enum { DEEPEST_INLINING = 200, MOST_CALL_TARGETS = 32 };

/* The edge of a call, without the call. */
static FlatEdge passing(Inliner *self, ProgramEdge code, int first_escaping) {
    FlatEdge edge = {.code = code};
    edge.code.call = NULL;
    edge.code.escapes = (Terms){0};
    ARRAY_EXTEND(self->arena, &edge.code.escapes, code.escapes);
    for (int i = first_escaping; i < code.call->arguments.count; i++)
        if (code.call->arguments.items[i].type.is_pointer)
            ARRAY_PUSH(self->arena, &edge.code.escapes, code.call->arguments.items[i].value);
    return edge;
}

static FlatEdge entering(Inliner *self, ProgramEdge code, int callee, const int *variables,
                         int entry) {
    Ints parameters = inliner_function(self, callee)->parameters;
    FlatEdge edge = passing(self, code, parameters.count);
    edge.code.to = entry;
    edge.code.is_step = code.call->is_step;
    for (int i = 0; i < parameters.count; i++) {
        if (parameters.items[i] == NO_INDEX)
            continue;
        int variable = variables[ints_find(self->locals[callee], parameters.items[i])];
        if (i < code.call->arguments.count && code.call->arguments.items[i].type.bits)
            ARRAY_PUSH(self->arena, &edge.code.updates,
                       (Update){variable, code.call->arguments.items[i].value});
        else
            inliner_havoc(self, &edge, variable,
                          reason_new(self->arena, REASON_MISSING_ARGUMENT, NULL));
    }
    return edge;
}

/* A frame that is made at any depth of the stack has new addresses each time. */
static void move_frame(Inliner *self, FlatEdge *edge, int callee, const int *variables) {
    for (int i = 0; i < self->locals[callee].count; i++)
        if (self->flat->variables.items[variables[i]].about.is_address)
            inliner_havoc(self, edge, variables[i], NULL);
}

static int region_at(const Inliner *self, int location) {
    return self->flat->locations.items[location].region;
}

/* Leads through a location at which the effects repeat: for ever, or else any number of times. */
static void repeat_effects(Inliner *self, ProgramEdge code, const Effects *effects,
                           const Reason *reason, bool is_finite) {
    Arena *arena = self->arena;
    int inside = inliner_location(self, code.span, region_at(self, code.from));
    FlatEdge in = passing(self, code, 0);
    FlatEdge again = flat_plain_edge(inside, inside, code.span);
    FlatEdge out = flat_plain_edge(inside, code.to, code.span);
    in.code.to = inside;
    in.code.approximation = again.code.approximation = reason;
    in.code.is_step = again.code.is_step = again.code.is_explicit_step = true;
    if (is_finite) {
        int steps = flat_add_variable(self->flat,
                                      (ProgramVariable){"steps left", self->flat->entry,
                                                        UNLIMITED_INTEGER, .is_temporary = true});
        const Term *left = term_variable(arena, steps);
        inliner_havoc(self, &in, steps, reason);
        again.code.guard = term_less(arena, term_integer(arena, 0), left);
        ARRAY_PUSH(arena, &again.code.updates,
                   (Update){steps, term_add(arena, left, term_integer(arena, -1))});
    }
    inliner_apply(self, &again, effects, reason);
    inliner_apply(self, &out, effects, reason);
    inliner_havoc(self, &out, code.call->result, reason);
    inliner_add(self, in);
    inliner_add(self, again);
    inliner_add(self, out);
}

void inliner_call_unknown(Inliner *self, ProgramEdge code) {
    Arena *arena = self->arena;
    const Function *callee =
        code.call->callee == NO_INDEX ? NULL : inliner_function(self, code.call->callee);
    Reason reason = {.kind = REASON_ENDLESS_POINTER_CALL};
    if (callee && callee->problem.kind)
        reason = (Reason){
            .kind = REASON_OPAQUE_CALLEE, .subject = callee->name, .cause = &callee->problem};
    else if (callee)
        reason = (Reason){.kind = REASON_ENDLESS_CALLBACK, .subject = callee->name};
    repeat_effects(self, code, effects_of_unknown_code(&self->effects), reason_copy(arena, reason),
                   false);
}

/* Sets the result to a new input, of which `input` gives the reason, constraint and origin. */
static void approximate_result(Inliner *self, FlatEdge *edge, int result, Input input) {
    Arena *arena = self->arena;
    const Term *itself = term_input(arena, edge->code.inputs.count);
    input.kind = INPUT_APPROXIMATE;
    input.type = self->flat->variables.items[result].about.type;
    input.constraint =
        term_and(arena, input.constraint, scalar_invariant(arena, input.type, itself));
    edge->code.inputs.capacity = edge->code.inputs.count;
    ARRAY_PUSH(arena, &edge->code.inputs, input);
    ARRAY_PUSH(arena, &edge->code.updates, (Update){result, itself});
}

/* Any result, but one that makes the reads behind the arguments matter, as in `is_blank(*s)`. */
static void derive_result(Inliner *self, FlatEdge *edge, const Call *call, const Reason *reason) {
    const Term *origin = term_integer(self->arena, 0);
    ARRAY_EACH (argument, call->arguments)
        if (!argument->type.is_pointer)
            origin = term_add(self->arena, origin, argument->value);
    if (call->result != NO_INDEX)
        approximate_result(
            self, edge, call->result,
            (Input){.reason = reason, .constraint = term_truth(true), .origin = origin});
}

/* Whether an atom may tell what the effects change. */
static bool are_observed(const Inliner *self, const Effects *effects) {
    bool *is_read = ARENA_NEW(self->arena, bool, self->flat->variables.count);
    ARRAY_EACH (atom, self->flat->atoms) {
        ARRAY_EACH (input, atom->inputs)
            if (input->kind == INPUT_READ && !input->access.address->count &&
                input->access.address->kind != TERM_VARIABLE)
                return true;
            else if (input->kind == INPUT_READ)
                term_mark_variables(input->access.address, is_read);
        if (atom->formula)
            term_mark_variables(atom->formula, is_read);
    }
    for (int i = 0; i < self->flat->variables.count; i++) {
        const ProgramVariable *about = &self->flat->variables.items[i].about;
        if (is_read[i] && about->type.is_pointer && (!about->is_address || about->is_exposed))
            return true;
    }
    ARRAY_EACH (variable, effects->written)
        if (is_read[self->values[*variable]->index])
            return true;
    return false;
}

/* Whether something but a loop that ends the program may keep a call of it from returning. */
static bool has_endless_code(Inliner *self, int index) {
    const Function *function = inliner_function(self, index);
    for (int i = 0; i < function->locations.count; i++)
        if (function->locations.items[i].is_loop_head && !inliner_ends_program(self, index, i))
            return true;
    ARRAY_EACH (edge, function->edges)
        if (edge->call && call_is_unknown(self->program, edge->call))
            return true;
    return function->kind == FUNCTION_OPAQUE || self->effects.is_recursive[index];
}

static bool may_not_return(Inliner *self, int index) {
    FunctionKind kind = inliner_function(self, index)->kind;
    if (kind != FUNCTION_DEFINED)
        return kind == FUNCTION_OPAQUE;
    const Effects *effects = effects_of_function(&self->effects, index);
    if (!effects->may_not_return || !flat_is_open(self->flat))
        return effects->may_not_return;
    for (int i = 0; i < self->program->functions.count; i++)
        if (effects->functions[i] && has_endless_code(self, i))
            return true;
    return false;
}

/* Code in another file takes steps of its own, and may call what this file exports or hands out. A
 * loop rests on `calls-return` for that. False if a single edge does for the call. */
static bool call_with_steps(Inliner *self, ProgramEdge code, const Reason *writes) {
    const Effects *effects = effects_of_outside_code(&self->effects);
    for (int i = 0; !flat_is_open(self->flat) && i < self->program->functions.count; i++) {
        const Function *function = inliner_function(self, i);
        bool is_named = function->is_exported && strcmp(function->name, "main") != 0;
        if (!(is_named || function->is_address_taken) || !may_not_return(self, i))
            continue;
        Reason reason = {
            .kind = REASON_UNSEEN_CALLBACK, .subject = writes->subject, .object = function->name};
        repeat_effects(self, code, effects, reason_copy(self->arena, reason), false);
        return true;
    }
    if (!self->flat->is_for_ltl || !are_observed(self, effects))
        return false;
    repeat_effects(self, code, effects, writes, true);
    return true;
}

static void call_without_body(Inliner *self, ProgramEdge code, const Function *callee) {
    Arena *arena = self->arena;
    bool is_quiet = call_is_quiet(self->program, code.call);
    const Reason *reason = callee->kind == FUNCTION_ASSEMBLY
                               ? reason_new(arena, REASON_ASSEMBLY, NULL)
                               : reason_new(arena, REASON_NO_BODY, callee->name);
    FlatEdge edge = passing(self, code, 0);
    bool is_external = callee->kind == FUNCTION_EXTERNAL;
    bool is_open = callee->kind == FUNCTION_ASSEMBLY ||
                   (is_external && !flat_assumes(self->flat, PREMISE_PURE_EXTERNS));
    bool gives_inputs = is_external && (!is_open || self->flat->is_for_ltl);
    const Reason *writes =
        is_external ? reason_new(arena, REASON_UNSEEN_WRITE, callee->name) : reason;
    if (is_open && is_external && !is_quiet && !callee->ends_program &&
        call_with_steps(self, code, writes))
        return;
    if (is_open && !is_quiet)
        inliner_apply(self, &edge, effects_of_outside_code(&self->effects), writes);
    else if (callee->kind == FUNCTION_LIBRARY)
        inliner_apply(self, &edge, effects_of_library_code(&self->effects), reason);
    for (int i = 0; !is_quiet && i < code.call->arguments.count; i++) {
        const Argument *argument = &code.call->arguments.items[i];
        if (argument->is_deep)
            inliner_clobber(self, &edge, (Access){0}, reason);
        bool is_null =
            argument->value->kind == TERM_CONSTANT && num_is_zero(argument->value->value);
        if (!argument->type.is_pointer || is_null || is_open)
            continue;
        inliner_clobber(self, &edge, (Access){.address = argument->value}, reason);
        if (gives_inputs && !argument->is_read_only && argument->length > 0) {
            inliner_clobber(self, &edge, (Access){.address = argument->value}, NULL);
            ARRAY_LAST(edge.code.stores).length = argument->length;
        }
    }
    if (!gives_inputs && flat_is_open(self->flat) && flat_has(self->flat, DETAIL_CONTENTS))
        derive_result(self, &edge, code.call, reason);
    else
        inliner_havoc(self, &edge, code.call->result, gives_inputs ? NULL : reason);
    if (gives_inputs && code.call->result != NO_INDEX)
        ARRAY_LAST(edge.havocs).site = code.call->site;
    inliner_add(self, edge);
}

static void descend(Inliner *self, ProgramEdge code, int callee) {
    Descent *descent = &self->descents[callee];
    const Function *function = inliner_function(self, callee);
    bool is_recursive = self->effects.is_recursive[callee];
    if (!descent->entry) {
        Span span = span_is_set(function->span) ? function->span : code.span;
        descent->entry = flat_add_location(
            self->flat,
            (Location){.name = function->name, .span = span, .is_loop_head = is_recursive}, 0);
        descent->variables = inliner_variables(self, callee, NO_INDEX);
        descent->call = code.span;
        ARRAY_PUSH(self->arena, &self->pending_descents, callee);
    }
    FlatEdge edge = entering(self, code, callee, descent->variables, descent->entry);
    edge.is_descent = true;
    if (is_recursive)
        move_frame(self, &edge, callee, descent->variables);
    inliner_add(self, edge);
}

const Term *inliner_read_promised(Inliner *self, FlatEdge *edge, const Promise *promise,
                                  const Term *argument) {
    Arena *arena = self->arena;
    const Term **values = ARENA_NEW(arena, const Term *, self->program->variables.count);
    values[inliner_function(self, promise->function)->parameters.items[promise->holder]] = argument;
    Access access = promise->read->access;
    access.address = term_substitute(arena, access.address, values, NULL);
    access.field_address = NULL;
    access.condition = term_truth(false); /* the call need not make it */
    edge->code.inputs.capacity = edge->code.inputs.count;
    ARRAY_PUSH(arena, &edge->code.inputs,
               (Input){.kind = INPUT_READ,
                       .type = access.type,
                       .constraint = term_truth(true),
                       .access = access});
    return term_input(arena, edge->code.inputs.count - 1);
}

/* Any result that keeps the callee's promises. They all have the same read, or none. */
static void give_result(Inliner *self, FlatEdge *edge, const Call *call, int callee,
                        const Reason *reason) {
    Arena *arena = self->arena;
    int count = inliner_function(self, callee)->parameters.count;
    const Term **values = ARENA_NEW(arena, const Term *, count + 2);
    const Term *promised = term_truth(true);
    ARRAY_EACH (promise, self->flat->plan.precision.promises) {
        if (promise->function != callee || call->arguments.count != count)
            continue;
        for (int i = 0; i < count; i++)
            values[i] = call->arguments.items[i].value;
        if (promise->read && !values[count + 1])
            values[count + 1] = inliner_read_promised(self, edge, promise, values[promise->holder]);
        values[count] = term_input(arena, edge->code.inputs.count);
        promised =
            term_and(arena, promised, term_substitute(arena, promise->formula, values, NULL));
    }
    if (call->result == NO_INDEX || promised->kind == TERM_TRUE)
        inliner_havoc(self, edge, call->result, reason);
    else
        approximate_result(self, edge, call->result,
                           (Input){.reason = reason, .constraint = promised});
}

/* Where the callee stores only through its arguments, other objects keep their contents. */
static void apply_effects(Inliner *self, FlatEdge *edge, const Call *call, const Reason *reason) {
    Effects effects = *effects_of_function(&self->effects, call->callee);
    Terms holders = {0};
    if (effects.elsewhere.count &&
        frames_holders(self->arena, facts_frames(self->program), call, &holders)) {
        ARRAY_EACH (holder, holders) {
            ARRAY_EACH (access, effects.elsewhere) {
                Access within = *access;
                within.address = *holder;
                inliner_clobber(self, edge, within, reason);
            }
        }
        effects.elsewhere.count = 0;
    }
    inliner_apply(self, edge, &effects, reason);
}

static void summarise(Inliner *self, ProgramEdge code, int callee) {
    Arena *arena = self->arena;
    const Effects *effects = effects_of_function(&self->effects, callee);
    bool is_recursive = self->effects.is_recursive[callee];
    const Reason *reason =
        reason_new(arena, is_recursive ? REASON_RECURSIVE_CALLEE : REASON_LARGE_CALLEE,
                   inliner_function(self, callee)->name);
    if (is_recursive)
        flat_misses(self->flat, flat_has(self->flat, DETAIL_RECURSION) ? DETAIL_DEEP_RECURSION
                                                                       : DETAIL_RECURSION);
    if (flat_is_open(self->flat) && (!is_recursive || flat_has(self->flat, DETAIL_RECURSION)))
        flat_misses(self->flat, DETAIL_CALLEES);
    for (int i = 0; i < self->program->functions.count; i++)
        self->flat->is_used[i] |= effects->functions[i];
    if ((effects->may_not_return || self->flat->is_for_ltl) && !self->flat->plan.checks_promises)
        descend(self, code, callee);
    if (!self->effects.can_return[callee])
        return;
    if (self->flat->is_for_ltl) {
        repeat_effects(self, code, effects, reason, true);
        return;
    }
    FlatEdge edge = passing(self, code, 0);
    Call *skipped = ARENA_COPY(arena, Call, code.call, 1);
    skipped->callee = callee;
    edge.skipped = skipped;
    edge.code.approximation = reason;
    apply_effects(self, &edge, skipped, reason);
    give_result(self, &edge, code.call, callee, reason);
    inliner_add(self, edge);
}

static int inline_limit(const Flat *flat, int callee) {
    if (flat_is_open(flat) && !flat_has(flat, DETAIL_CALLEES) &&
        ints_find(flat->plan.precision.callees, callee) < 0)
        return SMALL_CALLEE;
    return flat->is_for_ltl                    ? CALLEE_FOR_LTL
           : flat->plan.start == START_AT_MAIN ? CALLEE_OF_MAIN
                                               : CALLEE_OF_PART;
}

static int inlined_size(Inliner *self, int function, int depth) {
    if (self->sizes[function] || depth > DEEPEST_INLINING)
        return self->sizes[function] ? self->sizes[function] : MOST_EDGES;
    int size = 1;
    ARRAY_EACH (edge, inliner_function(self, function)->edges) {
        int callee = edge->call ? edge->call->callee : NO_INDEX;
        int added = callee == NO_INDEX || self->effects.is_recursive[callee]
                        ? 0
                        : inlined_size(self, callee, depth + 1);
        if (size < MOST_EDGES)
            size += 1 + (added <= inline_limit(self->flat, callee) ? added : 0);
    }
    return self->sizes[function] = size;
}

/* No counterexample counts on a replacement. */
static void call_replacement(Inliner *self, ProgramEdge code, int callee) {
    Function other = {.name = inliner_function(self, callee)->name, .kind = FUNCTION_EXTERNAL};
    code.approximation = reason_new(self->arena, REASON_NO_BODY, other.name);
    self->flat->is_used[callee] = true;
    call_without_body(self, code, &other);
}

static void call_defined(Inliner *self, ProgramEdge code, int callee) {
    if (function_may_be_replaced(self->program, callee))
        call_replacement(self, code, callee);
    const SystemPlan *plan = &self->flat->plan;
    int size = inlined_size(self, callee, 0);
    int unrolling =
        flat_has(self->flat, DETAIL_RECURSION) + flat_has(self->flat, DETAIL_DEEP_RECURSION);
    int most_edges = plan->start == START_AT_MAIN ? MOST_EDGES : MOST_EDGES_OF_PART;
    if (size > inline_limit(self->flat, callee) || self->flat->edges.count + size > most_edges ||
        self->depth > DEEPEST_INLINING ||
        (self->effects.is_recursive[callee] && self->active[callee] >= unrolling)) {
        summarise(self, code, callee);
        return;
    }
    Instance instance = {.function = callee,
                         .variables = inliner_variables(self, callee, code.call->result),
                         .entry = inliner_location(self, code.span, region_at(self, code.from)),
                         .exit = code.to,
                         .region = region_at(self, code.from),
                         .call = code.span,
                         .site = code.call->site};
    FlatEdge edge = entering(self, code, callee, instance.variables, instance.entry);
    if (self->is_in_recursion)
        move_frame(self, &edge, callee, instance.variables);
    inliner_add(self, edge);
    self->active[callee]++;
    inliner_expand(self, instance);
    self->active[callee]--;
}

/* Whether a pointer may name the function, and a call of it may not return. */
static bool may_stay_in(Inliner *self, int index) {
    return inliner_function(self, index)->is_address_taken && may_not_return(self, index);
}

/* Whether the call may lead into the function, by its type or in spite of it. */
static bool may_lead_to(const Inliner *self, const Call *call, int index) {
    bool may_be_cast =
        self->program->casts_functions || diagnostics_have_error(&self->program->diagnostics);
    return call_may_enter(call, self->program, index) ||
           (call->targets[index] &&
            (self->program->functions.items[index].kind == FUNCTION_OPAQUE || may_be_cast));
}

/* Whether code in another file may be kept from returning by a function that it is given. */
static bool hands_over_endless_code(Inliner *self, const Call *call) {
    ARRAY_EACH (argument, call->arguments) {
        const Term *pointer = argument->value;
        for (int i = 0; argument->is_callback && i < self->program->functions.count; i++)
            if ((pointer->kind != TERM_CONSTANT || num_is(pointer->value, function_address(i))) &&
                may_stay_in(self, i))
                return true;
    }
    return false;
}

/* A function of another file is assumed to return. It may call any that the file hands out. */
static void call_other_file(Inliner *self, ProgramEdge code, const Reason *reason) {
    FlatEdge edge = passing(self, code, 0);
    edge.code.approximation = reason;
    inliner_apply(self, &edge, effects_of_pointed_code(&self->effects), reason);
    inliner_havoc(self, &edge, code.call->result, reason);
    inliner_add(self, edge);
}

static void call_with_callback(Inliner *self, ProgramEdge code) {
    const Function *callee = inliner_function(self, code.call->callee);
    if (callee->kind == FUNCTION_OPAQUE || !flat_is_open(self->flat) ||
        hands_over_endless_code(self, code.call)) {
        inliner_call_unknown(self, code);
        return;
    }
    self->flat->is_used[code.call->callee] = true;
    call_other_file(self, code, reason_new(self->arena, REASON_CALLBACK, callee->name));
}

static void call_through_pointer(Inliner *self, ProgramEdge code) {
    Arena *arena = self->arena;
    Terms misses = {0};
    bool rest_returns = flat_is_open(self->flat) && !hands_over_endless_code(self, code.call);
    for (int i = 0; i < self->program->functions.count; i++) {
        const Function *function = inliner_function(self, i);
        if (misses.count == MOST_CALL_TARGETS || !call_may_enter(code.call, self->program, i) ||
            function->kind != FUNCTION_DEFINED) {
            if (rest_returns && may_lead_to(self, code.call, i) && may_stay_in(self, i))
                rest_returns = false;
            continue;
        }
        ProgramEdge direct = code;
        direct.guard =
            term_equal(arena, code.call->pointer, term_integer(arena, function_address(i)));
        ARRAY_PUSH(arena, &misses, term_not(arena, direct.guard));
        call_defined(self, direct, i);
    }
    code.guard = term_all(arena, misses);
    self->flat->calls_other_files |= rest_returns;
    if (rest_returns)
        call_other_file(self, code, reason_new(arena, REASON_POINTER_CALL, NULL));
    else
        inliner_call_unknown(self, code);
}

/* A run that stops early ends and leaves its loops, but may miss what a property waits for. */
static void add_traps(Inliner *self, ProgramEdge code) {
    const Term *is_safe = term_truth(true);
    const Reason *reason = NULL;
    ARRAY_EACH (input, code.inputs) {
        is_safe = input->may_trap ? term_and(self->arena, is_safe, input->exact_when) : is_safe;
        reason = input->may_trap ? input->reason : reason;
    }
    FlatEdge stop = flat_plain_edge(code.from, self->end, code.span);
    stop.code.inputs = code.inputs;
    stop.code.guard = term_not(self->arena, is_safe);
    stop.code.approximation = reason;
    if (reason)
        inliner_add(self, stop);
}

void inliner_add_code(Inliner *self, ProgramEdge code) {
    if (self->flat->is_for_ltl && !flat_assumes(self->flat, PREMISE_VALID_ACCESSES))
        add_traps(self, code);
    if (!code.call) {
        inliner_add(self, (FlatEdge){.code = code});
    } else if (code.call->callee == NO_INDEX) {
        call_through_pointer(self, code);
    } else if (call_is_unknown(self->program, code.call)) {
        call_with_callback(self, code);
    } else if (inliner_function(self, code.call->callee)->kind == FUNCTION_DEFINED) {
        call_defined(self, code, code.call->callee);
    } else {
        self->flat->is_used[code.call->callee] = true;
        call_without_body(self, code, inliner_function(self, code.call->callee));
    }
}
