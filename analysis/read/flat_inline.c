/* Expands calls. A call that is not inlined either enters a copy of the callee for good, which
 * covers the runs that never return from it, or is skipped by a summary, which covers the rest. */
#include "base/words.h"
#include "read/effects.h"
#include "read/flat.h"

enum { MOST_EDGES = 100000, DEEPEST_INLINING = 200, MOST_CALL_TARGETS = 32 };

/* The copy of a function that is entered for good. */
typedef struct {
    int entry; /* 0 until it is wanted */
    const int *variables;
    Span call;
} Descent;

typedef struct {
    Flat *flat;
    Arena *arena;
    const Program *program;
    EffectTable effects;
    Ints *locals;        /* for each function */
    const Term **values; /* for each variable of the program, what it is in the instance at hand */
    int *shared;         /* for each integer local, the variable of all its instances, or 0 */
    int *sizes;          /* for each function with its callees inlined, or 0 if not known yet */
    int *active;         /* for each function, how many of its instances are being expanded */
    int depth;
    Descent *descents;
    Ints pending_descents;
    int end;
    int region_count;
} Inliner;

/* One expansion of a function. */
typedef struct {
    int function;
    const int *variables; /* for each of its locals */
    int entry;
    int exit;
    int region;
    Span call;             /* stands for the places of code from a header */
    const bool *is_wanted; /* NULL, or for each location whether its edges are */
    bool is_root;
} Instance;

static void expand(Inliner *self, Instance instance);

static const Function *function_of(const Inliner *self, int index) {
    return &self->program->functions.items[index];
}

static int new_location(Inliner *self, Span span, int region) {
    return flat_add_location(self->flat, (Location){.span = span}, region);
}

static FlatEdge plain_edge(int from, int to, Span span) {
    return (FlatEdge){.code = {.from = from, .to = to, .guard = term_truth(true), .span = span}};
}

static void add_edge(Inliner *self, FlatEdge edge) {
    if (self->program->has_explicit_steps)
        edge.code.is_step = edge.code.is_explicit_step;
    edge.branch = self->flat->locations.items[edge.code.from].branch_count++;
    ARRAY_PUSH(self->arena, &self->flat->edges, edge);
}

/* Pointers are followed without regard to flow, so each instance has its own. */
static const int *new_variables(Inliner *self, int function, int result) {
    Ints locals = self->locals[function];
    int *variables = ARENA_NEW(self->arena, int, locals.count);
    for (int i = 0; i < locals.count; i++) {
        int local = locals.items[i];
        ProgramVariable about = self->program->variables.items[local];
        bool is_shared =
            !about.type.is_pointer && !about.is_temporary && !self->effects.is_recursive[function];
        if (local == function_of(self, function)->result && result != NO_INDEX)
            variables[i] = result;
        else if (is_shared && self->shared[local])
            variables[i] = self->shared[local];
        else
            variables[i] = self->shared[local] = flat_add_variable(self->flat, about);
    }
    return variables;
}

static void havoc(Inliner *self, FlatEdge *edge, int variable, const char *reason) {
    if (variable != NO_INDEX)
        ARRAY_PUSH(self->arena, &edge->havocs, (Havoc){variable, reason});
}

static void clobber(Inliner *self, FlatEdge *edge, Access access, const char *reason) {
    ARRAY_PUSH(self->arena, &edge->code.stores,
               (Store){.kind = reason ? STORE_UNKNOWN : STORE_ARBITRARY,
                       .access = access,
                       .length = UNKNOWN_SIZE,
                       .reason = reason});
}

static void apply_effects(Inliner *self, FlatEdge *edge, const Effects *effects,
                          const char *reason) {
    ARRAY_EACH (variable, effects->written) {
        const Term *value = self->values[*variable];
        if (self->program->variables.items[*variable].is_address)
            clobber(self, edge, (Access){.address = value}, reason);
        else
            havoc(self, edge, value->index, reason);
    }
    if (reason)
        ARRAY_EACH (access, effects->elsewhere)
            clobber(self, edge, *access, reason);
}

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
    Ints parameters = function_of(self, callee)->parameters;
    FlatEdge edge = passing(self, code, parameters.count);
    edge.code.to = entry;
    edge.code.is_step = true;
    for (int i = 0; i < parameters.count; i++) {
        if (parameters.items[i] == NO_INDEX)
            continue;
        int variable = variables[ints_find(self->locals[callee], parameters.items[i])];
        if (i < code.call->arguments.count && code.call->arguments.items[i].type.bits)
            ARRAY_PUSH(self->arena, &edge.code.updates,
                       (Update){variable, code.call->arguments.items[i].value});
        else
            havoc(self, &edge, variable, "an argument is missing");
    }
    return edge;
}

