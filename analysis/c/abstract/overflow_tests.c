/* An lvalue y whose result is tested gets a variable e, its excess: the mathematical result less
 * what was stored. That is 0 unless something has overflowed. A late read gives y or y + e.
 *
 * A read is late if it is tested, or passed to a function that may be inlined, or goes into a value
 * that is read late, and shortly before it comes an assignment of what may have overflowed. The
 * search for that stays within the round of a loop, since a loop that compares with a stored bound
 * loses its test at most on entry. The condition of a loop is late only if it waits for the
 * overflow itself, as `x > 0` after `x += k`.
 *
 * A function that returns what may have overflowed outside its loops leaves the excess of its
 * result in a static variable, and a call of it counts as an assignment with that excess.
 */
#include "c/abstract/overflow_tests.h"

#include "c/code/print.h"

enum { FARTHEST_ASSIGNMENT = 256, LONGEST_CHAIN = 8 };

typedef struct {
    const Expr *lvalue;
    int excess;    /* a variable of the program */
    Reason reason; /* an operation that it may come from */
} Tracked;

typedef struct LateTests {
    ARRAY(Tracked) tracked;
    Ints *late; /* for each instruction, those that it reads late */
    const CodeFunction *function;
    bool is_for_callers; /* it only asks about the result, and makes no variables */
} LateTests;

typedef struct LateResult {
    bool is_known;
    Reason reason;
    int excess; /* 0 if there is no reason */
} LateResult;

static int number_of(const LateTests *self, const Expr *lvalue) {
    for (int i = 0; i < self->tracked.count; i++)
        if (expr_same(self->tracked.items[i].lvalue, lvalue))
            return i;
    return NO_INDEX;
}

static const Instruction *instruction_at(const Lowerer *self, int at) {
    return &self->body.late_tests->function->instructions.items[at];
}

static bool assigns(const Instruction *instruction, const Expr *lvalue) {
    return instruction->operation == OP_ASSIGN && expr_same(instruction->target, lvalue);
}

static LateTests *late_tests_new(Arena *arena, const CodeFunction *function, bool is_for_callers) {
    LateTests tests = {.late = ARENA_NEW(arena, Ints, function->instructions.count),
                       .function = function,
                       .is_for_callers = is_for_callers};
    return ARENA_COPY(arena, LateTests, &tests, 1);
}

static bool is_wide_integer(const Lowerer *self, const Type *type) {
    return type->kind == TYPE_INTEGER && type->bits >= self->int_type.bits;
}

/* Whether it is one that was narrower than `int`, or a constant. */
static bool is_small(const Lowerer *self, const Expr *operand) {
    return operand->kind == EXPR_INTEGER ||
           (operand->kind == EXPR_CONVERT && !is_wide_integer(self, operand->operands[0]->type));
}

static bool may_overflow(const Lowerer *self, const Expr *expr) {
    bool is_sum = expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT;
    if (is_sum && is_small(self, expr->operands[0]) && is_small(self, expr->operands[1]) &&
        expr->operands[0]->kind != EXPR_INTEGER && expr->operands[1]->kind != EXPR_INTEGER)
        return false;
    return (is_sum || expr->kind == EXPR_MULTIPLY || expr->kind == EXPR_NEGATE) &&
           expr->type->is_signed;
}

static void mark_late(Lowerer *self, int at, const Expr *lvalue, Reason reason) {
    LateTests *tests = self->body.late_tests;
    int number = number_of(tests, lvalue);
    if (number == NO_INDEX) {
        const char *name =
            arena_format(self->arena, "excess(%s)", expr_string(self->arena, self->code, lvalue));
        number = tests->tracked.count;
        int excess = tests->is_for_callers ? 0 : variable_auxiliary(self, name, UNLIMITED_INTEGER);
        ARRAY_PUSH(self->arena, &tests->tracked, (Tracked){lvalue, excess, reason});
    }
    ARRAY_PUSH(self->arena, &tests->late[at], number);
}

static Reason follow_value(Lowerer *self, int at, const Expr *expr, int length);

static bool assigns_result(const CodeFunction *function, const Instruction *each) {
    return each->operation == OP_ASSIGN && each->target->kind == EXPR_VARIABLE &&
           each->target->index == function->result;
}

