/* The ghosts of `fair-retries`. Each attempt in the file has a count of the setbacks that it may
 * still meet. A setback needs a positive count and lowers it, and a success renews it.
 *
 * For a call, a setback is a failure with EINTR. For a compare-and-swap it is a spurious failure,
 * or one although the expected value was last read from that object, and the program has stored no
 * other there since: then something else has got in between. A swap that expects another value
 * waits, as for a lock, and may do so for ever. A store-exclusive is marked as a swap of equal
 * values, and its failure is a setback only after a load-exclusive of its own. */
#include "c/abstract/lowerer.h"
#include "c/code/assembly.h"

#include <string.h>

enum { INTERRUPTED = 4 }; /* EINTR, as in c/library/models.h */

/* The operands of the primitive that marks a compare-and-swap, right after its read. The last is
 * the object itself, if the file may have read it without an atomic operation. */
enum { GOES_THROUGH = 1, OLD, EXPECTED, PLAIN };

static bool is_mark(const Instruction *instruction) {
    return instruction->operation == OP_PRIMITIVE && instruction->detail == PRIMITIVE_ASSUME &&
           instruction->name && instruction->arguments.count > EXPECTED;
}

/* NULL if no compare-and-swap has the type. */
static const SwapGhosts *swaps_of(const Lowerer *self, const Type *type) {
    ARRAY_EACH (swaps, self->ghosts.swaps)
        if (swaps->type->kind == type->kind && swaps->type->size == type->size)
            return swaps;
    return NULL;
}

static void survey_instruction(Lowerer *self, const Instruction *mark) {
    if (!is_mark(mark) || mark[-1].operation != OP_READ)
        return;
    ARRAY_PUSH(self->arena, &self->ghosts.swapped, mark[-1].value);
    SwapGhosts swaps = {.type = mark->arguments.items[OLD]->type};
    if (swaps_of(self, swaps.type))
        return;
    swaps.seen = variable_ghost(self, "last read", ASSUMPTION_FAIR_RETRIES, NULL);
    swaps.place = variable_ghost(self, "its place", ASSUMPTION_FAIR_RETRIES, NULL);
    ARRAY_PUSH(self->arena, &self->ghosts.swaps, swaps);
}

void retries_survey(Lowerer *self) {
    ARRAY_EACH (function, self->code->functions)
        ARRAY_EACH (instruction, function->instructions)
            if (!function->is_library)
                survey_instruction(self, instruction);
}

static void forget_unless(Lowerer *self, const SwapGhosts *swaps, const Term *is_kept) {
    edge_set(self, swaps->seen,
             term_if(self->arena, is_kept, edge_term(self, swaps->seen), edge_any_integer(self)));
}

/* A variable that has no address is known by a negative number. */
void retries_note_read(Lowerer *self, const Instruction *read, Lvalue source, Value value) {
    const SwapGhosts *swaps = swaps_of(self, read->value->type);
    if (!swaps)
        return;
    const Term *place = source.variable == NO_INDEX
                            ? source.access.address
                            : term_integer(self->arena, -1 - source.variable);
    if (is_mark(read + 1))
        forget_unless(self, swaps, term_equal(self->arena, place, edge_term(self, swaps->place)));
    else
        edge_set(self, swaps->seen, value_number(self, value));
    edge_set(self, swaps->place, place);
}

static bool may_be_pointed_to(const Lowerer *self, int root) {
    const CodeVariable *variable = &self->code->variables.items[root];
    return variable->is_exported ||
           (variable->is_in_memory && (variable->function == NO_INDEX || variable->is_volatile ||
                                       !type_is_scalar(variable->type)));
}

/* A plain local, such as the expected value, is taken for the object only if it is named as that.
 */
