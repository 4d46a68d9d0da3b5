/* A clock of n bits has a time, which starts with any value. Before each access it ticks:
 *
 *     next     = any natural number;
 *     step     = any number from (next < patience ? 0 : 1) to 2^n / 16;
 *     patience = next;
 *     time     = time + step, or time - step, modulo 2^n.
 *
 * So it stands still only while a natural number falls, which cannot go on for ever. Conversely, a
 * clock that keeps advancing is such a run, in which `next` is the number of accesses that it is
 * about to stand still for.
 *
 * A field is a clock in each object. Objects at fixed addresses each have a time of their own. Once
 * a pointer leads to any of them, they share one, which is that of the object at `place`. An access
 * to another object then finds a time that proofs know nothing of, and that no run can choose. */
#include "c/code/clocks.h"

#include "c/code/print.h"

#include <string.h>

enum { PATIENCE_BITS = 64, BITS_OF_SIXTEEN = 4 };

typedef struct {
    const Expr *time;
    const Expr *patience;
    const Expr *place; /* NULL unless pointers lead to it */
    const Expr *named; /* otherwise, the variable or the fixed object */
} State;

typedef struct {
    const char *name;
    const Expr *example; /* a variable, or the field in some object */
    ClockMark mark;
    bool has_pointers;
    ARRAY(State) states;
} Clock;

typedef struct {
    Arena *arena;
    Code *code;
    ARRAY(Clock) clocks;
    const Instruction *instruction; /* at hand */
    Strings refused;
} Rewriter;

/* A function that is being made, and the arguments of its call. */
typedef struct {
    Arena *arena;
    Code *code;
    int index;
    Type *type;
    Exprs arguments;
} Maker;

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

static const Type *pointer_to(Arena *arena, const Code *code, const Type *target) {
    Type pointer = {.kind = TYPE_POINTER,
                    .size = code->platform.pointer_bits / 8,
                    .alignment = 1,
                    .bits = code->platform.pointer_bits,
                    .target = target};
    return ARENA_COPY(arena, Type, &pointer, 1);
}

static const Expr *add_variable(Arena *arena, Code *code, CodeVariable variable) {
    variable.is_library = variable.is_defined = true;
    ARRAY_PUSH(arena, &code->variables, variable);
    return expr_leaf(arena, EXPR_VARIABLE, variable.type, code->variables.count - 1);
}

/* A part of a clock's state, which `start` gives its first value. */
static const Expr *add_state(Rewriter *self, CodeVariable variable, Operation start) {
    variable.function = NO_INDEX;
    const Expr *added = add_variable(self->arena, self->code, variable);
    Instructions *first = &self->code->functions.items[self->code->initialiser].instructions;
    ARRAY_UNSHARE(self->arena, *first);
    Instruction last = ARRAY_LAST(*first);
    ARRAY_LAST(*first) = (Instruction){.operation = start, .target = added};
    ARRAY_PUSH(self->arena, first, last);
    return added;
}

static State state_new(Rewriter *self, const char *name, ClockMark mark, int bits) {
    Arena *arena = self->arena;
    CodeVariable time = {.name = name,
                         .type = type_integer(arena, mark.bits ? mark.bits : bits, false),
                         .clock = mark};
    CodeVariable patience = {.name = arena_format(arena, "patience(%s)", name),
                             .type = type_integer(arena, PATIENCE_BITS, true),
                             .clock = mark,
                             .is_temporary = true};
    State state = {.time = add_state(self, time, OP_DECLARE)};
    state.patience = add_state(self, patience, OP_DECLARE);
    return state;
}

static CodeFunction *made(const Maker *self) {
    return &self->code->functions.items[self->index];
}

static void emit(const Maker *self, Instruction instruction) {
    ARRAY_PUSH(self->arena, &made(self)->instructions, instruction);
}

static void assign(const Maker *self, const Expr *target, const Expr *value) {
    emit(self, (Instruction){.operation = OP_ASSIGN,
                             .target = target,
                             .value = expr_convert(self->arena, value, target->type)});
}

static const Expr *add_local(const Maker *self, const Type *type) {
    return add_variable(
        self->arena, self->code,
        (CodeVariable){.name = "tmp", .type = type, .function = self->index, .is_temporary = true});
}

static const Expr *add_parameter(Maker *self, const Expr *argument) {
    const Expr *parameter = add_local(self, argument->type);
    ARRAY_PUSH(self->arena, &made(self)->parameters, parameter->index);
    ARRAY_PUSH(self->arena, &self->type->parameters, argument->type);
    ARRAY_PUSH(self->arena, &self->arguments, argument);
    return parameter;
}