static Reason follow_result(Lowerer *self) {
    const CodeFunction *function = self->body.late_tests->function;
    Reason found = {0};
    for (int at = 0; at < function->instructions.count; at++) {
        if (!assigns_result(function, instruction_at(self, at)))
            continue;
        Reason reason = follow_value(self, at, instruction_at(self, at)->value, LONGEST_CHAIN);
        found = found.kind ? found : reason;
    }
    return found;
}

static bool calls_itself(const Code *code, int index) {
    ARRAY_EACH (each, code->functions.items[index].instructions)
        if (each->operation == OP_CALL && instruction_callee(each) == index)
            return true;
    return false;
}

static const LateResult *result_of(Lowerer *self, int index) {
    const CodeFunction *function = &self->code->functions.items[index];
    if (!self->late_results)
        self->late_results = ARENA_NEW(self->arena, LateResult, self->code->functions.count);
    LateResult *result = &self->late_results[index];
    bool is_new = !result->is_known;
    result->is_known = true;
    if (!is_new || function->is_library || !function->instructions.count ||
        index == self->code->entry || !function->type->target->is_signed ||
        calls_itself(self->code, index))
        return result;
    LateTests *outer = self->body.late_tests;
    self->body.late_tests = late_tests_new(self->arena, function, true);
    result->reason = follow_result(self);
    self->body.late_tests = outer;
    if (result->reason.kind) {
        result->excess = variable_auxiliary(
            self, arena_format(self->arena, "excess(%s())", function->name), UNLIMITED_INTEGER);
        self->program.variables.items[result->excess].function = NO_INDEX;
    }
    return result;
}

/* NULL unless it calls a function whose result may have an excess. */
static const LateResult *result_of_call(Lowerer *self, const Instruction *call) {
    int callee = call->operation == OP_CALL && call->target ? instruction_callee(call) : NO_INDEX;
    return callee != NO_INDEX && result_of(self, callee)->excess ? result_of(self, callee) : NULL;
}

/* These mark the late reads of an expression of instruction `at`. They give an operation whose
 * overflow may show in its value, or no reason. */
static Reason follow_read(Lowerer *self, int at, const Expr *lvalue, int length) {
    LateTests *tests = self->body.late_tests;
    int number = number_of(tests, lvalue);
    if (number != NO_INDEX && ints_find(tests->late[at], number) >= 0)
        return tests->tracked.items[number].reason;
    const CodeLoop *loop = code_loop_around(tests->function, at);
    int first = loop ? loop->head : 0;
    Reason found = {0};
    bool is_only_way = true;
    for (int i = at - 1; i > first && i >= at - FARTHEST_ASSIGNMENT && length; i--) {
        const Instruction *made = instruction_at(self, i);
        is_only_way &= made->operation != OP_LABEL;
        const LateResult *result =
            made->target && expr_same(made->target, lvalue) ? result_of_call(self, made) : NULL;
        if (!(result || assigns(made, lvalue)) ||
            (tests->is_for_callers && code_loop_around(tests->function, i)))
            continue;
        Reason reason =
            result ? result->reason
                   : follow_value(self, i, made->value, is_only_way ? length - 1 : length / 2);
        found = found.kind ? found : reason;
        if (is_only_way)
            break;
    }
    if (found.kind)
        mark_late(self, at, lvalue, found);
    return found;
}

static Reason follow_value(Lowerer *self, int at, const Expr *expr, int length) {
    if (!is_wide_integer(self, expr->type))
        return (Reason){0};
    if (expr_is_lvalue(expr))
        return follow_read(self, at, expr, length);
    Reason found = {0};
    if (may_overflow(self, expr))
        found = (Reason){
            .kind = REASON_OVERFLOW, .operation = expr, .place = instruction_at(self, at)->place};
    bool is_arithmetic = expr->kind >= EXPR_CONVERT && expr->kind <= EXPR_SHIFT_RIGHT;
    for (int i = expr->kind == EXPR_CHOOSE;
         (is_arithmetic || expr->kind == EXPR_CHOOSE) && i < expr_operand_count(expr->kind); i++) {
        Reason reason = follow_value(self, at, expr->operands[i], length);
        found = found.kind ? found : reason;
    }
    return found;
}

