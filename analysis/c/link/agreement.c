/* No compiler sees that two files disagree on a type, and what the program then does depends on the
 * machine's conventions. */
#include "c/link/merger.h"

#include "base/words.h"

typedef struct {
    Merger *merger;
    int function;
    int instruction; /* NO_INDEX in an atom */
    Map reported;
} Review;

static void add_doubt(Review *self, Unless unless, Sway sway, int key) {
    Merger *merger = self->merger;
    Arena *arena = merger->arena;
    if (self->instruction == NO_INDEX) {
        ARRAY_PUSH(arena, &merger->code.doubts, (Doubt){.unless = unless, .sway = SWAY_PROPERTIES});
        return;
    }
    CodeFunction *function = &merger->code.functions.items[self->function];
    Place place = function->instructions.items[self->instruction].place;
    unless.place = place_is_set(unless.place) ? unless.place : place;
    Doubt doubt = {.unless = unless, .sway = sway};
    for (int i = 0; i < function->loops.count; i++) {
        const CodeLoop *loop = &function->loops.items[i];
        if (!loop->keyword || (loop->head <= self->instruction && self->instruction < loop->end))
            ARRAY_PUSH(arena, &doubt.loops, i);
    }
    ARRAY_PUSH(arena, &function->doubts, doubt);
    if (unless.kind != UNLESS_DECLARATION || !span_is_set(place.span) ||
        map_get(&self->reported, (uint64_t)key + 1))
        return;
    map_put(arena, &self->reported, (uint64_t)key + 1, self);
    diagnostics_add(arena, &merger->code.diagnostics, SEVERITY_WARNING, "conflicting-types",
                    place.span, "the files of the program disagree on the type of %s",
                    words_code(arena, unless.subject));
}

static void review_variable(void *context, const Expr *expr) {
    Review *self = context;
    const Merger *merger = self->merger;
    const Lineage *variable =
        expr->kind == EXPR_VARIABLE ? &merger->variables.items[expr->index] : NULL;
    if (!variable || !variable->doubt)
        return;
    /* The reader has followed a macro through the file that it is in. */
    if (variable->is_doubted_at_home && self->instruction != NO_INDEX &&
        variable->donor == merger->functions.items[self->function].donor)
        return;
    add_doubt(self, *variable->doubt, variable->sway, 2 * expr->index);
}

/* Skipped text or assembly of another file may be a handler that writes the variable. */
static void doubt_unread_writers(Merger *self, const Name *name) {
    const Linkage *linkage = self->linkage;
    ARRAY_EACH (definition, name->definitions) {
        int placed = self->placed[linkage_target(linkage, definition->member,
                                                 definition->symbol->definition)];
        ARRAY_EACH (member, name->unsure) {
            if (!placed || *member == definition->member || !linkage->presence[*member] ||
                self->code.variables.items[placed - 1].is_const)
                continue;
            Lineage *variable = &self->variables.items[placed - 1];
            Unless unless = {UNLESS_LEFT_OUT, {0}, name->name, file_of(self, *member)};
            if (!variable->doubt)
                variable->doubt = ARENA_COPY(self->arena, Unless, &unless, 1);
            variable->sway = SWAY_ALL;
            variable->is_doubted_at_home = false;
        }
    }
}

typedef struct {
    Merger *merger;
    Lineage *holder;
    bool has_grown;
} Spread;

static void spread_from(void *context, const Expr *expr) {
    Spread *self = context;
    const Lineage *named =
        expr->kind == EXPR_VARIABLE ? &self->merger->variables.items[expr->index] : NULL;
    if (!named || !named->doubt || self->holder->doubt)
        return;
    self->holder->doubt = named->doubt;
    self->holder->sway = named->sway;
    self->has_grown = true;
}

/* A variable whose first value leads to one with a doubt has that doubt. */
static void spread_through_first_values(Merger *self) {
    for (Spread spread = {self, NULL, true}; spread.has_grown;) {
        spread.has_grown = false;
        ARRAY_EACH (each, self->code.functions.items[self->code.initialiser].instructions) {
            if (each->operation != OP_ASSIGN || expr_root(each->target) == NO_INDEX)
                continue;
            spread.holder = &self->variables.items[expr_root(each->target)];
            expr_visit(each->value, spread_from, &spread);
        }
    }
}