static Maker maker_new(Rewriter *self, const State *state) {
    Type type = {.kind = TYPE_FUNCTION,
                 .size = 1,
                 .alignment = 1,
                 .has_prototype = true,
                 .target = &VOID_TYPE};
    Maker maker = {self->arena, self->code, self->code->functions.count,
                   .type = ARENA_COPY(self->arena, Type, &type, 1)};
    const CodeVariable *time = &self->code->variables.items[state->time->index];
    ARRAY_PUSH(self->arena, &self->code->functions,
               (CodeFunction){.name = time->name,
                              .type = maker.type,
                              .clock = time->clock,
                              .is_library = true,
                              .model = NO_INDEX,
                              .summary = NO_INDEX,
                              .result = NO_INDEX});
    emit(&maker, (Instruction){.operation = OP_LABEL});
    return maker;
}

static const Expr *add_result(const Maker *self, const Type *type) {
    const Expr *result = add_local(self, type);
    self->type->target = type;
    made(self)->result = result->index;
    return result;
}

/* Makes `site` a call of the function. */
static void maker_finish(const Maker *self, Instruction *site, const Expr *target) {
    emit(self, (Instruction){.operation = OP_RETURN});
    site->operation = OP_CALL;
    site->detail = 0;
    site->target = target;
    site->value = expr_leaf(self->arena, EXPR_FUNCTION,
                            pointer_to(self->arena, self->code, self->type), self->index);
    site->arguments = self->arguments;
}

static const Expr *test(const Maker *self, ExprKind kind, const Expr *a, const Expr *b) {
    return expr_make(self->arena, kind,
                     type_integer(self->arena, self->code->platform.int_bits, true), a, b, NULL);
}

static const Expr *emit_input(const Maker *self, const char *name, const Expr *least,
                              const Expr *most) {
    Instruction input = {.operation = OP_PRIMITIVE,
                         .detail = PRIMITIVE_INPUT,
                         .target = add_local(self, most->type),
                         .name = arena_format(self->arena, "%s(%s)", name, made(self)->name)};
    ARRAY_PUSH(self->arena, &input.arguments, least);
    ARRAY_PUSH(self->arena, &input.arguments, most);
    emit(self, input);
    return input.target;
}

/* The prover makes no use of the end of a signed type, so patience has no bound in its proofs. */
static void emit_tick(const Maker *self, const State *state) {
    Arena *arena = self->arena;
    const Type *type = state->time->type;
    const Type *count = state->patience->type;
    const Expr *next = emit_input(self, "patience", expr_integer(arena, count, num_of(0)),
                                  expr_integer(arena, count, num_of(INT64_MAX)));
    const Expr *step =
        emit_input(self, "step", test(self, EXPR_AT_LEAST, next, state->patience),
                   expr_integer(arena, type, num_power_of_two(type->bits - BITS_OF_SIXTEEN)));
    assign(self, state->patience, next);
    assign(self, state->time,
           expr_make(arena, made(self)->clock.counts_down ? EXPR_SUBTRACT : EXPR_ADD, type,
                     state->time, step, NULL));
}

/* The time, as an object or a result of that type and with that many bits holds it. */
static const Expr *reading(const Maker *self, const State *state, const Type *type, int bits) {
    const Expr *value = state->time;
    if (type->is_signed && value->type->bits == bits)
        value = expr_convert(self->arena, value, type_integer(self->arena, bits, true));
    return expr_convert(self->arena, value, type);
}

/* Whether it changes nothing but its own variables, and has no cycle. */
static bool only_reads(const Code *code, const CodeFunction *function) {
    for (int i = 0; i < function->instructions.count; i++) {
        const Instruction *each = &function->instructions.items[i];
        int root = each->target ? expr_root(each->target) : NO_INDEX;
        if ((each->target &&
             (root == NO_INDEX || code->variables.items[root].function == NO_INDEX)) ||
            (each->operation >= OP_JUMP && each->operation != OP_RETURN))
            return false;
    }
    return true;
}

