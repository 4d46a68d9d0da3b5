/* The ghosts of `fair-retries`. Each attempt in the file has a count of the setbacks that it may
 * still meet. A setback needs a positive count and lowers it, and a success renews it.
 *
 * For a call, a setback is a failure with EINTR. For a compare-and-swap it is a spurious failure,
 * or one although the expected value is the one that was last read: then something else has got in
 * between. A store-exclusive is marked as a swap of equal values. A swap that expects another value
 * waits, as for a lock, and may do so for ever. */
#include "c/abstract/lowerer.h"

#include <string.h>

enum { INTERRUPTED = 4 }; /* EINTR, as in c/library/models.h */

/* The operands of the primitive that marks a compare-and-swap, right after its read. The last is
 * the object itself, if the file may have read it without an atomic operation. */
enum { GOES_THROUGH = 1, OLD, EXPECTED, PLAIN };

static bool is_mark(const Instruction *instruction) {
    return instruction->operation == OP_PRIMITIVE && instruction->detail == PRIMITIVE_ASSUME &&
           instruction->name && instruction->arguments.count > EXPECTED;
}

/* The ghost for what was last read of that type; 0 if no compare-and-swap has the type. */
static int seen_of(const Lowerer *self, const Type *type) {
    for (int i = 0; i < self->ghosts.exchanged.count; i++) {
        const Type *known = self->ghosts.exchanged.items[i];
        if (known->kind == type->kind && known->size == type->size)
            return self->ghosts.seen.items[i];
    }
    return 0;
}

static void survey_instruction(Lowerer *self, const Instruction *instruction) {
    Ghosts *ghosts = &self->ghosts;
    const Type *type = is_mark(instruction) ? instruction->arguments.items[OLD]->type : NULL;
    if (!type || seen_of(self, type))
        return;
    ARRAY_PUSH(self->arena, &ghosts->exchanged, type);
    ARRAY_PUSH(self->arena, &ghosts->seen,
               variable_ghost(self, "last read", ASSUMPTION_FAIR_RETRIES, NULL));
}

void retries_survey(Lowerer *self) {
    ARRAY_EACH (function, self->code->functions)
        ARRAY_EACH (instruction, function->instructions)
            if (!function->is_library)
                survey_instruction(self, instruction);
}

void retries_note_read(Lowerer *self, const Instruction *read, Value value) {
    int seen = seen_of(self, read->value->type);
    if (seen && !is_mark(read + 1))
        edge_set(self, seen, value_number(self, value));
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

/* Where the program runs alone, the read is an assignment and nothing gets in between. */
void retries_lower_exchange(Lowerer *self, const Instruction *mark, const Operand *arguments) {
    Arena *arena = self->arena;
    if (!is_mark(mark) || !arguments[OLD].value.term || arguments[OLD].value.type.is_floating)
        return;
    const Term *old = value_number(self, arguments[OLD].value);
    const Term *expected = value_number(self, arguments[EXPECTED].value);
    const Term *goes_through = value_truth(self, arguments[GOES_THROUGH].value);
    const Term *is_equal = term_equal(arena, old, expected);
    const Term *is_fresh = term_truth(false);
    int seen = seen_of(self, mark->arguments.items[OLD]->type);
    if (mark[-1].operation == OP_READ) {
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