static int region_at(const Inliner *self, int location) {
    return self->flat->locations.items[location].region;
}

/* Leads through a location at which the effects repeat: for ever, or else any number of times. */
static void repeat_effects(Inliner *self, ProgramEdge code, const Effects *effects,
                           const char *reason, bool is_finite) {
    Arena *arena = self->arena;
    int inside = new_location(self, code.span, region_at(self, code.from));
    FlatEdge in = passing(self, code, 0);
    FlatEdge again = plain_edge(inside, inside, code.span);
    FlatEdge out = plain_edge(inside, code.to, code.span);
    in.code.to = inside;
    in.code.approximation = again.code.approximation = reason;
    in.code.is_step = again.code.is_step = again.code.is_explicit_step = true;
    if (is_finite) {
        int steps = flat_add_variable(self->flat,
                                      (ProgramVariable){"steps left", self->flat->entry,
                                                        UNLIMITED_INTEGER, .is_temporary = true});
        const Term *left = term_variable(arena, steps);
        havoc(self, &in, steps, reason);
        again.code.guard = term_less(arena, term_integer(arena, 0), left);
        ARRAY_PUSH(arena, &again.code.updates,
                   (Update){steps, term_add(arena, left, term_integer(arena, -1))});
    }
    apply_effects(self, &again, effects, reason);
    apply_effects(self, &out, effects, reason);
    havoc(self, &out, code.call->result, reason);
    add_edge(self, in);
    add_edge(self, again);
    add_edge(self, out);
}

static void call_unknown(Inliner *self, ProgramEdge code) {
    Arena *arena = self->arena;
    const Function *callee =
        code.call->callee == NO_INDEX ? NULL : function_of(self, code.call->callee);
    const char *reason = "a call through a pointer may do anything, and may never return";
    if (callee && callee->problem)
        reason = arena_format(
            arena, "%s may do anything, because of %s: %s", words_code(arena, callee->name),
            span_is_set(callee->problem_span) ? words_place(arena, callee->problem_span)
                                              : "its definition",
            callee->problem);
    else if (callee)
        reason = arena_format(arena, "%s is given a function, which it may call for ever",
                              words_code(arena, callee->name));
    repeat_effects(self, code, effects_of_unknown_code(&self->effects), reason, false);
}

static void call_without_body(Inliner *self, ProgramEdge code) {
    Arena *arena = self->arena;
    const Function *callee = function_of(self, code.call->callee);
    const char *reason =
        callee->kind == FUNCTION_ASSEMBLY
            ? "inline assembly is not modelled"
            : arena_format(arena, "%s has no body here, so what it does is not known",
                           words_code(arena, callee->name));
    FlatEdge edge = passing(self, code, 0);
    bool is_open = flat_is_open(self->flat) || callee->kind == FUNCTION_ASSEMBLY;
    bool gives_inputs = !is_open && callee->kind == FUNCTION_EXTERNAL;
    if (is_open)
        apply_effects(self, &edge, effects_of_outside_code(&self->effects), reason);
    ARRAY_EACH (argument, code.call->arguments) {
        if (argument->is_deep)
            clobber(self, &edge, (Access){0}, reason);
        bool is_null =
            argument->value->kind == TERM_CONSTANT && num_is_zero(argument->value->value);
        if (!argument->type.is_pointer || is_null || is_open)
            continue;
        clobber(self, &edge, (Access){.address = argument->value}, reason);
        if (gives_inputs && !argument->is_read_only && argument->length > 0) {
            clobber(self, &edge, (Access){.address = argument->value}, NULL);
            ARRAY_LAST(edge.code.stores).length = argument->length;
        }
    }
    havoc(self, &edge, code.call->result, gives_inputs ? NULL : reason);
    add_edge(self, edge);
}

