/* Finds the accesses to clocks, and those that cannot be followed. */
#include "c/code/clocks.h"

#include "c/code/clockwork.h"
#include "c/code/print.h"

#include <string.h>

typedef struct {
    const char *name;
    const Expr *example; /* a variable, or the field in some object */
    ClockMark mark;
    bool has_pointers;
    ARRAY(ClockState) states;
} Clock;

typedef struct {
    Arena *arena;
    Code *code;
    ARRAY(Clock) clocks;
    const Instruction *instruction; /* at hand */
    Strings refused;
    Ints copies; /* the locals that get a clock's value from elsewhere */
} Rewriter;

const char *clock_name(Arena *arena, const Code *code, const Expr *clock) {
    if (clock->kind == EXPR_FUNCTION)
        return code->functions.items[clock->index].name;
    if (clock->kind == EXPR_VARIABLE)
        return code->variables.items[clock->index].is_global
                   ? code->variables.items[clock->index].name
                   : NULL;
    if (clock->kind != EXPR_MEMBER)
        return NULL;
    const Expr *record = clock->operands[0];
    while (record->kind == EXPR_MEMBER && !*expr_field(record)->name)
        record = record->operands[0];
    const char *tag = record->type->name ? strrchr(record->type->name, ' ') : NULL;
    return record->type->name ? arena_format(arena, "%s.%s", tag ? tag + 1 : record->type->name,
                                             expr_field(clock)->name)
                              : NULL;
}

/* The other parts of a state are added right after its time. */
const CodeVariable *variable_time(const Code *code, int variable) {
    while (!variable_holds_time(&code->variables.items[variable]))
        variable--;
    return &code->variables.items[variable];
}

bool instruction_runs_clock(const Code *code, const Instruction *instruction) {
    int callee = instruction->operation == OP_CALL ? instruction_callee(instruction) : NO_INDEX;
    if (callee == NO_INDEX)
        return false;
    int model = code->functions.items[callee].model;
    return function_runs_clock(&code->functions.items[model == NO_INDEX ? callee : model]);
}

/* Files that are linked each have types of their own. */
static bool is_same_field(const Expr *a, const Expr *b) {
    const Type *left = a->operands[0]->type;
    const Type *right = b->operands[0]->type;
    bool is_same_record =
        left->name && right->name ? !strcmp(left->name, right->name) : left == right;
    return is_same_record && !strcmp(expr_field(a)->name, expr_field(b)->name) &&
           expr_field(a)->offset == expr_field(b)->offset;
}

static bool is_local(const Code *code, const Expr *lvalue) {
    int root = expr_root(lvalue);
    return root != NO_INDEX && code->variables.items[root].function != NO_INDEX;
}

/* NULL unless the expression is a clock. A local copy of a struct has none. */
static Clock *clock_of(const Rewriter *self, const Expr *expr) {
    if (!expr || (expr->kind != EXPR_VARIABLE && expr->kind != EXPR_MEMBER) ||
        is_local(self->code, expr))
        return NULL;
    ARRAY_EACH (clock, self->clocks)
        if (clock->example->kind == expr->kind &&
            (expr->kind == EXPR_VARIABLE ? clock->example->index == expr->index
                                         : is_same_field(clock->example, expr)))
            return clock;
    return NULL;
}

static void add_clock(Rewriter *self, const Expr *example, ClockMark mark) {
    const char *name = clock_name(self->arena, self->code, example);
    ARRAY_PUSH(self->arena, &self->clocks,
               (Clock){name ? name : expr_string(self->arena, self->code, example), example,
                       .mark = mark});
}

static void note_mark(void *context, const Expr *expr) {
    Rewriter *self = context;
    const ClockMark *mark = expr->kind == EXPR_MEMBER ? &expr_field(expr)->clock
                            : expr->kind == EXPR_VARIABLE
                                ? &self->code->variables.items[expr->index].clock
                                : NULL;
    if (mark && mark->is_clock && !clock_of(self, expr) && !is_local(self->code, expr))
        add_clock(self, expr, *mark);
}

/* Whether no other way to write the object's place is as plain. */
static bool is_fixed(const Expr *lvalue) {
    while (lvalue->kind == EXPR_MEMBER && !lvalue->operands[0]->type->is_union)
        lvalue = lvalue->operands[0];
    if (lvalue->kind != EXPR_DEREFERENCE)
        return lvalue->kind == EXPR_VARIABLE;
    const Expr *address = lvalue->operands[0];
    while (address->kind == EXPR_CONVERT)
        address = address->operands[0];
    return address->kind == EXPR_INTEGER;
}

