/* The functions that matter to a loop are found from where its runs may start: its own function,
 * or also all that lead to that.
 *
 * 1. What those name matters, and so on. Unseen code or a call through a pointer may run any
 *    function whose address is taken.
 * 2. A function that shares a static variable with those may change it before the run, or during it
 *    as a handler or a callback. It matters, and so do those that lead to it, since they say which
 *    of these it is. A dereference shares each variable whose address is passed on.
 * 3. Handlers matter, with what they name, and whether the file can install one.
 * 4. The first values of static variables matter.
 * 5. If a clause with duties is about one of those functions, or about a struct, all functions
 *    matter: any of them may have such a duty.
 *
 * A caller can make an access invalid or a divisor 0, and so refute a loop that has a proof for all
 * callers. Where there is such an operation, the callers always matter. So they do for `main`,
 * where a proof may start before the constructors. */
#include "prove/fingerprint.h"

#include "c/code/codec.h"
#include "c/code/weave.h"

/* What the instructions of one function mention. */
typedef struct {
    Ints namers;  /* the functions that name this one, or have it as their model */
    Ints statics; /* those that can change */
    bool has_exposed_static;
    bool dereferences;
    bool may_be_invalid; /* or divide by 0 */
    bool calls_unknown;
} Mentions;

typedef struct {
    Arena *arena;
    const Program *program;
    const Code *code;
    int count;
    Mentions *of;
    int current;
    Digest of_all; /* if there are clauses */
} Survey;

static void note_named(Survey *self, int function) {
    if (function != NO_INDEX)
        ARRAY_PUSH(self->arena, &self->of[function].namers, self->current);
}

static void note_expr(void *context, const Expr *expr) {
    Survey *self = context;
    Mentions *mentions = &self->of[self->current];
    bool divides = expr->kind == EXPR_DIVIDE || expr->kind == EXPR_REMAINDER;
    mentions->dereferences |= expr->kind == EXPR_DEREFERENCE;
    mentions->may_be_invalid |= expr->kind == EXPR_DEREFERENCE || expr->kind == EXPR_ELEMENT ||
                                (divides && expr->operands[1]->kind != EXPR_INTEGER);
    if (expr->kind == EXPR_FUNCTION)
        note_named(self, expr->index);
    if (expr->kind != EXPR_VARIABLE)
        return;
    const CodeVariable *variable = &self->code->variables.items[expr->index];
    if (variable->function != NO_INDEX || variable->is_const || variable->bytes)
        return;
    ARRAY_PUSH(self->arena, &mentions->statics, expr->index);
    mentions->has_exposed_static |=
        !variable->is_library && self->program->variables.items[expr->index].is_exposed;
}

static void note_instruction(Survey *self, const Instruction *instruction) {
    Mentions *mentions = &self->of[self->current];
    instruction_visit(instruction, note_expr, self);
    mentions->calls_unknown |= instruction->operation == OP_UNSUPPORTED;
    mentions->may_be_invalid |= instruction->operation == OP_PRIMITIVE &&
                                instruction->detail >= PRIMITIVE_RELEASE &&
                                instruction->detail <= PRIMITIVE_SCRAMBLE;
    if (instruction->operation != OP_CALL)
        return;
    int callee = instruction_callee(instruction);
    note_named(self, callee);
    mentions->calls_unknown |=
        callee == NO_INDEX || code_is_unseen(&self->code->functions.items[callee]);
}

static Survey survey_new(Arena *arena, const Program *program) {
    const Code *code = program->code;
    Survey self = {.arena = arena, .program = program, .code = code};
    self.count = code->functions.count;
    self.of = ARENA_NEW(arena, Mentions, self.count);
    for (; self.current < self.count; self.current++) {
        const CodeFunction *function = &code->functions.items[self.current];
        note_named(&self, function->model);
        note_named(&self, function->summary);
        ARRAY_EACH (instruction, function->instructions)
            note_instruction(&self, instruction);
    }
    return self;
}

static void add_namers(const Survey *self, Arena *arena, bool *is_marked) {
    Ints open = {0};
    for (int i = 0; i < self->count; i++)
        if (is_marked[i])
            ARRAY_PUSH(arena, &open, i);
    while (open.count) {
        Ints namers = self->of[open.items[--open.count]].namers;
        ARRAY_EACH (namer, namers) {
            if (!is_marked[*namer])
                ARRAY_PUSH(arena, &open, *namer);
            is_marked[*namer] = true;
        }
    }
}

static Mentions sum_up(const Survey *self, const bool *is_marked) {
    Mentions sum = {0};
    for (int i = 0; i < self->count; i++) {
        if (!is_marked[i])
            continue;
        sum.has_exposed_static |= self->of[i].has_exposed_static;
        sum.dereferences |= self->of[i].dereferences;
        sum.may_be_invalid |= self->of[i].may_be_invalid;
        sum.calls_unknown |= self->of[i].calls_unknown;
    }
    return sum;
}

static void add_callees(const Survey *self, bool *is_marked) {
    code_reach(self->code, is_marked);
    if (!sum_up(self, is_marked).calls_unknown)
        return;
    for (int i = 0; i < self->count; i++)
        is_marked[i] |= self->code->functions.items[i].is_address_taken;
    code_reach(self->code, is_marked);
}