static void descend(Inliner *self, ProgramEdge code, int callee) {
    Descent *descent = &self->descents[callee];
    const Function *function = function_of(self, callee);
    bool is_recursive = self->effects.is_recursive[callee];
    if (!descent->entry) {
        Span span = span_is_set(function->span) ? function->span : code.span;
        descent->entry =
            flat_add_location(self->flat, (Location){function->name, span, is_recursive}, 0);
        descent->variables = new_variables(self, callee, NO_INDEX);
        descent->call = code.span;
        ARRAY_PUSH(self->arena, &self->pending_descents, callee);
    }
    FlatEdge edge = entering(self, code, callee, descent->variables, descent->entry);
    edge.is_descent = true;
    for (int i = 0; is_recursive && i < self->locals[callee].count; i++)
        if (self->flat->variables.items[descent->variables[i]].about.is_address)
            havoc(self, &edge, descent->variables[i], NULL);
    add_edge(self, edge);
}

static void summarise(Inliner *self, ProgramEdge code, int callee) {
    Arena *arena = self->arena;
    const Effects *effects = effects_of_function(&self->effects, callee);
    bool is_recursive = self->effects.is_recursive[callee];
    const char *reason =
        arena_format(arena, "%s is %s, so only a summary is known of what a call of it does",
                     words_code(arena, function_of(self, callee)->name),
                     is_recursive ? "recursive" : "too large to be inlined");
    *(is_recursive ? &self->flat->result.has_recursion : &self->flat->result.has_summaries) = true;
    for (int i = 0; i < self->program->functions.count; i++)
        self->flat->is_used[i] |= effects->functions[i];
    if (effects->may_not_return || self->flat->is_for_ltl)
        descend(self, code, callee);
    if (!self->effects.can_return[callee])
        return;
    if (self->flat->is_for_ltl) {
        repeat_effects(self, code, effects, reason, true);
        return;
    }
    FlatEdge edge = passing(self, code, 0);
    edge.code.approximation = reason;
    apply_effects(self, &edge, effects, reason);
    havoc(self, &edge, code.call->result, reason);
    add_edge(self, edge);
}

static int inlined_size(Inliner *self, int function, int depth) {
    if (self->sizes[function] || depth > DEEPEST_INLINING)
        return self->sizes[function] ? self->sizes[function] : MOST_EDGES;
    int size = 1;
    ARRAY_EACH (edge, function_of(self, function)->edges) {
        int callee = edge->call ? edge->call->callee : NO_INDEX;
        int added = callee == NO_INDEX || self->effects.is_recursive[callee]
                        ? 0
                        : inlined_size(self, callee, depth + 1);
        if (size < MOST_EDGES)
            size += 1 + (added <= self->flat->plan.inline_limit ? added : 0);
    }
    return self->sizes[function] = size;
}

static void call_defined(Inliner *self, ProgramEdge code, int callee) {
    const SystemPlan *plan = &self->flat->plan;
    int size = inlined_size(self, callee, 0);
    if (size > plan->inline_limit || self->flat->edges.count + size > MOST_EDGES ||
        self->depth > DEEPEST_INLINING ||
        (self->effects.is_recursive[callee] && self->active[callee] >= plan->unrolling)) {
        summarise(self, code, callee);
        return;
    }
    Instance instance = {.function = callee,
                         .variables = new_variables(self, callee, code.call->result),
                         .entry = new_location(self, code.span, region_at(self, code.from)),
                         .exit = code.to,
                         .region = region_at(self, code.from),
                         .call = code.span};
    add_edge(self, entering(self, code, callee, instance.variables, instance.entry));
    self->active[callee]++;
    expand(self, instance);
    self->active[callee]--;
}

static void call_through_pointer(Inliner *self, ProgramEdge code) {
    Arena *arena = self->arena;
    Terms misses = {0};
    for (int i = 0; i < self->program->functions.count && misses.count < MOST_CALL_TARGETS; i++) {
        if (!call_may_enter(code.call, function_of(self, i)) ||
            function_of(self, i)->kind != FUNCTION_DEFINED)
            continue;
        ProgramEdge direct = code;
        direct.guard =
            term_equal(arena, code.call->pointer, term_integer(arena, function_address(i)));
        ARRAY_PUSH(arena, &misses, term_not(arena, direct.guard));
        call_defined(self, direct, i);
    }
    code.guard = term_all(arena, misses);
    call_unknown(self, code);
}

static void add_code(Inliner *self, ProgramEdge code) {
    if (!code.call) {
        add_edge(self, (FlatEdge){.code = code});
    } else if (code.call->callee == NO_INDEX) {
        call_through_pointer(self, code);
    } else if (call_is_unknown(self->program, code.call)) {
        call_unknown(self, code);
    } else if (function_of(self, code.call->callee)->kind == FUNCTION_DEFINED) {
        call_defined(self, code, code.call->callee);
    } else {
        self->flat->is_used[code.call->callee] = true;
        call_without_body(self, code);
    }
}