/* The sign of an argument makes no difference if it fills its register. */
static bool is_passed_as(const Code *code, const Type *given, const Type *expected) {
    return types_agree(given, expected) ||
           (given->kind == TYPE_INTEGER && expected->kind == TYPE_INTEGER &&
            given->bits == expected->bits && given->bits >= code->platform.int_bits);
}

static bool arguments_agree(const Merger *self, const Instruction *call,
                            const CodeFunction *callee) {
    const Code *code = &self->code;
    const Type *type = callee->type;
    int count = callee->parameters.count;
    if (type->is_variadic != call->value->type->target->is_variadic ||
        call->arguments.count < count || (call->arguments.count > count && !type->is_variadic))
        return false;
    for (int i = 0; i < count; i++) {
        const Type *expected = code->variables.items[callee->parameters.items[i]].type;
        if (i < type->parameters.count)
            expected = type->parameters.items[i];
        else if (type_is_integer(expected) && expected->bits < code->platform.int_bits)
            expected = type_integer(self->arena, code->platform.int_bits, true);
        if (!is_passed_as(code, call->arguments.items[i]->type, expected))
            return false;
    }
    return true;
}

typedef struct {
    int variable;
    int count;
} Mentions;

static void count_mention(void *context, const Expr *expr) {
    Mentions *self = context;
    self->count += expr->kind == EXPR_VARIABLE && expr->index == self->variable;
}

/* An implicit declaration gives a function a result that it may not have. */
static bool ignores_result(const CodeFunction *caller, const Instruction *call) {
    Mentions mentions = {call->target->index, 0};
    ARRAY_EACH (instruction, caller->instructions)
        instruction_visit(instruction, count_mention, &mentions);
    return mentions.count == 1 && caller->result != mentions.variable &&
           type_is_scalar(call->target->type);
}

static void review_call(Review *self, Instruction *call) {
    Merger *merger = self->merger;
    int index = instruction_callee(call);
    if (index == NO_INDEX || !merger->code.functions.items[index].instructions.count ||
        merger->functions.items[index].donor == merger->functions.items[self->function].donor)
        return;
    CodeFunction callee = merger->code.functions.items[index];
    const Type *result = callee.type->target;
    if (call->target && !types_agree(call->target->type, result) && result->kind != TYPE_RECORD &&
        ignores_result(&merger->code.functions.items[self->function], call))
        call->target = NULL;
    if (arguments_agree(merger, call, &callee) &&
        (call->target ? types_agree(call->target->type, result)
                      : result->kind != TYPE_RECORD ||
                            call->value->type->target->target->kind == TYPE_RECORD))
        return;
    CodeFunction unseen = {.name = callee.name,
                           .type = call->value->type->target,
                           .is_exported = true,
                           .is_foreign = true,
                           .model = NO_INDEX,
                           .summary = NO_INDEX,
                           .result = NO_INDEX};
    int twin = merger_add_function(merger, unseen, (Lineage){.node = NO_INDEX});
    call->value = expr_leaf(merger->arena, EXPR_FUNCTION, call->value->type, twin);
    add_doubt(self, (Unless){.kind = UNLESS_DECLARATION, .subject = callee.name}, SWAY_ALL,
              2 * index + 1);
}

void merger_add_doubts(Merger *self) {
    self->code.platform.has_strict_aliasing &= !self->types.has_clash;
    ARRAY_EACH (name, self->linkage->names)
        if (!name->is_function && name->unsure.count)
            doubt_unread_writers(self, name);
    spread_through_first_values(self);
    Review review = {.merger = self, .instruction = NO_INDEX};
    ARRAY_EACH (atom, self->code.atoms)
        if (atom->value)
            expr_visit(atom->value, review_variable, &review);
    for (; review.function < self->functions.count; review.function++) {
        const Donor *donor = self->functions.items[review.function].donor;
        Instructions instructions = self->code.functions.items[review.function].instructions;
        for (int i = 0; donor && donor != self->library && i < instructions.count; i++) {
            review.instruction = i;
            instruction_visit(&instructions.items[i], review_variable, &review);
            if (instructions.items[i].operation == OP_CALL)
                review_call(&review, &instructions.items[i]);
        }
    }
}