static bool is_same_object(const Expr *a, const Expr *b) {
    while (a->kind == EXPR_CONVERT)
        a = a->operands[0];
    while (b->kind == EXPR_CONVERT)
        b = b->operands[0];
    if (a->kind != b->kind || a->kind == EXPR_INTEGER)
        return a->kind == b->kind && num_equal(a->integer, b->integer);
    return a->index == b->index &&
           (a->kind == EXPR_VARIABLE || is_same_object(a->operands[0], b->operands[0]));
}

static void refuse(Rewriter *self, const Clock *clock, const char *fault) {
    if (strings_find(self->refused, clock->name) >= 0)
        return;
    ARRAY_PUSH(self->arena, &self->refused, clock->name);
    Place place = self->instruction->place;
    const char *where =
        place.file ? arena_format(self->arena, " in %s:%d", place.file, place.line) : "";
    diagnostics_add(self->arena, &self->code->diagnostics, SEVERITY_ERROR, "bad-clock", place.span,
                    "the clock `%s` %s%s; make a function that reads it the clock", clock->name,
                    fault, where);
}

/* The lvalue that the instruction reads as a volatile one, or assigns; or NULL. */
static const Expr *accessed(const Instruction *instruction) {
    return instruction->operation == OP_READ     ? instruction->value
           : instruction->operation == OP_ASSIGN ? instruction->target
                                                 : NULL;
}

static void check_read(void *context, const Expr *lvalue) {
    Rewriter *self = context;
    const Clock *clock = clock_of(self, lvalue);
    if (clock && (self->instruction->operation != OP_READ || lvalue != self->instruction->value))
        refuse(self, clock,
               "is not `volatile` where it is read, so the compiler may keep its value");
}

static void check_address(void *context, const Expr *expr) {
    Rewriter *self = context;
    const Clock *clock = expr->kind == EXPR_ADDRESS ? clock_of(self, expr->operands[0]) : NULL;
    if (clock)
        refuse(self, clock, "has its address taken, and accesses by that are not followed");
}

/* A clock among the fields of the type, and of theirs; or NULL. */
static const Clock *clock_within(const Rewriter *self, const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    const Expr record = {.kind = EXPR_UNSUPPORTED, .type = type};
    for (int i = 0; i < type->fields.count; i++) {
        const Expr field = {.kind = EXPR_MEMBER, .index = i, .operands = {&record}};
        const Clock *clock = clock_of(self, &field);
        clock = clock ? clock : clock_within(self, type->fields.items[i].type);
        if (clock)
            return clock;
    }
    return NULL;
}

/* The object that an assignment or a function such as `memset` writes as a whole; or NULL. */
static const Expr *overwritten(const Rewriter *self, const Instruction *instruction) {
    if (instruction->operation == OP_ASSIGN)
        return instruction->target;
    int callee = instruction->operation == OP_CALL ? instruction_callee(instruction) : NO_INDEX;
    if (callee == NO_INDEX || !self->code->functions.items[callee].is_standard ||
        !instruction->arguments.count)
        return NULL;
    const Expr *pointer = instruction->arguments.items[0];
    if (pointer->type->kind != TYPE_POINTER || pointer->type->points_to_const)
        return NULL;
    while (pointer->kind == EXPR_CONVERT && pointer->operands[0]->type->kind == TYPE_POINTER)
        pointer = pointer->operands[0];
    return expr_dereference(self->arena, pointer);
}

static void check_overwrite(Rewriter *self, const Instruction *instruction) {
    const Expr *object = overwritten(self, instruction);
    const Clock *clock =
        object && !is_local(self->code, object) ? clock_within(self, object->type) : NULL;
    if (clock)
        refuse(self, clock, "may be overwritten with its struct, which is not followed");
}

static bool is_copied_time(const Instruction *instruction) {
    const Expr *target = instruction->target;
    return target->kind == EXPR_MEMBER && expr_field(target)->clock.is_clock &&
           (instruction->operation != OP_ASSIGN || instruction->value->kind != EXPR_INTEGER);
}

static void note_copy(Rewriter *self, const Instruction *instruction) {
    bool fills = instruction->target && instruction->operation != OP_ZERO &&
                 instruction->operation != OP_DECLARE && instruction->operation != OP_EXPIRE;
    const Expr *objects[] = {fills ? instruction->target : NULL, overwritten(self, instruction)};
    for (int i = 0; i < 2; i++)
        if (objects[i] && is_local(self->code, objects[i]) &&
            (clock_within(self, objects[i]->type) || (!i && is_copied_time(instruction))))
            ARRAY_PUSH(self->arena, &self->copies, expr_root(objects[i]));
}