static const ProgramLoop *goal_loop(const Inliner *self) {
    int loop = self->flat->plan.loop;
    return loop == NO_INDEX ? NULL : &self->program->loops.items[loop];
}

static int *place_locations(Inliner *self, const Instance *instance) {
    const Function *function = function_of(self, instance->function);
    int *locations = ARENA_NEW(self->arena, int, function->locations.count);
    locations[LOCATION_ENTRY] = instance->entry;
    locations[LOCATION_RETURN] = instance->exit;
    locations[LOCATION_PROGRAM_END] = self->end;
    for (int i = FIXED_LOCATION_COUNT; i < function->locations.count; i++) {
        Location location = function->locations.items[i];
        if (!span_is_set(location.span))
            location.span = instance->call;
        locations[i] = flat_add_location(self->flat, location, instance->region);
    }
    const ProgramLoop *loop = goal_loop(self);
    if (loop && loop->function == instance->function && !instance->region &&
        (instance->is_root || self->flat->plan.start == START_AT_MAIN)) {
        self->region_count++;
        ARRAY_EACH (location, loop->locations) {
            FlatLocation *placed = &self->flat->locations.items[locations[*location]];
            placed->region = self->region_count;
            if (self->flat->plan.start == START_AT_LOOP && placed->location.is_loop_head)
                add_edge(self, plain_edge(instance->entry, locations[*location], loop->span));
        }
    }
    return locations;
}

static void expand(Inliner *self, Instance instance) {
    Arena *arena = self->arena;
    Ints locals = self->locals[instance.function];
    const Term **outer = ARENA_NEW(arena, const Term *, locals.count);
    for (int i = 0; i < locals.count; i++) {
        outer[i] = self->values[locals.items[i]];
        self->values[locals.items[i]] = term_variable(arena, instance.variables[i]);
    }
    for (int i = 0; i < locals.count; i++) {
        const Term *size = self->program->variables.items[locals.items[i]].size;
        if (size)
            self->flat->variables.items[instance.variables[i]].about.size =
                term_substitute(arena, size, self->values, NULL);
    }
    self->flat->is_used[instance.function] = true;
    self->depth++;
    const int *locations = place_locations(self, &instance);
    ARRAY_EACH (edge, function_of(self, instance.function)->edges) {
        if (instance.is_wanted && !instance.is_wanted[edge->from])
            continue;
        ProgramEdge code = program_edge_rename(arena, *edge, self->values);
        code.from = locations[edge->from];
        code.to = locations[edge->to];
        if (!span_is_set(code.span) && instance.function != self->program->initialiser)
            code.span = instance.call;
        add_code(self, code);
    }
    self->depth--;
    for (int i = 0; i < locals.count; i++)
        self->values[locals.items[i]] = outer[i];
}

/* The locations of the loop and, unless runs start at it, those that lead there. */
static const bool *locations_before(Inliner *self, const ProgramLoop *loop) {
    const Function *function = function_of(self, loop->function);
    bool *is_wanted = ARENA_NEW(self->arena, bool, function->locations.count);
    ARRAY_EACH (location, loop->locations)
        is_wanted[*location] = true;
    for (bool grows = self->flat->plan.start != START_AT_LOOP; grows;) {
        grows = false;
        for (int i = function->edges.count - 1; i >= 0; i--) {
            const ProgramEdge *edge = &function->edges.items[i];
            grows |= is_wanted[edge->to] && !is_wanted[edge->from];
            is_wanted[edge->from] |= is_wanted[edge->to];
        }
    }
    return is_wanted;
}

/* Gives arbitrary values to what the start leaves open. */
static FlatEdge opening(Inliner *self, int from, const Instance *root) {
    Start start = self->flat->plan.start;
    const char *reason = start < START_AT_FUNCTION ? "the state before it is not modelled" : NULL;
    const Function *function = function_of(self, root->function);
    FlatEdge edge = plain_edge(from, root->entry, function->span);
    if (start != START_AT_MAIN)
        apply_effects(self, &edge, effects_of_unknown_code(&self->effects), reason);
    Ints locals = self->locals[root->function];
    for (int i = 0; i < locals.count; i++) {
        FlatVariable *variable = &self->flat->variables.items[root->variables[i]];
        variable->has_escaped = start == START_AT_LOOP && variable->about.is_exposed;
        if (start == START_AT_LOOP ? !variable->about.is_address
                                   : ints_find(function->parameters, locals.items[i]) >= 0)
            havoc(self, &edge, root->variables[i], reason);
    }
    return edge;
}

