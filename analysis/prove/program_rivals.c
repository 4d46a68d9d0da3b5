#include "prove/program_rivals.h"

#include "c/abstract/facts.h"

typedef struct {
    const RunGoal *goal;
    const Code *code;
    Relevance relevance;
    Result *result;
} Rivals;

static const Effects *effects_of(Rivals *self, int function) {
    EffectTable *table = facts_effects(self->goal->program);
    return self->code->functions.items[function].instructions.count
               ? effects_of_function(table, function)
               : effects_of_outside_code(table);
}

static bool is_handed_out(const CodeFunction *function) {
    return function->is_address_taken && !function->is_library && !function->is_standard;
}

/* A signal handler takes the signal's number first, and returns nothing. */
static bool may_be_installed(const CodeFunction *function) {
    const Type *type = function->type;
    return is_handed_out(function) && type->target->kind == TYPE_VOID &&
           (type->parameters.count ? type_is_integer(type->parameters.items[0])
                                   : !type->has_prototype);
}

/* A thread takes a pointer, or a `union sigval`. Programs often cast a function of another type. */
static bool may_be_started(const Program *program, const CodeFunction *function) {
    const Type *type = function->type;
    return is_handed_out(function) &&
           (program->casts_functions || !type->has_prototype ||
            (type->parameters.count == 1 && !type_is_integer(type->parameters.items[0])));
}

static bool is_relevant(const Rivals *self, int variable) {
    return variable != NO_INDEX && variable < self->code->variables.count &&
           self->relevance.variables[variable] && !self->code->variables.items[variable].is_library;
}

static void doubt(Rivals *self, UnlessKind kind, int function, int variable) {
    const CodeFunction *rival = &self->code->functions.items[function];
    ARRAY_PUSH(self->goal->arena, &self->result->unless,
               (Unless){kind, rival->place, rival->name,
                        variable == NO_INDEX ? NULL : self->code->variables.items[variable].name});
}

static void doubt_writes(Rivals *self, UnlessKind kind, int function) {
    const Effects *effects = effects_of(self, function);
    const ProgramVariable *variables = self->goal->program->variables.items;
    int found = NO_INDEX;
    bool may_be_pointed_to = false;
    ARRAY_EACH (variable, effects->written) {
        found = found == NO_INDEX && is_relevant(self, *variable) ? *variable : found;
        may_be_pointed_to |= variables[*variable].is_exposed;
    }
    for (int i = 0; effects->elsewhere.count && i < self->code->variables.count; i++)
        if (found == NO_INDEX && is_relevant(self, i) && variables[i].is_exposed &&
            !variables[i].is_constant)
            found = i;
    if (found != NO_INDEX ||
        (self->relevance.reads_through_pointers && (may_be_pointed_to || effects->elsewhere.count)))
        doubt(self, kind, function, found);
}

/* Start-up code copies the initial values through pointers, so only what it names counts. */
static void doubt_start_up(Rivals *self, int start) {
    const bool *runs = effects_of(self, start)->functions;
    const bool *runs_later = effects_of(self, self->code->entry)->functions;
    for (int i = 0; i < self->code->functions.count; i++) {
        ARRAY_EACH (instruction, self->code->functions.items[i].instructions) {
            int variable = instruction->target ? expr_root(instruction->target) : NO_INDEX;
            if (runs[i] && !runs_later[i] && is_relevant(self, variable) &&
                self->code->variables.items[variable].function == NO_INDEX) {
                doubt(self, UNLESS_HANDLER, i, variable);
                return;
            }
        }
    }
}

static bool runs_loop(Rivals *self, int function) {
    return self->goal->loop && effects_of(self, function)->functions[self->goal->loop->function];
}

/* Whether the loop runs only within the handler, which does not interrupt itself. */
static bool owns_loop(Rivals *self, int handler) {
    const Program *program = self->goal->program;
    if (!self->code->functions.items[handler].instructions.count || !runs_loop(self, handler))
        return false;
    Ints others = {0};
    for (int i = 0; i < self->code->functions.count; i++) {
        const CodeFunction *function = &self->code->functions.items[i];
        if (i != handler && (function->is_exported || function->is_address_taken))
            ARRAY_PUSH(self->goal->arena, &others, i);
    }
    return !program_reached_from(self->goal->arena, program, facts_census(program)->named_callees,
                                 others)[self->goal->loop->function];
}

static void doubt_handler(Rivals *self, int handler) {
    int main = code_find_function(self->code, "main");
    bool is_from_main = self->goal->entry == self->code->entry;
    if (main != NO_INDEX && effects_of(self, handler)->functions[main]) {
        if (is_from_main)
            doubt_start_up(self, handler);
    } else if (is_from_main || !owns_loop(self, handler)) {
        doubt_writes(self, UNLESS_HANDLER, handler);
    }
}

/* A thread may be started twice, and runs beside whatever starts it. */
static void doubt_threads(Rivals *self) {
    const Code *code = self->code;
    bool is_in_thread = false;
    for (int i = 0; i < code->functions.count; i++) {
        if (may_be_started(self->goal->program, &code->functions.items[i])) {
            doubt_writes(self, UNLESS_THREAD, i);
            is_in_thread |= runs_loop(self, i);
        }
    }
    for (int i = 0; is_in_thread && !self->result->unless.count && i < code->functions.count; i++)
        if ((code->functions.items[i].is_exported && code->functions.items[i].instructions.count) ||
            code_is_left_out(&code->functions.items[i]))
            doubt_writes(self, UNLESS_THREAD, i);
}

void rivals_doubt(const RunGoal *goal, Relevance relevance, Result *result) {
    const Code *code = goal->program->code;
    Rivals self = {.goal = goal, .code = code, .relevance = relevance, .result = result};
    const Census *census = facts_census(goal->program);
    bool installs = census->installs_handler;
    for (int i = 0; (installs || census->handlers.count) && i < code->functions.count; i++) {
        const CodeFunction *function = &code->functions.items[i];
        if (function->is_handler || (installs && may_be_installed(function)))
            doubt_handler(&self, i);
    }
    if (census->starts_thread)
        doubt_threads(&self);
}