/* Whether the new value moves on as far as an overflow, on the side of the lvalue's present one
 * that `direction` says; for 0, away from 0. */
static bool moves_on(const Expr *value, const Expr *lvalue, int direction) {
    if (value->kind != EXPR_ADD && value->kind != EXPR_SUBTRACT && value->kind != EXPR_MULTIPLY)
        return false;
    bool is_first = expr_same(value->operands[0], lvalue);
    const Expr *step = value->operands[is_first];
    if (!expr_same(value->operands[!is_first], lvalue))
        return false;
    if (value->kind == EXPR_MULTIPLY || expr_same(step, lvalue))
        return true;
    bool is_negative = step->kind == EXPR_INTEGER && num_sign(step->integer) < 0;
    return direction == ((value->kind == EXPR_ADD) != is_negative ? 1 : -1);
}

/* The loop goes on while the lvalue is on that side of a constant. */
static void follow_round(Lowerer *self, int at, const Expr *lvalue, int direction) {
    const CodeLoop *loop = code_loop_around(self->body.frame->function, at);
    if (!loop || !expr_is_lvalue(lvalue) || !is_wide_integer(self, lvalue->type))
        return;
    for (int i = loop->head; i < loop->end; i++) {
        const Instruction *made = instruction_at(self, i);
        if (!assigns(made, lvalue) || !moves_on(made->value, lvalue, direction))
            continue;
        Reason reason = follow_value(self, i, made->value, 0);
        if (reason.kind)
            mark_late(self, at, lvalue, reason);
    }
}

static void follow_operand(Lowerer *self, int at, const Expr *operand, const Expr *other,
                           int direction) {
    if (!instruction_at(self, at)->is_loop_test)
        follow_value(self, at, operand, LONGEST_CHAIN);
    else if (!other || other->kind == EXPR_INTEGER)
        follow_round(self, at, operand, direction);
}

typedef struct {
    Lowerer *lowerer;
    int at;
} Search;

static void follow_tests(void *context, const Expr *expr) {
    const Search *search = context;
    const Expr *const *operands = expr->operands;
    int direction = expr->kind == EXPR_GREATER || expr->kind == EXPR_AT_LEAST ? 1
                    : expr->kind == EXPR_LESS || expr->kind == EXPR_AT_MOST   ? -1
                                                                              : 0;
    bool is_logical = expr->kind == EXPR_AND || expr->kind == EXPR_OR;
    if (expr_is_comparison(expr->kind) || is_logical)
        for (int i = 0; i < 2; i++)
            follow_operand(search->lowerer, search->at, operands[i],
                           is_logical ? NULL : operands[!i], i ? -direction : direction);
    else if (expr->kind == EXPR_NOT || expr->kind == EXPR_CHOOSE)
        follow_operand(search->lowerer, search->at, operands[0], NULL, 0);
}

static bool may_be_inlined(const Lowerer *self, const Instruction *call) {
    int callee = call->operation == OP_CALL ? instruction_callee(call) : NO_INDEX;
    return callee != NO_INDEX && self->code->functions.items[callee].instructions.count;
}

void late_tests_begin(Lowerer *self) {
    Body *body = &self->body;
    int count = body->frame->function->instructions.count;
    if (self->program.rules.overflow != SIGNED_MACHINE || body->index == self->code->initialiser)
        return;
    const CodeFunction *function = body->frame->function;
    body->late_tests = late_tests_new(self->arena, function, false);
    int excess = result_of(self, body->index)->excess;
    if (excess) {
        const Expr *result =
            expr_leaf(self->arena, EXPR_VARIABLE, function->type->target, function->result);
        ARRAY_PUSH(self->arena, &body->late_tests->tracked,
                   (Tracked){result, excess, result_of(self, body->index)->reason});
        follow_result(self);
    }
    for (int at = 0; at < count; at++) {
        const Instruction *each = instruction_at(self, at);
        instruction_visit(each, follow_tests, &(Search){self, at});
        if (each->operation == OP_BRANCH || each->operation == OP_SWITCH)
            follow_operand(self, at, each->value, NULL, 0);
        ARRAY_EACH (argument, each->arguments)
            if (may_be_inlined(self, each))
                follow_operand(self, at, *argument, NULL, 0);
    }
    ARRAY_EACH (tracked, body->late_tests->tracked)
        edge_assignment(self, tracked->excess, value_constant(self, num_of(0), UNLIMITED_INTEGER));
}