static bool may_hit_swapped(const Lowerer *self, const Expr *target) {
    int root = expr_root(target);
    ARRAY_EACH (object, self->ghosts.swapped) {
        int other = expr_root(*object);
        if (root != NO_INDEX && other != NO_INDEX ? root == other
            : root != NO_INDEX                    ? may_be_pointed_to(self, root)
            : other != NO_INDEX ? target->kind != EXPR_MEMBER || (*object)->kind != EXPR_VARIABLE
                                : true)
            return true;
    }
    return false;
}

/* A store of the value that was read, or to another part of the same object, changes nothing. */
void retries_note_store(Lowerer *self, const Expr *target, Lvalue lvalue, Value value) {
    Arena *arena = self->arena;
    if (self->body.index == self->code->initialiser || !may_hit_swapped(self, target))
        return;
    ARRAY_EACH (swaps, self->ghosts.swaps) {
        const Term *is_kept = term_truth(false);
        if (value.term && swaps == swaps_of(self, target->type) && !lvalue.access.is_bit_field)
            is_kept = term_equal(arena, value_number(self, value), edge_term(self, swaps->seen));
        if (lvalue.variable == NO_INDEX && target->type->size != UNKNOWN_SIZE) {
            const Term *gap =
                term_subtract(arena, lvalue.access.address, edge_term(self, swaps->place));
            const Term *is_apart =
                term_or(arena, term_at_most(arena, term_integer(arena, swaps->type->size), gap),
                        term_at_most(arena, gap, term_integer(arena, -target->type->size)));
            const Term *has_address =
                term_at_most(arena, term_integer(arena, 0), edge_term(self, swaps->place));
            is_kept = term_or(arena, is_kept, term_and(arena, has_address, is_apart));
        }
        forget_unless(self, swaps, is_kept);
    }
}

void retries_note_overwrite(Lowerer *self) {
    ARRAY_EACH (swaps, self->ghosts.swaps)
        forget_unless(self, swaps, term_truth(false));
}

static void attempt(Lowerer *self, const char *name, const Term *is_setback, const Term *succeeds) {
    Arena *arena = self->arena;
    int ghost = variable_ghost(self, arena_format(arena, "retries(%s)", name),
                               ASSUMPTION_FAIR_RETRIES, name);
    const Term *left = edge_term(self, ghost);
    edge_assume(self,
                term_implies(arena, is_setback, term_less(arena, term_integer(arena, 0), left)));
    edge_set(self, ghost,
             term_if(arena, is_setback, term_subtract(arena, left, term_integer(arena, 1)),
                     term_if(arena, succeeds, edge_any_integer(self), left)));
}

/* False if it marks something else. */
static bool lower_exclusive(Lowerer *self, const Instruction *mark, const Operand *arguments) {
    Arena *arena = self->arena;
    bool loads = assembly_is(mark, ASSEMBLY_LOAD_EXCLUSIVE);
    if (!loads && !assembly_is(mark, ASSEMBLY_STORE_EXCLUSIVE))
        return false;
    int *ghost = &self->ghosts.reservation;
    if (!*ghost)
        *ghost = variable_ghost(self, "reservation", ASSUMPTION_FAIR_RETRIES, NULL);
    const Term *goes_through = value_truth(self, arguments[GOES_THROUGH].value);
    const Term *is_reserved = term_less(arena, term_integer(arena, 0), edge_term(self, *ghost));
    if (goes_through->kind != TERM_TRUE)
        attempt(self, mark->name, term_and(arena, is_reserved, term_not(arena, goes_through)),
                goes_through);
    edge_set(self, *ghost, term_integer(arena, loads));
    return true;
}