/* An access through a pointer could not tell the copy, which stands still, from a clock. */
static void check_copy(void *context, const Expr *expr) {
    Rewriter *self = context;
    if (expr->kind != EXPR_ADDRESS || ints_find(self->copies, expr_root(expr->operands[0])) < 0)
        return;
    const Clock *clock = clock_within(self, expr->operands[0]->type);
    if (clock && clock->has_pointers)
        refuse(self, clock, "is read through pointers, and one leads to a local copy of it");
}

static void check_copies(Rewriter *self, const CodeFunction *function) {
    self->copies.count = 0;
    ARRAY_EXTEND(self->arena, &self->copies, function->parameters);
    ARRAY_EACH (instruction, function->instructions)
        note_copy(self, instruction);
    ARRAY_EACH (instruction, function->instructions) {
        self->instruction = instruction;
        instruction_visit(instruction, check_copy, self);
    }
}

static void survey(Rewriter *self, const Instruction *instruction, bool is_first_value) {
    self->instruction = instruction;
    instruction_visit_reads(instruction, check_read, self);
    instruction_visit(instruction, check_address, self);
    if (!is_first_value)
        check_overwrite(self, instruction);
    Clock *clock = clock_of(self, accessed(instruction));
    if (clock)
        clock->has_pointers |= !is_fixed(accessed(instruction));
}

static ClockState state_of(Rewriter *self, Clock *clock, const Expr *lvalue) {
    ARRAY_EACH (state, clock->states)
        if (clock->has_pointers || is_same_object(state->named, lvalue))
            return *state;
    ARRAY_PUSH(self->arena, &clock->states,
               clock_state_new(self->arena, self->code, clock->name, clock->mark,
                               clock->has_pointers, lvalue));
    return ARRAY_LAST(clock->states);
}

static void note_in_atom(void *context, const Expr *expr) {
    Rewriter *self = context;
    if (clock_of(self, expr))
        self->refused.count = 1;
}

static void refuse_atoms(const Rewriter *self) {
    ARRAY_UNSHARE(self->arena, self->code->atoms);
    ARRAY_EACH (atom, self->code->atoms) {
        Rewriter search = *self;
        search.refused.count = 0;
        if (atom->value)
            expr_visit(atom->value, note_in_atom, &search);
        if (search.refused.count)
            *atom = (CodeAtom){.error_code = "atom-unsupported",
                               .error = "an atom cannot name a clock, which has a value only where "
                                        "the program reads it"};
    }
}

static bool is_users(const Code *code, int function) {
    return function != code->initialiser && !code->functions.items[function].is_library;
}

static void rewrite_objects(Rewriter *self) {
    Code *code = self->code;
    int count = code->functions.count;
    for (int i = 0; i < count; i++)
        ARRAY_EACH (instruction, code->functions.items[i].instructions)
            if (!code->functions.items[i].is_library)
                survey(self, instruction, i == code->initialiser);
    for (int i = 0; i < count; i++)
        if (is_users(code, i))
            check_copies(self, &code->functions.items[i]);
    refuse_atoms(self);
    for (int i = 0; i < count; i++) {
        Instructions instructions = code->functions.items[i].instructions;
        for (int k = 0; is_users(code, i) && k < instructions.count; k++) {
            Clock *clock = clock_of(self, accessed(&instructions.items[k]));
            if (!clock)
                continue;
            if (instructions.items == code->functions.items[i].instructions.items)
                ARRAY_UNSHARE(self->arena, code->functions.items[i].instructions);
            ClockState state = state_of(self, clock, accessed(&instructions.items[k]));
            clock_rewrite_access(self->arena, code, &state,
                                 &code->functions.items[i].instructions.items[k]);
        }
    }
}

void clocks_apply(Arena *arena, Code *code) {
    Rewriter self = {.arena = arena, .code = code};
    ARRAY_EACH (function, code->functions)
        ARRAY_EACH (instruction, function->instructions)
            instruction_visit(instruction, note_mark, &self);
    for (int i = 0, count = code->functions.count; i < count; i++)
        if (code->functions.items[i].clock.is_clock)
            clock_rewrite_function(arena, code, i, code->functions.items[i].clock);
    if (self.clocks.count)
        rewrite_objects(&self);
}

const Code *clocks_suppose(Arena *arena, const Code *code, const Expr *clock) {
    Rewriter self = {.arena = arena, .code = ARENA_COPY(arena, Code, code, 1)};
    ARRAY_UNSHARE(arena, self.code->variables);
    ARRAY_UNSHARE(arena, self.code->functions);
    ARRAY_UNSHARE(arena, self.code->diagnostics);
    ClockMark mark = {.is_clock = true};
    if (clock->kind == EXPR_FUNCTION) {
        clock_rewrite_function(arena, self.code, clock->index, mark);
    } else {
        add_clock(&self, clock, mark);
        rewrite_objects(&self);
    }
    code_index(arena, self.code);
    return self.refused.count ? NULL : self.code;
}