static bool is_watched(const Lowerer *self) {
    const Body *body = &self->body;
    return body->late_tests && body->late_tests->tracked.count && !body->frame->outer &&
           !body->is_mathematical;
}

Value late_tests_read(Lowerer *self, const Expr *lvalue, Value contents) {
    Arena *arena = self->arena;
    const Body *body = &self->body;
    int number = is_watched(self) && contents.term ? number_of(body->late_tests, lvalue) : NO_INDEX;
    if (number == NO_INDEX ||
        ints_find(body->late_tests->late[body->instruction - instruction_at(self, 0)], number) < 0)
        return contents;
    const Tracked *tracked = &body->late_tests->tracked.items[number];
    const Term *excess = edge_current_value(self, tracked->excess).term;
    const Term *stored = value_number(self, contents);
    const Term *mathematical = term_add(arena, stored, excess);
    const Term *itself = term_input(arena, body->pending.inputs.count);
    Input input = {.kind = INPUT_APPROXIMATE,
                   .type = contents.type,
                   .reason = reason_copy(arena, tracked->reason),
                   .constraint = term_or(arena, term_equal(arena, itself, stored),
                                         term_equal(arena, itself, mathematical)),
                   .value = mathematical,
                   .exact_when = term_equal(arena, excess, term_integer(arena, 0)),
                   .is_exact_there = true};
    return value_of(edge_input(self, input), contents.type);
}

void late_tests_receive(Lowerer *self, const Instruction *call) {
    int number = is_watched(self) && call->target ? number_of(self->body.late_tests, call->target)
                                                  : NO_INDEX;
    const LateResult *result = number == NO_INDEX ? NULL : result_of_call(self, call);
    if (result)
        edge_set(self, self->body.late_tests->tracked.items[number].excess,
                 edge_term(self, result->excess));
}

typedef struct {
    int parameter;
    bool is_tested;
} Use;

static void find_test(void *context, const Expr *expr) {
    Use *use = context;
    for (int i = 0; i < 2 && expr_is_comparison(expr->kind); i++)
        use->is_tested |=
            expr->operands[i]->kind == EXPR_VARIABLE && expr->operands[i]->index == use->parameter;
}

bool late_tests_follow_argument(const Lowerer *self, int callee, int number) {
    const CodeFunction *function = callee == NO_INDEX ? NULL : &self->code->functions.items[callee];
    if (!self->body.late_tests || !function || number >= function->parameters.count ||
        calls_itself(self->code, callee))
        return false;
    Use use = {function->parameters.items[number], false};
    ARRAY_EACH (each, function->instructions)
        if (!each->is_loop_test)
            instruction_visit(each, find_test, &use);
    return use.is_tested;
}

void late_tests_store(Lowerer *self, Value value) {
    Arena *arena = self->arena;
    const Body *body = &self->body;
    if (!is_watched(self) || body->instruction->operation != OP_ASSIGN || !value.term)
        return;
    int number = number_of(body->late_tests, body->instruction->target);
    if (number == NO_INDEX)
        return;
    const Term *stored = value_number(self, value);
    Inputs inputs = body->pending.inputs;
    const Term **mathematical = ARENA_NEW(arena, const Term *, inputs.count);
    for (int i = 0; i < inputs.count; i++) {
        const Input *input = &inputs.items[i];
        if (input->reason && input->reason->kind == REASON_OVERFLOW)
            mathematical[i] = term_substitute(arena, input->value, NULL, mathematical);
    }
    const Term *exact = term_substitute(arena, stored, NULL, mathematical);
    const Term *excess =
        term_same(exact, stored) ? term_integer(arena, 0) : term_subtract(arena, exact, stored);
    edge_assignment(self, body->late_tests->tracked.items[number].excess,
                    value_of(excess, UNLIMITED_INTEGER));
}