/* A body keeps its effects, and only its result is the clock's. */
static void rewrite_function(Rewriter *self, int index, ClockMark mark) {
    Arena *arena = self->arena;
    CodeFunction function = self->code->functions.items[index];
    const Type *type = function.type->target;
    State state = state_new(self, function.name, mark, type->bits);
    Maker maker = maker_new(self, &state);
    emit_tick(&maker, &state);
    assign(&maker, add_result(&maker, type), reading(&maker, &state, type, type->bits));
    Instruction call = {.place = function.place};
    maker_finish(&maker, &call, expr_leaf(arena, EXPR_VARIABLE, type, function.result));
    if (only_reads(self->code, &function))
        function.model = maker.index;
    if (function.instructions.count && function.result != NO_INDEX) {
        Instruction last = ARRAY_LAST(function.instructions);
        ARRAY_UNSHARE(arena, function.instructions);
        ARRAY_EACH (each, function.instructions)
            if (each->operation == OP_RETURN)
                *each = (Instruction){.operation = OP_JUMP,
                                      .jump.label = function.instructions.count,
                                      .place = each->place,
                                      .serial = each->serial};
        last.serial = 0;
        ARRAY_PUSH(arena, &function.instructions, (Instruction){.operation = OP_LABEL});
        ARRAY_PUSH(arena, &function.instructions, call);
        ARRAY_PUSH(arena, &function.instructions, last);
    }
    self->code->functions.items[index] = function;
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

static int bits_of(const Expr *lvalue) {
    return expr_width(lvalue) ? expr_width(lvalue) : lvalue->type->bits;
}

static State state_of(Rewriter *self, Clock *clock, const Expr *lvalue) {
    ARRAY_EACH (state, clock->states)
        if (clock->has_pointers || is_same_object(state->named, lvalue))
            return *state;
    State state = state_new(self, clock->name, clock->mark, bits_of(lvalue));
    state.named = lvalue;
    if (clock->has_pointers)
        state.place =
            add_state(self,
                      (CodeVariable){.name = arena_format(self->arena, "place(%s)", clock->name),
                                     .type = pointer_to(self->arena, self->code, &VOID_TYPE),
                                     .clock = clock->mark,
                                     .is_temporary = true},
                      OP_ZERO);
    ARRAY_PUSH(self->arena, &clock->states, state);
    return state;
}

/* The field, in the object that a new parameter points to. */
static const Expr *pass_field(Maker *self, const Expr *member) {
    Arena *arena = self->arena;
    const Expr *record = member->operands[0];
    const Expr *pointer = add_parameter(
        self, expr_address(arena, record, pointer_to(arena, self->code, record->type)));
    Expr field = *expr_member(arena, expr_dereference(arena, pointer), member->index);
    field.text = member->text;
    return ARENA_COPY(arena, Expr, &field, 1);
}

/* Makes the time that of the object, which is known if it is the first or the latest one. */
static void emit_turn(const Maker *self, const State *state, const Expr *field) {
    Arena *arena = self->arena;
    const Type *type = state->place->type;
    const Expr *null = expr_integer(arena, type, num_of(0));
    const Expr *address = expr_address(arena, field->operands[0], type);
    const Expr *is_known = test(self, EXPR_OR, test(self, EXPR_EQUAL, state->place, null),
                                test(self, EXPR_EQUAL, state->place, address));
    int position = made(self)->instructions.count;
    Instruction branch = {.operation = OP_BRANCH, .value = is_known, .jump.label = position + 1};
    ARRAY_PUSH(arena, &branch.cases, (Case){num_of(1), num_of(1), {.label = position + 3}});
    emit(self, branch);
    emit(self, (Instruction){.operation = OP_LABEL});
    emit(self,
         (Instruction){.operation = OP_PRIMITIVE, .detail = PRIMITIVE_ANY, .target = state->time});
    emit(self, (Instruction){.operation = OP_LABEL});
    assign(self, state->place, address);
}

/* The access itself is still made, since it may be invalid. */
static void rewrite_access(Rewriter *self, Instruction *site, Clock *clock) {
    const Expr *lvalue = accessed(site);
    State state = state_of(self, clock, lvalue);
    Maker maker = maker_new(self, &state);
    const Expr *own = state.place ? pass_field(&maker, lvalue) : lvalue;
    const Expr *target = NULL;
    if (site->operation == OP_ASSIGN) {
        const Expr *value = add_parameter(&maker, site->value);
        emit_tick(&maker, &state);
        assign(&maker, state.time, value);
        if (state.place)
            assign(&maker, state.place,
                   expr_address(self->arena, own->operands[0], state.place->type));
        assign(&maker, own, value);
    } else {
        if (state.place) {
            emit(&maker, (Instruction){.operation = OP_READ,
                                       .target = add_local(&maker, own->type),
                                       .value = own});
            emit_turn(&maker, &state, own);
        }
        emit_tick(&maker, &state);
        target = site->target->kind == EXPR_VARIABLE ? site->target : NULL;
        assign(&maker, target ? add_result(&maker, own->type) : pass_field(&maker, site->target),
               reading(&maker, &state, own->type, bits_of(own)));
    }
    maker_finish(&maker, site, target);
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
    refuse_atoms(self);
    for (int i = 0; i < count; i++) {
        Instructions instructions = code->functions.items[i].instructions;
        for (int k = 0; is_users(code, i) && k < instructions.count; k++) {
            Clock *clock = clock_of(self, accessed(&instructions.items[k]));
            if (!clock)
                continue;
            if (instructions.items == code->functions.items[i].instructions.items)
                ARRAY_UNSHARE(self->arena, code->functions.items[i].instructions);
            rewrite_access(self, &code->functions.items[i].instructions.items[k], clock);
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
            rewrite_function(&self, i, code->functions.items[i].clock);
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
        rewrite_function(&self, clock->index, mark);
    } else {
        add_clock(&self, clock, mark);
        rewrite_objects(&self);
    }
    code_index(arena, self.code);
    return self.refused.count ? NULL : self.code;
}