/* Where the program runs alone, the read is an assignment and nothing gets in between. */
void retries_lower_exchange(Lowerer *self, const Instruction *mark, const Operand *arguments) {
    Arena *arena = self->arena;
    if (!is_mark(mark) || !arguments[OLD].value.term || arguments[OLD].value.type.is_floating ||
        lower_exclusive(self, mark, arguments))
        return;
    const Term *old = value_number(self, arguments[OLD].value);
    const Term *expected = value_number(self, arguments[EXPECTED].value);
    const Term *goes_through = value_truth(self, arguments[GOES_THROUGH].value);
    const Term *is_equal = term_equal(arena, old, expected);
    const Term *is_fresh = term_truth(false);
    if (mark[-1].operation == OP_READ) {
        int seen = swaps_of(self, mark->arguments.items[OLD]->type)->seen;
        is_fresh = term_equal(arena, expected, edge_term(self, seen));
        if (mark->arguments.count > PLAIN)
            is_fresh =
                term_or(arena, is_fresh,
                        term_equal(arena, expected, value_number(self, arguments[PLAIN].value)));
        edge_set(self, seen, old);
    }
    const Term *is_setback =
        term_or(arena, term_and(arena, is_equal, term_not(arena, goes_through)),
                term_and(arena, term_not(arena, is_equal), is_fresh));
    if (is_setback->kind != TERM_FALSE)
        attempt(self, mark->name, is_setback, is_equal);
}

/* The functions of POSIX and Linux that give -1 with EINTR. */
static bool may_be_interrupted(const char *name) {
    static const char names[] =
        " accept accept4 close connect dup2 epoll_pwait epoll_wait fcntl fcntl64 fdatasync flock"
        " fsync ftruncate ftruncate64 getrandom ioctl lockf mq_receive mq_send msgrcv msgsnd"
        " nanosleep open open64 openat poll ppoll pread pread64 pselect pwrite pwrite64 read readv"
        " recv recvfrom recvmsg select sem_timedwait sem_wait semop send sendfile sendmsg sendto"
        " sigtimedwait sigwaitinfo tcdrain tcsetattr usleep wait wait3 wait4 waitid waitpid write"
        " writev __read_chk __recv_chk ";
    size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static void note_comparison(void *is_found, const Expr *expr) {
    for (int i = 0; i < 2 && (expr->kind == EXPR_EQUAL || expr->kind == EXPR_UNEQUAL); i++)
        *(bool *)is_found |= expr->operands[i]->kind == EXPR_INTEGER &&
                             num_is(expr->operands[i]->integer, INTERRUPTED);
}

/* Whether it, or a function that it calls, compares something with EINTR. Elsewhere the ghost would
 * only cost exactness. */
static bool may_retry(const Code *code, const CodeFunction *function, bool is_callee) {
    bool is_found = false;
    ARRAY_EACH (instruction, function->instructions) {
        instruction_visit(instruction, note_comparison, &is_found);
        ARRAY_EACH (each, instruction->cases)
            is_found |= instruction->operation == OP_SWITCH && num_is(each->low, INTERRUPTED);
        if (!is_found && !is_callee && instruction->operation == OP_CALL &&
            instruction_callee(instruction) != NO_INDEX)
            is_found =
                may_retry(code, &code->functions.items[instruction_callee(instruction)], true);
    }
    return is_found;
}

void retries_note_call(Lowerer *self, const Instruction *call) {
    Arena *arena = self->arena;
    const char *name = edge_callee_name(self);
    if (!call->target || !type_is_integer(call->target->type) || !may_be_interrupted(name) ||
        !may_retry(self->code, self->body.frame->function, false))
        return;
    for (int i = 0; i < self->code->variables.count; i++) {
        const CodeVariable *variable = &self->code->variables.items[i];
        if (!variable->is_library || variable->function != NO_INDEX ||
            strcmp(variable->name, "errno") != 0)
            continue;
        if (edge_has_effect(self))
            edge_flush(self, false);
        const Term *error = lvalue_read(self, lvalue_of_variable(self, i), NULL).term;
        const Term *is_setback = term_and(
            arena, term_less(arena, edge_term(self, call->target->index), term_integer(arena, 0)),
            term_equal(arena, error, term_integer(arena, INTERRUPTED)));
        attempt(self, name, is_setback, term_not(arena, is_setback));
    }
}