static void add_sharers(const Survey *self, Arena *arena, bool *is_marked) {
    Mentions sum = sum_up(self, is_marked);
    bool *is_used = ARENA_NEW(arena, bool, self->code->variables.count);
    for (int i = 0; i < self->count; i++)
        ARRAY_EACH (variable, self->of[i].statics)
            is_used[*variable] |= is_marked[i];
    bool *shares = ARENA_NEW(arena, bool, self->count);
    for (int i = 0; i < self->count; i++) {
        const Mentions *other = &self->of[i];
        shares[i] = (sum.dereferences && other->has_exposed_static) ||
                    (sum.has_exposed_static && other->dereferences);
        ARRAY_EACH (variable, other->statics)
            shares[i] |= is_used[*variable];
        shares[i] &= !is_marked[i];
    }
    add_namers(self, arena, shares);
    for (int i = 0; i < self->count; i++)
        is_marked[i] |= shares[i];
}

static void add_background(const Survey *self, Arena *arena, bool *is_marked) {
    bool *is_handler = ARENA_NEW(arena, bool, self->count);
    bool installs = false;
    ARRAY_EACH (function, self->code->functions)
        installs |= code_installs_handler(function);
    for (int i = 0; i < self->count; i++) {
        const CodeFunction *function = &self->code->functions.items[i];
        is_handler[i] = function->is_handler || code_installs_handler(function) ||
                        (installs && function->is_address_taken);
    }
    add_callees(self, is_handler);
    for (int i = 0; i < self->count; i++)
        is_marked[i] |= is_handler[i];
    is_marked[self->code->initialiser] = true;
}

/* With what the rest of the file says of the variables. */
static Digest digest_functions(Arena *arena, const Program *program, const bool *functions,
                               Ints atoms) {
    int count = program->code->variables.count;
    int *marks = ARENA_NEW(arena, int, count);
    for (int i = 0; i < count; i++)
        marks[i] =
            2 * program->variables.items[i].is_constant + program->variables.items[i].is_exposed;
    return digest_with_number(code_digest(program->code, functions, atoms, marks),
                              4 * program->passes_counts + 2 * program->casts_functions +
                                  8 * rules_number(program->rules));
}

Digest fingerprint_of_program(const Program *program, Ints atoms) {
    Arena *arena = arena_new();
    bool *all = ARENA_NEW(arena, bool, program->code->functions.count);
    for (int i = 0; i < program->code->functions.count; i++)
        all[i] = true;
    Digest digest = digest_functions(arena, program, all, atoms);
    arena_delete(arena);
    return digest;
}

/* Whether a program is closed depends on all that it calls. What a pointer leads to may be called
 * from anywhere. */
static void add_callers(const Survey *self, Arena *arena, bool *is_marked) {
    add_namers(self, arena, is_marked);
    bool is_taken = false;
    for (int i = 0; i < self->count; i++)
        is_taken |= is_marked[i] && self->code->functions.items[i].is_address_taken;
    for (int i = 0; i < self->count; i++)
        is_marked[i] |= is_taken;
    add_callees(self, is_marked);
    add_sharers(self, arena, is_marked);
    for (int i = 0; i < self->count && self->code->entry != NO_INDEX; i++)
        is_marked[i] |= code_is_unseen(&self->code->functions.items[i]);
}

static bool may_need_duties(const Code *code, const bool *is_marked) {
    ARRAY_EACH (clause, code->clauses)
        if ((clause->function == NO_INDEX || is_marked[clause->function]) &&
            (clause->kind != CLAUSE_ASSIGNS || clause_has_body(code, clause)))
            return true;
    return false;
}

static LoopFingerprints fingerprints_of_function(const Survey *self, int function) {
    Arena *arena = arena_new();
    bool *own = ARENA_NEW(arena, bool, self->count);
    bool *whole = ARENA_NEW(arena, bool, self->count);
    own[function] = whole[function] = true;
    add_callers(self, arena, whole);
    add_background(self, arena, whole);
    if (may_need_duties(self->code, whole)) {
        arena_delete(arena);
        return (LoopFingerprints){self->of_all, self->of_all};
    }
    LoopFingerprints prints = {.whole = digest_functions(arena, self->program, whole, (Ints){0})};
    add_callees(self, own);
    if (sum_up(self, own).may_be_invalid || function == code_find_function(self->code, "main")) {
        prints.own = prints.whole;
    } else {
        add_sharers(self, arena, own);
        add_background(self, arena, own);
        prints.own = digest_functions(arena, self->program, own, (Ints){0});
    }
    arena_delete(arena);
    return prints;
}

static Digest with_loop(Digest digest, const Program *program, const ProgramLoop *loop) {
    digest = digest_with_string(digest, program->functions.items[loop->function].name);
    return digest_with_number(digest_with_number(digest, loop->head),
                              2 * (int)loop->kind + loop->is_endless);
}

const LoopFingerprints *fingerprints_of_loops(Arena *arena, const Program *program) {
    Survey survey = survey_new(arena_new(), program);
    if (program->code->clauses.count)
        survey.of_all = fingerprint_of_program(program, (Ints){0});
    LoopFingerprints *all = ARENA_NEW(arena, LoopFingerprints, program->loops.count);
    LoopFingerprints shared = {0};
    for (int i = 0; i < program->loops.count; i++) {
        const ProgramLoop *loop = &program->loops.items[i];
        if (!i || loop[-1].function != loop->function)
            shared = fingerprints_of_function(&survey, loop->function);
        all[i] = (LoopFingerprints){with_loop(shared.whole, program, loop),
                                    with_loop(shared.own, program, loop)};
    }
    arena_delete(survey.arena);
    return all;
}
