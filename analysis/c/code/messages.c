#include "c/code/messages.h"

#include <string.h>

/* NULL unless the argument is a string literal. */
static const CodeVariable *literal_of(const Code *code, const Expr *argument) {
    while (argument->kind == EXPR_CONVERT || argument->kind == EXPR_ADDRESS)
        argument = argument->operands[0];
    const CodeVariable *variable =
        argument->kind == EXPR_VARIABLE ? &code->variables.items[argument->index] : NULL;
    return variable && variable->bytes ? variable : NULL;
}

/* The position of the format, or NO_INDEX if the function is none of them. */
static int format_of(const char *name) {
    static const char *const NAMES[][2] = {
        {"printf", NULL}, {"fprintf", "__printf_chk"}, {"__fprintf_chk", NULL}};
    for (int i = 0; i < (int)(sizeof NAMES / sizeof *NAMES); i++)
        for (int k = 0; k < 2 && NAMES[i][k]; k++)
            if (!strcmp(name, NAMES[i][k]))
                return i;
    return NO_INDEX;
}

/* By `*`, a number may say how much is read; by `%n`, its length may be stored. */
static bool only_prints(const Code *code, const Instruction *call, int position) {
    const CodeVariable *format = position == NO_INDEX || position >= call->arguments.count
                                     ? NULL
                                     : literal_of(code, call->arguments.items[position]);
    for (const char *at = format ? strchr(format->bytes, '%') : NULL; at; at = strchr(at, '%')) {
        at += 1 + strspn(at + 1, "0123456789$#+-.' hlLjzt");
        if (*at == '*' || *at == 'n')
            return false;
        at += *at != '\0';
    }
    return format != NULL;
}

typedef struct {
    int variable;
    bool is_read;
} Use;

static void note_read(void *context, const Expr *lvalue) {
    Use *use = context;
    use->is_read |= lvalue->kind == EXPR_VARIABLE && lvalue->index == use->variable;
}

static bool drops_result(const Code *code, const Instruction *call) {
    if (!call->target)
        return true;
    const CodeVariable *result = &code->variables.items[call->target->index];
    Use use = {call->target->index, false};
    if (!result->is_temporary || result->function == NO_INDEX ||
        code->functions.items[result->function].result == use.variable)
        return false;
    ARRAY_EACH (each, code->functions.items[result->function].instructions)
        instruction_visit_reads(each, note_read, &use);
    return !use.is_read;
}

bool code_is_message(const Code *self, const Instruction *instruction) {
    int index = instruction->operation == OP_CALL ? instruction_callee(instruction) : NO_INDEX;
    if (index == NO_INDEX || self->functions.items[index].instructions.count)
        return false;
    const CodeFunction *callee = &self->functions.items[index];
    bool has_literal = false;
    ARRAY_EACH (argument, instruction->arguments)
        has_literal |= literal_of(self, *argument) != NULL;
    ARRAY_EACH (clause, self->clauses)
        has_literal &= clause->function != index;
    if (!has_literal || callee->is_assembly)
        return false;
    if (callee->model == NO_INDEX)
        return !callee->is_standard;
    return !strncmp(callee->name, "__assert", strlen("__assert")) ||
           (only_prints(self, instruction, format_of(callee->name)) &&
            drops_result(self, instruction));
}