static int initialise(Inliner *self, int from) {
    int initialiser = self->program->initialiser;
    Instance instance = {.function = initialiser,
                         .variables = new_variables(self, initialiser, NO_INDEX),
                         .entry = new_location(self, (Span){0}, 0),
                         .exit = new_location(self, (Span){0}, 0)};
    add_edge(self, plain_edge(from, instance.entry, (Span){0}));
    expand(self, instance);
    if (!function_of(self, initialiser)->problem || self->flat->plan.start != START_AT_MAIN)
        return instance.exit;
    Call call = {.callee = initialiser, .result = NO_INDEX};
    ProgramEdge code = plain_edge(instance.exit, new_location(self, (Span){0}, 0),
                                  function_of(self, initialiser)->problem_span)
                           .code;
    code.call = &call;
    call_unknown(self, code);
    return code.to;
}

static void expand_root(Inliner *self, int from) {
    Flat *flat = self->flat;
    Span span = function_of(self, flat->entry)->span;
    Instance root = {.function = flat->entry,
                     .variables = new_variables(self, flat->entry, NO_INDEX),
                     .entry = new_location(self, span, 0),
                     .exit = self->end,
                     .call = span,
                     .is_root = true};
    if (flat->plan.start != START_AT_MAIN)
        root.is_wanted = locations_before(self, goal_loop(self));
    add_edge(self, opening(self, from, &root));
    expand(self, root);
    for (int i = 0; i < self->pending_descents.count; i++) {
        int function = self->pending_descents.items[i];
        Descent descent = self->descents[function];
        expand(self, (Instance){.function = function,
                                .variables = descent.variables,
                                .entry = descent.entry,
                                .exit = new_location(self, descent.call, 0),
                                .call = descent.call});
    }
}

static void add_atoms(Inliner *self, Ints wanted) {
    for (int i = 0; i < self->program->atoms.count; i++) {
        ProgramAtom atom = {0};
        if (ints_find(wanted, i) >= 0) {
            const ProgramAtom *given = &self->program->atoms.items[i];
            ProgramEdge code = {.inputs = given->inputs, .guard = given->formula};
            code = program_edge_rename(self->arena, code, self->values);
            atom = (ProgramAtom){.formula = code.guard, .inputs = code.inputs};
        }
        ARRAY_PUSH(self->arena, &self->flat->atoms, atom);
    }
}

void flat_inline(Flat *flat, Ints wanted_atoms) {
    Arena *arena = flat->arena;
    const Program *program = flat->program;
    int count = program->functions.count;
    Inliner self = {.flat = flat,
                    .arena = arena,
                    .program = program,
                    .effects = effect_table_new(arena, program, flat_is_open(flat)),
                    .locals = ARENA_NEW(arena, Ints, count),
                    .values = ARENA_NEW(arena, const Term *, program->variables.count),
                    .shared = ARENA_NEW(arena, int, program->variables.count),
                    .sizes = ARENA_NEW(arena, int, count),
                    .active = ARENA_NEW(arena, int, count),
                    .descents = ARENA_NEW(arena, Descent, count)};
    flat->is_used = ARENA_NEW(arena, bool, count);
    flat_add_variable(flat, (ProgramVariable){"end of memory", NO_INDEX, UNLIMITED_INTEGER,
                                              .is_temporary = true, .is_constant = true});
    for (int i = 0; i < program->variables.count; i++) {
        ProgramVariable about = program->variables.items[i];
        if (about.function == NO_INDEX)
            self.values[i] = term_variable(arena, flat_add_variable(flat, about));
        else
            ARRAY_PUSH(arena, &self.locals[about.function], i);
    }
    int start = new_location(&self, (Span){0}, 0);
    self.end = flat_add_location(flat, (Location){.name = "end of the program"}, 0);
    expand_root(&self, initialise(&self, start));
    if (flat->is_for_ltl) {
        FlatEdge rest = plain_edge(self.end, self.end, (Span){0});
        rest.code.is_step = rest.code.is_explicit_step = true;
        add_edge(&self, rest);
    }
    add_atoms(&self, wanted_atoms);
}
